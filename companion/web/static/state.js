// What the board last sent.

/**
 * @type {{
 *   build?: Build, state?: State, simulatedMarbles?: SimulatedMarble[],
 *   link: Link, presence: Presence[]
 * }}
 */
export const latest = { link: { seat: null }, presence: [] };

/** @param {Message} message */
export function remember({ build, state, simulated_marbles, link, presence }) {
  if (build) latest.build = build;
  if (state) latest.state = state;
  if (simulated_marbles) latest.simulatedMarbles = simulated_marbles;
  if (link) latest.link = link;
  if (presence) latest.presence = presence;
}

/** The die's middle pip, which stands for the whole die. */
export const DIE = "D4";

/** @param {State} state */
export const isRolling = (state) => ["rolloff", "roll", "declare"].includes(state.phase);

/** @param {Move} move */
export const destination = ({ path }) => path[path.length - 1];

/** @param {State} state */
export const selectedMove = (state) => state.options.find(({ move }) => move === state.selected);
