// The family's scoreboard: games, wins and aggravations, this evening and of all time.

import { div, make, note } from "../dom.js";
import { say } from "../words.js";

const COLUMNS = /** @type {const} */ (["games", "wins", "given", "taken"]);
const TITLES = { games: "games", wins: "wins", given: "score_given", taken: "score_taken" };

/** @type {(title: string, scores: Score[]) => HTMLElement} */
function scoreTable(title, scores) {
  const mostWins = Math.max(1, ...scores.map(({ wins }) => wins));
  const titles = COLUMNS.map((column) => make("th", { scope: "col" }, say(TITLES[column])));
  const head = make("tr", {}, make("td"), ...titles);
  const rows = scores.map((score) =>
    make(
      "tr",
      { className: score.wins === mostWins ? "leader" : "" },
      make("th", { scope: "row" }, make("bdi", {}, score.name)),
      ...COLUMNS.map((column) => make("td", { className: column }, String(score[column]))),
    ),
  );
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
  return div("card scores", make("h3", {}, title), rows.length ? table : note(say("no_scores")));
}

/** @type {(scoreboard: Scoreboard) => Child[]} */
export const scoreboardCards = ({ this_evening, all_time, missing }) => [
  scoreTable(say("this_evening"), this_evening),
  scoreTable(say("all_time"), all_time),
  note(missing ? say("still_counting", { count: missing }) : say("scores_about")),
];
