// The die of a page made for a screen. A copy of the board has only the die's LEDs.

import { DIE, isRolling } from "../state.js";
import { tumble } from "./motion.js";
import { add, addIcon, shade } from "./svg.js";

const PASSING_FACES = [3, 6, 2, 5];
const FACE_AT_REST = 5;
const PHASES = ["rolloff", "declare", "roll", "choose", "puzzle", "replay"];

/** @type {(state: State, build: Build) => boolean} */
export const hasSolidDie = (state, build) => !build.as_board && PHASES.includes(state.phase);

/**
 * It is 2 units wide, about the origin.
 * @type {(parent: Element, build: Build, face: number) => SVGElement}
 */
function addFace(parent, build, face) {
  const group = add(parent, "g", { class: "face", "data-face": face });
  add(group, "rect", { x: -1, y: -1, width: 2, height: 2, rx: 0.4 });
  const [x, y] = build.pips[DIE];
  const scale = 0.82 / build.die_half_width;
  for (const pip of build.faces[face - 1]) {
    const [cx, cy] = build.pips[pip];
    add(group, "circle", { cx: (cx - x) * scale, cy: (cy - y) * scale, r: 0.2 });
  }
  return group;
}

/** @type {(parent: Element, build: Build, face: number) => void} */
export function addFaceIcon(parent, build, face) {
  addFace(addIcon(parent, 1), build, face);
}

export class Die {
  /** @param {Element} parent @param {Build} build */
  constructor(parent, build) {
    this.build = build;
    const transform = `translate(${build.pips[DIE]}) scale(${build.die_half_width})`;
    this.element = add(parent, "g", { class: "solid-die", transform });
    add(this.element, "rect", {
      class: "halo",
      x: -1.1,
      y: -1.1,
      width: 2.2,
      height: 2.2,
      rx: 0.5,
    });
    this.cube = add(this.element, "g");
    this.own = add(this.cube, "g", { class: "own" });
    this.passing = PASSING_FACES.map((face) => addFace(this.cube, build, face));
  }

  /** @type {(state: State, events: BoardEvent[]) => void} */
  show(state, events) {
    const { die } = state;
    this.element.style.display = hasSolidDie(state, this.build) ? "" : "none";
    this.element.classList.toggle("to-roll", isRolling(state));
    this.element.classList.toggle("unthrown", die === null);
    this.cube.style.color = die ? shade(this.build.seats[die.seat].colour, -0.45) : "";
    this.own.replaceChildren();
    addFace(this.own, this.build, die?.face ?? FACE_AT_REST);
    if (events.some(({ kind }) => kind === "rolled")) tumble(this.cube, this.passing);
  }
}
