"""The light shows, as sweeps of colour over the board's coordinates."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, assert_never

from companion.board import layout
from companion.board.point import Point
from companion.messages.view import Show, ShowKind
from companion.rules.board import Board, Hole


class Sweep(NamedTuple):
    """A front that passes over some holes, and leaves each one to fade."""

    seat: int
    order: Mapping[Hole, float]
    """How far through the sweep each hole is reached, from 0 to 1."""
    start: float
    travel: float
    fade: float
    """These three are shares of the show's length."""
    calm: float = 0
    """How much of it, from its beginning, glows in calm lights."""


@lru_cache(maxsize=1)  # Every frame of a show asks.
def sweeps(board: Board, show: Show) -> tuple[Sweep, ...]:
    """From the bottom up."""
    match show.kind:
        case ShowKind.AGGRAVATION:
            return tuple(_aggravation(board, show))
        case ShowKind.HOME:
            return tuple(_home(board, show))
        case ShowKind.SHORTCUT:
            return tuple(_shortcut(board, show))
        case ShowKind.WIN:
            return tuple(_win(board, show))
        case _:
            assert_never(show.kind)


def _aggravation(board: Board, show: Show) -> Iterator[Sweep]:
    """Two rings spread from the hole, and the victim's colour runs back to its Base."""
    assert show.victim is not None
    seat, hole = show.seats[0], show.path[-1]
    ring = _ring(board, layout(board).holes[hole])
    yield Sweep(seat, ring, start=0, travel=0.3, fade=0.14, calm=0.55)
    yield Sweep(seat, ring, start=0.2, travel=0.3, fade=0.14)
    back = _along(_way_to_base(board, show.victim, hole))
    yield Sweep(show.victim, back, start=0.35, travel=0.35, fade=0.3, calm=1)


def _way_to_base(board: Board, seat: int, hole: Hole) -> tuple[Hole, ...]:
    """Along the track to the star that the Base points at, or straight there from the middle."""
    way = board.way(seat)
    star = way.index(str(board.first_star(seat)))
    here = way.index(hole) if hole in way else star
    track = way[here:star] if here < star else way[here:star:-1]
    return *track, way[star], *board.base_holes(seat)


def _home(board: Board, show: Show) -> Iterator[Sweep]:
    """The marble's whole way fills from Start to Home, and then its arm beats twice."""
    seat, places = show.seats[0], layout(board)
    yield Sweep(seat, _along(board.way(seat)), start=0, travel=0.4, fade=0.35, calm=1)
    ring = _ring(board, places.holes[show.path[-1]], places.reach * 0.8)
    yield Sweep(seat, ring, start=0.42, travel=0.15, fade=0.17)
    yield Sweep(seat, ring, start=0.66, travel=0.15, fade=0.19)


def _shortcut(board: Board, show: Show) -> Iterator[Sweep]:
    """A beam spins once round a glowing middle, and the way that the marble took stays lit."""
    seat, places = show.seats[0], layout(board)
    holes = places.holes
    outermost = max((holes[hole] for hole in show.path), key=lambda at: math.hypot(*at))
    first = math.atan2(outermost.y, outermost.x)
    spin = {hole: (math.atan2(at.y, at.x) - first) / math.tau % 1 for hole, at in holes.items()}
    middle = _ring(board, holes["C"], places.reach * 0.7)
    yield Sweep(seat, middle, start=0, travel=0.1, fade=0.3, calm=1)
    yield Sweep(seat, spin, start=0, travel=0.7, fade=0.25)
    yield Sweep(seat, _along(show.path), start=0, travel=0.25, fade=0.75, calm=1)


def _win(board: Board, show: Show) -> Iterator[Sweep]:
    """The board fills, a firework bursts in each arm, and the board fills again."""
    places, team = layout(board), show.seats
    whole = _ring(board, places.holes["C"])
    yield Sweep(team[0], whole, start=0, travel=0.12, fade=0.16, calm=1)
    for index in range(board.seats):
        home = board.home_holes((team[0] + index) % board.seats)
        burst = _ring(board, places.holes[home[len(home) // 2]], places.reach / 2)
        start = 0.2 + 0.35 * index / board.seats
        yield Sweep(team[index % len(team)], burst, start, travel=0.06, fade=0.14)
    yield Sweep(team[-1], whole, start=0.62, travel=0.1, fade=0.28)


def _along(holes: Sequence[Hole]) -> dict[Hole, float]:
    return {hole: index / len(holes) for index, hole in enumerate(holes)}


def _ring(board: Board, centre: Point, radius: float = math.inf) -> dict[Hole, float]:
    distances = {hole: math.dist(at, centre) for hole, at in layout(board).holes.items()}
    inside = {hole: distance for hole, distance in distances.items() if distance <= radius}
    furthest = max(inside.values())
    return {hole: distance / furthest for hole, distance in inside.items()}
