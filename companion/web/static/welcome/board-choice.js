// Which board the simulator shows.

import { post } from "../api.js";
import { say } from "../words.js";
import { checkedRadio, checkRadio, radioRow } from "./parts.js";

/** @type {(build: Build, showError: (reason: string) => void) => HTMLElement | null} */
export function boardChoice(build, showError) {
  if (build.boards.length < 2) return null;
  const row = radioRow(
    "board",
    say("board"),
    build.boards.map((board) => [board, say(`board_${board}`)]),
  );
  checkRadio(row, build.board);
  row.onchange = async () => {
    const answer = await post("board", { board: checkedRadio(row) });
    if (answer.ok) return;
    checkRadio(row, build.board);
    showError(answer.reason);
  };
  return row;
}
