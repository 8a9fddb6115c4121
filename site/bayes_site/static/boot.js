// The script in every page: starts the runtime, and says how that is going.
import { DownloadError, download } from "./download.js";
import { catchUp, edited, handOver } from "./form.js";
import { fixedPath, keep, needed, recall, record, root, site, tellLms, welcome } from "./host.js";

// What start-up needs, and how each is read.
const READ = {
  wasm: (response) => WebAssembly.compileStreaming(response),
  runtime: async (response) => {
    const code = new Blob([await response.arrayBuffer()], { type: "text/javascript" });
    return import(URL.createObjectURL(code));
  },
  python: undefined, // what Python needs to start
  app: undefined, // and the rest, which comes while it does
};
const PARTS = Object.keys(READ);
const PATIENCE = 120_000; // milliseconds for Python to start, once it has arrived
const html = document.documentElement;
const received = {};
const arrived = {};
let booting;

function status(name, progress = 0) {
  const bar = document.getElementById("status");
  if (!name && !bar.dataset.showing) return;
  bar.dataset.showing = name;
  bar.querySelector("progress").value = progress;
}

function fail(cause, error) {
  console.error(error);
  html.dataset.state = "failed";
  status(cause);
}

function fetchPart(name) {
  const total = PARTS.reduce((sum, part) => sum + site.assets[part].size, 0);
  const progress = (bytes) => {
    received[name] = bytes;
    const sum = Object.values(received).reduce((a, b) => a + b);
    if (html.dataset.state === "loading") status("loading", (0.95 * sum) / total);
  };
  return (arrived[name] ??= download(name, progress, READ[name]).catch((error) => {
    delete arrived[name]; // Retry fetches only what failed
    throw error;
  }));
}

function patiently(promise) {
  return Promise.race([
    promise,
    new Promise((_, reject) => setTimeout(reject, PATIENCE, "timed out")),
  ]);
}

async function start() {
  html.dataset.state = "loading";
  status("loading");
  if (!window.WebAssembly || !window.DecompressionStream) return fail("browser", "unsupported");
  try {
    const [wasm, runtime, library] = await Promise.all(
      ["wasm", "runtime", "python"].map(fetchPart),
    );
    const [app, pyodide] = await Promise.all([
      fetchPart("app"),
      (booting ??= patiently(runtime.boot(wasm, library))),
    ]);
    window.bayesHost.welcome = await welcome;
    await patiently(runtime.run(window.bayesHost, pyodide, app));
  } catch (error) {
    const unsupported = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    fail(error instanceof DownloadError ? "download" : unsupported ? "browser" : "start", error);
  }
}

window.bayesHost = {
  ...{ root, fixedPath, record, edited, handOver, status, recall, keep, tellLms },
  load: download,
  offersDownloads: site.form === "hosted",
  has: (asset) => asset in site.assets,
  page: site.page,
  lang: html.lang,
  ready() {
    html.dataset.state = "ready";
    catchUp();
  },
};

addEventListener("click", ({ target }) => target.closest("[data-retry]") && start());
needed().then(start);
