// Running a student's code. A sandboxed frame gives it an origin of its own, the frame's policy
// denies it the network, and a worker inside keeps an endless loop off the page's thread.

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data, ports }) => {
    if (source !== parent) return;
    onmessage = null;
    window.worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
    worker.postMessage(null, ports);
  };
<\/script>`;
const MOST_OUTPUT = 2_000_000; // characters; the guest stops sooner, unless the code tampers with it

let guest; // a promise of { frame, port, hasNumpy }
let current; // the run that is going

async function open(load) {
  const [code, wasm, library] = await Promise.all(
    ["guest", "wasm", "stdlib"].map((name) => load(name)),
  );
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
  frame.sandbox = "allow-scripts";
  await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow.postMessage(code, "*", [port2]);
  port1.postMessage({ wasm, library });
  return { frame, port: port1 };
}

/** `receive` gets the guest's messages in batches, as a JSON list of strings. */
export async function runApart(code, receive) {
  const run = (current = { waiting: [], size: 0 });
  const flush = () => run === current && receive(JSON.stringify(run.waiting.splice(0)));
  const tell = (message) => {
    if (run !== current) return;
    run.size += message.length;
    const flooded = run.size > MOST_OUTPUT;
    run.waiting.push(flooded ? '{"state": "flooded"}' : message);
    if (flooded || /^{"state": "(?!running)/.test(message)) {
      flush();
      if (flooded || message.includes("failed")) stopApart();
      current = null;
    } else if (run.waiting.length === 1) {
      setTimeout(flush, 100);
    }
  };
  if (!this.has("guest")) return tell('{"state": "absent"}');
  try {
    const opened = await (guest ??= open(this.load));
    const numpy = /\bnumpy\b/.test(code) && !opened.hasNumpy ? await this.load("numpy") : null;
    if (run !== current) return;
    opened.hasNumpy ||= Boolean(numpy);
    opened.port.onmessage = ({ data }) => tell(String(data));
    opened.port.postMessage({ code, numpy });
  } catch (error) {
    console.error(error);
    tell('{"state": "failed"}');
  }
}

/** End the run that is going, and say whether there was one. */
export function stopApart() {
  if (!current) return false;
  guest?.then(({ frame }) => frame.remove()).catch(() => {});
  guest = current = null;
  return true;
}
