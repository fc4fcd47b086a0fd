"""How the holes that the sensors find full differ from a position."""

from collections import Counter
from typing import NamedTuple, TypeAlias

from companion.messages.intents import SensorState
from companion.messages.marble_advice import MarbleAdvice
from companion.messages.view import Misplaced
from companion.rules import BASE, Game, Position
from companion.rules.board import Hole, Spot

Place: TypeAlias = Hole | int
"""A hole, or a seat for its whole Base, since any of its holes will do."""


class Difference(NamedTuple):
    place: Place
    marble: int
    """1 for a marble too many and -1 for one too few. A Base can have a 2 as well, and so on."""


Differences: TypeAlias = frozenset[Difference]


def place_of(position: Position, seat: int, spot: Spot) -> Place:
    return seat if spot == BASE else position.board.hole(seat, spot)


def missing(differences: Differences) -> list[Place]:
    return [place for place, marble in differences if marble < 0]


def extra(differences: Differences) -> list[Place]:
    return [place for place, marble in differences if marble > 0]


def is_early_move(game: Game, differences: Differences) -> bool:
    """Whoever throws a real die may move a marble before entering the face."""
    if not game.player.real_die or game.player.computer:
        return False
    position = game.turn.position
    own = {place_of(position, position.mover, spot) for spot in position.marbles[position.mover]}
    gone = missing(differences)
    return len(gone) == len(extra(differences)) == 1 and gone[0] in own


class Expected:
    """The holes that a position fills."""

    def __init__(self, position: Position) -> None:
        board = position.board
        self._owners = position.holes()
        self._bases = {seat: board.base_holes(seat) for seat in position.seats}
        self._in_base = {seat: position.marbles[seat].count(BASE) for seat in position.seats}
        # Marbles that are not in the game may be parked in the Bases and Homes of empty seats.
        self._unwatched = {
            hole
            for seat, own in enumerate(position.marbles)
            for hole in board.base_holes(seat) + (() if own else board.home_holes(seat))
        }
        self._filled = self._owners.keys() - self._unwatched

    def differences(self, state: SensorState) -> Differences:
        found = [Difference(hole, -1) for hole in self._filled - state.full - state.faulty]
        found += [Difference(hole, 1) for hole in state.full - self._unwatched - self._filled]
        for seat, holes in self._bases.items():
            too_many = len(state.full.intersection(holes)) - self._in_base[seat]
            too_few = -too_many - len(state.faulty.intersection(holes))
            found += [Difference(seat, n + 1) for n in range(too_many)]
            found += [Difference(seat, -n - 1) for n in range(too_few)]
        return frozenset(found)

    def misplaced(
        self, state: SensorState, is_shown: bool, advice: MarbleAdvice | None
    ) -> Misplaced:
        """The same in holes, with the lowest holes of a Base to fill and the highest to empty."""
        differences = self.differences(state)
        to_fill: dict[Hole, int] = {}
        to_empty: list[Hole] = []
        for place, count in Counter(missing(differences)).items():
            if isinstance(place, int):
                free = [
                    hole for hole in self._bases[place] if hole not in state.full | state.faulty
                ]
                to_fill |= dict.fromkeys(free[:count], place)
            else:
                to_fill[place] = self._owners[place]
        for place, count in Counter(extra(differences)).items():
            holes = self._bases[place] if isinstance(place, int) else (place,)
            to_empty += [hole for hole in holes if hole in state.full][-count:]
        return Misplaced(dict(sorted(to_fill.items())), tuple(sorted(to_empty)), is_shown, advice)
