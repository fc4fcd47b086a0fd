// One seat of the line-up: its name, and whether a child or how strong a computer plays it.

/** @import { Draft } from "./draft.js" */
import { div, make, setText } from "../dom.js";
import { badge } from "../drawing/symbols.js";
import { nameField } from "../fields.js";
import { say } from "../words.js";
import { button } from "./parts.js";

const STRENGTHS = [1, 2, 3];

export class SeatRow {
  help = make("small");
  phone = make("small", { className: "on-a-phone" }, say("on_a_phone"));

  /** @param {Build} build @param {number} index @param {Draft} draft @param {() => void} redraw */
  constructor(build, index, draft, redraw) {
    const colour = build.seats[index].name;
    this.colour = colour;
    this.name = nameField(index, say("name_of", { colour }));
    this.name.oninput = () => draft.type(index, this.name.value);
    this.tick = make("input", { type: "checkbox", ariaLabel: say("child_of", { colour }) });
    this.tick.oninput = () => draft.change(index, { is_child: this.tick.checked });
    const words = make("span", {}, say("child"), this.help);
    this.child = make("label", { className: "child" }, this.tick, words);
    const options = STRENGTHS.map((each) => new Option(say(`strength_${each}`), String(each)));
    this.strength = make("select", { ariaLabel: say("level_of", { colour }) }, ...options);
    this.strength.oninput = () => draft.change(index, { strength: Number(this.strength.value) });
    this.toggle = button("toggle", () => {
      if (draft.seats[index].player !== "nobody") draft.remove(index);
      else draft.add({ player: "person", name: "" }, index);
      redraw();
    });
    const who = div("who", this.name, this.child, this.strength, this.phone);
    this.element = make("li", { oninput: redraw }, badge(build, index), who, this.toggle);
  }

  /** @type {(seat: SetupSeat, presence: Presence | undefined) => void} */
  show({ player, name, is_child, help, strength }, presence) {
    const isEmpty = player === "nobody";
    const placeholders = { nobody: say("type_a_name"), computer: say("the_computer") };
    this.element.className = player;
    if (this.name.value !== name) this.name.value = name;
    this.name.placeholder = isEmpty || player === "computer" ? placeholders[player] : this.colour;
    // A long name takes the whole line, and what follows it goes beneath.
    this.name.style.flexBasis = `${Math.max(name.length, 7) + 3}ch`;
    this.child.hidden = player !== "person";
    this.tick.checked = is_child;
    setText(this.help, is_child && help ? say(`help_${help}`) : "");
    this.strength.hidden = player !== "computer";
    this.strength.value = String(strength);
    this.phone.hidden = presence !== "here";
    setText(this.toggle, isEmpty ? "+" : "×");
    const verb = isEmpty ? "add_player" : "remove_player";
    this.toggle.ariaLabel = say(verb, { name: name.trim() || this.colour });
  }
}
