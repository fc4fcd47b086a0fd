// Each seat's own buttons and name, on a page that copies the board.

import { press } from "../api.js";
import { add, addLabel, addMarkLabel, fitLabel, rotated, shade } from "./svg.js";
import { addSymbol, inkOn } from "./symbols.js";

const NAME_SIZE = 0.42;
const BUTTONS = [
  { name: "go", place: 0, radius: 0.7, tint: 0.22, textSize: 0.52 },
  { name: "next", place: 1, radius: 0.6, tint: 0.68, textSize: 0.31 },
];

export class SeatButtons {
  /** @param {Element} svg @param {Build} build */
  constructor(svg, build) {
    this.nameEms = build.occupant.length / NAME_SIZE;
    this.seats = build.seats.map((_, seat) => drawSeat(svg, build, seat));
  }

  /** @param {State} state */
  show(state) {
    const anyoneCounts = state.player === null || state.players[state.player]?.computer === true;
    this.seats.forEach(({ buttons, occupant }, seat) => {
      const player = state.players[seat];
      const isUp = seat === state.player || (anyoneCounts && player?.computer === false);
      for (const button of buttons)
        button.classList.toggle("live", isUp || state.phase === "lobby");
      fitLabel(occupant, player ? state.names[seat] : "", this.nameEms);
    });
  }
}

/** @param {Element} svg @param {Build} build @param {number} seat */
function drawSeat(svg, build, seat) {
  const { name: seatName, colour, angle } = build.seats[seat];
  const own = BUTTONS.filter(({ name }) => !build.shared.includes(name));
  const buttons = own.map(({ name, place, radius, tint, textSize }) => {
    const button = add(svg, "g", {
      class: `seat-button ${name}`,
      transform: `translate(${rotated(build.buttons[place], angle)})`,
      role: "button",
      tabindex: 0,
      "aria-label": `${seatName} ${name.toUpperCase()}`,
    });
    button.style.setProperty("--own", shade(colour));
    button.style.setProperty("--ink-on-own", inkOn(colour));
    add(button, "circle", { r: radius, class: "rim" });
    add(button, "circle", { r: radius - 0.07, class: "cap", fill: shade(colour, tint) });
    addLabel(add(button, "g", { class: "word" }), name.toUpperCase(), [0, 0], textSize);
    addSymbol(button, build, seat, radius / 3, [0, -0.42 * radius]);
    button.onclick = () => press(name, seat);
    return button;
  });
  const occupant = addMarkLabel(svg, "", build.occupant, angle, NAME_SIZE);
  occupant.classList.add("occupant");
  return { buttons, occupant };
}
