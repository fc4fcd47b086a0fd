// The buttons for whoever is up. On a screen each says what it would do now.

import { byId, findAll, make, setChildren, setText } from "./dom.js";
import { addFaceIcon } from "./drawing/die.js";
import { badge } from "./drawing/symbols.js";
import { latest, mayAct, mayUndo } from "./state.js";
import { say } from "./words.js";

/** These keep their places while they have nothing to do, so that no button moves under a finger. */
const KEPT_IN_PLAY = ["go", "hint", "undo"];

/** @type {(state: State, build: Build) => void} */
export function showControls(state, build) {
  const isEntering = !build.as_board && state.entering !== null && mayAct(state);
  for (const button of findAll("[data-button]")) showButton(button, state, build);
  byId("main-buttons").hidden = isEntering;
  byId("take-seat").hidden = !state.may_take_seat;
  byId("faces").hidden = !isEntering;
  byId("faces").childNodes.forEach((button, index) => {
    if (button instanceof Element) button.ariaPressed = String(state.entering === index + 1);
  });
  const { menu } = state;
  const isUnderAnEntry = menu && !menu.entries.length && !menu.is_check && !menu.proposal;
  byId("menu-back").hidden = build.as_board || !isUnderAnEntry || !mayAct(state);
  setChildren(byId("go-seat"), state.player !== null && badge(build, state.player));
  setText(byId("go-for"), build.as_board ? "" : whoIsUp(state));
}

/** @param {Build} build */
export function drawFaces(build) {
  const buttons = build.faces.map((_, index) => {
    const button = make("button", { value: String(index + 1), ariaLabel: String(index + 1) });
    addFaceIcon(button, build, index + 1);
    return button;
  });
  byId("faces").replaceChildren(...buttons);
}

/** @type {(button: HTMLElement, state: State, build: Build) => void} */
function showButton(button, state, build) {
  const name = /** @type {ButtonName} */ (button.dataset.button);
  const [label, engraved] = button.querySelectorAll(".action, .engraving");
  const action = build.as_board ? name.toUpperCase() : state.actions[name];
  const isAllowed = name === "undo" ? mayUndo(state) : mayAct(state);
  const isKept = state.player !== null && KEPT_IN_PLAY.includes(name);
  const isNotOurs = name === "menu" && latest.link.seat !== null;
  button.hidden = isNotOurs || !(isKept || (action && isAllowed));
  button.ariaDisabled = action && isAllowed ? null : "true";
  if (name === "go" && !(action && isAllowed)) setText(label, say("playing"));
  else setText(label, action ?? say(name === "hint" ? "hint" : "undo"));
  // A real board's words name its buttons.
  const isNamed = state.names_buttons && action?.toUpperCase() !== name.toUpperCase();
  setText(engraved, isNamed && action && isAllowed ? name.toUpperCase() : "");
}

/** @param {State} state */
function whoIsUp({ player, focus, names }) {
  if (player === null) return "";
  const name = names[player];
  if (latest.presence[player] === "gone" && latest.link.seat === null) {
    return say("for_the_gone", { name });
  }
  return focus === null || focus === player
    ? name
    : say("for_partner", { name, partner: names[focus] });
}
