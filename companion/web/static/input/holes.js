// What a click or a drag on a hole means now. The board lists what is possible, and decides.

import { press, send } from "../api.js";
import { showNotice } from "../panel.js";
import { DIE, destination, isMenuOffTheBoard, isRolling, mayAct, selectedMove } from "../state.js";

const DOUBLE_CLICK_MS = 450;

/** @typedef {{isSecondClick: boolean, isFar: boolean}} Tap */

/**
 * @typedef {object} HoleInput
 * @property {(hole: string) => boolean} canTap
 * @property {(hole: string) => boolean} canLift
 * @property {(origin: string, hole: string) => boolean} canDrop
 * @property {(hole: string, tap: Tap) => void} tap
 * @property {(hole: string) => void} lift
 * @property {(origin: string, hole: string | null, at: Point) => Promise<void>} drop
 */

/** @type {(state: State, build: Build, previous: HoleInput | null) => HoleInput} */
export function inputFor(state, build, previous) {
  if (!mayAct(state) || isMenuOffTheBoard(state, build)) return WATCHING;
  if (state.is_counting) return new CountingInput(state, build, previous);
  const hasMoves = state.phase === "choose" || state.puzzle?.is_over === false;
  if (hasMoves) return new MoveInput(state, build, previous);
  return state.menu ? menuInput(state, build, state.menu) : rollInput(state);
}

/**
 * Marbles in Base are alike, so any of its holes stands for all of them.
 * @type {(build: Build, hole: string, other: string | null) => boolean}
 */
function isSamePlace({ seats }, hole, other) {
  if (other === null) return false;
  return hole === other || seats.some(({ base }) => base.includes(hole) && base.includes(other));
}

/** @type {HoleInput} */
const WATCHING = {
  canTap: () => false,
  canLift: () => false,
  canDrop: () => false,
  tap() {},
  lift() {},
  async drop() {},
};

/** @type {(state: State) => HoleInput} */
const rollInput = (state) => ({
  ...WATCHING,
  canTap: (hole) => isRolling(state) && hole === DIE,
  tap(hole, { isFar }) {
    if (this.canTap(hole) && !isFar) press("go");
    else if (isRolling(state) && hole in state.marbles) showNotice("roll_first");
  },
});

class MoveInput {
  /**
   * The hole of a marble that was clicked, whose destination the next click may be.
   * @type {string | null}
   */
  picked = null;
  selectedAt = -Infinity;

  /** @param {State} state @param {Build} build @param {HoleInput | null} previous */
  constructor(state, build, previous) {
    this.state = state;
    this.build = build;
    this.selected = selectedMove(state);
    if (previous instanceof MoveInput) this.#continueFrom(previous);
  }

  /** @param {MoveInput} previous */
  #continueFrom({ state, picked, selectedAt }) {
    if (state.position !== this.state.position || state.roll !== this.state.roll) return;
    this.picked = picked;
    this.selectedAt = selectedAt;
  }

  /** @param {string} hole */
  canLift = (hole) => this.#movesFrom(hole).length > 0;
  /** @param {string} hole */
  canTap = (hole) => this.canLift(hole) || this.#movesTo(hole).length > 0;
  /** @type {HoleInput["canDrop"]} */
  canDrop = (origin, hole) => this.#movesFrom(origin).some((move) => destination(move) === hole);

  /** @param {string} hole @param {Tap} tap */
  tap(hole, { isFar }) {
    if (this.canLift(hole)) this.#tapMarble(hole);
    else if (this.canTap(hole)) this.#tapDestination(this.#movesTo(hole), isFar);
    else if (hole in this.state.marbles) showNotice("cannot_move");
    else if (this.picked !== null) showNotice("not_lit");
  }

  /** @param {string} hole */
  lift(hole) {
    const moves = this.#movesFrom(hole);
    this.picked = hole;
    if (!moves.some((move) => move === this.selected)) this.#select(moves[0]);
  }

  /** @type {HoleInput["drop"]} */
  async drop(origin, hole) {
    const found = this.#movesFrom(origin).find((move) => destination(move) === hole);
    if (found) await send("move", { move: found.move });
    else if (!isSamePlace(this.build, origin, hole)) showNotice("not_lit");
  }

  /** @param {string} hole */
  #movesFrom(hole) {
    if (!(hole in this.state.marbles)) return [];
    return this.state.options.filter(({ from }) => isSamePlace(this.build, from, hole));
  }

  /** @param {string} hole */
  #movesTo = (hole) => this.state.options.filter((move) => destination(move) === hole);

  /** @param {string} hole */
  #tapMarble(hole) {
    if (!isSamePlace(this.build, hole, this.picked)) return this.lift(hole);
    // Clicked again, a marble steps through its own moves.
    const moves = this.#movesFrom(hole);
    const index = this.selected ? moves.indexOf(this.selected) : -1;
    this.#select(moves[(index + 1) % moves.length]);
  }

  /** @param {Move[]} moves @param {boolean} isFar */
  #tapDestination(moves, isFar) {
    const ofPicked = moves.find(({ from }) => isSamePlace(this.build, from, this.picked));
    if (ofPicked && isFar) {
      this.#select(ofPicked);
    } else if (ofPicked) {
      send("move", { move: ofPicked.move });
    } else if (!this.selected || !moves.includes(this.selected)) {
      this.picked = null;
      this.selectedAt = performance.now();
      this.#select(moves.find(({ from }) => from === this.selected?.from) ?? moves[0]);
    } else if (!isFar && performance.now() - this.selectedAt > DOUBLE_CLICK_MS) {
      send("move", { move: this.selected.move });
    }
  }

  /** @param {Move} selected */
  #select(selected) {
    this.selected = selected;
    send("select", { move: selected.move });
  }
}

