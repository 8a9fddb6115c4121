// Moving each mark from where the last drawing had it. The document always holds the new drawing,
// and only what is painted lags behind, so nothing that is read or saved is between two answers.

const BEAT = 340; // milliseconds
const NUMBER = /-?[\d.]+/g;
const ENTRANCES = {
  fade: { opacity: [0, 1] },
  always: { opacity: [0, 1] }, // and it waits for its turn even when it is not new
  flip: { scale: ["0 1", "1 1", "0 1", "1 1"] },
  fall: { opacity: [0, 1, 1, 0.8, 0], translate: ["0 0", "0 0", "0 0", "0 8%", "0 30%"] },
};
const POINTS = 48; // on each side of a curve's peak
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const flights = new WeakMap(); // by mark: the places that it moves between, and its animation
const waiting = new Map(); // by region: its marks as they were last painted
let isPressed = false; // marks follow a slider or a drag at once

/** A path's outline, or else the box or the point, in percentages. */
function placeOf(mark) {
  const of = (...names) => parseFloat(names.map((x) => mark.getAttribute(x)).find(Boolean) ?? 0);
  const box = [of("x", "cx", "x1"), of("y", "cy", "y1"), of("width"), of("height")];
  return mark.getAttribute("d") ?? box.join(" ");
}

function paintedPlace(mark) {
  const { from, to, animation } = flights.get(mark) ?? {};
  const progress = animation?.effect.getComputedTiming().progress ?? null;
  if (progress === null) return placeOf(mark);
  const ends = to.match(NUMBER);
  return from.replace(NUMBER, (x) => (+x + (ends.shift() - x) * progress).toFixed(2));
}

/** By identity. Marks that share one are told apart by their order. */
function marksOf(part) {
  const [marks, seen] = [new Map(), {}];
  for (const mark of part.querySelectorAll("[data-mark]")) {
    const name = `${mark.tagName} ${mark.dataset.mark}`;
    seen[name] = (seen[name] ?? -1) + 1;
    marks.set(name + "'".repeat(seen[name]), mark);
  }
  return marks;
}

/** So many points along a line of them. */
function spread(points, count) {
  return Array.from({ length: count }, (_, i) => {
    const at = (i * (points.length - 1)) / (count - 1);
    const [a, b] = [points[Math.floor(at)], points[Math.ceil(at)]];
    return a.map((x, axis) => (x + (b[axis] - x) * (at % 1)).toFixed(1)).join(" ");
  });
}

/** A stroke with a set number of points on each side of its top, so that peak moves to peak. */
function evened(stroke) {
  const points = stroke.split("L").map((point) => point.match(NUMBER).slice(0, 2).map(Number));
  const top = points.reduce((best, [, y], i) => (y < points[best][1] ? i : best), 0);
  return [points.slice(0, top + 1), points.slice(top)].flatMap((x) => spread(x, POINTS)).join("L");
}

/** Two outlines of the same form, since only then can one turn into the other. */
function matched(from, to) {
  const [olds, news] = [from, to].map((outline) => outline.split("M").slice(1));
  const pairs = news.map((now, i) => {
    const both = [olds[i] ?? now, now];
    const [a, b] = both.map((stroke) => stroke.split("L").length);
    return a !== b || a > 5 ? both.map(evened) : both;
  });
  const [a, b] = [0, 1].map((side) => pairs.map((pair) => `M${pair[side]}`).join(""));
  return a.replace(NUMBER, "") === b.replace(NUMBER, "") ? [a, b] : [to, to];
}

function keyframes(mark, from, to) {
  if (mark.tagName === "path") return { d: [from, to].map((outline) => `path("${outline}")`) };
  const [a, b] = [from, to].map((place) => place.split(" "));
  if (mark.tagName !== "rect") return { translate: [`${a[0] - b[0]}% ${a[1] - b[1]}%`, "0 0"] };
  const sides = ["x", "y", "width", "height"].map((x, i) => [x, [`${a[i]}%`, `${b[i]}%`]]);
  return Object.fromEntries(sides);
}

/** Safari cannot animate an outline as a style, but it can as SVG. */
function animateOutline(path, from, to, delay) {
  const animation = path.appendChild(document.createElementNS(path.namespaceURI, "animate"));
  const settings = { attributeName: "d", from, to, dur: `${BEAT}ms`, begin: "indefinite" };
  for (const name in settings) animation.setAttribute(name, settings[name]);
  animation.beginElementAt(delay / 1000);
  setTimeout(() => animation.remove(), delay + BEAT);
}

function move(mark, start, delay) {
  const place = placeOf(mark);
  if (start.place === place && start.role === roleOf(mark)) return;
  const [from, to] = mark.tagName === "path" ? matched(start.place, place) : [start.place, place];
  const timing = { duration: BEAT, delay, easing: "ease-in-out", fill: "backwards" };
  flights.set(mark, { from, to, animation: mark.animate(keyframes(mark, from, to), timing) });
  if (mark.tagName === "path" && !CSS.supports("d", "none")) animateOutline(mark, from, to, delay);
  if (start.role !== roleOf(mark)) {
    const paint = mark.tagName === "path" ? "stroke" : "fill";
    mark.animate({ [paint]: [start.role, roleOf(mark)].map((x) => `var(--${x}, gray)`) }, timing);
  }
}

const roleOf = (mark) => mark.classList[mark.classList.length - 1];
const record = (mark) => ({ place: paintedPlace(mark), role: roleOf(mark) });

function play(part, before) {
  const marks = marksOf(part);
  for (const [name, mark] of marks) {
    const { from, enter = "fade", beat = 0 } = mark.dataset;
    const source = from && marks.get(`${mark.tagName} ${from}`);
    const delay = beat * BEAT;
    if (before.has(name)) move(mark, before.get(name), enter === "always" ? delay : 0);
    else if (source) move(mark, { place: placeOf(source), role: roleOf(source) }, delay);
    else mark.animate(ENTRANCES[enter], { duration: enter === "fall" ? 2 * BEAT : BEAT, delay });
    if (delay && !before.has(name)) mark.animate({ opacity: [0, 0] }, delay);
  }
}

const halt = (part) => part.getAnimations({ subtree: true }).forEach((x) => x.cancel());

/** To be called just before a region is redrawn. */
export function watch(region) {
  if (calm.matches || waiting.has(region) || !region.querySelector("[data-mark]")) return;
  if (isPressed) return halt(region);
  waiting.set(region, new Map([...marksOf(region)].map(([name, mark]) => [name, record(mark)])));
  requestAnimationFrame(() => {
    halt(region);
    play(region, waiting.get(region));
    waiting.delete(region);
  });
}

/** The marks that wait for their turn come in again. */
export function replay(figure) {
  halt(figure);
  const standing = [...marksOf(figure)].filter(([, mark]) => !mark.dataset.beat);
  play(figure, new Map(standing.map(([name, mark]) => [name, record(mark)])));
}

addEventListener("pointerdown", () => (isPressed = true), true);
for (const name of ["pointerup", "pointercancel", "keydown"]) {
  addEventListener(name, () => (isPressed = false), true);
}
addEventListener("beforeprint", () => halt(document.body));
