// The bundler puts these in place of the real ones, inside the runtime alone. So it makes no
// request of its own, and a failure that Pyodide would only log is reported.

export const given = {};

const answer = async (url) => new Response(String(url).endsWith(".zip") ? given.library : null);

async function instantiate(_response, imports) {
  const instance = await WebAssembly.instantiate(given.wasm, imports).catch(given.reject);
  return { instance, module: given.wasm };
}

export { answer as fetch, instantiate as "WebAssembly.instantiateStreaming" };
