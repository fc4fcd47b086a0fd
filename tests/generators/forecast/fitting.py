"""Fitting the forecast to simulated games."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from companion.coach.forecast import features, model
from companion.coach.network import Weights
from companion.coach.solo import Floats, Ints
from companion.coach.training import Adam
from tests.generators.forecast.simulation import GameResult

_HIDDEN_UNITS = (24, 12)
_STEPS, _BATCH = 6000, 512
_LEARNING_RATE, _DECAY = 6e-3, 3e-5
_PULL_TO_KNOWN = 1e-3

_Slope: TypeAlias = Callable[[Ints, Floats], Floats]
"""From some games and the outputs for them, the gradient of the loss."""


def fit(
    results: Sequence[GameResult], steps: int = _STEPS, known: Mapping[str, model.Network] = {}
) -> dict[str, model.Network]:
    """Networks that begin as `known` ones, and are held near them, need far fewer games."""
    rng = np.random.default_rng(0)
    most_seats = max(len(result.plan.entrants) for result in results)
    width = len(_seat_inputs(results[0])[0])
    inputs = np.zeros((len(results), most_seats, width), np.float32)
    is_on_side = np.zeros((len(results), most_seats, most_seats), np.float32)
    has_won = np.zeros((len(results), most_seats), np.float32)
    for game, result in enumerate(results):
        seats, sides = len(result.plan.entrants), result.plan.sides
        inputs[game, :seats] = _seat_inputs(result)
        for index in range(seats):
            is_on_side[game, index, index % len(sides)] = 1
        has_won[game, : len(sides)] = [side == result.winners for side in sides]

    def side_chances(games: Ints, outputs: Floats) -> Floats:
        members = is_on_side[games]
        odds = np.exp(np.einsum("gs,gst->gt", outputs, members)) * members.any(axis=1)
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def by_seat(games: Ints, by_side: Floats) -> Floats:
        spread: Floats = np.einsum("gt,gst->gs", by_side, is_on_side[games])
        return spread

    def cross_entropy(games: Ints, outputs: Floats) -> Floats:
        was_won = has_won[games].sum(axis=1, keepdims=True)
        return by_seat(games, side_chances(games, outputs) * was_won - has_won[games])

    odds = _trained(inputs, cross_entropy, steps, rng, known.get("odds"))
    fields = []
    for games in np.array_split(np.arange(len(results)), len(results) // _BATCH + 1):
        chances = by_seat(games, side_chances(games, _forward(odds, inputs[games])[-1][..., 0]))
        for game, each in zip(games, chances.tolist(), strict=True):
            plan = results[game].plan
            seated = each[: len(plan.entrants)]
            fields.append(features.for_rolls(plan, seated))
    lengths = np.array([result.rolls / model.USUAL_ROLLS for result in results], np.float32)

    def gamma(games: Ints, outputs: Floats) -> Floats:
        """This loss is least at the mean length, and weighs errors by their share."""
        return 1 - lengths[games] * np.exp(-outputs)

    rolls = _trained(np.array(fields, np.float32), gamma, steps, rng, known.get("rolls"))
    return {"odds": _plain(odds), "rolls": _plain(rolls)}


def _seat_inputs(result: GameResult) -> list[list[float]]:
    plan = result.plan
    return [features.for_odds(plan, each, plan.all_home) for each in plan.entrants]


def _forward(weights: Weights, inputs: Floats) -> list[Floats]:
    """What goes into each layer, and last what comes out of the network."""
    values = [inputs]
    for number, layer in enumerate(weights.values(), 1):
        sums = values[-1] @ layer[:-1] + layer[-1]
        values.append(sums if number == len(weights) else np.tanh(sums))
    return values


def _untrained(width: int, rng: np.random.Generator) -> Weights:
    sizes = pairwise((width, *_HIDDEN_UNITS, 1))
    return {
        f"layer {number}": rng.normal(0, 0.5 / before**0.5, (before + 1, after)).astype(np.float32)
        for number, (before, after) in enumerate(sizes)
    }


def _widened(known: model.Network, width: int) -> Weights:
    """It takes further inputs, and as yet makes nothing of them."""
    first, *others = (np.array(layer, np.float32).T for layer in known)
    inputs = len(first) - 1
    first = np.insert(first, [inputs] * (width - inputs), 0, axis=0)
    return {f"layer {number}": layer for number, layer in enumerate([first, *others])}


def _trained(
    inputs: Floats, loss: _Slope, steps: int, rng: np.random.Generator, known: model.Network | None
) -> Weights:
    width = inputs.shape[-1]
    if known is None:
        weights, pull = _untrained(width, rng), _DECAY
        anchor = {name: np.zeros_like(layer) for name, layer in weights.items()}
    else:
        weights, pull = _widened(known, width), _PULL_TO_KNOWN
        anchor = _widened(known, width)
    optimiser = Adam(weights)
    for step in range(steps):
        games = rng.integers(len(inputs), size=_BATCH)
        batch = inputs[games]
        *taken, outputs = _forward(weights, batch.reshape(-1, batch.shape[-1]))
        slope = loss(games, outputs.reshape(batch.shape[:-1])).reshape(-1, 1) / _BATCH
        gradients: Weights = {}
        for name, given in zip(reversed(weights), reversed(taken), strict=True):
            layer = weights[name]
            gradients[name] = np.vstack([given.T @ slope, slope.sum(axis=0)]) + pull * (
                layer - anchor[name]
            )
            slope = slope @ layer[:-1].T * (1 - given**2)
        optimiser.step([gradients], _LEARNING_RATE * (1 - step / steps))
    return weights


def _plain(weights: Weights) -> model.Network:
    return [layer.T.astype(float).round(4).tolist() for layer in weights.values()]
