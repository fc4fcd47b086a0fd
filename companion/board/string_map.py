"""Which pixel is under which hole, as it was found at a board that cannot write its own config.

Pixels are numbered from 1 at the input end.
"""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from companion.board.chain import SPARE
from companion.board.mending import Chain
from companion.board.places import PIPS
from companion.rules.board import Board, Hole

FoundPixels: TypeAlias = tuple[int | None, ...]
"""The pixel of each stop so far, or None for a hole that has none."""


class Region(Enum):
    TRACK = auto()
    HOME = auto()
    BASE = auto()
    CENTRE = auto()
    DIE = auto()


class Stop(NamedTuple):
    """A hole, and how to find it without its name."""

    hole: Hole
    region: Region
    seat: int
    before: int
    after: int
    """How many holes of this seat's part of the region come before it, and how many after."""


class StringMap(NamedTuple):
    pixels: FoundPixels
    instead_of: Chain
    """The config's chain at the time."""


@cache
def stops(board: Board, configured: Chain) -> tuple[Stop, ...]:
    """The order in which holes are asked about. Stored maps follow it, so it never changes."""
    seats = range(board.seats)
    track = [str(spot) for spot in range(board.track)]
    parts = [
        *((Region.TRACK, seat, track[board.start(seat) :][: board.arm]) for seat in seats),
        *((Region.HOME, seat, board.home_holes(seat)) for seat in seats),
        *((Region.BASE, seat, board.base_holes(seat)) for seat in seats),
        (Region.CENTRE, 0, ["C"]),
        (Region.DIE, 0, [pip for pip in PIPS if pip in configured]),
    ]
    return tuple(
        Stop(hole, region, seat, index, len(holes) - 1 - index)
        for region, seat, holes in parts
        for index, hole in enumerate(holes)
    )


def pixels_in_force(stored: StringMap | None, board: Board, configured: Chain) -> FoundPixels:
    """The later word wins: a map, whole or begun, holds until the config's chain is changed."""
    if stored is None or stored.instead_of != configured:
        return ()
    used = [pixel for pixel in stored.pixels if pixel is not None]
    is_sound = len(set(used).intersection(range(1, len(configured) + 1))) == len(used)
    return stored.pixels if is_sound and len(stored.pixels) <= len(stops(board, configured)) else ()


@lru_cache(maxsize=4)  # It is asked for at every frame.
def chain_in_force(stored: StringMap | None, board: Board, configured: Chain) -> Chain:
    pixels = pixels_in_force(stored, board, configured)
    is_whole = len(pixels) == len(stops(board, configured))
    return chain_of(pixels, board, configured) if is_whole else configured


def chain_of(pixels: FoundPixels, board: Board, configured: Chain) -> Chain:
    """Every pixel that has no hole is a spare."""
    holes = {
        pixel: stop.hole for pixel, stop in zip(pixels, stops(board, configured), strict=False)
    }
    return tuple(holes.get(pixel, SPARE) for pixel in range(1, len(configured) + 1))
