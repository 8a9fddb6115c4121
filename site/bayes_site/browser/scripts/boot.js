// The script in every page: starts the runtime, and says how that is going.
import { DownloadError, download, fetchFile } from "./download.js";
import { catchUp, handOver } from "./early.js";
import { edited } from "./form.js";
import { fixedPath, keep, needed, recall, record, reloadOnce, root, site, tellLms } from "./host.js";
import { KeptError, startSite } from "./start.js";
import { showReadout } from "./touch.js";

const html = document.documentElement;

function status(name, progress = 0) {
  const bar = document.getElementById("status");
  const meter = bar.querySelector("progress");
  if (bar.dataset.showing !== name) bar.dataset.showing = name;
  if (meter.value !== progress) meter.value = progress;
}

function showDownloaded(share) {
  // In twentieths, since each change is a repaint. The last is Python's own start.
  if (html.dataset.state === "loading") status("loading", Math.round(19 * share) / 20);
}

function fail(cause, error) {
  console.error(error);
  html.dataset.state = "failed";
  status(cause);
}

/** Why Python cannot run here, if that can be told before fetching it. */
function obstacle() {
  if (!window.WebAssembly || !window.DecompressionStream) return "browser";
  try {
    new Function(""); // PyScript needs this, and a policy that allows it allows WebAssembly
  } catch {
    return "policy";
  }
}

function causeOf(error) {
  if (error instanceof DownloadError) return error.message;
  const unsupported = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  return unsupported ? "browser" : "start";
}

async function start() {
  html.dataset.state = "loading";
  status("loading");
  if (obstacle()) return fail(obstacle(), "Python cannot run here");
  try {
    await startSite(window.bayesHost, showDownloaded);
  } catch (error) {
    const cause = error instanceof KeptError ? "start" : causeOf(error);
    // A fresh load mends both of these, and early.js brings back what has been typed.
    const mendable = error instanceof KeptError || cause === "outdated";
    if (!(mendable && reloadOnce(`${cause} ${site.assets.app.path}`))) fail(cause, error);
  }
}

window.bayesHost = {
  ...{ root, fixedPath, record, edited, handOver, status, recall, keep, tellLms, showReadout },
  load: download,
  fetchFile,
  offersDownloads: site.form === "hosted",
  has: (asset) => asset in site.assets,
  page: site.page,
  lang: html.lang,
  ready() {
    html.dataset.state = "ready";
    catchUp();
  },
};

addEventListener("click", ({ target }) => {
  if (target.closest("[data-retry]")) start();
  if (target.closest("[data-reload]")) location.reload();
});
needed().then(start);
