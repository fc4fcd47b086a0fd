// Turning a mouse or a finger on the board into taps and drags.

/** @import { Pieces } from "../drawing/pieces.js" */
/** @import { HoleInput } from "./holes.js" */
import { targetOf } from "../dom.js";
import { distance } from "../drawing/svg.js";
import { latest } from "../state.js";

// In hole pitches. On a phone a hole is smaller than a fingertip, so a near miss counts.
const ON_A_HOLE = 0.5;
const NEAR_A_HOLE = 1.1;
const DRAG_BEGINS = 0.6;
const DOUBLE_CLICK_MS = 350;
/** On a screen a tap anywhere takes the nearest choice, but from further off it commits to none. */
const SURE_PIXELS = 44;
/** For the state that follows a drop, which comes down the socket a little after the answer. */
const HOLD_AFTER_DROP_MS = 150;

export class Gestures {
  /** @type {HoleInput | null} */
  input = null;
  /** @type {Pieces | null} */
  pieces = null;
  /** @type {{input: HoleInput, at: Point, hole: string, isFar: boolean, isDragging: boolean} | null} */
  #press = null;
  #lastTap = { hole: "", at: 0 };

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    svg.onpointerdown = (event) => this.#down(event);
    svg.onpointermove = (event) => this.#move(event);
    svg.onpointerup = (event) => this.#up(event);
    svg.onpointercancel = () => this.#cancel();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { input } = this;
    if (!input || !event.isPrimary || event.button !== 0) return;
    if (targetOf(event).closest(".seat-button")) return;
    const at = this.#point(event);
    const hole = this.#hole(at, (each) => input.canTap(each));
    const isFar = hole !== null && this.#isFar(at, hole);
    this.#press = hole === null ? null : { input, at, hole, isFar, isDragging: false };
    this.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press || !event.isPrimary || press.isFar || !press.input.canLift(press.hole)) return;
    const at = this.#point(event);
    if (!press.isDragging && distance(at, press.at) > DRAG_BEGINS) {
      press.isDragging = true;
      this.pieces?.marbles.release();
      press.input.lift(press.hole);
    }
    if (press.isDragging) this.pieces?.marbles.hold(press.hole, at);
  }

  /** @param {PointerEvent} event */
  async #up(event) {
    if (!this.#press || !event.isPrimary) return;
    const { input, hole, isFar, isDragging } = this.#press;
    this.#press = null;
    if (isDragging) {
      const at = this.#point(event);
      const target = this.#hole(at, (each) => each === hole || input.canDrop(hole, each));
      await input.drop(hole, target === null || this.#isFar(at, target) ? null : target, at);
      await new Promise((done) => setTimeout(done, HOLD_AFTER_DROP_MS));
      if (!this.#isDragging) this.pieces?.marbles.release();
    } else {
      const isSoon = event.timeStamp - this.#lastTap.at < DOUBLE_CLICK_MS;
      const isSecondClick = isSoon && hole === this.#lastTap.hole;
      this.#lastTap = { hole, at: event.timeStamp };
      this.input?.tap(hole, { isSecondClick, isFar });
    }
  }

  get #isDragging() {
    return this.#press?.isDragging === true;
  }

  #cancel() {
    this.#press = null;
    this.pieces?.marbles.release();
  }

  /** @type {(event: PointerEvent) => Point} */
  #point({ clientX, clientY }) {
    const toBoard = this.svg.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const edge = this.svg.viewBox.baseVal.width / 2 - ON_A_HOLE;
    return [Math.max(-edge, Math.min(edge, x)), Math.max(-edge, Math.min(edge, y))];
  }

  /** @type {(at: Point, hole: string) => boolean} */
  #isFar(at, hole) {
    const gap = distance(at, this.pieces?.places[hole] ?? at);
    return gap > NEAR_A_HOLE && gap * (this.svg.getScreenCTM()?.a ?? 0) > SURE_PIXELS;
  }

  /**
   * The nearest wanted hole, unless the point is plainly on another.
   * @type {(at: Point, isWanted: (hole: string) => boolean) => string | null}
   */
  #hole(at, isWanted) {
    const isAsBoard = this.pieces?.build.as_board;
    const near = Object.entries(this.pieces?.places ?? {})
      .map(([hole, centre]) => ({ hole, gap: distance(at, centre) }))
      .filter(({ gap }) => !isAsBoard || gap < NEAR_A_HOLE)
      .sort((a, b) => a.gap - b.gap);
    const wanted = near.find(({ hole }) => isWanted(hole));
    const under = near.find(({ gap }) => gap < ON_A_HOLE);
    // A slip to the next hole's edge is forgiven, but the middle of a marble was meant.
    const isMeant = under && (isAsBoard || under.hole in (latest.state?.marbles ?? {}));
    if (isMeant && under.gap < ON_A_HOLE / 2) return under.hole;
    return (wanted ?? under)?.hole ?? null;
  }
}
