// Telling a screen reader what has changed, once the user pauses.

const PAUSE = 800; // milliseconds
const LINGER = 5000; // after which the copy would only be read twice
let known; // the texts that there were when the user began, if they have
let timer;

const parts = () => [...document.querySelectorAll(".message, #answer:not(.stale)")];
const voice = () => document.getElementById("voice");

function announce() {
  const changed = parts().filter((part) => !known.has(part.textContent));
  const errors = changed.filter((part) => part.matches(".error"));
  known = new Set(parts().map((part) => part.textContent));
  if (changed.length) {
    voice().textContent = (errors.length ? errors : changed).map((part) => part.innerText).join(" ");
  }
  timer = setTimeout(() => (voice().textContent &&= ""), LINGER);
}

export function announceSoon() {
  clearTimeout(timer);
  if (known) timer = setTimeout(announce, PAUSE);
}

export function forgetAnnounced() {
  clearTimeout(timer);
  known = null;
}

for (const name of ["input", "click", "change", "drop", "paste", "grip"]) {
  const begin = () => (known ??= new Set(parts().map((part) => part.textContent)));
  addEventListener(name, begin, true);
}
