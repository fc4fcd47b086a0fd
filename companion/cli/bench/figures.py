"""A measurement, and the games that the measurements are made on."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from companion.rules import Declared, Event, Game, Moved, Phase, Rolled, Started, apply

SIX_PLAYERS = "classic6 B,B,5,H4/B,B,23,C/B,21,36,H4/B,44,58,H3/B,B,B,66/B,2,73,H4 0"


class CannotMeasureError(Exception):
    """It gives the cause and the fix."""


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: str = ""


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]


def delays(name: str, seconds: Sequence[float], target: str = "") -> Iterator[Figure]:
    yield Figure(f"{name}, median", 1000 * percentile(seconds, 0.5), "ms")
    yield Figure(f"{name}, p99", 1000 * percentile(seconds, 0.99), "ms", target)


def random_event(game: Game, rng: Random) -> Event:
    turn = game.turn
    if turn.phase is Phase.DECLARE:
        return Declared(rng.choice(turn.partners_to_help))
    if turn.phase is Phase.CHOOSE:
        return Moved(rng.choice(turn.legal_moves))
    return Rolled(game.owed_rolls[0] if game.owed_rolls else rng.randint(1, 6))


def random_game(start: Started, rng: Random) -> Iterator[tuple[Event, Game]]:
    game = apply(None, start)
    yield start, game
    while game.turn.phase is not Phase.WON:
        event = random_event(game, rng)
        yield event, (game := apply(game, event))
