// What sits on the board and can move or be pressed, in layers.

/** @import { HoleInput } from "../input/holes.js" */
import { DIE, destination, isMenuOffTheBoard, selectedMove } from "../state.js";
import { Die } from "./die.js";
import { drawGrades } from "./grades.js";
import { Marbles } from "./marbles.js";
import { SeatButtons } from "./seat-buttons.js";
import { add, reset, shade } from "./svg.js";

const ARROW = "M0 -.5L-.36 -.95H-.14V-1.3H.14V-.95H.36Z";
const ENDS_THE_LAST_MOVE = ["rolled", "undone", "changed"];

export class Pieces {
  /** @type {Record<string, Point>} */
  places = {};

  /** @param {SVGSVGElement} svg @param {Build} build */
  constructor(svg, build) {
    this.build = build;
    reset(svg, build);
    this.lastMove = add(svg, "g", { class: "last-move" });
    this.die = new Die(svg, build);
    this.trail = add(svg, "g");
    this.seatButtons = build.as_board ? new SeatButtons(svg, build) : null;
    this.targets = add(svg, "g");
    this.marbles = new Marbles(svg, build);
    this.grades = add(svg, "g");
    this.pointers = add(svg, "g");
  }

  /**
   * `loose` has the places of any marbles that are in no hole.
   * @type {(state: State, input: HoleInput, events: BoardEvent[], loose?: Record<string, Point>) => void}
   */
  show(state, input, events, loose = {}) {
    const { build } = this;
    const { menu } = state;
    const isMenuLit = menu !== null && (menu.entries.length > 0 || menu.tally.length > 0);
    const journeys = events.flatMap(({ journey }) => journey ?? []);
    this.places = { ...build.holes, [DIE]: build.pips[DIE], ...loose };
    this.marbles.place(state, this.places, journeys);
    this.marbles.mark(state, input, isMenuLit && !isMenuOffTheBoard(state, build));
    this.die.show(state, events);
    this.seatButtons?.show(state);
    this.#drawTargets(state, input);
    drawGrades(this.grades, state, build);
    this.#drawPointers(state);
    if (!build.as_board) this.#drawLastMove(state, events);
  }

  /** @type {(state: State, input: HoleInput) => void} */
  #drawTargets(state, input) {
    this.targets.replaceChildren();
    for (const [hole, [cx, cy]] of Object.entries(this.places)) {
      if (!input.canTap(hole) || hole in state.marbles) continue;
      const r = hole === DIE ? 1.1 : 0.5;
      add(this.targets, "circle", { cx, cy, r, class: "target", "data-hole": hole });
    }
  }

  /**
   * It stays until the next roll, for whoever looked away or has turned motion off.
   * @type {(state: State, events: BoardEvent[]) => void}
   */
  #drawLastMove(state, events) {
    for (const { kind, journey } of events) {
      if (journey && !journey.is_flight) this.#drawWake(journey.holes, state);
      if (ENDS_THE_LAST_MOVE.includes(kind)) this.lastMove.replaceChildren();
    }
    if (state.player === null) this.lastMove.replaceChildren();
  }

  /** @type {(holes: string[], state: State) => void} */
  #drawWake(holes, { marbles }) {
    const seat = this.build.seats[marbles[holes[holes.length - 1]]];
    this.lastMove.replaceChildren();
    if (!seat) return;
    const points = holes.map((hole) => this.build.holes[hole]);
    this.lastMove.style.stroke = shade(seat.colour, 0.35);
    add(this.lastMove, "polyline", { points: points.join(" ") });
    add(this.lastMove, "circle", { cx: points[0][0], cy: points[0][1], r: 0.2 });
  }

  /** @param {State} state */
  #drawPointers(state) {
    this.pointers.replaceChildren();
    this.trail.replaceChildren();
    if (state.menu?.is_on_board) this.#pointAt(state.menu.items[state.menu.index].holes[0]);
    const focused = Object.keys(state.marbles).find((hole) => state.marbles[hole] === state.focus);
    if (state.phase === "declare" && focused) this.#pointAt(focused);
    const move = state.replayed_move ?? selectedMove(state);
    if (!move) return;
    if (state.is_counting) return this.#pointAt(move.from);
    const points = [move.from, ...move.path].map((hole) => this.build.holes[hole]);
    add(this.trail, "polyline", { points: points.join(" "), class: "trail" });
    this.#pointAt(destination(move));
  }

  /** @param {string} hole */
  #pointAt(hole) {
    const above = add(this.pointers, "g", { transform: `translate(${this.build.holes[hole]})` });
    add(above, "path", { d: ARROW, class: "pointer", "data-hole": hole });
  }
}
