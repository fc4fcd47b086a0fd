// The keyboard.

import { press } from "../api.js";
import { targetOf } from "../dom.js";
import { stepThroughGroups } from "../menu.js";
import { latest } from "../state.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  " ": "go",
  enter: "go",
  g: "go",
  arrowright: "next",
  n: "next",
  h: "hint",
  u: "undo",
  m: "menu",
};
/** @type {Record<string, 1 | -1 | undefined>} */
const STEPS = { arrowright: 1, arrowdown: 1, n: 1, arrowleft: -1, arrowup: -1, u: -1 };
const CONTROLS = ":is(button, summary, .seat-button):not(#screen *)";

/**
 * NEXT would visit hidden entries, in another order, so here the keys move the focus instead.
 * @type {(event: KeyboardEvent, key: string) => boolean}
 */
function keyInGroups(event, key) {
  const isUnfocusedGo = BUTTONS[key] === "go" && targetOf(event) === document.body;
  const step = isUnfocusedGo ? 1 : STEPS[key];
  if (!step && key !== "g") return false;
  event.preventDefault();
  if (step) stepThroughGroups(step);
  else targetOf(event).dispatchEvent(new Event("click"));
  return true;
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open], .has-screen, .welcoming #welcome form")) return;
    const key = event.key.toLowerCase();
    if (key === "escape" && latest.state?.menu && !event.repeat) press("menu");
    if (document.body.classList.contains("has-groups") && keyInGroups(event, key)) return;
    const seat = Number(key) - 1;
    const isSeat = Boolean(latest.build?.seats[seat]);
    if (!isSeat && !Object.hasOwn(BUTTONS, key)) return;
    // Space and Enter belong to a control that was reached with Tab.
    const target = targetOf(event);
    const isForControl = (key === " " || key === "enter") && target !== document.body;
    if (isForControl && !event.repeat && !target.matches(".seat-button")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (isForControl) target.dispatchEvent(new Event("click"));
    else if (isSeat) press("go", seat);
    else press(BUTTONS[key]);
  });
  // A clicked control gives up the focus, so that Space is GO again.
  addEventListener("click", (event) => {
    const control = /** @type {HTMLElement | null} */ (targetOf(event).closest(CONTROLS));
    if (event.detail) control?.blur();
  });
}
