// What a seat's phone does to be noticed. It speaks only if asked, since the table is speaking.

import { byId } from "./dom.js";
import { play } from "./sound.js";
import { latest } from "./state.js";

/** @type {Tune} */
const CHIME = [
  [784, 0.12],
  [1047, 0.12],
  [1319, 0.3],
];
const BUZZ_MS = [120, 80, 120];
const READS_ALOUD = "reads-aloud";

let wasUp = false;

const readsAloud = () => localStorage.getItem(READS_ALOUD) === "true";

export function listenForReadAloud() {
  const button = byId("read-aloud");
  button.setAttribute("aria-pressed", String(readsAloud()));
  button.onclick = () => {
    localStorage.setItem(READS_ALOUD, String(!readsAloud()));
    button.setAttribute("aria-pressed", String(readsAloud()));
    // An iPhone speaks only once it has spoken during a tap.
    if (latest.state) sound([], readsAloud() ? latest.state.prompt : "", latest.state);
  };
}

/** @param {Message} message */
export function alertSeat({ state, events }) {
  const { seat } = latest.link;
  if (seat === null || !state) return;
  const isUp = state.player === seat && !state.players[seat]?.computer;
  const hasBegun = isUp && !wasUp;
  wasUp = isUp;

  if (hasBegun) navigator.vibrate?.(BUZZ_MS);
  const chimes = hasBegun && (readsAloud() || state.output.sound !== "off");
  const news = readsAloud() && events?.length ? events.map(({ words }) => words).join(" ") : null;
  if (chimes || news) sound(chimes ? CHIME : [], news, state);
}

/** @type {(tune: Tune, words: string | null, state: State) => void} */
function sound(tune, words, { language }) {
  play(tune, words, { volume: 1, passages: words ? [{ words, wav: null }] : [] }, language);
}
