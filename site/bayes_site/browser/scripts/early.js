// Until Python arrives: showing the link's inputs, and keeping what the user does.
import { all, edited, isTick } from "./form.js";
import { entry, packed, record, site } from "./host.js";

const edits = new Map(); // by name
const waiting = new AbortController();
const early = { signal: waiting.signal, capture: true };
const fieldOf = (element) => element.closest("[data-field]")?.dataset.field;
let pending = []; // presses and files, each as { field, action }

/** The edits made so far. From here on the form is Python's. */
export function handOver() {
  waiting.abort();
  for (const part of all("[inert]")) part.inert = false;
  for (const part of all(".result:not([id])")) part.classList.remove("stale");
  return `[${[...edits.values()]}]`;
}

/** Press the buttons, and deliver the files, that had to wait. */
export function catchUp() {
  for (const { action } of pending.splice(0)) action();
}

/** The built-in answer is for other inputs now, so nothing of it may be read. */
function withhold() {
  if (!Object.keys(site.defaults).length) return;
  for (const region of all(".result")) region.classList.add("stale");
  for (const message of all("#data-message, #data2-message")) message.textContent = "";
  for (const number of all("[data-result]")) number.removeAttribute("data-result");
}

function showLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  document.documentElement.toggleAttribute("data-embed", link.get("embed") === "1");
  link.delete("embed");
  const differs = (key) => link.has(key) && link.get(key) !== site.defaults[key];
  const changed = [...link.keys()].some(differs) || new Set(link.keys()).size < link.size;
  // Which problem of an assignment is due is in the student's record, which only Python reads.
  if (changed || site.page === "assignment") withhold();
  edits.clear();
  for (const language of all("[data-lang]")) language.hash = location.hash;
  for (const [key, fallback] of Object.entries(site.defaults)) {
    const text = link.get(key) ?? fallback;
    for (const input of all(`[name="${key}"]`)) {
      const sheet = input.closest("[data-keys]");
      // Only Python can lay out another table, so this one is veiled until then.
      if (sheet) sheet.inert = sheet.dataset.keys.split(" ").some(differs);
      else if (isTick(input)) input.checked = text.split(" ").includes(input.value);
      else input.value = text;
    }
    for (const slider of all(`[data-box="${key}"]`)) slider.value = text.replace(",", ".");
  }
  for (const [key, selector] of [
    ["title", "h1"],
    ["question", ".question"],
  ]) {
    if (link.get(key)) document.querySelector(selector).textContent = link.get(key);
  }
}

function keepEdit({ target }) {
  const edit = edited(target);
  if (!edit) return;
  edits.set(target.dataset.box ?? target.name, edit);
  pending = pending.filter(({ field }) => field !== fieldOf(target)); // typing overtakes them
  record(JSON.stringify({ ...entry(), early: [...edits.values()] }), location.href);
  if (!target.closest(".result")) withhold(); // answers to a problem do not change the problem
}

/** Bring back the edits from before a reload. */
function restoreEdits() {
  for (const edit of entry().early ?? []) {
    const [, name, values] = JSON.parse(edit);
    all(`[name="${name}"]`).forEach((input, i) => {
      if (isTick(input)) input.checked = values.includes(input.value);
      else input.value = values[i] ?? "";
    });
    edits.set(name, edit);
    withhold();
  }
}

function keepPress(event) {
  // A packed file has no other pages for its links to open.
  // And another language's page would come without what has been typed.
  const links = packed ? ", [data-page], [data-lang]" : edits.size ? ", [data-lang]" : "";
  const button = event.target.closest(`[data-act], [data-set], [data-tool]${links}`);
  if (!button) return;
  event.preventDefault();
  pending.push({ field: fieldOf(button), action: () => button.click() });
  if (!button.dataset.tool && !button.closest(".result")) withhold();
}

/** A file goes to the data field that it lands on, or else to the first. */
function keepFile({ target, dataTransfer }) {
  const near = target.closest("[data-field]")?.querySelector("[type=file]");
  const picker = near ?? document.querySelector("[type=file]");
  const [file] = (dataTransfer ?? target).files ?? [];
  if (!picker || !file) return;
  const kept = new DataTransfer();
  kept.items.add(file);
  const action = () => {
    picker.files = kept.files;
    picker.dispatchEvent(new Event("change"));
  };
  pending.push({ field: fieldOf(picker), action });
  withhold();
}

/** The handle follows by itself, and where it is let go becomes an edit later. */
function keepGrip({ detail }) {
  const { name, place, share, isHeld } = JSON.parse(detail);
  document.getElementById(`handle-${name}-${place}`).style.left = `${100 * share}%`;
  if (isHeld) return;
  pending.push({ action: () => dispatchEvent(new CustomEvent("grip", { detail })) });
  withhold();
}

addEventListener("grip", keepGrip, early);
addEventListener("input", keepEdit, early);
addEventListener("click", keepPress, early);
addEventListener("change", keepFile, early);
addEventListener("drop", keepFile, early);
addEventListener("hashchange", () => ((pending = []), showLink()), early);

showLink();
restoreEdits();
document.getElementById("inputs").disabled = false;
document.documentElement.removeAttribute("data-linked");
