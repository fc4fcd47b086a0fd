"""A game that is about to be played."""

from typing import NamedTuple

from companion.coach.usual_games import is_usual
from companion.rules import Board, Rules
from companion.rules.head_start import NO_HEAD_START, HeadStart
from companion.rules.teams import Team, deal_teams


class Entrant(NamedTuple):
    seat: int
    skill: float
    """0 loses as much of its chance in a choice as a random move does, and 1 loses none."""
    head_start: HeadStart = NO_HEAD_START
    is_gentle: bool = False
    """The computer that spares marbles. It wins as seldom as skill 0, but in shorter games."""


COMPUTERS = {
    "random": Entrant(0, 0.0),
    "gentle": Entrant(0, 0.0, is_gentle=True),
    "fair": Entrant(0, 0.6),
    "race": Entrant(0, 0.87),
    "coach": Entrant(0, 1.0),
}
"""Each computer player, in seat 0. The skill of `race` is a rough one, from its wins."""


class PlannedGame(NamedTuple):
    board: Board
    rules: Rules
    teams: int
    entrants: tuple[Entrant, ...]
    """Clockwise from the lowest seat."""

    @property
    def marbles(self) -> int:
        return self.rules.marbles_on(self.board)

    @property
    def is_usual(self) -> bool:
        return is_usual(self.board, self.rules)

    @property
    def sides(self) -> tuple[Team, ...]:
        return deal_teams([entrant.seat for entrant in self.entrants], self.teams)

    @property
    def all_home(self) -> int:
        return sum(
            entrant.head_start.under(self.board, self.rules).home for entrant in self.entrants
        )
