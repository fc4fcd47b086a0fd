// The Games screen: the list of past games, and the way to any one of them.

/** @import { ScreenContext } from "../screens.js" */
import { get } from "../api.js";
import { div, make, rows } from "../dom.js";
import { say } from "../words.js";
import { showEnding, showReview } from "./review.js";

const PROGRESS_MS = 250;
const LIST_MS = 1500;

/** @type {(root: HTMLElement, screen: ScreenContext) => Promise<void>} */
export function open(root, screen) {
  screen.onRename = screen.onWin = screen.reopen;
  return screen.query.game === undefined ? showList(root, screen) : showGame(root, screen);
}

/** @type {typeof open} */
function showList(root, screen) {
  const { before = [] } = screen.query;
  const list = rows([]);
  const newer = make("button", { hidden: !before.length }, say("newer"));
  const older = make("button", { hidden: true }, say("older"));
  newer.onclick = () => screen.reopen({ before: before.slice(0, -1) });
  root.append(list, div("actions", newer, older));
  // Who won an old game is worked out on demand, and filled in as it comes.
  return screen.poll(LIST_MS, async () => {
    const answer = await screen.read(
      get("games", before.length ? `?before=${before[before.length - 1]}` : ""),
    );
    if (!answer) return false;
    const { games } = answer;
    if (!games.length) root.prepend(make("p", {}, say("no_games")));
    while (list.children.length < games.length) list.append(make("li", {}, make("button")));
    const buttons = list.querySelectorAll("button");
    games.forEach((game, index) => {
      fillRow(buttons[index], game);
      buttons[index].onclick = () => screen.reopen({ game: game.number, before });
    });
    older.hidden = !answer.has_older;
    older.onclick = () => screen.reopen({ before: [...before, games[games.length - 1].number] });
    return games.some((game) => game.is_pending);
  });
}

/** @type {(button: Element, game: GameListing) => void} */
function fillRow(button, { number, result, names, facts }) {
  button.replaceChildren(
    make("span", {}, result),
    make("span", { className: "names" }, names),
    make("span", { className: "note" }, [say("game_number", { number }), ...facts].join(" · ")),
  );
}

/** @type {typeof open} */
function showGame(root, screen) {
  const { game, before } = screen.query;
  const back = make("button", { className: "back" }, say("all_games"));
  const bar = make("progress", { value: 0 });
  const waiting = make("label", { className: "waiting" }, say("reviewing"), bar);
  back.onclick = () => screen.reopen({ before });
  root.append(back, waiting);
  // The live board would pass for this game's.
  document.body.classList.add("past-game");
  screen.whenClosed(() => document.body.classList.remove("past-game"));
  let isDrawn = false;
  return screen.poll(PROGRESS_MS, async () => {
    const answer = await screen.read(get(`games/${game}`));
    if (answer && !answer.report) {
      bar.value = answer.progress;
      if (answer.ending && !isDrawn && screen.isOpen) showEnding(screen, answer.ending);
      isDrawn = true;
      return true;
    }
    waiting.remove();
    if (answer?.report && screen.isOpen) {
      // "current" would be another game once the next has begun.
      screen.query.game = answer.report.number || game;
      if (answer.report.is_finished) screen.onWin = () => {};
      showReview(root, screen, answer.report);
    }
    return false;
  });
}
