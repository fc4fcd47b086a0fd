"""The two boards, and the names of the places on them.

A *spot* is where a marble is, from its owner's side: `BASE`, a track number, `CENTRE` or one of
`HOME`. A *hole* is a physical place with a name, such as "17", "C", "0H4" or "2B1".
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from companion.rules.errors import NotationError, quoted, unknown

Spot: TypeAlias = int
Hole: TypeAlias = str

ARM = 14
FACES = (1, 2, 3, 4, 5, 6)
WAIT = 7
"""Waiting for a roll to leave Base or the centre costs about as much as these steps."""

# Spots sort in the order that the notation writes them.
BASE: Spot = -1
CENTRE: Spot = 84
HOME: tuple[Spot, ...] = (85, 86, 87, 88)
H1 = HOME[0]

# A spot's bit in an occupancy mask. BASE indexes the final 0: any number of marbles fit there.
BIT = (*(1 << spot for spot in range(HOME[-1] + 1)), 0)
SHARED_SPOTS = BIT[H1] - 1

_NAMES = {BASE: "B", CENTRE: "C"} | {spot: f"H{n}" for n, spot in enumerate(HOME, 1)}
_SPOTS = {name: spot for spot, name in _NAMES.items()}


def spot_name(spot: Spot) -> str:
    return _NAMES.get(spot) or str(spot)


@lru_cache  # Each frame and each scan asks for these many times.
def _holes_of(seat: int, letter: str) -> tuple[Hole, ...]:
    return tuple(f"{seat}{letter}{n}" for n in (1, 2, 3, 4))


@dataclass(frozen=True)
class Board:
    """A board's shape. Seats and track holes are numbered clockwise from 0."""

    name: str
    seats: int

    @staticmethod
    def named(name: str) -> "Board":
        try:
            return BOARDS[name.strip().lower()]
        except KeyError:
            raise NotationError(unknown("board", name, BOARDS)) from None

    @cached_property
    def track(self) -> int:
        """The number of track holes."""
        return ARM * self.seats

    @cached_property
    def stars(self) -> tuple[Spot, ...]:
        return tuple(self.first_star(seat) for seat in range(self.seats))

    def start(self, seat: int) -> Spot:
        return ARM * seat

    def first_star(self, seat: int) -> Spot:
        return ARM * seat + 5

    def home_star(self, seat: int) -> Spot:
        return (ARM * seat - 9) % self.track

    def gate(self, seat: int) -> Spot:
        return (ARM * seat - 2) % self.track

    def base_holes(self, seat: int) -> tuple[Hole, ...]:
        return _holes_of(seat, "B")

    def home_holes(self, seat: int) -> tuple[Hole, ...]:
        return _holes_of(seat, "H")

    @cached_property
    def holes(self) -> tuple[Hole, ...]:
        private = (self.base_holes(seat) + self.home_holes(seat) for seat in range(self.seats))
        return (*map(str, range(self.track)), "C", *(hole for own in private for hole in own))

    def hole(self, seat: int, spot: Spot) -> Hole:
        """The hole of a spot outside Base."""
        return f"{seat}{_NAMES[spot]}" if spot >= H1 else spot_name(spot)

    def way(self, seat: int) -> tuple[Hole, ...]:
        """The holes from a seat's Start to the end of its Home, with no shortcut."""
        steps = range(self.start(seat), self.start(seat) + self.track - 1)
        return (*(str(step % self.track) for step in steps), *self.home_holes(seat))

    def parse_spot(self, text: str) -> Spot:
        name = text.strip().upper()
        if name in _SPOTS:
            return _SPOTS[name]
        if not (name.isascii() and name.isdigit()):
            raise NotationError(
                f"{quoted(text.strip())} is not a marble; write B, a track number, C or H1 to H4"
            )
        if len(name) > 4 or int(name) >= self.track:
            raise NotationError(
                f"{self.name} has no track hole {quoted(name)}; they run from 0 to {self.track - 1}"
            )
        return int(name)

    def progress(self, seat: int, spot: Spot) -> int:
        """Roughly how many steps from its Start a marble has come."""
        if spot == BASE:
            return -WAIT
        if spot == CENTRE:
            return self.progress(seat, self.home_star(seat)) - WAIT
        if spot >= H1:
            return self.track - 1 + spot - H1
        return (spot - self.start(seat)) % self.track


BOARDS = {board.name: board for board in (Board("classic6", 6), Board("cross4", 4))}
