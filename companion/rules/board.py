"""A board's shape, and the names of the places on them.

A *spot* is where a marble is, from its owner's side: `BASE`, a track number, `CENTRE` or one of
`HOME`. A *hole* is a physical place with a name, such as "17", "C", "0H4" or "2B1".
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import TypeAlias

from companion.rules.errors import NotationError, quoted

Spot: TypeAlias = int
Hole: TypeAlias = str

FACES = (1, 2, 3, 4, 5, 6)
WAIT = 7
"""Waiting for a roll to leave Base or the centre costs about as much as these steps."""

SEATS, ARMS, HOMES, GATE_STEPS = range(3, 7), range(7, 21), range(4, 7), range(1, 4)
"""What the parts of a shape may be."""
USUAL_HOMES, USUAL_GATE_STEPS = 4, 2

# Spots sort in the order that the notation writes them, and mean the same on every board.
BASE: Spot = -1
CENTRE: Spot = max(SEATS) * max(ARMS)
HOME: tuple[Spot, ...] = tuple(CENTRE + n for n in range(1, max(HOMES) + 1))
"""The spots of the longest Home. A board's own are `Board.home`."""
H1 = HOME[0]

# A spot's bit in an occupancy mask. BASE indexes the final 0: any number of marbles fit there.
BIT = (*(1 << spot for spot in range(HOME[-1] + 1)), 0)
SHARED_SPOTS = BIT[H1] - 1

_NAMES = {BASE: "B", CENTRE: "C"} | {spot: f"H{n}" for n, spot in enumerate(HOME, 1)}
_SPOTS = {name: spot for spot, name in _NAMES.items()}

_NICKNAMES = {"6x14": "classic6", "4x14": "cross4"}
_SHAPES = {nickname: shape for shape, nickname in _NICKNAMES.items()}
_SHAPE = re.compile(r"(\d{1,4})[x\u00d7](\d{1,4})(?:h(\d{1,4}))?(?:g(\d{1,4}))?(?:s(\d{1,4}))?")
_HOW_TO_NAME = (
    "write classic6, cross4 or a shape such as 4x12h5g1: in that order, 4 seats, 12 steps from "
    "one Start to the next, 5 Home holes, and 1 step from the gate to Start"
)


def spot_name(spot: Spot) -> str:
    return _NAMES.get(spot) or str(spot)


def is_base_hole(hole: Hole) -> bool:
    return "B" in hole


@lru_cache  # Each frame and each scan asks for these many times.
def _holes_of(seat: int, letter: str, count: int) -> tuple[Hole, ...]:
    return tuple(f"{seat}{letter}{n}" for n in range(1, count + 1))


