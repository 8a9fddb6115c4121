// Fetching the runtime. Assets come compressed, so that no server has to do it: those needed at
// start-up with Brotli, which saves a fifth of the wait, and the rest with gzip.
import startBrotli, { DecompressStream } from "brotli-dec-wasm/web";
import { isOutdated, request, site } from "./host.js";

const STALL = 30_000; // milliseconds without a byte
const NEEDS_MORE_OUTPUT = 3;
const failed = new Set();
const ahead = new Map(); // by name, each a response that has arrived whole, or nothing
let brotliReady;
let forbidden = false;

addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective }) => {
  forbidden ||= disposition === "enforce" && effectiveDirective === "connect-src";
});

/** Its message is the cause: "download", "outdated", "missing" or "policy". */
export class DownloadError extends Error {}

// A login page may come in place of a file.
const isFile = ({ ok, headers }) => ok && !/html/.test(headers.get("Content-Type"));

/** `answered` is the server's response, if there was one. */
async function diagnose(answered, cause) {
  const refused = answered && !isFile(answered);
  if (cause instanceof DownloadError) return cause;
  const outdated = refused && (await isOutdated().catch(() => false));
  await new Promise((resolve) => setTimeout(resolve)); // a violation is told after its failure
  document.documentElement.toggleAttribute("data-outdated", outdated);
  // In a sandbox the server must share its files by CORS, or the page cannot read what it reaches.
  const reaches = () => fetch(location.href, { mode: "no-cors" }).then(Boolean, () => false);
  const unshared = window.origin === "null" && !answered && (await reaches());
  const other = forbidden || unshared ? "policy" : refused ? "missing" : "download";
  return new DownloadError(outdated ? "outdated" : other, { cause });
}

function brotli() {
  brotliReady ??= download("brotli").then((bytes) => startBrotli({ module_or_path: bytes }));
  brotliReady.catch(() => (brotliReady = null));
  const ready = brotliReady;
  let decoder;
  return new TransformStream({
    start: async () => (await ready, (decoder = new DecompressStream())),
    transform(chunk, stream) {
      for (let code = NEEDS_MORE_OUTPUT; code === NEEDS_MORE_OUTPUT;) {
        const result = decoder.decompress(chunk, 1 << 19);
        stream.enqueue(result.buf);
        [code, chunk] = [result.code, chunk.subarray(result.input_offset)];
        result.free();
      }
    },
    flush: () => decoder.free(),
  });
}

export const asBytes = async (response) => new Uint8Array(await response.arrayBuffer());

/** A blob goes on arriving while Python's start keeps this thread busy, as a stream would not. */
export function fetchAhead(name) {
  const whole = async (response) => new Response(await response.blob(), response);
  const options = { signal: AbortSignal.timeout(STALL), cache: "force-cache" };
  ahead.set(name, request(name, options).then(whole).catch(() => {}));
}

/** An asset, as `read` makes it from a response. `progress` is told the bytes received so far. */
export async function download(name, progress = () => {}, read = asBytes) {
  const asset = site.assets[name];
  const stall = new AbortController();
  let timer;
  let received = 0;
  let response;
  const transform = (chunk, stream) => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL);
    progress((received += chunk.length));
    stream?.enqueue(chunk);
  };
  const flush = () => {
    if (received !== asset.size) throw new Error("The size is wrong");
  };
  try {
    response = await ahead.get(name);
    ahead.delete(name);
    transform([]);
    const unpack = asset.brotli ? brotli() : new DecompressionStream("gzip");
    const cache = failed.has(name) ? "reload" : "force-cache"; // a name never changes its content
    response ??= await request(name, { signal: stall.signal, cache });
    if (!isFile(response)) throw new Error("Refused");
    const stream = response.body
      .pipeThrough(new TransformStream({ transform, flush }, {}, { highWaterMark: Infinity }))
      .pipeThrough(unpack);
    return await read(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
  } catch (cause) {
    failed.add(name);
    if (cause instanceof WebAssembly.CompileError || cause instanceof SyntaxError) throw cause;
    throw await diagnose(response, cause);
  } finally {
    clearTimeout(timer);
  }
}

/** One of the site's other files, such as a package. */
export async function fetchFile(url) {
  let response;
  try {
    response = await fetch(url);
    if (!isFile(response)) throw new Error("Refused");
    return await response.arrayBuffer();
  } catch (cause) {
    throw await diagnose(response, cause);
  }
}
