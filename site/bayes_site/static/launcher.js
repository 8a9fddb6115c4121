// The page that an LMS opens. It speaks SCORM 1.2 to the LMS, and messages to the framed site.

const frame = document.querySelector("iframe");
const url = new URL(frame.dataset.url, location.href);
const scored = "scored" in frame.dataset;

function findApi(start) {
  for (let view = start; view; view = view === view.parent ? null : view.parent) {
    try {
      if (view.API) return view.API;
    } catch {
      // A window of another origin; the API may still be above it.
    }
  }
  return null;
}

const api = findApi(window) ?? findApi(top.opener);
let open = Boolean(api) && String(api.LMSInitialize("")) === "true";
const get = (name) => String(api.LMSGetValue(name));

/** One commit for each change, since commits block. */
function write(values) {
  if (!open) return false;
  const results = Object.entries(values).map(([name, value]) => api.LMSSetValue(name, value));
  return [...results, api.LMSCommit("")].every((result) => String(result) === "true");
}

function finish() {
  if (open) api.LMSFinish("");
  open = false;
}

function save({ record, score, complete, finished }) {
  const best = Math.min(Math.max(Number(score) || 0, Number(get("cmi.core.score.raw")) || 0), 100);
  const saved = write({
    "cmi.suspend_data": String(record).slice(0, 4096),
    "cmi.core.score.min": "0",
    "cmi.core.score.max": "100",
    "cmi.core.score.raw": best.toFixed(1), // a later, lower score would replace a higher one
    ...(complete && { "cmi.core.lesson_status": "completed" }),
  });
  document.getElementById("unsaved").hidden = saved;
  if (finished && saved) {
    finish();
    frame.remove();
    document.getElementById("done").hidden = false;
  }
}

if (open) {
  // Moodle would turn "not attempted" into "completed" at the end.
  const fresh = ["not attempted", ""].includes(get("cmi.core.lesson_status"));
  write({ "cmi.core.exit": "suspend", ...(fresh && { "cmi.core.lesson_status": "incomplete" }) });
  url.searchParams.set("lms", location.origin);
}
addEventListener("message", ({ source, origin, data }) => {
  if (!open || source !== frame.contentWindow || origin !== url.origin) return;
  if (data?.bayes === "hello") {
    const learner = scored ? get("cmi.core.student_id") : null;
    source.postMessage({ bayes: "welcome", learner, record: get("cmi.suspend_data") }, url.origin);
  } else if (data?.bayes === "save" && scored) {
    save(data);
  } else if (data?.bayes === "used" && !scored) {
    write({ "cmi.core.lesson_status": "completed" });
  }
});
addEventListener("pagehide", finish);
frame.src = url;
