// The marbles. An announced move is followed along its path, and any other change is a glide.

/** @import { HoleInput } from "../input/holes.js" */
import { fly, glide, slide, stop, transformTo } from "./motion.js";
import { add, addGradient, shade } from "./svg.js";
import { addSymbol } from "./symbols.js";

const [RADIUS_AS_BOARD, RADIUS_ON_A_SCREEN] = [0.31, 0.39];
const SWIRL = "M-.65 .45C-.06 .52 0 -.32 .71 -.32C.26 -.06 .13 .84 -.65 .45";

/** @typedef {{hole: string, seat: number, element: SVGElement}} Marble */

export class Marbles {
  /** @type {Marble[]} */
  #marbles = [];
  /** @type {Record<string, Point>} */
  #places = {};
  /** @type {WeakMap<Element, string>} */
  #resting = new WeakMap();
  /** @type {SVGElement | undefined} */
  #held;

  /** @param {Element} parent @param {Build} build */
  constructor(parent, build) {
    this.build = build;
    this.layer = add(parent, "g");
    build.seats.forEach(({ colour }, seat) => {
      addGradient(parent, { id: `marble-${seat}`, cx: 0.58, cy: 0.68, r: 0.72 }, [
        [0, shade(colour, 0.45)],
        [0.45, shade(colour, -0.1)],
        [1, shade(colour, -0.72)],
      ]);
    });
  }

  /** @type {(state: State, places: Record<string, Point>, journeys: Journey[]) => void} */
  place(state, places, journeys) {
    this.#places = places;
    // A marble that was dragged has made its journey.
    if (!this.#held) this.#follow(journeys);
    this.#match(state);
    for (const marble of this.#marbles) {
      if (marble.element !== this.#held) this.#settle(marble);
    }
  }

  /** @type {(state: State, input: HoleInput, isMenuLit: boolean) => void} */
  mark({ phase, focus }, input, isMenuLit) {
    const isSettingOneSeat = phase === "set_marbles" && focus !== null;
    for (const { hole, seat, element } of this.#marbles) {
      element.dataset.hole = hole;
      element.classList.toggle("loose", !(hole in this.build.holes));
      element.classList.toggle("waiting", isMenuLit || (isSettingOneSeat && seat !== focus));
      element.classList.toggle("target", input.canTap(hole));
      element.classList.toggle("liftable", input.canLift(hole));
    }
  }

  /**
   * The marble of this hole follows a finger, until it is released.
   * @type {(hole: string, at: Point) => void}
   */
  hold(hole, at) {
    this.#held ??= this.#marbles.find((marble) => marble.hole === hole)?.element;
    if (!this.#held) return;
    this.#held.classList.add("held");
    stop(this.#held);
    this.#rest(this.#held, at);
  }

  release() {
    this.#held?.classList.remove("held");
    this.#held = undefined;
    for (const marble of this.#marbles) this.#settle(marble);
  }

  /** @param {Journey[]} journeys */
  #follow(journeys) {
    let delay = 0;
    for (const { holes, is_flight } of journeys) {
      // Of two in one hole, the earlier is the one that has been landed on.
      const marble = this.#marbles.find(({ hole }) => hole === holes[0]);
      if (!marble) continue;
      const points = holes.map((hole) => this.#places[hole]);
      marble.hole = holes[holes.length - 1];
      this.#marbles = [...this.#marbles.filter((other) => other !== marble), marble];
      this.layer.append(marble.element);
      this.#rest(marble.element, this.#places[marble.hole]);
      delay = (is_flight ? fly : slide)(marble.element, points, delay);
    }
  }

  /**
   * A marble whose hole has emptied goes to the hole that its colour has newly filled.
   * @param {State} state
   */
  #match(state) {
    const staying = Object.entries(state.marbles).flatMap(
      ([hole, seat]) => this.#marbles.find((it) => it.hole === hole && it.seat === seat) ?? [],
    );
    const leaving = this.#marbles.filter((marble) => !staying.includes(marble));
    // Any marble may be dragged from a Base, though the game takes the top one.
    const dragged = staying.find(({ element }) => element === this.#held);
    const taken = leaving.find(({ seat }) => seat === dragged?.seat);
    if (dragged && taken) [dragged.element, taken.element] = [taken.element, dragged.element];

    this.#marbles = Object.entries(state.marbles).map(([hole, seat]) => {
      const stayed = staying.find((marble) => marble.hole === hole);
      if (stayed) return stayed;
      const spare = leaving.findIndex((marble) => marble.seat === seat);
      const element = spare < 0 ? this.#draw(seat) : leaving.splice(spare, 1)[0].element;
      return { hole, seat, element };
    });
    for (const { element } of leaving) element.remove();
  }

  /** @param {Marble} marble */
  #settle({ hole, element }) {
    const [at, was] = [this.#places[hole], this.#resting.get(element)];
    if (was === String(at)) return;
    if (was) glide(element, at);
    this.#rest(element, at);
  }

  /** @type {(element: SVGElement, at: Point) => void} */
  #rest(element, at) {
    this.#resting.set(element, String(at));
    element.style.transform = transformTo(at);
  }

  /** @param {number} seat */
  #draw(seat) {
    const element = add(this.layer, "g", { class: "marble", "data-seat": seat });
    const radius = this.build.as_board ? RADIUS_AS_BOARD : RADIUS_ON_A_SCREEN;
    const ball = add(add(element, "g"), "g", { transform: `scale(${radius})` });
    add(ball, "circle", { r: 1.06, cy: 0.06, fill: "#000", opacity: 0.6 });
    add(ball, "circle", { r: 1, fill: `url(#marble-${seat})` });
    const shine = add(ball, "g", { class: "shine", fill: "#fff" });
    add(shine, "path", { d: SWIRL, opacity: 0.25 });
    add(shine, "ellipse", {
      cy: -0.55,
      rx: 0.35,
      ry: 0.21,
      opacity: 0.92,
      transform: "rotate(-35)",
    });
    addSymbol(ball, this.build, seat, 0.85);
    return element;
  }
}
