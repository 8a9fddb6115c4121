// Everything that depends on where the site is shown: a web server, a frame, a file or an LMS.

export const site = JSON.parse(document.getElementById("site").textContent);
export const packed = site.form === "file";
const framed = window.parent !== window;

// A packed file has no folder. A sandboxed frame has one, but may not change its own path.
export const root = packed ? "" : new URL(site.root, location.href).href;
export const fixedPath = packed || window.origin === "null";

/** The response for an asset, whatever type the server gives it. */
export async function request(name, options) {
  const inside = document.getElementById(`asset-${name}`);
  if (!inside) return fetch(root + site.assets[name].path, options);
  // Fetching it as a data: URL would be shorter, but a security policy may forbid that.
  const text = atob(inside.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(bytes);
}

/** Whether the server now has another build of this page. Asking refreshes the browser's copy. */
export async function isOutdated() {
  const page = await (await fetch(location.href, { cache: "reload" })).text();
  const isOurs = page.includes('id="site"');
  return isOurs && Object.values(site.assets).some(({ path }) => !page.includes(path));
}

/** What this history entry keeps. browser/address.py writes most of it. */
export function entry() {
  try {
    return { ...JSON.parse(history.state) };
  } catch {
    return {};
  }
}

/** Load the page afresh, and say so; but not twice for one cause, which could go on for ever. */
export function reloadOnce(cause) {
  if (entry().reloaded === cause) return false;
  record(JSON.stringify({ ...entry(), reloaded: cause }), location.href);
  if (entry().reloaded !== cause) return false;
  location.reload();
  return true;
}

/** Write a history entry. A frame adds none, since they would take over its course's Back. */
export function record(state, url, isNew) {
  try {
    history[isNew && !framed ? "pushState" : "replaceState"](state, "", url);
  } catch {
    // Browsers refuse when asked too often, or for a frame without a URL. Copy link still works.
  }
}

/** Resolves when the page is worth starting: at once, or when its frame nears the screen. */
export function needed() {
  if (!framed) return Promise.resolve();
  return new Promise((resolve) => {
    const near = (entries) => entries.some((entry) => entry.isIntersecting) && resolve();
    new IntersectionObserver(near, { rootMargin: "400px" }).observe(document.documentElement);
    for (const event of ["input", "click", "focusin"]) addEventListener(event, resolve);
  });
}

// Canvas sets a frame's height on request. Other hosts ignore this, and the frame scrolls.
if (framed) {
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height) parent.postMessage(JSON.stringify({ subject: "lti.frameResize", height }), "*");
  }).observe(document.body);
}

// Storage may be missing, full, or throw at a glance. All of an owner's sites may share it.
const storageKey = (name) => `bayes-py:${new URL(site.root, location.href).pathname}:${name}`;

/** A stored text, "" if there is none, or undefined if there is no storage. */
export function recall(name) {
  try {
    return localStorage.getItem(storageKey(name)) ?? "";
  } catch {
    return undefined;
  }
}

export function keep(name, text) {
  try {
    if (text) localStorage.setItem(storageKey(name), text);
    else localStorage.removeItem(storageKey(name));
    return true;
  } catch {
    return false;
  }
}

// A SCORM package's launcher names its origin, and only that window and origin are spoken to.
const launcher = framed && new URLSearchParams(location.search).get("lms");

export function tellLms(message) {
  if (launcher) parent.postMessage(JSON.parse(message), launcher);
}

/** Resolves to the LMS's welcome as JSON, or to an empty one. */
export const welcome = new Promise((resolve) => {
  if (!launcher) return resolve("{}");
  addEventListener("message", ({ source, origin, data }) => {
    if (source === parent && origin === launcher && data?.bayes === "welcome")
      resolve(JSON.stringify(data));
  });
  addEventListener("input", () => tellLms('{"bayes": "used"}'), { once: true });
  setTimeout(resolve, 10_000, "{}");
  tellLms('{"bayes": "hello"}');
}).catch(() => "{}");
