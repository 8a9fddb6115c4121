// What the form does by itself.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isTick = (input) => ["radio", "checkbox"].includes(input.type);

/** [field, name, values] as JSON, for an input that belongs to the problem. */
export function edited(input) {
  const field = input.closest("[data-field]");
  const name = input.dataset?.box ?? input.name;
  if (!field || !name) return "";
  const inputs = all(`[name="${name}"]`, field).filter((i) => !isTick(i) || i.checked);
  return JSON.stringify([field.dataset.field, name, inputs.map((i) => i.value)]);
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

let pressed; // the button of the last single click, as `describe` gave it

function describe(button) {
  const field = button.closest("[data-field]")?.dataset.field;
  return JSON.stringify([field, button.textContent, { ...button.dataset }]);
}

/** The rest of a double click must not press whatever has taken its button's place. */
function guardDoubleClick(event) {
  const button = event.target.closest("button");
  if (event.detail <= 1) {
    pressed = button && describe(button);
  } else if (pressed && (!button || button.matches(".remove") || describe(button) !== pressed)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function closeMenu({ type, key, target }) {
  const menu = document.querySelector(".menu[open]");
  if (!menu || (type === "click" ? menu.contains(target) : key !== "Escape")) return;
  menu.open = false;
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
}

addEventListener("click", guardDoubleClick, true);
addEventListener("click", closeMenu);
addEventListener("keydown", closeMenu);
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
