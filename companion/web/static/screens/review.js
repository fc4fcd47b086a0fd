// One game's review: the chart, luck and skill, the turning points and the die.

/** @import { ScreenContext } from "../screens.js" */
import { byId, div, make, note, rows } from "../dom.js";
import { badge } from "../drawing/symbols.js";
import { say } from "../words.js";
import { ChancesChart } from "./chances-chart.js";
import { PastBoard } from "./past-board.js";
import { Replay } from "./replay.js";

/** @param {string} key */
const heading = (key) => make("h2", {}, say(key));

/** @type {(root: HTMLElement, screen: ScreenContext, review: Review) => void} */
export function showReview(root, screen, review) {
  const chart = new ChancesChart(review);
  if (review.is_this_board) replayOnBoard(screen, review, chart);
  showPastBoard(screen, review, chart);
  root.append(
    make("h3", { className: "result" }, review.result),
    note(review.facts.join(" · ")),
    ...review.notes.map(note),
    heading("chances"),
    chart.element,
    note(`${say("chart_help")} ${say("chart_scrubs")}`),
    heading("luck_and_skill"),
    rows(review.players.map((player) => playerCard(review, player))),
    note(say("points_help")),
    heading("turning_points"),
  );
  const points = review.turning_points.map((_, index) => turningCard(screen, review, index, chart));
  root.append(points.length ? rows(points) : note(say("no_turning_points")));
  const hasLights = review.is_this_board && screen.build.has_real_board;
  if (points.length && hasLights) root.append(note(say("better_lights")));
  if (review.dice.length) root.append(heading("fair_die"), rows(review.dice.map(dieCard)));
}

/**
 * Draws a game's last moment, in place of any that was drawn before.
 * It covers the live board, unless the page is a copy of the hardware whose lights are replaying.
 * @type {(screen: ScreenContext, game: PastGame) => PastBoard}
 */
export function showEnding(screen, game) {
  byId("table").querySelector(".past-table")?.remove();
  const holder = byId("table").appendChild(div("past-table"));
  const board = new PastBoard(holder, game, screen.build);
  byId("table").classList.toggle("has-lights", screen.build.as_board);
  board.showStep(game.moments.length - 1);
  screen.showBoard(true);
  screen.whenClosed(() => holder.remove());
  return board;
}

/** @type {(screen: ScreenContext, review: Review, chart: ChancesChart) => void} */
function showPastBoard(screen, review, chart) {
  const board = showEnding(screen, review);
  chart.onMove = (step, isTurningPoint) => {
    const point = review.turning_points.find((each) => each.step === step);
    if (point && isTurningPoint) board.showTurningPoint(point);
    else board.showStep(step);
  };
}

/** @type {(screen: ScreenContext, review: Review, chart: ChancesChart) => void} */
function replayOnBoard(screen, review, chart) {
  const replay = new Replay(screen, review.number);
  const end = make("button", { className: "end-replay" }, say("end_replay"));
  end.onclick = () => replay.end();
  chart.buttons.append(end);
  chart.onChoose = (step, isTurningPoint) => replay.show(step, isTurningPoint);
  screen.onState = () => {
    end.disabled = !replay.shown;
    if (replay.shown && !replay.isOwn)
      chart.moveTo(replay.shown.step, replay.shown.is_turning_point);
  };
  screen.onState();
}

/** @type {(review: Review, player: PlayerReview) => HTMLElement} */
function playerCard(review, player) {
  const title = make("h3", {}, badge(review, player.seat), make("bdi", {}, player.name));
  if (player.is_computer) title.append(make("small", { className: "note" }, say("computer")));
  const award = player.award && make("p", { className: "award" }, player.award);
  const gauges = div("gauges", gauge("luck", player.luck, -1), gauge("skill", player.skill, 0));
  return div("card player-card", title, award, gauges);
}

/**
 * Its bar runs from `least` to 1, and is filled from 0.
 * @type {(key: string, gauge: Gauge, least: number) => HTMLElement}
 */
function gauge(key, { verdict, level, lines }, least) {
  const percentEach = 100 / (1 - least);
  const fill = make("i");
  fill.style.left = `${percentEach * (Math.min(0, level ?? 0) - least)}%`;
  fill.style.right = `${percentEach * (1 - Math.max(0, level ?? 0))}%`;
  const bar = div(`bar ${key}`, fill);
  return make("div", {}, note(say(key)), make("strong", {}, verdict), bar, ...lines.map(note));
}

/** @type {(screen: ScreenContext, review: Review, index: number, chart: ChancesChart) => HTMLElement} */
function turningCard(screen, review, index, chart) {
  const point = review.turning_points[index];
  const { step, seat, lines } = point;
  const picture = div("picture");
  new PastBoard(picture, review, screen.build).showTurningPoint(point);
  const [played, better, cost] = lines;
  const onclick = () => chart.choose(step, true);
  return div(
    "card turning",
    make("h3", {}, badge(review, seat), say("turning_point", { number: index + 1 })),
    picture,
    make("p", {}, played),
    make("p", { className: "better" }, better),
    note(cost),
    make("button", { onclick }, say("show_better")),
  );
}

/** @param {DieReview} die */
function dieCard({ verdict, counts }) {
  const faces = counts.map((count, index) => {
    const column = make("i");
    column.style.height = `${(44 * count) / Math.max(...counts, 1)}px`;
    const total = make("span", { className: "note" }, String(count));
    return make("li", {}, make("b", {}, String(index + 1)), column, total);
  });
  return div("card", make("p", {}, verdict), make("ul", { className: "counts" }, ...faces));
}
