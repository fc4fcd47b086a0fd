// Small helpers for drawing in board units, where neighbouring holes are 1 apart.

const [FONT_PIXELS, LEAST_FONT_PIXELS] = [40, 18];
// Unlike the picture itself, a canvas can measure text that is hidden for now.
const measuring = contextOf(document.createElement("canvas"));

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {SvgAttributes} attributes
 */
export function add(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/**
 * A small picture in a line of text, with its origin in the middle.
 * @type {(parent: Element, radius: number) => SVGElement}
 */
export function addIcon(parent, radius) {
  const viewBox = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  return add(parent, "svg", { viewBox, "aria-hidden": true });
}

/** @type {(parent: Element, text: string, at: Point, size: number, turn?: number) => SVGElement} */
export function addLabel(parent, text, [x, y], size, turn = 0) {
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${size / FONT_PIXELS})`;
  const element = add(parent, "text", { transform });
  element.textContent = text;
  return element;
}

/**
 * A label at one of the board's marks, on the arm that lies at this angle.
 * @type {(parent: Element, text: string, mark: Mark, angle: number, size: number) => SVGElement}
 */
export const addMarkLabel = (parent, text, mark, angle, size) =>
  addLabel(parent, text, rotated(mark.at, angle), size, upright(mark.angle + angle));

/**
 * Shrinks a label's text to a width in ems of its full size, and then cuts it short.
 * @type {(label: SVGElement, text: string, ems: number) => void}
 */
export function fitLabel(label, text, ems) {
  if (label.dataset.whole === text) return;
  label.dataset.whole = text;
  const { fontWeight, fontFamily } = getComputedStyle(label);
  measuring.font = `${fontWeight} ${FONT_PIXELS}px ${fontFamily}`;
  let shown = text;
  const pixels = () => (ems * FONT_PIXELS ** 2) / measuring.measureText(shown).width;
  for (const letters = [...text]; pixels() < LEAST_FONT_PIXELS; letters.pop()) {
    shown = `${letters.join("")}…`;
  }
  label.textContent = shown;
  label.style.fontSize = `${Math.min(FONT_PIXELS, pixels())}px`;
}

/** @type {(parent: Element, attributes: SvgAttributes, stops: GradientStop[]) => void} */
export function addGradient(parent, attributes, stops) {
  const element = add(parent, "radialGradient", attributes);
  for (const [offset, colour] of stops) add(element, "stop", { offset, "stop-color": colour });
}

/** @type {(point: Point, degrees: number) => Point} */
export function rotated([x, y], degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

/**
 * Text at this angle or its opposite, whichever is not upside down.
 * @param {number} degrees
 */
const upright = (degrees) =>
  Math.cos((degrees * Math.PI) / 180) < -0.01 ? degrees + 180 : degrees;

/** @type {(a: Point, b: Point) => number} */
export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x1 - x2, y1 - y2);

/**
 * Mixed towards white by a positive amount, or black by a negative one.
 * @type {(rgb: Rgb, amount: number) => number[]}
 */
export function mixed(rgb, amount) {
  const towards = amount > 0 ? 255 : 0;
  return rgb.map((value) => Math.round(value + (towards - value) * Math.abs(amount)));
}

/**
 * The same, as a CSS colour.
 * @param {Rgb} rgb
 */
export const shade = (rgb, amount = 0) => `rgb(${mixed(rgb, amount)})`;

/** @type {(svg: SVGSVGElement, build: Build) => void} */
export function reset(svg, { edge }) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", `${-edge} ${-edge} ${2 * edge} ${2 * edge}`);
}
