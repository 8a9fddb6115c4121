// The bundler puts these in place of the real ones, inside the runtime alone. So it makes no
// request of its own, and a failure that Pyodide would only log is reported.

export const given = {};

const answer = async (url) => new Response(String(url).endsWith(".zip") ? given.library : null);

const real = globalThis["WebAssembly"];

async function instantiate(_response, imports) {
  const instance = await real.instantiate(given.wasm, imports).catch(given.reject);
  return { instance, module: given.wasm };
}

// Pyodide's tiny helper module would otherwise queue behind the optimising of the large one.
const compile = async (bytes) => new real.Module(bytes);

export {
  answer as fetch,
  compile as "WebAssembly.compile",
  instantiate as "WebAssembly.instantiateStreaming",
};
