// The worker in which a student's code runs: Pyodide with the whole standard library.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide } from "pyodide/pyodide.mjs";
import { given } from "./offline.js";

onmessage = ({ ports: [port] }) => {
  const post = (message) => port.postMessage(message);
  let starting;
  given.reject = () => post('{"state": "failed"}');

  async function start({ wasm, library }) {
    Object.assign(given, { wasm: await WebAssembly.compile(wasm), library });
    const stdin = () => null;
    return loadPyodide({
      indexURL: "given:/",
      lockFileContents: LOCK_FILE,
      createPyodideModule,
      stdin,
    });
  }

  port.onmessage = async ({ data }) => {
    try {
      const pyodide = await (starting ??= start(data));
      if (data.numpy) {
        pyodide.unpackArchive(data.numpy, "zip");
        pyodide.pyimport("numpy");
      }
      if ("code" in data) pyodide.pyimport("runner").run(data.code, data.text, post);
    } catch (error) {
      console.error(error);
      given.reject();
    }
  };
};