/** For a child who counts alone, any hole may be the answer, and the board says whether it is. */
class CountingInput extends MoveInput {
  /** @param {string} hole */
  canTap = (hole) => hole !== DIE;
  /** @type {HoleInput["canDrop"]} */
  canDrop = (_origin, hole) => hole !== DIE;

  /** @param {string} hole @param {Tap} tap */
  tap(hole, tap) {
    if (this.canLift(hole)) super.tap(hole, tap);
    else if (this.canTap(hole) && !tap.isFar) send("point", { hole });
  }

  /**
   * The board must hear of it even if this marble is selected, since that is only its first guess.
   * @param {string} hole
   */
  lift(hole) {
    const { selected } = this;
    super.lift(hole);
    if (selected && selected === this.selected) send("select", { move: selected.move });
  }

  /** @type {HoleInput["drop"]} */
  async drop(origin, hole) {
    if (hole !== null && !isSamePlace(this.build, origin, hole)) await send("point", { hole });
  }
}

/** @type {(state: State, build: Build, menu: Menu) => HoleInput} */
function menuInput(state, build, menu) {
  const isPickingMarble = menu.is_on_board && menu.items[0].seat !== null;
  /** @type {Promise<State | null> | undefined} */
  let lifting;

  /**
   * The one item that this hole belongs to, or -1.
   * @type {(menu: Menu, hole: string | null) => number}
   */
  function itemAt({ items }, hole) {
    const hits = items.map(({ holes }) => holes.some((each) => isSamePlace(build, each, hole)));
    return hits.filter(Boolean).length === 1 ? hits.indexOf(true) : -1;
  }

  /** @type {(menu: Menu, hole: string | null) => Promise<State | null>} */
  const pick = (shown, hole) => send("pick", { menu: shown.key, index: itemAt(shown, hole) });

  return {
    canTap: (hole) => itemAt(menu, hole) >= 0,
    canLift: (hole) => isPickingMarble && hole in state.marbles && itemAt(menu, hole) >= 0,
    canDrop: () => true,
    tap(hole, { isSecondClick, isFar }) {
      // A marble can be put down again, but any other item is picked for good.
      if (isSecondClick || (isFar && !isPickingMarble)) return;
      if (this.canTap(hole)) pick(menu, hole);
      else if (menu.is_on_board) showNotice(isPickingMarble ? "pick_a_marble" : "not_there");
    },
    lift(hole) {
      lifting = pick(menu, hole);
    },
    async drop(origin, hole) {
      const next = (await lifting)?.menu;
      if (!next || isSamePlace(build, origin, hole)) return;
      if (itemAt(next, hole) < 0) showNotice("not_there");
      else await pick(next, hole);
    },
  };
}
