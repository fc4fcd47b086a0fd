"""Every way that a roll can carry a marble over an empty board."""

from collections.abc import Iterator
from typing import TypeAlias

from companion.rules.board import BASE, CENTRE, H1, Board, Spot
from companion.rules.house import Rules

Path: TypeAlias = tuple[Spot, ...]
"""The spot after each step; the last is the target."""


def paths(board: Board, rules: Rules, seat: int, origin: Spot, roll: int) -> Iterator[Path]:
    if origin == BASE:
        if roll in rules.start_rolls:
            yield (board.start(seat),)
    elif origin == CENTRE:
        exits = {"any": board.stars, "first_star": (board.home_star(seat),), "off": ()}
        if roll == 1:
            yield from ((star,) for star in exits[rules.centre])
    elif origin < board.track or origin in board.home:
        for hops in _hops(board, rules, seat, origin, roll):
            walk = _walk(board, seat, hops[-1] if hops else origin, roll - len(hops))
            if walk is not None:
                yield hops + walk
        entries = {"any": board.stars, "first_star": (board.first_star(seat),), "off": ()}
        approach = _walk(board, seat, origin, roll - 1)
        if approach is not None and (origin, *approach)[-1] in entries[rules.centre]:
            yield (*approach, CENTRE)


def barred_by_own(rules: Rules, path: Path) -> Path:
    """The spots of a path where a marble of the mover's own colour would be in the way."""
    match rules.pass_own:
        case "never":
            return path
        case "track":
            return (*(spot for spot in path[:-1] if spot >= H1), path[-1])
        case "anywhere":
            return path[-1:]


def _hops(board: Board, rules: Rules, seat: int, origin: Spot, roll: int) -> Iterator[Path]:
    """Each run of hops that may open a move, starting with none."""
    hops: Path = ()
    yield hops
    if rules.stars == "off" or origin not in board.stars:
        return
    star = origin
    for _ in range(min(roll, board.seats - 1)):
        if rules.stars == "to_home_star" and star == board.home_star(seat):
            return
        star = (star + board.arm) % board.track
        hops += (star,)
        yield hops


def _walk(board: Board, seat: int, spot: Spot, steps: int) -> Path | None:
    """The spots of a plain walk, or None if it would overshoot Home."""
    path, gate, track = [], board.gate(seat), board.track
    for _ in range(steps):
        if spot == board.home[-1]:
            return None
        if spot == gate:
            spot = H1
        elif spot >= H1:
            spot += 1
        else:
            spot = (spot + 1) % track
        path.append(spot)
    return tuple(path)
