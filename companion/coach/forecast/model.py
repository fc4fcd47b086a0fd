"""The forecast: two small networks that were fitted to simulated games, run without numpy.

The first gives each seat its odds, and a side's chance is its share of all the odds. Of the others'
head starts a seat is told only the total, so a search for fair ones can reuse most of its work.
The two usual boards have one such pair, and every other shape and `pass_own` have another.
"""

import json
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import mul
from pathlib import Path
from typing import TypeAlias

from companion.coach.forecast import features
from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.messages.view import LONGEST_MINUTES
from companion.rules.board import USUAL_HOMES
from companion.rules.head_start import NO_HEAD_START

Network: TypeAlias = list[list[list[float]]]
"""By layer and unit: a weight for each input, and last the bias."""

SHIPPED = Path(__file__).with_name("weights.json")
SHIPPED_FOR_OTHER_BOARDS = SHIPPED.with_name("weights-other-boards.json")
USUAL_ROLLS = 200
"""The second network gives the logarithm of a game's length against this."""
SECONDS_A_ROLL = 7
"""To roll, choose, carry the marble and press GO. It is assumed, and was not timed at a table."""


@cache
def load(path: Path) -> dict[str, Network]:
    networks: dict[str, Network] = json.loads(path.read_text())
    return networks


def _networks(plan: PlannedGame) -> dict[str, Network]:
    return load(SHIPPED if plan.is_usual else SHIPPED_FOR_OTHER_BOARDS)


def _output(network: Network, inputs: list[float]) -> float:
    for layer in network:
        inputs = [*inputs, 1]
        sums = [sum(map(mul, unit, inputs)) for unit in layer]
        inputs = list(map(math.tanh, sums))
    return sums[0]


def odds(plan: PlannedGame, entrant: Entrant, all_home: int) -> float:
    """A side's odds are the product of its seats'."""
    inputs = features.for_odds(plan, entrant, all_home)
    return math.exp(_output(_networks(plan)["odds"], inputs))


def shares(seat_odds: Sequence[float], sides: int) -> list[float]:
    """Each side's chance, from the odds of the seats, which are dealt to the sides in turn."""
    side_odds = [math.prod(seat_odds[side::sides]) for side in range(sides)]
    total = sum(side_odds)
    return [each / total for each in side_odds]


def chances(plan: PlannedGame) -> list[float]:
    """For each entrant, that their side wins."""
    seat_odds = [odds(plan, entrant, plan.all_home) for entrant in plan.entrants]
    by_side = shares(seat_odds, len(plan.sides))
    return [by_side[index % len(by_side)] for index in range(len(plan.entrants))]


@lru_cache(maxsize=1)
def rolls(plan: PlannedGame) -> float:
    """The mean length of such a game, with its roll-off."""
    inputs = features.for_rolls(plan, chances(plan))
    return USUAL_ROLLS * math.exp(_output(_networks(plan)["rolls"], inputs))


def minutes(plan: PlannedGame) -> float:
    return rolls(plan) * SECONDS_A_ROLL / 60


def can_tell_chances(plan: PlannedGame) -> bool:
    """Not where too few games were simulated, or where they were so long as to be given up."""
    if plan.is_usual:
        return True
    if len(plan.sides[0]) > 2 and plan.marbles > USUAL_HOMES:
        return False
    level = tuple(each._replace(head_start=NO_HEAD_START) for each in plan.entrants)
    return minutes(plan._replace(entrants=level)) < LONGEST_MINUTES
