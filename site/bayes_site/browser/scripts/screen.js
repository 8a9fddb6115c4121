// What Python asks of the browser.
import { Idiomorph } from "idiomorph";
import { announceSoon, forgetAnnounced } from "./announce.js";
import { watch } from "./motion.js";

export { replay } from "./motion.js";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let toastTimer;

export function morph(id, html, typing) {
  const region = document.getElementById(id);
  region.classList.remove("stale");
  announceSoon();
  watch(region);
  // Only what can hold the focus needs morphing; replacing the rest is several times quicker.
  if (region.dataset.field || region.contains(document.activeElement)) {
    const ignoreActiveValue = typing && document.activeElement.type === "range";
    const boxes = () => [...region.querySelectorAll(".cells [type=text]")];
    const before = region.contains(document.activeElement) && !typing && boxes().map(({ id }) => id);
    Idiomorph.morph(region, html, { morphStyle: "innerHTML", ignoreActiveValue });
    region.querySelector(".error")?.closest(".more")?.setAttribute("open", "");
    if (!before) return;
    // Go to a box that a button has added, and stay in the region if the button has gone.
    const added = boxes().find(({ id }) => !before.includes(id));
    const lost = !region.contains(document.activeElement) || document.activeElement.disabled;
    (added || (lost && region.querySelector("button:enabled")))?.focus?.();
    added?.select();
  } else {
    region.innerHTML = html;
  }
}

export function turnTo(html, title, lang) {
  const switching = document.activeElement.dataset?.lang;
  document.getElementById("page").innerHTML = html;
  document.getElementById("inputs").disabled = false;
  document.title = title;
  forgetAnnounced();
  document.documentElement.lang = lang;
  if (switching) document.querySelector(`[data-lang="${lang}"]`).focus();
}

export function toTop() {
  document.querySelector(".menu").open = false;
  document.querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function toast(text) {
  const box = Object.assign(document.getElementById("toast"), { textContent: text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 1500 + 80 * text.length);
}

export async function copy(text, done, blocked, close) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const dialog = make("dialog", { ariaLabel: blocked, onclose: () => dialog.remove() });
    const label = make("label", { textContent: blocked });
    const box = label.appendChild(make("textarea", { value: text, rows: 6, readOnly: true }));
    dialog.append(label, make("button", { textContent: close, onclick: () => dialog.close() }));
    document.body.appendChild(dialog).showModal();
    box.select();
  }
}

export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function savePicture(name, svg, failed) {
  try {
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = make("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    const picture = await new Promise((resolve) => canvas.toBlob(resolve));
    if (!picture) throw new Error("No picture");
    save(name, picture);
  } catch {
    toast(failed);
  }
}

/** Calls `then` with the cause of a failure, or with "", a file's content and a library's code. */
export function gather(file, library, then) {
  const read = () => (file || new Blob()).arrayBuffer().catch(unreadable);
  const unreadable = () => Promise.reject(new Error("unreadable"));
  const content = file && typeof file === "string" ? this.fetchFile(this.root + file) : read();
  Promise.all([content, library && this.load(library)]).then(
    (parts) => then("", ...parts),
    ({ message }) => then(message),
  );
}
