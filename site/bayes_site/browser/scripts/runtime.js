// PyScript and Pyodide as one module, fed with bytes that the page has already fetched.
import "@pyscript/core";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide, version } from "pyodide/pyodide.mjs";
import { given } from "./offline.js";
import * as sandbox from "./sandbox.js";
import * as screen from "./screen.js";

const APP = "/lib/app.zip";
const PREPARE = `
import gc, sys
gc.disable()  # nearly all that start-up makes is kept, so searching it for garbage is wasted
sys.path.insert(0, "${APP}")
import bayes_site.views.layout, bayes_site.exports.latex, bayes_site.exports.picture
# Pyodide's snapshots expect these two, which the modules that we leave out would hold.
from pyodide_js._api import scheduleCallback
from pyodide_js import loadedPackages
`;
const MAIN = `
try:
    import gc, random
    random.seed()  # a kept memory would toss the same coins on every visit
    from bayes_site.browser.app import App
    app = App()
    gc.freeze()
    gc.enable()
except BaseException:
    import js, traceback
    js.bayesHost.crash(traceback.format_exc())
`;

/** Start Python, or carry on from the memory that `prepare` gave on an earlier visit. */
function boot(wasm, library, memory) {
  return new Promise((resolve, reject) => {
    Object.assign(given, { wasm, library, reject });
    const options = { indexURL: "given:/", lockFileContents: LOCK_FILE, _loadSnapshot: memory };
    loadPyodide({ ...options, createPyodideModule }).then(resolve, reject);
  });
}

/** The site's modules are a file, which a kept memory does not hold. */
const install = (pyodide, app) => pyodide.FS.writeFile(APP, app);

/** Import the site, and give Python's memory before it holds anything of the page or its user. */
function prepare(pyodide, page) {
  pyodide.runPython(PREPARE);
  pyodide.pyimport("bayes_site.pages").page_named(page);
  pyodide._api.config._makeSnapshot = true; // set earlier, it would put the DOM behind proxies
  return pyodide.makeMemorySnapshot();
}

function run(host, pyodide) {
  return new Promise((resolve, reject) => {
    for (const [name, action] of Object.entries({ ...sandbox, ...screen, crash: reject })) {
      // Python waits for nothing, so it is given no promises.
      host[name] = (...values) => action.apply(host, values) === true;
    }
    globalThis.bayesInterpreter = { version, loadPyodide: async () => pyodide };
    addEventListener("py:done", resolve);
    const script = Object.assign(document.createElement("script"), { type: "py", text: MAIN });
    // Asynchronous Python runs on a switched stack, where Chromium 156 now and then crashes.
    script.setAttribute("async", "false");
    document.head.append(script);
  });
}

// An inline module can export nothing.
window.bayesRuntime = { boot, install, prepare, run };
