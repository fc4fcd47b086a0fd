// The three ways to begin, under the line-up that is ready from last time.

import { post, press, send } from "../api.js";
import { byId, div, make, note, setChildren, setText } from "../dom.js";
import { add, addIcon } from "../drawing/svg.js";
import { openScreen, SCREENS } from "../screens.js";
import { say } from "../words.js";
import { boardChoice, switchBoard } from "./board-choice.js";
import { button, seatedTags, title } from "./parts.js";

// Two people, a robot and a light bulb, for those who cannot read yet.
const PICTURES = {
  together:
    "M-8 -4a3 3 0 1 0 6 0a3 3 0 1 0 -6 0M-10 8a5 5.5 0 0 1 10 0M2.5 -1.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0M2.5 4.2a4.5 4.5 0 0 1 7.5 3.8",
  computer: "M-7 -4H7V8H-7ZM0 -4V-8M-3 0v1M3 0v1M-2.5 4.5h5M-10 0v4M10 0v4",
  learn: "M-3 5C-3 2 -6 1 -6 -3a6 6 0 0 1 12 0C6 1 3 2 3 5ZM-2 8.5h4",
};

/** @type {(name: keyof typeof PICTURES, key: string, action: () => void) => HTMLElement} */
function choice(name, key, action) {
  const picture = make("span", { className: "picture" });
  add(addIcon(picture, 12), "path", { d: PICTURES[name] });
  const words = [make("b", {}, say(key)), make("small", {}, say(`${name}_about`))];
  return button(name, action, picture, make("span", {}, ...words));
}

export class Choices {
  seated = make("ul", { className: "seated" });
  facts = note("");
  lobbyNote = note("");
  elsewhere = div("elsewhere");
  error = make("p", { className: "error", role: "alert" });

  /** @param {string} reason */
  showError = (reason) => {
    setText(this.error, reason);
    if (reason) this.error.scrollIntoView({ block: "nearest" });
  };

  /**
   * @param {Build} build
   * @param {(isAgainstComputer: boolean) => void} chooseLineUp
   * @param {() => void} askForOwnBoard
   */
  constructor(build, chooseLineUp, askForOwnBoard) {
    this.build = build;
    const start = button("again", () => this.start(), say("start_game"));
    start.className = "primary";
    this.ready = div("ready", this.seated, this.facts, start);
    this.suggestion = button("less-help", () => press("hint"));
    this.element = div(
      "first",
      title("Aggravation"),
      this.ready,
      this.error,
      div(
        "choices",
        choice("together", "play_together", () => chooseLineUp(false)),
        choice("computer", "play_computer", () => chooseLineUp(true)),
        choice("learn", "learn", () => send("learn", {})),
      ),
      this.suggestion,
      this.lobbyNote,
      this.elsewhere,
      boardChoice(build, askForOwnBoard, this.showError),
      div(
        "tools",
        ...SCREENS.map((name) => button(name, () => openScreen(name), say(name))),
        button("invite", () => byId("open-invite").click(), say("invite")),
        button("set-up", () => byId("open-setup").click(), say("set_up")),
        button("menu", () => press("menu"), say("open_menu")),
      ),
    );
  }

  /** @param {State} state */
  update(state) {
    const tags = seatedTags(state, this.build);
    setChildren(this.seated, ...tags);
    setText(this.facts, [state.summary, state.length].join(" · "));
    this.ready.hidden = tags.length < 2;
    document.body.classList.toggle("can-start", tags.length > 1);
    this.lobbyNote.hidden = !state.lobby_note;
    setText(this.lobbyNote, state.lobby_note);
    this.showGamesElsewhere(state.elsewhere);
    this.suggestion.hidden = !state.coaching;
    setText(this.suggestion, state.coaching);
  }

  /** @param {State["elsewhere"]} games */
  showGamesElsewhere(games) {
    this.elsewhere.hidden = !games.length;
    // Drawing the same buttons again would take the keyboard's focus from them.
    if (this.elsewhere.textContent === games.map(({ label }) => label).join("")) return;
    const buttons = games.map(({ board, label }) =>
      button("finish", () => switchBoard({ board }, this.showError), label),
    );
    setChildren(this.elsewhere, ...buttons);
  }

  async start() {
    const answer = await post("start", {});
    setText(this.error, answer.ok ? "" : answer.reason);
  }
}
