// The light, drawn from nothing but the values that reached the LEDs.

import { isMenuOffTheBoard, latest } from "../state.js";
import { hasSolidDie } from "./die.js";
import { contextOf } from "./svg.js";

export class LedCanvas {
  /** @type {Message["lit"]} */
  #lit = {};
  /** @type {number | null} */
  #frame = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = contextOf(canvas);
    new ResizeObserver(() => {
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      this.#paint();
    }).observe(canvas);
  }

  /** @param {Message["lit"]} lit */
  show(lit) {
    this.#lit = lit;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      this.#paint();
    });
  }

  #paint() {
    const { build, state } = latest;
    if (!build || !state) return;
    const { width, height } = this.context.canvas;
    const scale = Math.min(width, height) / 2 / build.edge;
    this.context.resetTransform();
    this.context.clearRect(0, 0, width, height);
    this.context.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    if (isMenuOffTheBoard(state, build)) return;

    const hiddenPips = hasSolidDie(state, build) ? build.pips : {};
    const shown = Object.entries(this.#lit).filter(([led]) => !(led in hiddenPips));
    const leds = shown.map(([led, wire]) => {
      // An LED's output is linear and a screen's is not, so the gamma comes off again.
      const seen = wire.map((value) => (value / 255 / build.brightness) ** (1 / build.gamma));
      const level = Math.min(1, Math.max(...seen));
      const hue = seen.map((value) => Math.round((255 * value) / Math.max(...seen)));
      return { at: build.holes[led] ?? build.pips[led], isPip: led in build.pips, level, hue };
    });
    for (const { at, isPip, level, hue } of leds) {
      const spill = level ** 1.2;
      this.#disc(at, isPip ? 0.45 : 0.6 + 0.55 * level, [
        [0.15, `rgba(${hue},0)`],
        [0.4, `rgba(${hue},${0.8 * spill})`],
        [0.65, `rgba(${hue},${0.25 * spill})`],
        [1, `rgba(${hue},0)`],
      ]);
    }
    for (const { at, isPip, level, hue } of leds) {
      // A hole glows most at its rim, so that a lit one is never taken for a marble.
      const hot = hue.map((value) => Math.round(value + (255 - value) * 0.45 * level ** 2));
      const rim = Math.min(1, 1.7 * level);
      this.#disc(at, isPip ? 0.24 : 0.42, [
        isPip ? [0, `rgba(${hot},${rim})`] : [0.35, `rgba(${hue},${0.55 * level})`],
        isPip ? [0.88, `rgba(${hue},${rim})`] : [0.84, `rgba(${hot},${rim})`],
        [1, `rgba(${hue},0)`],
      ]);
    }
  }

  /** @type {(at: Point, radius: number, stops: GradientStop[]) => void} */
  #disc([x, y], radius, stops) {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
    this.context.fillStyle = gradient;
    this.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}
