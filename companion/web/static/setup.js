// The Set up form. It sends only what was changed in it, since others may be changing the rest.

import { get, post, REFUSED_BY_THE_TABLE, send } from "./api.js";
import { byId, div, make } from "./dom.js";
import { badge } from "./drawing/symbols.js";
import { moveOnWithEnter, nameField, personNamed, showFormError } from "./fields.js";
import { showHeadStarts } from "./head-starts.js";
import { showTrouble } from "./panel.js";
import { say } from "./words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const LEVELS = { help: [1, 2, 3, 4], strength: [1, 2, 3] };
const PACES = ["steady", "brisk"];

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {<T extends object>(now: T, before: Record<keyof T, unknown>) => Partial<T>} */
function changes(now, before) {
  const changed = { ...now };
  for (const key in now) if (isSame(now[key], before[key])) delete changed[key];
  return changed;
}

/**
 * @template T
 * @param {HTMLSelectElement} select
 * @param {T[]} values
 * @param {(value: T) => string} title
 * @param {T | null} chosen
 */
function setOptions(select, values, title, chosen) {
  select.replaceChildren(
    ...values.map((value) => new Option(title(value), String(value), false, value === chosen)),
  );
}

/** @param {SetupSeat} seat @param {number} index @param {Build} build @param {Setup} form */
function seatRow(seat, index, build, form) {
  const colour = build.seats[index].name;
  /** @type {Role[]} */
  const roles = seat.in_game ? ["person", "computer", "away"] : ["nobody", "person", "computer"];
  const name = nameField(index, say("name_of", { colour }));
  name.value = seat.name;
  name.placeholder = colour;
  name.setAttribute("list", "known-names");
  const role = make("select", { ariaLabel: say("player_of", { colour }) });
  const level = make("select", { ariaLabel: say("level_of", { colour }) });
  const alone = make("input", { type: "checkbox", ariaLabel: say("counting_of", { colour }) });
  const counting = make("label", { className: "counting" }, alone, say("counts_alone"));
  const about = make("small", { className: "help-about" });
  setOptions(role, roles, say, seat.player);

  /** @type {Partial<SetupSeat>} */
  const pickedForSeat = {};
  // Help is picked for somebody, so a known name that is typed on the way to another leaves it be.
  /** @type {Map<unknown, Partial<SetupSeat>>} */
  const pickedByPerson = new Map();
  const others = form.people.filter((each) => each.name !== seat.name);
  const known = () => personNamed(others, name.value);
  const picked = () => pickedByPerson.get(known()) ?? {};
  /** @param {Partial<SetupSeat>} choice */
  const pick = (choice) => pickedByPerson.set(known(), { ...picked(), ...choice });

  /** @returns {SetupSeat} */
  const shown = () => {
    const { help, counts_alone } = known() ?? seat;
    const isJoining = seat.player === "nobody" && name.value.trim() && name.value !== seat.name;
    const player = isJoining ? "person" : seat.player;
    return { ...seat, name: name.value, player, help, counts_alone, ...picked(), ...pickedForSeat };
  };
  const show = () => {
    const now = shown();
    const scale = now.player === "computer" ? "strength" : "help";
    // A long name takes the whole line, and what follows it goes beneath.
    name.style.flexBasis = `${Math.max(now.name.length, 10) + 4}ch`;
    role.value = now.player;
    setOptions(level, LEVELS[scale], (number) => say(`${scale}_${number}`), now[scale]);
    level.hidden = now.player === "nobody" || now.player === "away";
    alone.checked = now.counts_alone;
    counting.hidden = about.hidden = now.player !== "person";
    about.textContent = say(`help_${now.help}_about`);
  };
  name.oninput = show;
  role.onchange = () => {
    pickedForSeat.player = roles[role.selectedIndex];
    show();
  };
  level.onchange = () => {
    if (shown().player === "computer") pickedForSeat.strength = Number(level.value);
    else pick({ help: Number(level.value) });
    show();
  };
  alone.onchange = () => pick({ counts_alone: alone.checked });
  show();

  const read = () => {
    const now = shown();
    const { help, counts_alone } = known() ?? seat;
    const changed = changes(now, { ...seat, help, counts_alone });
    if (now.name !== seat.name) {
      // A name seats its owner unless the role comes with it, and no name brings the seat's own help.
      if (pickedForSeat.player) changed.player = now.player;
      if (!now.name) Object.assign(changed, { help: now.help, counts_alone: now.counts_alone });
    }
    return Object.keys(changed).length ? { ...changed, shown_name: seat.name } : changed;
  };
  return { row: div("seat-row", badge(build, index), name, role, level, about, counting), read };
}

/**
 * @param {string} rule
 * @param {RuleValue} value
 * @param {RuleChoice[]} choices
 * @returns {{rule: string, row: HTMLElement, read: () => RuleValue}}
 */
