"""Head starts: marbles that begin a game on their Start, or already Home."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.board import BASE, HOME, Board, Hole, Spot
from companion.rules.house import Rules
from companion.rules.position import Position


class HeadStart(NamedTuple):
    """They sort from the least to the most."""

    home: int = 0
    """How many marbles begin in Home, from its far end."""
    on_start: bool = False

    def under(self, rules: Rules) -> "HeadStart":
        """What it adds to these rules' own opening. One marble always has its way to go."""
        return HeadStart(min(self.home, rules.marbles - 1), self.on_start and not rules.head_start)

    @property
    def home_spots(self) -> tuple[Spot, ...]:
        return HOME[len(HOME) - self.home :]

    def holes(self, board: Board, seat: int) -> tuple[Hole, ...]:
        spots = (board.start(seat), *self.home_spots) if self.on_start else self.home_spots
        return tuple(board.hole(seat, spot) for spot in spots)


NO_HEAD_START = HeadStart()
HEAD_STARTS = tuple(HeadStart(home, out) for home in range(len(HOME)) for out in (False, True))


def head_starts_under(rules: Rules) -> list[HeadStart]:
    """Those that differ under these rules, beginning with none."""
    return sorted({each.under(rules) for each in HEAD_STARTS})


def opening_with(board: Board, rules: Rules, head_starts: Mapping[int, HeadStart]) -> Position:
    """The position before the first roll, for these seats."""
    marbles: list[list[Spot]] = [[] for _ in range(board.seats)]
    for seat, wanted in head_starts.items():
        given = wanted.under(rules)
        own = marbles[seat] = [BASE] * (rules.marbles - given.home) + [*given.home_spots]
        if given.on_start or rules.head_start:
            own[0] = board.start(seat)
    return Position.of(board, marbles, min(head_starts), rules)
