// Everything that depends on where the site is shown: a web server, a frame, a file or an LMS.

export const site = JSON.parse(document.getElementById("site").textContent);
const framed = window.parent !== window;

// A packed file has no folder. A sandboxed frame has one, but may not change its own path.
export const root = site.packed ? "" : new URL(site.root, location.href).href;
export const fixedPath = site.packed || window.origin === "null";

/** The response for an asset, whatever type the server gives it. */
export function request(name, options) {
  const packed = document.getElementById(`asset-${name}`);
  if (packed) return fetch(`data:application/octet-stream;base64,${packed.textContent}`);
  return fetch(root + site.assets[name].path, options);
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