function ruleRow(rule, value, choices = FACES) {
  const label = say(`rule_${rule}`);
  /** @type {(tag: "div" | "label", control: Element) => HTMLElement} */
  const row = (tag, control) =>
    make(tag, { className: "rule-row" }, make("span", {}, label), control);
  /** @param {RuleChoice} each */
  const title = (each) => (typeof each === "number" ? String(each) : say(`${rule}_${each}`));

  if (typeof value === "boolean") {
    const box = make("input", { type: "checkbox", checked: value });
    return { rule, row: row("label", box), read: () => box.checked };
  }
  if (Array.isArray(value)) {
    const ticks = make("span", { className: "faces" });
    ticks.dataset.field = `rules.${rule}`;
    const boxes = choices.map((each) => {
      const box = make("input", { type: "checkbox", checked: value.includes(each) });
      box.ariaLabel = `${label}: ${title(each)}`;
      ticks.append(make("label", {}, box, title(each)));
      return box;
    });
    const read = () => choices.filter((_, index) => boxes[index].checked);
    return { rule, row: row("div", ticks), read };
  }
  const select = make("select", { ariaLabel: label });
  setOptions(select, choices, title, value);
  return { rule, row: row("label", select), read: () => choices[select.selectedIndex] };
}

/**
 * Returns functions that read every rule, and what has been changed.
 * @param {Setup} form
 */
function showRules(form) {
  const select = byId("preset");
  const names = form.presets.map(([name]) => name);
  setOptions(select, names, (name) => form.titles[name], form.preset);
  let preset = {};
  let base = form.rules;
  const draw = () => {
    const drawn = Object.keys(base).map((rule) => ruleRow(rule, base[rule], form.ranges[rule]));
    byId("rule-rows").replaceChildren(...drawn.map(({ row }) => row));
    return drawn;
  };
  let rows = draw();
  const all = () => Object.fromEntries(rows.map(({ rule, read }) => [rule, read()]));
  select.onchange = () => {
    preset = { preset: select.value };
    base = form.presets[select.selectedIndex][1];
    rows = draw();
  };
  byId("rule-rows").onchange = () => {
    select.selectedIndex = form.presets.findIndex(([, rules]) => isSame(rules, all()));
  };
  const ticked = () => Object.entries(base).filter(([, value]) => Array.isArray(value));
  const edit = () => ({
    rules: { ...preset, ...changes(all(), base) },
    shown_rules: Object.fromEntries(ticked()),
  });
  return { all, edit };
}

/** @param {SetupSeat[]} seats */
function dieUsed(seats) {
  const people = seats.filter(({ player }) => player === "person");
  const rollers = people.length ? people : seats;
  if (rollers.every((seat) => seat.real_die)) return "real";
  return rollers.some((seat) => seat.real_die) ? "mixed" : "board";
}

/** @type {(build: Build, summary: string, showsMore?: boolean) => Promise<void>} */
export async function openSetup(build, summary, showsMore = false) {
  const answer = await get("setup");
  if (!answer.ok) return showTrouble(answer.reason);
  const form = answer.body;
  const seats = form.seats.map((seat, index) => seatRow(seat, index, build, form));
  const known = form.people.map(({ name }) => new Option(name));
  const die = dieUsed(form.seats);
  const rules = showRules(form);
  const headStarts = showHeadStarts(form, build, () => ({
    seats: seats.map(({ read }, index) => ({ ...form.seats[index], ...read() })),
    rules: rules.all(),
  }));

  byId("this-game").textContent = form.in_game ? say("this_game", { summary }) : "";
  byId("next-game").textContent = say(form.in_game ? "next_game" : "rules");
  byId("seat-rows").replaceChildren(...seats.map(({ row }) => row));
  byId("known-names").replaceChildren(...known);
  const languages = Object.keys(form.languages);
  setOptions(byId("die"), [...new Set(["board", "real", die])], (kind) => say(`die_${kind}`), die);
  setOptions(byId("language"), languages, (code) => form.languages[code], form.language);
  setOptions(byId("teams"), form.team_counts, (count) => say(`teams_${count}`), form.teams);
  setOptions(byId("pace"), PACES, (pace) => say(`pace_${pace}`), form.pace);
  byId("setup-error").textContent = "";

  const saveChanges = async () => {
    const newDie = byId("die").value === die ? {} : { real_die: byId("die").value === "real" };
    const [language, pace] = [byId("language").value, byId("pace").value];
    const answer = await post("setup", {
      ...changes({ teams: Number(byId("teams").value), language, pace }, form),
      seats: seats.map(({ read }, index) => ({ ...read(), ...newDie, ...headStarts[index] })),
      ...rules.edit(),
    });
    if (answer.ok) byId("setup").close();
    else {
      if (answer.status === REFUSED_BY_THE_TABLE) await openSetup(build, summary);
      showFormError(byId("setup-form"), byId("setup-error"), answer);
    }
    return answer.ok;
  };
  byId("setup-form").onsubmit = (event) => {
    event.preventDefault();
    saveChanges();
  };
  byId("setup-fair").onclick = async () => {
    if (await saveChanges()) send("fair", {});
  };
  byId("setup-cancel").onclick = () => byId("setup").close();
  if (byId("setup").open) return;
  byId("setup-more").toggleAttribute("open", showsMore);
  byId("setup").showModal();
  if (showsMore) byId("setup-more").scrollIntoView();
}

moveOnWithEnter(byId("setup-form"), byId("setup-save"));
