// The words beside the board: who plays, what to do now, and what has happened.

import { byId, make, setChildren, setText } from "./dom.js";
import { showGradesLegend } from "./drawing/grades.js";
import { mixed } from "./drawing/svg.js";
import { badge, nameTag } from "./drawing/symbols.js";
import { latest } from "./state.js";
import { say } from "./words.js";

const MOST_ANNOUNCEMENTS = 12;
const MOST_STARS = 5;
/** About two lines of a phone's roster. */
const CROWDED_LETTERS = 48;
const READING_MS = 4000;

/** The trouble that new states leave alone for now. */
let held = { text: "", until: 0 };

/** @type {(state: State, build: Build) => void} */
export function showPanel(state, build) {
  const { body } = document;
  body.dataset.phase = state.phase;
  body.classList.toggle("has-cursor", state.cursor !== null);
  body.classList.toggle("recapping", state.is_recapping);
  body.classList.toggle("calm", state.output.motion === "calm");
  body.classList.toggle("distinct", state.output.colours === "distinct");
  setText(byId("prompt"), state.prompt);
  setText(byId("coaching"), state.coaching);
  setText(byId("summary"), state.summary);
  setText(byId("length"), state.length);
  // A line-up that can play is somebody's, and needs only GO.
  const needsPlayers = state.phase === "lobby" && state.players.filter(Boolean).length < 2;
  byId("learn").hidden = byId("quick-start").hidden = !needsPlayers;
  byId("see-recap").hidden = !state.has_recap;
  byId("make-it-fair").hidden = state.minutes === null;
  showWhoseTurn(state, build);
  showPeople(state, build);
  showPuzzleBar(state);
  showLegend(state);
  if (!state.saving) showTrouble(say("not_saving"));
  else if (performance.now() < held.until) showTrouble(held.text);
  else showTrouble(state.damaged ? say("damaged") : "");
}

/** @type {(state: State, build: Build) => void} */
function showWhoseTurn({ phase, player, focus, winners }, build) {
  const { style } = document.body;
  const seat = phase === "won" ? (focus ?? winners[0]) : (player ?? focus);
  if (seat === null) style.removeProperty("--up");
  else style.setProperty("--up", String(mixed(build.seats[seat].colour, 0.12)));
  const whose = seat === null ? make("span", { className: "badge" }) : badge(build, seat);
  setChildren(byId("whose"), whose);
}

/** @type {(state: State, build: Build) => void} */
function showPeople(state, build) {
  const tags = state.players.map((player, seat) => {
    if (!player) return null;
    const tag = nameTag(build, seat, state.names[seat]);
    if (player.away) tag.append(make("small", {}, say("away")));
    else if (player.computer) tag.append(make("small", {}, say("computer")));
    else if (latest.presence[seat]) tag.append(phoneMark(seat));
    tag.classList.toggle("up", seat === state.player);
    return tag;
  });
  const items = state.teams.map((team, index) => {
    const title = make("small", {}, say("team", { number: index + 1 }));
    return make("li", { className: "team" }, title, ...team.map((seat) => tags[seat]));
  });
  if (items.length) setChildren(byId("roster"), ...items);
  else setChildren(byId("roster"), ...tags.map((tag) => tag && make("li", {}, tag)));
  byId("roster").classList.toggle("crowded", byId("roster").textContent.length > CROWDED_LETTERS);
}

/** @param {number} seat */
function phoneMark(seat) {
  if (seat === latest.link.seat) return make("small", {}, say("you"));
  if (latest.presence[seat] === "gone") return make("small", { className: "gone" }, say("gone"));
  const mark = make("span", { className: "phone", title: say("on_a_phone") });
  mark.append(make("span", { className: "unseen" }, say("on_a_phone")));
  return mark;
}

/** @param {State} state */
function showPuzzleBar({ puzzle }) {
  byId("puzzle-bar").hidden = !puzzle;
  if (!puzzle) return;
  const { level, stars } = puzzle;
  setText(byId("puzzle-level"), say("puzzles_level", { level }));
  setText(byId("puzzle-stars"), stars > MOST_STARS ? `★ ${stars}` : "★".repeat(stars));
  byId("puzzle-stars").ariaLabel = say("puzzles_stars", { stars });
}

/** @param {State} state */
function showLegend(state) {
  showGradesLegend(state);
  byId("standings").hidden = !state.standings.length;
  setChildren(byId("places"), ...state.standings.map((line) => make("li", {}, line)));
  setChildren(
    byId("how-to-play"),
    ...state.how_to_play.flatMap(([topic, text]) => [make("dt", {}, topic), make("dd", {}, text)]),
  );
}

/** @param {string} text */
export function showTrouble(text) {
  setText(byId("trouble"), text);
  byId("trouble").hidden = !text;
}

/**
 * For trouble that a new state comes straight after, which would wipe it unread.
 * @param {string} text
 */
export function holdTrouble(text) {
  held = { text, until: performance.now() + READING_MS };
}

export function releaseTrouble() {
  held.until = 0;
}

/**
 * For a click that this page alone has seen. The next state replaces it.
 * @param {string} key
 */
export function showNotice(key) {
  setText(byId("coaching"), say(key));
  announce([say(key)]);
}

/** @param {string[]} lines */
export function announce(lines) {
  const log = byId("announcements");
  log.append(...lines.map((line) => make("p", {}, line)));
  while (log.children.length > Math.max(MOST_ANNOUNCEMENTS, lines.length)) log.children[0].remove();
}
