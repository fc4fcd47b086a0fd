// What a seat's link shows before a game: its player joins with a name, and then waits.

import { post } from "../api.js";
import { div, make, setChildren, setText } from "../dom.js";
import { badge } from "../drawing/symbols.js";
import { nameField, showFormError } from "../fields.js";
import { say } from "../words.js";
import { button, seatedTags, title } from "./parts.js";

export class JoinForm {
  seated = make("ul", { className: "seated" });
  error = make("p", { id: "join-error", className: "error", role: "alert" });
  isRenaming = false;
  /** Somebody may join with no name. */
  hasAsked = false;

  /** @param {Build} build @param {number} seat */
  constructor(build, seat) {
    this.build = build;
    this.seat = seat;
    this.name = nameField(seat, say("your_name"));
    this.name.enterKeyHint = "go";
    this.form = make(
      "form",
      {},
      make("label", {}, say("your_name"), this.name),
      this.error,
      make("button", { name: "join", className: "primary" }, say("join")),
    );
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.join();
    };
    this.waiting = div(
      "waiting",
      make("p", { role: "status" }, say("waiting_for_others")),
      this.seated,
      button("rename", () => this.rename(), say("change_name")),
    );
    const colour = build.seats[seat].name;
    const heading = title(badge(build, seat), say("your_colour", { colour }));
    this.element = div("join", heading, this.form, this.waiting);
  }

  /** @param {State} state */
  update(state) {
    const player = state.players[this.seat];
    const name = state.names[this.seat];
    const isNamed = player?.computer === false && name !== this.build.seats[this.seat].name;
    const hasJoined = isNamed || (player?.computer === false && this.hasAsked);
    this.form.hidden = hasJoined && !this.isRenaming;
    this.waiting.hidden = !this.form.hidden;
    if (this.form.hidden) this.name.value = isNamed ? name : "";
    setChildren(this.seated, ...seatedTags(state, this.build));
  }

  rename() {
    this.isRenaming = this.waiting.hidden = true;
    this.form.hidden = false;
    this.name.focus();
    this.name.select();
  }

  async join() {
    /** @type {Partial<SetupSeat>} */
    const own = { player: "person", name: this.name.value };
    const seats = this.build.seats.map((_, index) => (index === this.seat ? own : null));
    const answer = await post("setup", { seats });
    if (!answer.ok) return showFormError(this.form, this.error, answer);
    setText(this.error, "");
    this.isRenaming = false;
    this.hasAsked = true;
    this.update(answer.body);
  }
}
