// The questions that find a family's own board. The server draws up each answer.

import { get } from "../api.js";
import { byId, div, make, note, setChildren, setText } from "../dom.js";
import { drawCounting } from "../drawing/counting.js";
import { say } from "../words.js";
import { switchBoard } from "./board-choice.js";
import { button, title } from "./parts.js";

/** One count: a number between a minus and a plus, over how to count it. */
class Question {
  /** @param {ShapePart} part @param {number} count @param {() => void} onAnswer */
  constructor(part, count, onAnswer) {
    const [id, label] = [`shape-${part}`, say(`shape_${part}`)];
    const input = make("input", { id, name: part, value: String(count), autocomplete: "off" });
    const how = make("small", { id: `${id}-how` }, say(`shape_${part}_how`));
    input.inputMode = "numeric";
    input.setAttribute("aria-describedby", `${how.id} shape-error`);
    input.oninput = onAnswer;
    /** @param {number} by */
    const step = (by) => {
      input.value = String(Math.max(0, (Number.parseInt(input.value, 10) || 0) + by));
      onAnswer();
    };
    input.onkeydown = (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      step(event.key === "ArrowUp" ? 1 : -1);
    };
    /** @type {(sign: string, key: string, by: number) => HTMLElement} */
    const stepper = (sign, key, by) => {
      const ariaLabel = say(key, { what: label });
      const onclick = () => step(by);
      return make("button", { type: "button", tabIndex: -1, ariaLabel, onclick }, sign);
    };
    this.input = input;
    this.element = div(
      "question",
      make("label", { htmlFor: id }, label),
      div("stepper", stepper("−", "one_fewer", -1), input, stepper("+", "one_more", 1)),
      how,
    );
  }
}

export class OwnBoard {
  error = make("p", { id: "shape-error", className: "error", role: "alert" });
  name = make("p", { className: "note", role: "status" });
  /** @type {ShapePart} The one whose holes are numbered in the picture. */
  counting = "arm";
  /** Until it is answered, the star stays where most boards have it. */
  isStarAnswered;
  timesAsked = 0;
  picture = byId("own-board");

  /** @param {Build} build @param {BoardPreview} preview @param {() => void} goBack */
  constructor(build, preview, goBack) {
    this.build = build;
    this.preview = preview;
    this.shortcuts = make("input", { type: "checkbox", checked: preview.shortcuts });
    this.shortcuts.onchange = () => {
      this.counting = "arm";
      this.ask();
    };
    this.isStarAnswered = preview.has_unusual_star;
    this.questions = {
      seats: this.question("seats"),
      arm: this.question("arm"),
      homes: this.question("homes"),
      gate_steps: this.question("gate_steps"),
      star_steps: this.question("star_steps"),
    };
    const { seats, arm, homes, gate_steps, star_steps } = this.questions;
    const summary = make("summary", {}, say("shape_further"));
    const further = make("details", {}, summary, gate_steps.element, star_steps.element);
    further.ontoggle = () => further.open && further.scrollIntoView({ block: "nearest" });
    const use = make("button", { name: "use", className: "primary" }, say("use_board"));
    this.element = make(
      "form",
      { className: "line-up own-board" },
      div("heading", button("back", goBack, `‹ ${say("back")}`), title(say("own_board"))),
      div(
        "scrolling",
        seats.element,
        arm.element,
        homes.element,
        make("label", { className: "child" }, this.shortcuts, say("has_shortcuts")),
        further,
        note(say("shape_about")),
      ),
      make("footer", {}, this.error, this.name, use),
    );
    this.element.onsubmit = async (event) => {
      event.preventDefault();
      use.disabled = true;
      if (await this.use()) goBack();
      use.disabled = false;
    };
    this.picture.classList.remove("is-stale");
    this.draw();
  }

  /** @param {ShapePart} part */
  question(part) {
    const question = new Question(part, this.preview.shape[part], () => {
      this.isStarAnswered ||= part === "star_steps";
      this.counting = part;
      this.ask();
    });
    question.input.onfocus = () => {
      this.counting = part;
      this.draw();
    };
    return question;
  }

  /** @returns {Promise<boolean>} Whether the answers make a board, and are still the latest. */
  async ask() {
    const asked = ++this.timesAsked;
    const questions = Object.entries(this.questions);
    const query = new URLSearchParams(questions.map(([part, { input }]) => [part, input.value]));
    if (!this.isStarAnswered || !this.shortcuts.checked) query.delete("star_steps");
    const answer = await get("board", `?${query}`);
    if (asked !== this.timesAsked) return false;
    setText(this.error, answer.ok ? "" : answer.reason);
    for (const [part, { input }] of questions) {
      input.ariaInvalid = !answer.ok && answer.field === part ? "true" : null;
      if (input.ariaInvalid) input.closest("details")?.setAttribute("open", "");
    }
    this.name.hidden = !answer.ok;
    this.picture.classList.toggle("is-stale", !answer.ok);
    if (answer.ok) this.preview = answer.body;
    this.draw();
    return answer.ok;
  }

  draw() {
    const { picture, counted, shape } = this.preview;
    const { star_steps } = this.questions;
    const stars = this.shortcuts.checked ? picture.stars : [];
    const board = { ...this.build, ...picture, stars };
    drawCounting(this.picture, board, counted[this.counting]);
    star_steps.element.hidden = !this.shortcuts.checked;
    if (!this.isStarAnswered) star_steps.input.value = String(shape.star_steps);
    if (this.name.querySelector("b")?.textContent === picture.board) return;
    setChildren(this.name, say("board_name"), " ", make("b", {}, picture.board));
  }

  async use() {
    if (!(await this.ask())) {
      Object.values(this.questions)
        .find(({ input }) => input.ariaInvalid)
        ?.input.focus();
      return false;
    }
    const body = { board: this.preview.picture.board, shortcuts: this.shortcuts.checked };
    return switchBoard(body, (reason) => setText(this.error, reason));
  }

  update() {}
}