@dataclass(frozen=True)
class Board:
    """A board's shape. Seats and track holes are numbered clockwise from 0."""

    seats: int
    arm: int
    """The steps from one Start to the next."""
    homes: int
    """The holes in a Home, and as many in a Base."""
    gate_steps: int
    """From the gate to Start."""
    star_steps: int
    """From Start to the first star."""

    def __post_init__(self) -> None:
        _check_range(self.seats, SEATS, "seats")
        _check_range(self.arm, ARMS, "steps from one Start to the next")
        _check_range(self.homes, HOMES, "Home holes (h)")
        _check_range(self.gate_steps, GATE_STEPS, "steps from the gate to Start (g)")
        furthest = self.arm - self.gate_steps - 1
        if not 1 <= self.star_steps <= furthest:
            raise NotationError(
                f"on this board the first star would be {self.star_steps} steps from Start; "
                f"end its name with one of s1 to s{furthest}"
            )

    @staticmethod
    def of(
        seats: int,
        arm: int,
        homes: int | None = None,
        gate_steps: int | None = None,
        star_steps: int | None = None,
    ) -> "Board":
        """Whatever is left out is as on most boards."""
        homes = USUAL_HOMES if homes is None else homes
        gate_steps = USUAL_GATE_STEPS if gate_steps is None else gate_steps
        star_steps = usual_star_steps(arm, gate_steps) if star_steps is None else star_steps
        return Board(seats, arm, homes, gate_steps, star_steps)

    @staticmethod
    @lru_cache(maxsize=16)  # One object keeps what it has worked out.
    def named(name: str) -> "Board":
        written = name.strip().lower()
        shape = _SHAPE.fullmatch(_SHAPES.get(written, written))
        if shape is None:
            nearest = get_close_matches(written[:40], _SHAPES, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else _HOW_TO_NAME
            raise NotationError(f"unknown board {quoted(name)}; {advice}")
        seats, arm, *others = shape.groups()
        return Board.of(int(seats), int(arm), *(None if n is None else int(n) for n in others))

    @cached_property
    def name(self) -> str:
        """The shortest that `named` reads, or the shape's own."""
        parts = (
            ("h", self.homes, USUAL_HOMES),
            ("g", self.gate_steps, USUAL_GATE_STEPS),
            ("s", self.star_steps, usual_star_steps(self.arm, self.gate_steps)),
        )
        unusual = "".join(f"{letter}{count}" for letter, count, usual in parts if count != usual)
        shape = f"{self.seats}x{self.arm}{unusual}"
        return _NICKNAMES.get(shape, shape)

    def __repr__(self) -> str:
        return f"Board.named('{self.name}')"

    @cached_property
    def track(self) -> int:
        """The number of track holes."""
        return self.arm * self.seats

    @cached_property
    def home(self) -> tuple[Spot, ...]:
        """The spots of Home, from the gate inwards."""
        return HOME[: self.homes]

    @cached_property
    def stars(self) -> tuple[Spot, ...]:
        return tuple(self.first_star(seat) for seat in range(self.seats))

    def start(self, seat: int) -> Spot:
        return self.arm * seat

    def first_star(self, seat: int) -> Spot:
        return self.start(seat) + self.star_steps

    def home_star(self, seat: int) -> Spot:
        return (self.first_star(seat) - self.arm) % self.track

    def gate(self, seat: int) -> Spot:
        return (self.start(seat) - self.gate_steps) % self.track

    def base_holes(self, seat: int) -> tuple[Hole, ...]:
        return _holes_of(seat, "B", self.homes)

    def home_holes(self, seat: int) -> tuple[Hole, ...]:
        return _holes_of(seat, "H", self.homes)

    @cached_property
    def holes(self) -> tuple[Hole, ...]:
        private = (self.base_holes(seat) + self.home_holes(seat) for seat in range(self.seats))
        return (*map(str, range(self.track)), "C", *(hole for own in private for hole in own))

    def hole(self, seat: int, spot: Spot) -> Hole:
        """The hole of a spot outside Base."""
        return f"{seat}{_NAMES[spot]}" if spot >= H1 else spot_name(spot)

    def lap(self, seat: int) -> tuple[Spot, ...]:
        """The track from a seat's Start to its gate."""
        steps = range(self.track - self.gate_steps + 1)
        return tuple((self.start(seat) + step) % self.track for step in steps)

    def way(self, seat: int) -> tuple[Hole, ...]:
        """The holes from a seat's Start to the end of its Home, with no shortcut."""
        return (*map(str, self.lap(seat)), *self.home_holes(seat))

    def parse_spot(self, text: str) -> Spot:
        name = text.strip().upper()
        if name in _SPOTS and _SPOTS[name] <= self.home[-1]:
            return _SPOTS[name]
        if not (name.isascii() and name.isdigit()):
            raise NotationError(
                f"{quoted(text.strip())} is not a marble; "
                f"write B, a track number, C or H1 to H{self.homes}"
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
            return self.track - self.gate_steps + 1 + spot - H1
        return (spot - self.start(seat)) % self.track


def usual_star_steps(arm: int, gate_steps: int) -> int:
    return (arm - 2 * gate_steps) // 2


def _check_range(count: int, allowed: range, what: str) -> None:
    if count not in allowed:
        raise NotationError(
            f"a board has {allowed[0]} to {allowed[-1]} {what}, not {quoted(count)}"
        )


USUAL_BOARDS = {nickname: Board.named(nickname) for nickname in _SHAPES}
"""The two shapes that are sold, and that have names of their own."""
