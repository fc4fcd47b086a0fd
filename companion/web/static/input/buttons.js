// The buttons around the board.

import { press, send } from "../api.js";
import { byId, findAll, ignoringSecondClick, targetOf } from "../dom.js";
import { chooseBackup } from "../restore.js";
import { openScreen } from "../screens.js";
import { openSetup } from "../setup.js";
import { latest } from "../state.js";

function takeSeat() {
  /** @type {Partial<SetupSeat>} */
  const own = { player: "person" };
  const seats = latest.state?.players.map((_, seat) => (seat === latest.link.seat ? own : null));
  send("setup", { seats });
}

export function listenForButtons() {
  for (const button of findAll("[data-button]")) {
    const name = String(button.dataset.button);
    const pressOnce = ignoringSecondClick(() => press(name));
    button.onclick = (event) => {
      if (button.ariaDisabled === "true") return;
      // In the menu UNDO only steps, and may do so as fast as it likes.
      if (name === "undo" && latest.state?.phase !== "menu") pressOnce(event);
      else press(name);
    };
  }
  byId("faces").onclick = (event) => {
    const face = targetOf(event).closest("button")?.value;
    if (face && event.detail < 2) send("face", { face: Number(face) });
  };
  // MENU closes every list, and then opens the first.
  byId("menu-back").onclick = ignoringSecondClick(() => {
    press("menu");
    press("menu");
  });
  byId("quick-start").onclick = ignoringSecondClick(() => send("play-computer", {}));
  byId("learn").onclick = ignoringSecondClick(() => send("learn", {}));
  byId("see-recap").onclick = ignoringSecondClick(() => openScreen("games", { game: "current" }));
  byId("make-it-fair").onclick = ignoringSecondClick(() => send("fair", {}));
  byId("take-seat").onclick = ignoringSecondClick(takeSeat);
  byId("stop-puzzles").onclick = ignoringSecondClick(() => press("menu"));
  byId("bump").onclick = () => send("bump", {});
  byId("tidy").onclick = () => send("tidy", {});
  byId("open-restore").onclick = chooseBackup;
  byId("open-setup").onclick = () => {
    if (latest.build && latest.state) openSetup(latest.build, latest.state.summary);
  };
}
