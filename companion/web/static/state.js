// What the board last sent.

import { turnedTo } from "./drawing/turning.js";

/**
 * @type {{
 *   build?: Build, state?: State, simulatedMarbles?: SimulatedMarble[],
 *   link: Link, presence: Presence[]
 * }}
 */
export const latest = { link: { seat: null }, presence: [] };

/** @param {Message} message */
export function remember({ build, state, simulated_marbles, link, presence }) {
  if (state) latest.state = state;
  if (simulated_marbles) latest.simulatedMarbles = simulated_marbles;
  if (link) latest.link = link;
  if (build) latest.build = turnedTo(build, latest.link.seat);
  if (presence) latest.presence = presence;
}

/** The die's middle pip, which stands for the whole die. */
export const DIE = "D4";

/** @param {State} state */
export const isRolling = (state) => ["rolloff", "roll", "declare"].includes(state.phase);

/**
 * A seat's link acts only on its own turn, or to wake the board.
 * @param {State} state
 */
export const mayAct = ({ player, phase }) =>
  [null, player].includes(latest.link.seat) || phase === "asleep";

/**
 * A seat's link is offered Undo only for its own last move, whoever is up.
 * @param {State} state
 */
export const mayUndo = ({ actions }) => latest.link.seat === null || actions.undo !== undefined;

/**
 * With no icons beside the holes, the lights of the menu's first list would mean nothing.
 * @type {(state: State, build: Build) => boolean}
 */
export const isMenuOffTheBoard = ({ menu }, build) =>
  !build.as_board && menu !== null && menu.entries.length > 0;

/** @param {Move} move */
export const destination = ({ path }) => path[path.length - 1];

/** @param {State} state */
export const selectedMove = (state) => state.options.find(({ move }) => move === state.selected);
