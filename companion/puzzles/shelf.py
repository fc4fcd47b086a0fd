"""The shipped stock: a file for each board and each way of playing the shortcuts."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from companion.coach.advice import Advice, Kind, Rated, Reason, grade
from companion.puzzles.puzzle import Puzzle
from companion.puzzles.theme import Theme
from companion.rules import PRESETS, Board, Move, Position, Rules, Turn

STOCK = Path(__file__).with_name("stock")
STOCKED_PRESETS = ("standard", "kids", "wahoo")


class Shelved(NamedTuple):
    """A puzzle as text. Choosing needs only the first three, so only the chosen one is read."""

    level: int
    theme: Theme
    question: str
    """The position and the roll, which tell it from every other."""
    answers: list[list[Any]]

    @staticmethod
    def of(puzzle: Puzzle) -> "Shelved":
        answers = list(map(_row, puzzle.advice.moves))
        return Shelved(puzzle.level, puzzle.theme, question_of(puzzle.turn), answers)

    def puzzle(self, rules: Rules) -> Puzzle:
        written, roll = self.question.rsplit(maxsplit=1)
        position = Position.parse(written, rules)
        top = max(win for _, win, *_ in self.answers)
        moves = tuple(
            Rated(
                Move.parse(move, position.board),
                win,
                grade(win, top),
                Reason(Kind[kind], tuple(holes), who),
            )
            for move, win, kind, holes, who in self.answers
        )
        turn = Turn.begin(position, rules).rolled(int(roll))
        return Puzzle(turn, self.theme, Advice(moves))

    def line(self) -> str:
        return json.dumps(self, separators=(",", ":"))


def question_of(turn: Turn) -> str:
    return f"{turn.position} {turn.roll}"


def _row(rated: Rated) -> list[Any]:
    reason = rated.reason
    return [str(rated.move), round(rated.win, 4), reason.kind.name, list(reason.holes), reason.who]


def nearest_preset(rules: Rules) -> str:
    """The stocked one whose shortcuts are most like these, since a child sees those at once."""

    def likeness(name: str) -> tuple[bool, bool]:
        return PRESETS[name].stars == rules.stars, PRESETS[name].centre == rules.centre

    return max(STOCKED_PRESETS, key=likeness)


def stock_file(board: Board, preset: str) -> Path:
    return STOCK / f"{board.name}-{preset}.jsonl"


def read_stock(board: Board, preset: str) -> list[Shelved]:
    rows = map(json.loads, stock_file(board, preset).read_text("utf-8").splitlines())
    return [Shelved(level, Theme(theme), *rest) for level, theme, *rest in rows]
