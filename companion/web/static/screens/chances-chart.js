// Everyone's chances as stacked bands. Order, edges and a symbol tell them apart without colour.

import { div, make, setText, targetOf } from "../dom.js";
import { add, shade } from "../drawing/svg.js";
import { addSymbol, badge } from "../drawing/symbols.js";
import { percent, say } from "../words.js";

const [WIDTH, HEIGHT, FLAGS] = [360, 130, 22];
const [SYMBOL, FLAG] = [6, 9];
const SYMBOLS_A_BAND = 4;
const SLIDE_PIXELS = 8;

export class ChancesChart {
  /** @type {(step: number, isTurningPoint: boolean) => void} */
  onChoose = () => {};
  /** @type {typeof this.onChoose} Also when it follows another page. */
  onMove = () => {};
  element = div("chart");
  caption = make("p", { className: "happened" });
  buttons = div("actions", this.stepper("step_back", "‹", -1), this.stepper("step_on", "›", 1));

  /** @param {Review} review */
  constructor(review) {
    this.review = review;
    this.last = review.captions.length - 1;
    this.shares = review.sides.map(() => make("b"));
    this.slider = make("input", { type: "range", max: `${this.last}`, ariaLabel: say("moment") });
    this.slider.oninput = () => this.choose(this.slider.valueAsNumber);
    const viewBox = `0 ${-FLAGS} ${WIDTH} ${HEIGHT + FLAGS}`;
    this.svg = add(this.element, "svg", { viewBox, "aria-hidden": true });
    this.drawBands();
    this.cursor = add(this.svg, "g");
    add(this.cursor, "path", { d: `M0 -2V${HEIGHT + 2}`, class: "halo" });
    add(this.cursor, "path", { d: `M0 -2V${HEIGHT + 2}`, class: "cursor" });
    this.drawFlags();
    this.listen();
    this.element.append(this.slider, this.legend(), this.caption, this.buttons);
    this.moveTo(this.last);
  }

  /** @param {number} wanted */
  choose(wanted, isTurningPoint = false) {
    const step = Math.max(0, Math.min(this.last, wanted));
    this.moveTo(step, isTurningPoint);
    this.onChoose(step, isTurningPoint);
  }

  /** @param {number} wanted */
  moveTo(wanted, isTurningPoint = false) {
    const step = Math.min(this.last, wanted);
    const { captions, sides } = this.review;
    const spoken = sides.map(({ name, chances }) => `${name} ${percent(chances[step])}`);
    this.slider.valueAsNumber = step;
    this.slider.ariaValueText = `${captions[step]} ${spoken.join(", ")}`;
    this.cursor.setAttribute("transform", `translate(${this.x(step)})`);
    sides.forEach(({ chances }, index) => {
      setText(this.shares[index], percent(chances[step]));
    });
    setText(this.caption, captions[step]);
    this.onMove(step, isTurningPoint);
  }

  /** @param {number} step */
  x = (step) => (WIDTH * step) / Math.max(1, this.last);

  /** @type {(key: string, mark: string, by: number) => HTMLElement} */
  stepper(key, mark, by) {
    const onclick = () => this.choose(this.slider.valueAsNumber + by);
    return make("button", { ariaLabel: say(key), onclick }, mark);
  }

  drawBands() {
    const { sides, captions } = this.review;
    const totals = captions.map((_, step) =>
      sides.reduce((sum, side) => sum + side.chances[step], 0),
    );
    let top = captions.map(() => 0);
    for (const { seats, chances } of sides) {
      const bottom = top.map((y, step) => y + (HEIGHT * chances[step]) / (totals[step] || 1));
      this.drawBand(seats[0], top, bottom);
      top = bottom;
    }
  }

  /** @type {(seat: number, top: number[], bottom: number[]) => void} */
  drawBand(seat, top, bottom) {
    const [upper, lower] = [top, bottom].map((heights) =>
      heights.map((y, step) => `${this.x(step).toFixed(1)},${y.toFixed(1)}`),
    );
    const points = [...upper, ...lower.reverse()].join(" ");
    const fill = shade(this.review.seats[seat].colour, 0.12);
    add(this.svg, "polygon", { points, fill, class: "band" });
    // In each part of the game, a symbol goes where the band has most room for one.
    const reach = Math.ceil((this.last * SYMBOL) / WIDTH);
    for (let part = 0; part < SYMBOLS_A_BAND; part++) {
      const places = [0.2, 0.35, 0.5, 0.65, 0.8].map((share) => {
        const step = Math.round((this.last * (part + share)) / SYMBOLS_A_BAND);
        const around = [Math.max(0, step - reach), step + reach + 1];
        const high = Math.max(...top.slice(...around));
        const low = Math.min(...bottom.slice(...around));
        return { room: low - high, x: this.x(step), y: (high + low) / 2 };
      });
      const { room, x, y } = places.reduce((best, each) => (each.room > best.room ? each : best));
      if (room > 2 * SYMBOL) addSymbol(this.svg, this.review, seat, SYMBOL, [x, y]);
    }
  }

  /** Flags that would overlap lean aside. */
  drawFlags() {
    const points = this.review.turning_points;
    let left = -FLAG;
    points.forEach(({ step }, index) => {
      const rightmost = WIDTH - FLAG * (2 * (points.length - index) - 1);
      const x = Math.min(Math.max(this.x(step), left + 2 * FLAG), rightmost);
      const flag = add(this.svg, "g", { class: "flag", "data-step": step });
      add(flag, "path", { d: `M${x} ${FLAG - FLAGS}L${this.x(step)} 0V6` });
      add(flag, "circle", { cx: x, cy: FLAG - FLAGS, r: FLAG });
      add(flag, "text", { x, y: FLAG - FLAGS }).textContent = String(index + 1);
      left = x;
    });
  }

  /** A finger that moves up or down is scrolling, so only a tap or a sideways slide chooses. */
  listen() {
    const { svg } = this;
    /** @param {MouseEvent} event */
    const stepAt = ({ clientX }) => {
      const { left, width } = svg.getBoundingClientRect();
      return Math.round((this.last * (clientX - left)) / width);
    };
    /** @type {{x: number, isSliding: boolean} | null} */
    let press = null;
    svg.onpointerdown = (event) => (press = { x: event.clientX, isSliding: false });
    svg.onpointercancel = svg.onpointerup = () => (press = null);
    svg.onpointermove = (event) => {
      if (!press) return;
      press.isSliding ||= event.buttons > 0 && Math.abs(event.clientX - press.x) > SLIDE_PIXELS;
      if (!press.isSliding) return;
      svg.setPointerCapture(event.pointerId);
      this.choose(stepAt(event));
    };
    svg.onclick = (event) => {
      const flag = targetOf(event).closest(".flag");
      if (flag) this.choose(Number(flag.getAttribute("data-step")), true);
      else this.choose(stepAt(event));
      this.slider.focus({ preventScroll: true });
    };
  }

  legend() {
    const items = this.review.sides.map(({ seats, name }, index) => {
      // A team is a phrase in the page's language, whichever way its first name runs.
      const named = make("bdi", { dir: seats.length > 1 ? "ltr" : "auto" }, name);
      return make("li", {}, badge(this.review, seats[0]), named, this.shares[index]);
    });
    return make("ul", { className: "shares" }, ...items);
  }
}
