// How marbles and the die get from one place to the next. Each is already there when it starts.

const GLIDE_MS = 400;
const STEP_MS = 190;
const FLIGHT_MS = 650;
const TUMBLE_MS = 560;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(at: Point, scale?: number) => string} */
export const transformTo = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** @type {(a: Point, b: Point) => Point} */
const halfway = ([x1, y1], [x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];

/** @param {Element} element */
export function stop(element) {
  for (const animation of element.getAnimations()) animation.cancel();
}

/**
 * Returns the milliseconds until it ends.
 * @type {(element: Element, frames: Keyframe[], duration: number, delay?: number) => number}
 */
function animate(element, frames, duration, delay = 0) {
  stop(element);
  if (reducedMotion.matches || document.body.classList.contains("calm")) return 0;
  element.animate(frames, { duration, delay, fill: "backwards" });
  return delay + duration;
}

/**
 * In a straight line, from wherever it shows now.
 * @type {(element: SVGElement, to: Point) => void}
 */
export function glide(element, to) {
  const from = { transform: getComputedStyle(element).transform, easing: "ease-in-out" };
  animate(element, [from, { transform: transformTo(to) }], GLIDE_MS);
}

/**
 * From hole to hole, with a hop between each two, so that a child can count along.
 * @type {(element: Element, holes: Point[], delay: number) => number}
 */
export function slide(element, holes, delay) {
  const frames = holes.flatMap((at, index) => {
    const landed = { transform: transformTo(at), easing: "ease-in" };
    if (index === 0) return [landed];
    const hop = { transform: transformTo(halfway(holes[index - 1], at), 1.3), easing: "ease-out" };
    return [hop, landed];
  });
  return animate(element, frames, Math.max(GLIDE_MS, STEP_MS * (holes.length - 1)), delay);
}

/** @type {(element: Element, holes: Point[], delay: number) => number} */
export function fly(element, [from, to], delay) {
  const frames = [
    { transform: transformTo(from), easing: "ease-in" },
    { transform: transformTo(halfway(from, to), 2.6), easing: "ease-out" },
    { transform: transformTo(to) },
  ];
  return animate(element, frames, FLIGHT_MS, delay);
}

/**
 * The die turns over, and shows each of the passing faces in turn before its own.
 * @type {(die: Element, passing: Element[]) => void}
 */
export function tumble(die, passing) {
  const frames = [
    { transform: "rotate(-450deg) scale(1)" },
    { transform: "rotate(-230deg) scale(1.45)", offset: 0.35 },
    { transform: "rotate(-25deg) scale(0.94)", offset: 0.78, easing: "ease-out" },
    { transform: "rotate(0deg) scale(1)" },
  ];
  animate(die, frames, TUMBLE_MS);
  passing.forEach((face, index) => {
    const until = (0.78 * TUMBLE_MS * (passing.length - index)) / passing.length;
    animate(face, [{ opacity: 1 }, { opacity: 1 }], until);
  });
}
