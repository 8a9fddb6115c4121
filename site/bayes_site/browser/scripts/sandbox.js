// Running a student's code. A sandboxed frame gives it an origin of its own, the frame's policy
// denies it the network, and a worker inside keeps an endless loop off the page's thread.

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data, ports: [forWorker, forFrame] }) => {
    if (source !== parent) return;
    onmessage = null;
    try {
      window.worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
      worker.onerror = () => forFrame.postMessage("");
      worker.postMessage(null, [forWorker]);
    } catch {
      forFrame.postMessage("");
    }
  };
<\/script>`;
const MOST_OUTPUT = 2_000_000; // characters; the runner stops sooner, unless the code tampers with it

// Each run gets a Python of its own, so that nothing carries over. The next starts in advance.
const parts = {}; // promises of the assets, by name
let spare; // a promise of a worker that has run nothing
let current; // the run that is going

function part(name, load) {
  parts[name] ??= load(name);
  parts[name].catch(() => delete parts[name]);
  return parts[name];
}

async function open(load, withNumpy) {
  const names = ["worker", "wasm", "stdlib", ...(withNumpy ? ["numpy"] : [])];
  const [code, wasm, library, numpy] = await Promise.all(names.map((name) => part(name, load)));
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
  frame.sandbox = "allow-scripts";
  await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
  const [line, alarm] = [new MessageChannel(), new MessageChannel()];
  // The frame has the page's security policy as well as its own, and that may forbid a worker.
  const forbidden = new Promise((resolve) => (alarm.port1.onmessage = resolve));
  frame.contentWindow.postMessage(code, "*", [line.port2, alarm.port2]);
  line.port1.postMessage({ wasm, library, numpy });
  return { frame, port: line.port1, forbidden, hasNumpy: withNumpy };
}

/** `receive` gets the worker's messages in batches, as a JSON list of strings. */
export async function runApart(code, text, receive) {
  const needsNumpy = /\b(numpy|Model)\b/.test(code); // a model may need sampling
  const run = (current = { waiting: [], size: 0 });
  const flush = () => run === current && receive(JSON.stringify(run.waiting.splice(0)));
  const tell = (message) => {
    if (run !== current) return;
    run.size += message.length;
    const flooded = run.size > MOST_OUTPUT;
    run.waiting.push(flooded ? '{"state": "flooded"}' : message);
    if (flooded || /^{"state": "(?!running)/.test(message)) {
      flush();
      stopApart();
      if (message.includes("done")) (spare = open(this.load, needsNumpy)).catch(() => {});
    } else if (run.waiting.length === 1) {
      setTimeout(flush, 100);
    }
  };
  if (!this.has("worker")) return tell('{"state": "absent"}');
  try {
    [run.worker, spare] = [spare ?? open(this.load, needsNumpy), null];
    const { port, forbidden, hasNumpy } = await run.worker;
    const numpy = needsNumpy && !hasNumpy ? await part("numpy", this.load) : null;
    forbidden.then(() => tell('{"state": "policy"}'));
    port.onmessage = ({ data }) => tell(String(data));
    port.postMessage({ code, text, numpy });
  } catch ({ message }) {
    tell(`{"state": "${/^[a-z]+$/.test(message) ? message : "failed"}"}`); // a download's cause
  }
}

/** End the run that is going, and say whether there was one. */
export function stopApart() {
  if (!current) return false;
  current.worker?.then(({ frame }) => frame.remove()).catch(() => {});
  current = null;
  return true;
}
