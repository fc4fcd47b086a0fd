"""How long a marble takes alone on the board. The coach has the like, but needs numpy for it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from companion.rules import CENTRE, Board, Rules
from companion.rules.board import FACES, Spot
from companion.rules.routes import paths

_SWEEPS = 4
"""Each goes back from the gate, so only a shortcut that leads backwards needs more than one."""


class RollsHome(NamedTuple):
    """The mean number of rolls from Start into Home."""

    best: float
    at_random: float


def rolls_home(board: Board, rules: Rules) -> RollsHome:
    return _rolls_home(board, Rules(stars=rules.stars, centre=rules.centre))


@lru_cache(maxsize=8)
def _rolls_home(board: Board, rules: Rules) -> RollsHome:
    targets: dict[Spot, list[list[Spot]]] = {}
    for spot in (CENTRE, *reversed(board.lap(0))):
        by_face = ([path[-1] for path in paths(board, rules, 0, spot, face)] for face in FACES)
        if usable := list(filter(None, by_face)):
            targets[spot] = usable

    def from_start(choose: Callable[[Iterable[float]], float]) -> float:
        walk = board.progress(0, board.home[0])
        left = {spot: (walk - board.progress(0, spot)) / fmean(FACES) for spot in targets}
        left |= dict.fromkeys(board.home, 0)
        for _ in range(_SWEEPS):
            for spot, usable in targets.items():
                after = sum(choose([left[target] for target in each]) for each in usable)
                left[spot] = (len(FACES) + after) / len(usable)
        return left[board.start(0)]

    return RollsHome(from_start(min), from_start(fmean))
