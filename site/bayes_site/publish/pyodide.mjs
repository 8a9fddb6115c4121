// Usage: node pyodide.mjs NODE_MODULES STAGE OUT. Runs STAGE/trim.py in the browser's own Python.
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, stage, out] = process.argv.slice(2);
const { loadPyodide } = createRequire(join(modules, "any.js"))("pyodide");

try {
  const env = { PYTHONNODEBUGRANGES: "1" }; // tracebacks keep their lines, and lose their columns
  const pyodide = await loadPyodide({ stdLibURL: join(stage, "stdlib.zip"), env });
  pyodide.mountNodeFS("/stage", stage);
  pyodide.mountNodeFS("/out", out);
  pyodide.runPython(pyodide.FS.readFile("/stage/trim.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message); // left uncaught, it would print all of Pyodide's source
  process.exit(1);
}
