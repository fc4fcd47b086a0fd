// Head starts: their rows in Set up, and the proposal that makes a game fair.

import { byId, make, targetOf } from "./dom.js";
import { shade } from "./drawing/svg.js";
import { nameTag } from "./drawing/symbols.js";
import { percent, say } from "./words.js";

/** @param {HeadStart} headStart */
function headStartText({ home, on_start }) {
  if (home) return say(on_start ? "head_start_both" : "head_start_home", { count: home });
  return say(on_start ? "head_start_out" : "head_start_none");
}

/** @type {(rules: Rules) => HeadStart[]} */
function choicesUnder(rules) {
  const onStart = rules.head_start ? [false] : [false, true];
  const homes = Array.from({ length: Number(rules.marbles) }, (_, home) => home);
  return homes.flatMap((home) => onStart.map((on_start) => ({ home, on_start })));
}

/**
 * Returns what has been changed, by seat, and keeps that up to date.
 * @param {Setup} form
 * @param {Build} build
 * @param {() => {seats: SetupSeat[], rules: Rules}} current The form as it is now.
 */
export function showHeadStarts(form, build, current) {
  /** @type {{head_start?: HeadStart}[]} */
  const chosen = form.seats.map(() => ({}));

  /** @type {(seat: SetupSeat, index: number, choices: HeadStart[]) => HTMLElement} */
  function row(seat, index, choices) {
    const colour = build.seats[index].name;
    const wanted = chosen[index].head_start ?? seat.head_start;
    const options = choices.map((each) => new Option(headStartText(each)));
    const select = make("select", { ariaLabel: say("head_start_of", { colour }) }, ...options);
    const fits = choices.map(
      (each) => each.home <= wanted.home && (wanted.on_start || !each.on_start),
    );
    select.selectedIndex = fits.lastIndexOf(true);
    select.onchange = () => (chosen[index].head_start = choices[select.selectedIndex]);
    const who = nameTag(build, index, seat.name.trim() || colour);
    return make("label", { className: "rule-row" }, who, select);
  }

  function draw() {
    const { seats, rules } = current();
    const rows = seats.flatMap((seat, index) =>
      seat.player === "nobody" ? [] : [row(seat, index, choicesUnder(rules))],
    );
    byId("head-start-rows").replaceChildren(...rows);
    byId("head-starts").hidden = !rows.length;
    byId("setup-fair").hidden = form.in_game || rows.length < 2;
  }

  byId("setup-form").onchange = byId("setup-form").oninput = (/** @type {Event} */ event) => {
    if (!byId("head-start-rows").contains(targetOf(event))) draw();
  };
  draw();
  return chosen;
}

/** @type {(forecasts: Forecast[], build: Build) => HTMLElement} */
export function proposalTable(forecasts, build) {
  const rows = forecasts.map(({ seat, name, basis, head_start, why_none, before, chance }) => {
    const who = make("th", { scope: "row" }, nameTag(build, seat, name), make("small", {}, basis));
    const bar = make("i");
    bar.style.cssText = `width: ${chance}%; background: ${shade(build.seats[seat].colour, 0.12)}`;
    const was = before === chance ? "" : say("chance_was", { chance: percent(before / 100) });
    const odds = make("td", { className: "chance" }, make("b", {}, percent(chance / 100)));
    odds.append(make("small", {}, was), make("span", {}, bar));
    return make("tr", {}, who, make("td", {}, why_none || headStartText(head_start)), odds);
  });
  const titles = ["players", "head_starts", "chance"].map((key) => say(key));
  const head = make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)));
  const body = make("tbody", {}, ...rows);
  return make("table", { className: "proposal" }, make("thead", {}, head), body);
}
