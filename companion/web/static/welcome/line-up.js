// Who plays and for how long. The board hears of it in one request, which also starts the game.

/** @import { Draft } from "./draft.js" */
import { post, send } from "../api.js";
import { byId, div, make, note, setChildren, setText } from "../dom.js";
import { moveOnWithEnter, showFormError } from "../fields.js";
import { openSetup } from "../setup.js";
import { latest } from "../state.js";
import { say } from "../words.js";
import { button, checkedRadio, checkRadio, radioRow, title } from "./parts.js";
import { SeatRow } from "./seat-row.js";

export class LineUp {
  known = div("known");
  /** @type {Set<string>} */
  offered = new Set();
  error = make("p", { id: "line-up-error", className: "error", role: "alert" });

  /** @param {Build} build @param {Draft} draft @param {() => void} goBack */
  constructor(build, draft, goBack) {
    this.draft = draft;
    this.rows = build.seats.map((_, index) => new SeatRow(build, index, draft, () => this.draw()));
    this.lengths = radioRow(
      "length",
      say("game_length"),
      Object.entries(draft.form?.lengths ?? {}).map(([length, { marbles }]) => [
        length,
        say(`length_${length}`),
        make("small", {}, say("marbles_each", { count: Number(marbles) })),
      ]),
    );
    this.lengths.onchange = () => (draft.chosenLength = checkedRadio(this.lengths));
    this.paces = radioRow(
      "pace",
      say("pace"),
      ["steady", "brisk"].map((pace) => [
        pace,
        say(`pace_${pace}`),
        make("small", {}, say(`pace_${pace}_about`)),
      ]),
    );
    this.paces.onchange = () => (draft.chosenPace = checkedRadio(this.paces));
    /** @type {(name: string, key: string, open: () => void) => HTMLElement} */
    const tool = (name, key, open) =>
      button(name, async () => (await this.submit("setup")) && open(), say(key));
    this.fair = tool("fair", "make_it_fair", () => send("fair", {}));
    const start = make("button", { name: "start", className: "primary" }, say("start_game"));
    this.element = make(
      "form",
      { className: "line-up" },
      div("heading", button("back", goBack, `‹ ${say("back")}`), title(say("who_plays"))),
      div(
        "scrolling",
        this.known,
        make("ul", { className: "seats" }, ...this.rows.map((row) => row.element)),
        note(say("child_about")),
        this.paces,
        div(
          "tools",
          tool("invite", "invite_phones", () => byId("open-invite").click()),
          this.fair,
          tool("more", "more", () => openSetup(build, "", true)),
        ),
      ),
      make("footer", {}, this.error, this.lengths, start),
    );
    moveOnWithEnter(this.element, start);
    this.element.onsubmit = async (event) => {
      event.preventDefault();
      start.disabled = true;
      await this.start();
      start.disabled = false;
    };
    this.draw();
  }

  async update() {
    await this.draft.refresh();
    this.draw();
  }

  draw() {
    const { seats, playing, length } = this.draft;
    this.rows.forEach((row, index) => {
      if (seats[index]) row.show(seats[index], latest.presence[index]);
    });
    checkRadio(this.lengths, length);
    checkRadio(this.paces, this.draft.pace);
    this.fair.hidden = playing < 2;
    this.drawKnown(playing === seats.length);
  }

  /**
   * A name that has been offered keeps its place, so that the next tap does not miss.
   * @param {boolean} isFull
   */
  drawKnown(isFull) {
    const { draft } = this;
    const everyone = draft.people.map(({ name }) => name);
    for (const name of everyone) if (!draft.isSeated(name)) this.offered.add(name);
    const names = everyone.filter((name) => this.offered.has(name));
    const shown = [...this.known.querySelectorAll("bdi")].map((each) => each.textContent);
    if (!this.known.children.length || JSON.stringify(shown) !== JSON.stringify(names)) {
      /** @type {(player: Role, name: string) => () => void} */
      const adding = (player, name) => () => {
        draft.add({ player, name });
        setText(this.error, "");
        this.draw();
      };
      setChildren(
        this.known,
        ...names.map((name) => button("known", adding("person", name), make("bdi", {}, name))),
        button("add-computer", adding("computer", ""), say("the_computer")),
      );
    }
    this.known.querySelectorAll("button").forEach((each, index) => {
      each.disabled = isFull || (index < names.length && draft.isSeated(names[index]));
    });
  }

  async start() {
    if (this.draft.playing > 1) return this.submit("start");
    const free = this.draft.seats.findIndex(({ player }) => player === "nobody");
    const failure = { reason: say("two_needed"), field: `seats.${free}.name` };
    showFormError(this.element, this.error, failure);
  }

  /** @param {"setup" | "start"} route */
  async submit(route) {
    const answer = await post(route, this.draft.edit);
    if (answer.ok) this.draft.clear();
    await this.update();
    if (answer.ok) setText(this.error, "");
    else showFormError(this.element, this.error, answer);
    return answer.ok;
  }
}
