// What the form does by itself, and what it keeps for Python until that arrives.
import { packed, site } from "./host.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const isTick = (input) => ["radio", "checkbox"].includes(input.type);
const edits = new Map();
const waiting = new AbortController();
const early = { signal: waiting.signal, capture: true };
let pending = [];

/** [field, name, values] as JSON, for an input that belongs to the problem. */
export function edited(input) {
  const field = input.closest("[data-field]");
  const name = input.dataset?.box ?? input.name;
  if (!field || !name) return "";
  const inputs = all(`[name="${name}"]`, field).filter((i) => !isTick(i) || i.checked);
  return JSON.stringify([field.dataset.field, name, inputs.map((i) => i.value)]);
}

/** The edits made so far. From here on the form is Python's. */
export function handOver() {
  waiting.abort();
  for (const part of all("[inert]")) part.inert = false;
  for (const part of all(".result:not([id])")) part.classList.remove("stale");
  return `[${[...edits.values()]}]`;
}

/** Press the buttons, and deliver the files, that had to wait. */
export function catchUp() {
  for (const action of pending.splice(0)) action();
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

let stroke; // where the pointer last was on a sketch, as [bar, height]

function sweep(event) {
  const pad = event.target.closest?.(".sketch");
  if (!pad || !(event.buttons & 1)) return (stroke = null);
  const { left, width, bottom, height } = pad.getBoundingClientRect();
  const last = pad.children.length - 1;
  const bar = Math.min(
    Math.max(Math.floor(((event.clientX - left) / width) * (last + 1)), 0),
    last,
  );
  const level = (100 * (bottom - event.clientY)) / height;
  const [from, fromLevel] = (event.type === "pointermove" && stroke) || [bar, level];
  for (let i = Math.min(from, bar); i <= Math.max(from, bar); i++) {
    const share = from === bar ? 1 : (i - from) / (bar - from);
    pad.children[i].value = fromLevel + share * (level - fromLevel);
  }
  stroke = [bar, level];
  pad.children[bar].dispatchEvent(new Event("input", { bubbles: true }));
}

function mirrorSlider({ target }) {
  const box = target.dataset?.box && document.getElementById(`${target.dataset.box}-input`);
  if (box) box.value = target.value.replace(".", target.dataset.point);
}

function keepEdit({ target }) {
  const edit = edited(target);
  if (!edit) return;
  edits.set(target.dataset.box ?? target.name, edit);
  if (!target.closest(".result")) withhold(); // answers to a problem do not change the problem
}

function keepPress(event) {
  // A packed file has no other pages for its links to open.
  // And another language's page would come without what has been typed.
  const links = packed ? ", [data-page], [data-lang]" : edits.size ? ", [data-lang]" : "";
  const button = event.target.closest(`[data-act], [data-set], [data-tool]${links}`);
  if (!button) return;
  event.preventDefault();
  pending.push(() => button.click());
  if (!button.dataset.tool && !button.closest(".result")) withhold();
}

function keepFile({ target, dataTransfer }) {
  const picker = target.type === "file" ? target : document.querySelector("[type=file]");
  if (!picker || !(dataTransfer ?? target).files?.length) return;
  if (dataTransfer) picker.files = dataTransfer.files;
  const kept = new DataTransfer();
  kept.items.add(picker.files[0]);
  pending.push(() => {
    picker.files = kept.files;
    picker.dispatchEvent(new Event("change"));
  });
  withhold();
}

addEventListener("input", mirrorSlider, true);
addEventListener("pointerdown", sweep);
addEventListener("pointermove", sweep);
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  const meant = key === "Enter" && (ctrlKey || metaKey || target.type === "text");
  if (meant && target.dataset.enter) all(target.dataset.enter)[0].click();
});
addEventListener("submit", (event) => event.preventDefault());
// Left alone, a browser would open a dropped file in place of the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(
    name,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
}
addEventListener("input", keepEdit, early);
addEventListener("click", keepPress, early);
addEventListener("change", keepFile, early);
addEventListener("drop", keepFile, early);
addEventListener("hashchange", () => ((pending = []), showLink()), early);

showLink();
document.getElementById("inputs").disabled = false;
document.documentElement.removeAttribute("data-linked");
