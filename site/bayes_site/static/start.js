// Starting Python and the site in it: from what an earlier visit kept, or else from downloads.
import { asBytes, download } from "./download.js";
import { site, welcome } from "./host.js";
import { forgetStart, keepStart, recallStart } from "./kept.js";

// What start-up needs, and how each is read.
const READ = {
  wasm: (response) => WebAssembly.compileStreaming(response),
  runtime: async (response) => {
    const code = new Blob([await response.arrayBuffer()], { type: "text/javascript" });
    return (imported ??= import(URL.createObjectURL(code))); // PyScript can be set up only once
  },
  python: asBytes, // what Python needs to start
  app: asBytes, // and the rest, which comes while it does
};
const PARTS = Object.keys(READ);
const PATIENCE = 120_000; // milliseconds for Python to start, once it has arrived
const ignore = () => {}; // without storage, the next visit downloads and starts again
const received = {};
const arrived = {};
let toKeep = {};
let imported;
let booting;

function patiently(promise) {
  return Promise.race([
    promise,
    new Promise((_, reject) => setTimeout(reject, PATIENCE, "timed out")),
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
  const [app, pyodide] = await Promise.all([
    fetchPart("app", progress),
    (booting ??= patiently(runtime.boot(wasm, library))),
  ]);
  return { runtime, pyodide, app, fresh: true };
}

async function fromKept() {
  const names = [...PARTS, "memory"];
  const responses = await recallStart(names);
  const parts = responses.map((response, i) => (READ[names[i]] ?? asBytes)(response));
  const [wasm, runtime, library, app, memory] = await Promise.all(parts);
  return { runtime, app, pyodide: await patiently(runtime.boot(wasm, library, memory)) };
}

/** `progress` is told the share that has been downloaded. */
export async function startSite(host, progress) {
  try {
    const { runtime, pyodide, app, fresh } = await fromKept().catch(() => fromDownloads(progress));
    runtime.install(pyodide, app);
    const memory = fresh && runtime.prepare(pyodide, site.page);
    host.welcome = await welcome;
    await patiently(runtime.run(host, pyodide));
    if (memory) keepStart(toKeep, memory).catch(ignore);
    toKeep = {};
  } catch (error) {
    forgetStart().catch(ignore);
    throw error;
  }
}
