// Which board the simulator shows.

import { post } from "../api.js";
import { make } from "../dom.js";
import { say } from "../words.js";
import { button } from "./parts.js";

/**
 * @param {Build} build
 * @param {() => void} askForOwn
 * @param {(reason: string) => void} showError
 */
export function boardChoice(build, askForOwn, showError) {
  if (!build.boards.length) return null;
  const isOwn = !build.boards.includes(build.board);
  const usual = build.boards.map((board) => {
    // These two have shortcuts, though a family's own board of the same shape may have none.
    const choose = () => switchBoard({ board, shortcuts: true }, showError);
    const choice = button(board, choose, say(`board_${board}`));
    choice.ariaPressed = String(board === build.board);
    return choice;
  });
  const name = isOwn && make("small", {}, build.board);
  const own = button("own-board", askForOwn, say("own_board"), name);
  own.ariaPressed = String(isOwn);
  const group = { className: "boards", role: "group", ariaLabel: say("board") };
  return make("div", group, ...usual, own);
}

/** @type {(body: Posts["board"], showError: (reason: string) => void) => Promise<boolean>} */
export async function switchBoard(body, showError) {
  const answer = await post("board", body);
  showError(answer.ok ? "" : answer.reason);
  return answer.ok;
}
