"""What a family does at the slowed board, with its five buttons and a phone."""

import time
from http import HTTPStatus
from random import Random

from companion.cli.bench.slow_pi.board import Samples, SlowBoard
from companion.cli.bench.slow_pi.reports import Shown
from companion.table.context import Delays

_POLL_SECONDS = 0.5


class Family:
    """They ask for a hint at every choice, and press as soon as the board allows."""

    def __init__(self, board: SlowBoard, samples: Samples, rng: Random) -> None:
        self._board, self._samples, self._rng = board, samples, rng

    def _press(self, button: str) -> None:
        time.sleep(Delays().double_press + self._rng.uniform(0.02, 0.1))
        self._board.press(button)

    def _go_on(self, button: str) -> Shown:
        """Press, and wait for the next moment."""
        self._press(button)
        return self._board.wait_for(lambda shown: shown.since >= self._board.pressed_at)

    def _await_moment(self, moment: str) -> None:
        self._board.wait_for(lambda shown: shown.moment == moment)

    def set_marbles(self) -> None:
        while self._board.latest.moment == "SettingMarbles":
            self._go_on("go")

    def play(self, rolls: float) -> None:
        """Fewer, if somebody wins."""
        while rolls > 0 and self._board.latest.moment != "Over":
            rolls -= 1
            shown = self._go_on("go")
            if shown.choices > 1:
                self._hint()
            if shown.choices:
                self._go_on("go")

    def _hint(self) -> None:
        board, samples = self._board, self._samples
        self._press("hint")
        shown = board.wait_for(lambda shown: shown.selected_at >= board.pressed_at)
        hints = samples.last_round_hints if shown.is_last_round else samples.hints
        hints.append(shown.at - board.pressed_at)

    def call_last_round(self) -> None:
        if self._board.latest.moment == "Over":
            return
        shown = self._go_on("menu")
        while shown.menu_entry != "LAST_ROUND":
            self._press("next")
            shown = self._board.latest
        self._go_on("go")
        self._press("next")
        self._press("go")
        self._board.wait_for(lambda shown: shown.is_last_round)

    def finish(self) -> None:
        self.play(rolls=float("inf"))
        reviewed = self._board.wait_for_review()
        self._samples.recaps.append(reviewed.at - self._board.pressed_at)
        if reviewed.has_failed:
            self._samples.problems.append("NO_RECAP")

    def watch_recap(self, seconds: float) -> None:
        self._await_moment("Replaying")
        time.sleep(seconds)
        self._press("next")
        self._await_moment("Awarding")
        self._go_on("go")

    def do_puzzles(self, presses: int) -> float:
        """How long the first took to open."""
        began = time.monotonic()
        self._board.request("puzzles", {"seat": 0})
        opened = self._board.wait_for(lambda shown: shown.moment == "InPuzzle").at - began
        for _ in range(presses // 3):
            for button in ("next", "hint", "go"):
                self._press(button)
        self._go_on("menu")
        return opened

    def list_games(self) -> tuple[list[int], float]:
        """Their numbers, and how long the list took. It sets the coach to reviewing them all."""
        began = time.monotonic()
        _, listed = self._board.request("games")
        return [game["number"] for game in listed["games"]], time.monotonic() - began

    def open_game(self, number: int) -> float:
        began = time.monotonic()
        while self._board.request(f"games/{number}")[1]["report"] is None:
            time.sleep(_POLL_SECONDS)
        return time.monotonic() - began

    def replays(self, number: int) -> bool:
        """Whether the board showed a moment of this game, when asked once."""
        moment = {"game": number, "step": 1}
        status, _ = self._board.request("replay", moment)
        self._board.request("end-replay", moment)
        return status == HTTPStatus.OK
