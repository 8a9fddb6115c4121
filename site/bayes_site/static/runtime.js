// PyScript and Pyodide as one module, fed with bytes that the page has already fetched.
import "@pyscript/core";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide, version } from "pyodide/pyodide.mjs";
import { given } from "./offline.js";
import * as sandbox from "./sandbox.js";
import * as screen from "./screen.js";

const MAIN = `
try:
    from bayes_site.browser.app import App
    app = App()
except BaseException:
    import js, traceback
    js.bayesHost.crash(traceback.format_exc())
`;

export function run(host, wasm, library) {
  return new Promise((resolve, reject) => {
    Object.assign(host, sandbox, screen, { crash: reject });
    Object.assign(given, { wasm, library, reject });
    const options = { indexURL: "given:/", lockFileContents: LOCK_FILE, createPyodideModule };
    globalThis.bayesInterpreter = {
      version,
      loadPyodide: (asked) => loadPyodide({ ...asked, ...options }).catch(reject),
    };
    addEventListener("py:done", resolve);
    document.head.append(Object.assign(document.createElement("script"), { type: "py", text: MAIN }));
  });
}
