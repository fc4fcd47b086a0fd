// The first screen, which stands in for the lobby on a page made for a screen.

import { get } from "./api.js";
import { byId, make, setChildren, setText } from "./dom.js";
import { latest } from "./state.js";
import { Choices } from "./welcome/choices.js";
import { Draft } from "./welcome/draft.js";
import { JoinForm } from "./welcome/join.js";
import { LineUp } from "./welcome/line-up.js";
import { OwnBoard } from "./welcome/own-board.js";
import { say } from "./words.js";

const notice = make("p", { id: "welcome-notice", role: "alert" });
/** It outlasts the menu and Make it fair, but not a game. */
let draft = new Draft();
/** @type {"choices" | "line-up" | OwnBoard} */
let step = "choices";
/** @type {WelcomeView | null} */
let view = null;

/** @param {typeof step} next */
function turnTo(next) {
  step = next;
  draw();
  byId("welcome").querySelector("h2")?.focus();
}

/** @type {(isAgainstComputer: boolean) => Promise<void>} */
async function chooseLineUp(isAgainstComputer) {
  const fresh = draft.withNamesOnly();
  const failure = await fresh.refresh();
  if (failure) return setText(notice, failure.reason);
  if (isAgainstComputer) fresh.setUpAgainstComputer(latest.presence);
  draft = fresh;
  turnTo("line-up");
}

async function askForOwnBoard() {
  const answer = await get("board");
  if (!answer.ok) return setText(notice, answer.reason);
  if (latest.build) turnTo(new OwnBoard(latest.build, answer.body, () => turnTo("choices")));
}

/** @param {Build} build */
function newView(build) {
  if (latest.link.seat !== null) return new JoinForm(build, latest.link.seat);
  if (step instanceof OwnBoard) return step;
  if (step === "line-up" && draft.seats.length === build.seats.length) {
    return new LineUp(build, draft, () => turnTo("choices"));
  }
  return new Choices(build, chooseLineUp, askForOwnBoard);
}

function draw() {
  const { build, state } = latest;
  if (!build || !state) return;
  const focused = byId("welcome").querySelector("[name]:focus")?.getAttribute("name");
  view = newView(build);
  document.body.classList.toggle("finding-board", view instanceof OwnBoard);
  document.body.classList.toggle("lining-up", view instanceof LineUp);
  setChildren(byId("welcome"), notice, view.element);
  view.update(state);
  const again = focused && view.element.querySelector(`[name="${focused}"]`);
  if (again instanceof HTMLElement) again.focus();
}

/** The line-up's seats and lengths are those of the board that it was drafted for. */
async function followBoard() {
  await draft.refresh();
  if (view) draw();
}

/** @param {State} state */
function noticeFor(state) {
  if (!state.saving) return say("not_saving");
  return state.damaged ? say("damaged") : "";
}

/** @param {Message} message */
export function updateWelcome(message) {
  const { build, state } = latest;
  if (!build || !state || !(message.state || message.build || message.presence)) return;
  const isShown = state.phase === "lobby" && !build.as_board;
  if (state.phase === "rolloff" || message.restored) [step, draft] = ["choices", new Draft()];
  if (!isShown && step instanceof OwnBoard) step = "choices";
  if (message.build && step === "line-up") followBoard();
  document.body.classList.toggle("welcoming", isShown);
  byId("welcome").hidden = !isShown;
  setText(notice, noticeFor(state));
  if (!isShown) view = null;
  else if (!view || message.build || message.restored) draw();
  else view.update(state);
}

/** @param {string} reason Why the board is out of reach. */
export const showWelcomeOffline = (reason) => setText(notice, reason);
