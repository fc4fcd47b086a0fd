"""A shipped puzzle, as its file holds it."""

from typing import Any, NamedTuple

from companion.messages.advice import Advice, RatedMove, Reason, ReasonKind, grade
from companion.messages.puzzle import Puzzle, Theme
from companion.rules import Move, Position, Rules, Turn


class StockPuzzle(NamedTuple):
    """A puzzle as text. Choosing needs only the first three, so only the chosen one is read."""

    level: int
    theme: Theme
    question: str
    """The position and the roll, which tell it from every other."""
    answers: list[list[Any]]

    @staticmethod
    def of(puzzle: Puzzle) -> "StockPuzzle":
        answers = list(map(_row, puzzle.advice.moves))
        return StockPuzzle(puzzle.level, puzzle.theme, question_of(puzzle.turn), answers)

    def puzzle(self, rules: Rules) -> Puzzle:
        written, roll = self.question.rsplit(maxsplit=1)
        position = Position.parse(written, rules)
        top = max(win for _, win, *_ in self.answers)
        moves = tuple(
            RatedMove(Move.parse(move, position.board), win, grade(win, top), _reason(*reason))
            for move, win, *reason in self.answers
        )
        turn = Turn.begin(position, rules).rolled(int(roll))
        return Puzzle(turn, self.theme, Advice(moves))


def question_of(turn: Turn) -> str:
    return f"{turn.position} {turn.roll}"


def _row(rated: RatedMove) -> list[Any]:
    return [str(rated.move), round(rated.win, 4), *_fields(rated.reason)]


def _fields(reason: Reason) -> list[Any]:
    fields = [reason.kind.name, list(reason.holes), reason.who]
    return fields if reason.why is None else [*fields, _fields(reason.why)]


def _reason(kind: str, holes: list[str], who: int | None, why: list[Any] | None = None) -> Reason:
    return Reason(ReasonKind[kind], tuple(holes), who, None if why is None else _reason(*why))
