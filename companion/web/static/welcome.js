// The first screen, which stands in for the lobby on a page made for a screen.

import { byId, make, setChildren, setText } from "./dom.js";
import { latest } from "./state.js";
import { Choices } from "./welcome/choices.js";
import { Draft } from "./welcome/draft.js";
import { JoinForm } from "./welcome/join.js";
import { LineUp } from "./welcome/line-up.js";
import { say } from "./words.js";

const notice = make("p", { id: "welcome-notice", role: "alert" });
/** It outlasts the menu and Make it fair, but not a game. */
let draft = new Draft();
/** @type {"choices" | "line-up"} */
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
  const fresh = new Draft();
  const failure = await fresh.refresh();
  if (failure) return setText(notice, failure.reason);
  if (isAgainstComputer) fresh.setUpAgainstComputer(latest.presence);
  draft = fresh;
  turnTo("line-up");
}

/** @param {Build} build */
function newView(build) {
  if (latest.link.seat !== null) return new JoinForm(build, latest.link.seat);
  if (step === "line-up" && draft.seats.length === build.seats.length) {
    return new LineUp(build, draft, () => turnTo("choices"));
  }
  return new Choices(build, chooseLineUp);
}

function draw() {
  const { build, state } = latest;
  if (!build || !state) return;
  view = newView(build);
  document.body.classList.toggle("lining-up", view instanceof LineUp);
  setChildren(byId("welcome"), notice, view.element);
  view.update(state);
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
  if (state.phase === "rolloff" || message.restored) step = "choices";
  document.body.classList.toggle("welcoming", isShown);
  byId("welcome").hidden = !isShown;
  setText(notice, noticeFor(state));
  if (!isShown) view = null;
  else if (!view || message.build || message.restored) draw();
  else view.update(state);
}

/** @param {string} reason Why the board is out of reach. */
export const showWelcomeOffline = (reason) => setText(notice, reason);
