// The menu, as a list that takes clicks. On a screen its first list is in groups.

import { send } from "./api.js";
import { byId, ignoringSecondClick, make, setChildren } from "./dom.js";
import { add, addIcon } from "./drawing/svg.js";
import { badge } from "./drawing/symbols.js";
import { proposalTable } from "./head-starts.js";
import { isMenuOffTheBoard, latest } from "./state.js";
import { say } from "./words.js";

/** By title, the usual ones first. An entry that is in none of them is a setting. */
const GROUPS = {
  menu_game: ["new_game", "recap", "seats", "last_round", "correct", "real_die", "set_marbles"],
  menu_settings: ["sound", "colours", "motion", "brightness"],
  menu_next_game: ["rules", "teams"],
  menu_more: ["puzzles", "old_game", "tally"],
  menu_board: ["checks", "power_off"],
};
const FOR_A_REAL_BOARD = ["set_marbles", "brightness", "checks", "power_off"];

let drawn = "";

/** @type {(state: State, build: Build) => void} */
export function showMenu(state, build) {
  const { menu } = state;
  const nav = byId("menu");
  const { classList } = document.body;
  const isListed = menu !== null && !menu.is_on_board && latest.link.seat === null;
  const isGrouped = isListed && isMenuOffTheBoard(state, build);
  nav.hidden = !isListed;
  classList.toggle("has-list", isListed);
  classList.toggle("has-groups", isGrouped);
  classList.toggle("has-plain-list", isListed && !menu.is_check && !menu.proposal);
  classList.toggle("is-correcting", Boolean(menu?.is_on_board));
  if (!isListed) {
    nav.replaceChildren();
    drawn = "";
    return;
  }
  // Drawing the same list again would take the keyboard's focus from it.
  const wanted = JSON.stringify([menu.key, menu.items, menu.proposal, build.seats]);
  if (wanted !== drawn) {
    const hadFocus = nav.querySelector("[role=checkbox]:focus") !== null;
    setChildren(nav, ...(isGrouped ? groups(menu, build) : list(menu, build)));
    nav.scrollTop = 0;
    if (hadFocus && menu.ticked) nav.querySelectorAll("button")[menu.index].focus();
  }
  drawn = wanted;
  // The groups are in another order than NEXT's, which only a board's own buttons follow.
  const current = isGrouped && !build.has_real_board ? "" : String(menu.index);
  for (const button of nav.querySelectorAll("button")) {
    button.ariaCurrent = button.value === current ? "true" : null;
    if (button.value === current) reveal(button, button.closest("ul"), nav);
  }
}

/** @type {(menu: Menu, build: Build, index: number) => HTMLElement} */
function item(menu, build, index) {
  const { icon, seat, label, help } = menu.items[index];
  const onclick = ignoringSecondClick(() => send("pick", { menu: menu.key, index }));
  const button = make("button", { onclick, value: String(index) });
  if (menu.ticked && seat !== null) {
    button.role = "checkbox";
    button.ariaChecked = String(menu.ticked.includes(seat));
  }
  if (icon) add(addIcon(button, 0.4), "path", { d: icon });
  if (seat !== null) button.append(badge(build, seat));
  button.append(
    make("span", {}, label, help !== null && make("small", {}, say(`help_${help}_about`))),
  );
  return make("li", {}, button);
}

/** @type {(menu: Menu, build: Build) => Child[]} */
function list(menu, build) {
  const items = menu.items.map((_, index) => item(menu, build, index));
  const all = make("ul", { className: menu.title ? "options" : "entries" }, ...items);
  all.classList.toggle("replies", menu.is_check || Boolean(menu.proposal));
  const table = menu.proposal ? proposalTable(menu.proposal, build) : null;
  return [menu.title && make("h2", {}, menu.title), table, all];
}

/** @type {(menu: Menu, build: Build) => Child[]} */
function groups(menu, build) {
  const offered = menu.entries.filter(
    (it) => build.has_real_board || !FOR_A_REAL_BOARD.includes(it),
  );
  const ungrouped = offered.filter((entry) => !Object.values(GROUPS).flat().includes(entry));
  return Object.entries(GROUPS).flatMap(([title, entries]) => {
    const shown = entries.filter((entry) => offered.includes(entry));
    if (title === "menu_settings") shown.push(...ungrouped);
    const items = shown.map((entry) => item(menu, build, menu.entries.indexOf(entry)));
    if (!items.length) return [];
    return [make("h2", {}, say(title)), make("ul", { className: "entries" }, ...items)];
  });
}

/**
 * Scrolls the list alone, where `scrollIntoView` would move the page too.
 * @type {(button: Element, ...frames: (Element | null)[]) => void}
 */
function reveal(button, ...frames) {
  for (const frame of frames) {
    if (!frame) continue;
    const [inner, outer] = [button, frame].map((element) => element.getBoundingClientRect());
    frame.scrollTop +=
      Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  }
}

/**
 * Moves the keyboard's focus through the entries, in the order that they show in.
 * @param {1 | -1} step
 */
export function stepThroughGroups(step) {
  const buttons = [...byId("menu").querySelectorAll("button")];
  const index = buttons.findIndex((button) => button.matches(":focus"));
  buttons.at(index < 0 ? Math.min(0, step) : (index + step) % buttons.length)?.focus();
}
