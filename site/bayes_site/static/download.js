// Fetching the runtime. Assets come compressed, so that no server has to do it.
import { request, site } from "./host.js";

const STALL = 30_000; // milliseconds without a byte
const failed = new Set();

export class DownloadError extends Error {}

/** An asset's bytes. `progress` is told the compressed size received so far. */
export async function download(name, progress = () => {}) {
  const stall = new AbortController();
  let timer;
  let received = 0;
  const count = (chunk, stream) => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL);
    progress((received += chunk.length));
    stream?.enqueue(chunk);
  };
  try {
    count([]);
    const cache = failed.has(name) ? "reload" : "force-cache"; // a name never changes its content
    const response = await request(name, { signal: stall.signal, cache });
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    const bytes = await new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    if (received !== site.assets[name].size) throw new Error(`${name} has the wrong size`);
    return new Uint8Array(bytes);
  } catch (cause) {
    failed.add(name);
    throw new DownloadError(name, { cause });
  } finally {
    clearTimeout(timer);
  }
}
