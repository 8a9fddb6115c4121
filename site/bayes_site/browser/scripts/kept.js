// A started Python, kept in the browser so that the next visit need not unpack or start it.
import { keep, recall, request, site } from "./host.js";

const CACHE = "bayes-py";
// Python's memory holds for one build, and records what this browser's WebAssembly can do.
const version = [navigator.userAgent, ...Object.values(site.assets).map(({ path }) => path)].join();
const key = (name) => `/${CACHE}/${name}?${encodeURIComponent(version)}`;

/** Any script of an origin can change what is kept there, so keep nothing beside a login. */
async function mustBePublic() {
  const response = site.form === "hosted" && (await request("brotli", { cache: "force-cache" }));
  if (response.headers?.get("Access-Control-Allow-Origin") !== "*") throw new Error("Not public");
}

/** A response for each name. It fails unless all are there. */
export async function recallStart(names) {
  if (recall("start") !== version) throw new Error("Not kept"); // opening a new cache is slow
  const matches = names.map((name) => caches.match(key(name), { cacheName: CACHE }));
  const [found] = await Promise.all([Promise.all(matches), mustBePublic()]);
  if (!found.every(Boolean)) throw new Error("Not kept");
  return found;
}

/** Replaces what was kept, with responses by name and Python's memory. */
export async function keepStart(responses, memory) {
  await mustBePublic();
  await forgetStart();
  const cache = await caches.open(CACHE);
  const all = { ...responses, memory: new Response(memory) };
  for (const name in all) await cache.put(key(name), all[name]);
  keep("start", version);
}

export async function forgetStart() {
  keep("start", "");
  await caches.delete(CACHE);
}
