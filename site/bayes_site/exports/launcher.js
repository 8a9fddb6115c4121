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
const began = Date.now();
const get = (name) => String(api.LMSGetValue(name));
const show = (id, shown) => (document.getElementById(id).hidden = !shown);
let open = succeeds(() => api.LMSInitialize(""));
let uncommitted = false;

function succeeds(call) {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}

function set(values) {
  const each = ([name, value]) => succeeds(() => api.LMSSetValue(name, value));
  return open && Object.entries(values).map(each).every(Boolean);
}

/** One commit for each answer, since commits block. */
function write(values) {
  const seconds = Math.floor((Date.now() - began) / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  const time = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  const written = set({ ...values, "cmi.core.session_time": time });
  uncommitted = false;
  return open && succeeds(() => api.LMSCommit("")) && written;
}

function finish() {
  write({});
  if (open) succeeds(() => api.LMSFinish(""));
  open = false;
}

const progress = (record) => ({ "cmi.suspend_data": String(record).slice(0, 4096) });

function noteTyping({ record }) {
  uncommitted = true;
  if (!set(progress(record))) show("unsaved", true);
}

// Moodle records a better score even in its review mode, so no mode stops the writing.
function save({ record, score, complete, finished }) {
  const earlier = open ? Number(get("cmi.core.score.raw")) || 0 : 0;
  const best = Math.min(Math.max(Number(score) || 0, earlier), 100);
  const saved = write({
    ...progress(record),
    "cmi.core.score.min": "0",
    "cmi.core.score.max": "100",
    "cmi.core.score.raw": best.toFixed(1), // a later, lower score would replace a higher one
    ...(complete && { "cmi.core.lesson_status": "completed" }),
  });
  show("unsaved", !saved);
  if (finished && saved) {
    show(isPreview() ? "previewed" : "done", true);
    finish();
    frame.remove();
  }
}

const isPreview = () => get("cmi.core.lesson_mode") === "browse";

if (open) {
  // Moodle would turn "not attempted" into "completed" at the end.
  const fresh = ["not attempted", ""].includes(get("cmi.core.lesson_status"));
  write({ "cmi.core.exit": "suspend", ...(fresh && { "cmi.core.lesson_status": "incomplete" }) });
  url.searchParams.set("lms", location.origin);
}
show("unconnected", !open);
addEventListener("message", ({ source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== url.origin) return;
  if (data?.bayes === "hello" && open) {
    const learner = scored ? get("cmi.core.student_id") : null;
    const welcome = { learner, record: get("cmi.suspend_data"), preview: isPreview() };
    source.postMessage({ bayes: "welcome", ...welcome }, url.origin);
  } else if (data?.bayes === "save" && scored) {
    save(data);
  } else if (data?.bayes === "typing" && scored) {
    noteTyping(data);
  } else if (data?.bayes === "used" && !scored) {
    write({ "cmi.core.lesson_status": "completed" });
  }
});
document.addEventListener("visibilitychange", () => uncommitted && write({}));
addEventListener("pagehide", finish);
// Back may bring this page out of the browser's cache, after it has finished.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
frame.src = url;
