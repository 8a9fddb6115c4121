// Telling Python where a handle has been put, and where the pointer is, as shares of an axis.
import { all } from "./form.js";

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };
const ENDS = { Home: 0, End: 1 };
const tell = (name, facts) => dispatchEvent(new CustomEvent(name, { detail: JSON.stringify(facts) }));
const shareOf = (handle) => parseFloat(handle.style.left) / 100;
const clamped = (share) => Math.min(Math.max(share, 0), 1);
let drag; // the one that is going on
let drags = 0;

/** The handle and its axis, with the axes of all the charts, which stay put during a drag. */
function describe(handle) {
  const axisOf = (layer) => layer.dataset.axis.split(" ").map(Number);
  const { handle: name, place } = handle.dataset;
  return { name, place: +place, axis: axisOf(handle.parentNode), axes: all(".handles").map(axisOf) };
}

function grab(event) {
  const handle = event.target.closest?.("[data-handle]");
  if (!handle || event.button || drag) return point(event);
  event.preventDefault();
  handle.focus({ preventScroll: true });
  const { width } = handle.parentNode.getBoundingClientRect();
  const zero = event.clientX - shareOf(handle) * width;
  drag = { pointer: event.pointerId, zero, width, facts: { ...describe(handle), run: ++drags } };
  holdAnswer(`${document.getElementById("answer").offsetHeight}px`);
}

/** A sentence that grew would push the chart from under the pointer. */
function holdAnswer(height) {
  Object.assign(document.getElementById("answer").style, { height, overflow: height && "hidden" });
}

function follow(event) {
  if (event.pointerId !== drag?.pointer) return drag || point(event);
  drag.facts.share = clamped((event.clientX - drag.zero) / drag.width);
  tell("grip", { ...drag.facts, isHeld: true });
}

function release({ pointerId }) {
  if (pointerId !== drag?.pointer) return;
  const { facts } = drag;
  drag = null;
  holdAnswer("");
  if ("share" in facts) tell("grip", facts);
}

function press(event) {
  const { key, target } = event;
  if (key === "Escape") hideReadout();
  if (!target.dataset?.handle || !(key in STEPS || key in ENDS) || event.altKey) return;
  event.preventDefault();
  const share = ENDS[key] ?? clamped(shareOf(target) + STEPS[key] * target.dataset.step);
  tell("grip", { ...describe(target), share, run: 0 });
}

let pointed; // the layer under the pointer, and the share of the way across it

function point({ target, clientX }) {
  if (!target.matches?.(".handles")) return hideReadout();
  const { left, width } = target.getBoundingClientRect();
  pointed = { layer: target, share: clamped((clientX - left) / width) };
  tell("point", { axis: target.dataset.axis.split(" ").map(Number), share: pointed.share });
}

const hideReadout = () => document.querySelector(".readout")?.remove();

export function showReadout(text) {
  hideReadout();
  const line = Object.assign(document.createElement("div"), { className: "readout" });
  line.style.setProperty("--share", pointed.share);
  line.appendChild(document.createElement("span")).textContent = text;
  pointed.layer.append(line);
}

addEventListener("pointerdown", grab);
addEventListener("pointermove", follow);
addEventListener("pointerup", release);
addEventListener("pointercancel", release);
addEventListener("keydown", press);
