"""A puzzle, as a plain value that the table may hold."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from companion.messages.advice import Advice, RatedMove, Reason
from companion.rules import CENTRE, Board, Move, Position, Turn
from companion.rules.board import Hole, Spot
from companion.rules.teams import NO_TEAMS

LEVELS = range(1, 6)
MARGIN = 0.03
"""The least by which the best move's chance to win must beat every other's."""

_MOST_MARBLES = {1: 4, 2: 8, 3: 8, 4: 12}
"""By level."""


class Theme(StrEnum):
    """What a puzzle is about, in the order in which a newcomer meets them."""

    HOME = auto()
    AGGRAVATE = auto()
    SHORTCUT = auto()
    ESCAPE = auto()


class Puzzle(NamedTuple):
    turn: Turn
    """Rolled, with the solver to choose."""
    theme: Theme
    advice: Advice
    """The chances are those of the deeper search."""

    @property
    def best(self) -> Move:
        return self.advice.moves[0].move

    @property
    def level(self) -> int:
        return level_of(self.turn, self.best)

    def turned_to(self, seat: int) -> "Puzzle":
        """The same puzzle with the board turned, so that this seat solves it."""
        turn, setup = self.turn, self.turn.setup
        assert turn.roll is not None
        turning = _Rotation(setup.board, seat - turn.player)
        teams = len(setup.teams) if len(setup.teams) < len(setup.team_of) else NO_TEAMS
        turned = Turn.begin(turning.position(turn.position), setup.rules, teams)
        advice = Advice(tuple(map(turning.rated, self.advice.moves)))
        return Puzzle(turned.rolled(turn.roll), self.theme, advice)


def level_of(turn: Turn, best: Move) -> int:
    """That of the choice, unless the board is too crowded for it."""
    marbles = sum(map(len, turn.position.marbles))
    to_read = next((level for level, most in _MOST_MARBLES.items() if marbles <= most), LEVELS[-1])
    return max(to_read, level_of_choice(turn, best))


def level_of_choice(turn: Turn, best: Move) -> int:
    """Each further move to weigh makes it harder, and one that tempts much harder."""
    wrong = len(turn.legal_moves) - 1
    return 2 + min(wrong, 3) if _has_a_lure(turn, best) else min(wrong, 2)


def _has_a_lure(turn: Turn, best: Move) -> bool:
    """Whether a wrong move aggravates, comes Home, or goes further than the best."""
    return any(
        move.aggravates or move.comes_home or gain(turn, move) > gain(turn, best)
        for move in turn.legal_moves
        if move != best
    )


def gain(turn: Turn, move: Move) -> int:
    board, seat = turn.position.board, turn.position.mover
    return board.progress(seat, move.target) - board.progress(seat, move.origin)


class _Rotation(NamedTuple):
    board: Board
    arms: int

    def seat(self, seat: int) -> int:
        return (seat + self.arms) % self.board.seats

    def spot(self, spot: Spot) -> Spot:
        is_on_track = 0 <= spot < CENTRE
        return (spot + self.board.start(self.arms)) % self.board.track if is_on_track else spot

    def hole(self, hole: Hole) -> Hole:
        if hole.isdigit():
            return str(self.spot(int(hole)))
        return hole if hole == "C" else f"{self.seat(int(hole[0]))}{hole[1:]}"

    def position(self, position: Position) -> Position:
        by_seat = {self.seat(seat): own for seat, own in enumerate(position.marbles)}
        marbles = (map(self.spot, by_seat[seat]) for seat in sorted(by_seat))
        return Position.of(self.board, marbles, self.seat(position.mover))

    def rated(self, rated: RatedMove) -> RatedMove:
        origin, target, aggravates = rated.move
        move = Move(self.spot(origin), self.spot(target), aggravates)
        return replace(rated, move=move, reason=self.reason(rated.reason))

    def reason(self, reason: Reason) -> Reason:
        who = None if reason.who is None else self.seat(reason.who)
        why = None if reason.why is None else self.reason(reason.why)
        return replace(reason, holes=tuple(map(self.hole, reason.holes)), who=who, why=why)
