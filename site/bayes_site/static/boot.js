// The script in every page: starts the runtime, and says how that is going.
import { DownloadError, download } from "./download.js";
import { catchUp, edited, handOver } from "./form.js";
import { fixedPath, keep, needed, recall, record, root, site, tellLms } from "./host.js";
import { startSite } from "./start.js";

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

async function start() {
  html.dataset.state = "loading";
  status("loading");
  if (!window.WebAssembly || !window.DecompressionStream) return fail("browser", "unsupported");
  try {
    await startSite(window.bayesHost, showDownloaded);
  } catch (error) {
    const unsupported = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    fail(error instanceof DownloadError ? "download" : unsupported ? "browser" : "start", error);
  }
}

window.bayesHost = {
  ...{ root, fixedPath, record, edited, handOver, status, recall, keep, tellLms },
  load: download,
  offersDownloads: site.form === "hosted",
  has: (asset) => asset in site.assets,
  page: site.page,
  lang: html.lang,
  ready() {
    html.dataset.state = "ready";
    catchUp();
  },
};

addEventListener("click", ({ target }) => target.closest("[data-retry]") && start());
needed().then(start);
