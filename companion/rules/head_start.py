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

    def under(self, board: Board, rules: Rules) -> "HeadStart":
        """What it adds to these rules' own opening. One marble always has its way to go."""
        most_home = rules.marbles_on(board) - 1
        return HeadStart(min(self.home, most_home), self.on_start and not rules.head_start)

    def home_spots(self, board: Board) -> tuple[Spot, ...]:
        return board.home[board.homes - self.home :]

    def holes(self, board: Board, seat: int) -> tuple[Hole, ...]:
        at_home = self.home_spots(board)
        spots = (board.start(seat), *at_home) if self.on_start else at_home
        return tuple(board.hole(seat, spot) for spot in spots)


NO_HEAD_START = HeadStart()
HEAD_STARTS = tuple(HeadStart(home, out) for home in range(len(HOME)) for out in (False, True))


def head_starts_under(board: Board, rules: Rules) -> list[HeadStart]:
    """Those that differ under these rules, beginning with none."""
    return sorted({each.under(board, rules) for each in HEAD_STARTS})


def opening_with(board: Board, rules: Rules, head_starts: Mapping[int, HeadStart]) -> Position:
    """The position before the first roll, for these seats."""
    marbles: list[list[Spot]] = [[] for _ in range(board.seats)]
    for seat, wanted in head_starts.items():
        given = wanted.under(board, rules)
        in_base = rules.marbles_on(board) - given.home
        own = marbles[seat] = [BASE] * in_base + [*given.home_spots(board)]
        if given.on_start or rules.head_start:
            own[0] = board.start(seat)
    return Position.of(board, marbles, min(head_starts), rules)
