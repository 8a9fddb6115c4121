// Starting Python and the site in it: from what an earlier visit kept, or else from downloads.
import { asBytes, download, fetchAhead } from "./download.js";
import { likelyLibraries } from "./forecast.js";
import { site, welcome } from "./host.js";
import { forgetStart, keepStart, recallStart } from "./kept.js";

// What start-up needs, and how each is read.
const READ = {
  wasm: (response) => WebAssembly.compileStreaming(response),
  runtime: async (response) => {
    const code = await response.text();
    return (imported ??= runInline(code)); // PyScript can be set up only once
  },
  python: asBytes, // what Python needs to start
  app: asBytes, // and the rest, which comes while it does
};
const PARTS = Object.keys(READ);
const KEPT_PARTS = [...PARTS, "memory"];
// Milliseconds for Python to start once it has arrived, and for the browser to find what it kept.
const PATIENCE = 120_000;
const STORAGE_PATIENCE = 5000;
const ignore = () => {}; // without storage, the next visit downloads and starts again
const received = {};
const arrived = {};
let toKeep = {};
let imported;
let booting;

/** What an earlier visit kept was damaged, and may have damaged this page's PyScript. */
export class KeptError extends Error {}

/** As an inline script, which needs no more of a security policy than this one does. */
function runInline(code) {
  return new Promise((resolve, reject) => {
    addEventListener("error", ({ error }) => error && reject(error));
    addEventListener("bayes:ran", () => resolve(window.bayesRuntime));
    const text = `${code}\n;dispatchEvent(new Event("bayes:ran"))`;
    document.head.append(Object.assign(document.createElement("script"), { type: "module", text }));
  });
}

function patiently(promise, milliseconds = PATIENCE) {
  return Promise.race([
    promise,
    new Promise((_, reject) => setTimeout(reject, milliseconds, "timed out")),
  ]);
}

function fetchPart(name, progress) {
  const total = PARTS.reduce((sum, part) => sum + site.assets[part].size, 0);
  const count = (bytes) => {
    received[name] = bytes;
    progress(Object.values(received).reduce((a, b) => a + b) / total);
  };
  const read = (response) => READ[name]((toKeep[name] = response).clone());
  return (arrived[name] ??= download(name, count, read).catch((error) => {
    delete arrived[name]; // Retry fetches only what failed
    throw error;
  }));
}

async function fromDownloads(progress) {
  const first = ["wasm", "runtime", "python"].map((name) => fetchPart(name, progress));
  const [wasm, runtime, library] = await Promise.all(first);
  const rest = fetchPart("app", progress);
  likelyLibraries().forEach(fetchAhead);
  const [app, pyodide] = await Promise.all([
    rest,
    (booting ??= patiently(runtime.boot(wasm, library))),
  ]);
  return { runtime, pyodide, app };
}

async function fromKept(responses) {
  const parts = responses.map((response, i) => (READ[KEPT_PARTS[i]] ?? asBytes)(response));
  const [wasm, runtime, library, app, memory] = await Promise.all(parts);
  return { runtime, app, pyodide: await patiently(runtime.boot(wasm, library, memory)) };
}

/** `progress` is told the share that has been downloaded. */
export async function startSite(host, progress) {
  const kept = await patiently(recallStart(KEPT_PARTS), STORAGE_PATIENCE).catch(ignore);
  try {
    const { runtime, pyodide, app } = await (kept ? fromKept(kept) : fromDownloads(progress));
    runtime.install(pyodide, app);
    const memory = !kept && runtime.prepare(pyodide, site.page);
    host.welcome = await welcome;
    await patiently(runtime.run(host, pyodide));
    if (memory) keepStart(toKeep, memory).catch(ignore);
    toKeep = {};
  } catch (cause) {
    if (!kept) throw cause;
    await forgetStart().catch(ignore);
    throw new KeptError("What was kept is damaged", { cause });
  }
}
