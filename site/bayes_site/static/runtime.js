// PyScript and Pyodide as one module, fed with bytes that the page has already fetched.
import "@pyscript/core";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide, version } from "pyodide/pyodide.mjs";
import { given } from "./offline.js";
import * as sandbox from "./sandbox.js";
import * as screen from "./screen.js";

const APP = "/lib/app.zip";
const MAIN = `
try:
    import gc
    gc.disable()  # nearly all that start-up makes is kept, so searching it for garbage is wasted
    from bayes_site.browser.app import App
    app = App()
    gc.freeze()
    gc.enable()
except BaseException:
    import js, traceback
    js.bayesHost.crash(traceback.format_exc())
`;

export function boot(wasm, library) {
  return new Promise((resolve, reject) => {
    Object.assign(given, { wasm, library, reject });
    loadPyodide({ indexURL: "given:/", lockFileContents: LOCK_FILE, createPyodideModule }).then(
      resolve,
      reject,
    );
  });
}

export function run(host, pyodide, app) {
  return new Promise((resolve, reject) => {
    for (const [name, action] of Object.entries({ ...sandbox, ...screen, crash: reject })) {
      // Python waits for nothing, so it is given no promises.
      host[name] = (...values) => action.apply(host, values) === true;
    }
    pyodide.FS.writeFile(APP, app);
    pyodide.pyimport("sys").path.insert(0, APP);
    globalThis.bayesInterpreter = { version, loadPyodide: async () => pyodide };
    addEventListener("py:done", resolve);
    const script = Object.assign(document.createElement("script"), { type: "py", text: MAIN });
    // Asynchronous Python runs on a switched stack, where Chromium 156 now and then crashes.
    script.setAttribute("async", "false");
    document.head.append(script);
  });
}
