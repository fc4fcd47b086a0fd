// The keyboard.

import { press } from "../api.js";
import { targetOf } from "../dom.js";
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
const CONTROLS = ":is(button, summary, .seat-button):not(#screen *)";

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open], .has-screen, .welcoming #welcome form")) return;
    const key = event.key.toLowerCase();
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
