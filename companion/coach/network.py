"""The learned evaluator: from a position's features to each team's chance to win.

Each marble passes through one shared layer and is summed into its seat. Each seat passes through
two more, the second of which also sees its team and its opponents. So any number of marbles,
seats and teams fit the same weights.

One set of weights is for the two usual boards, and one for every other shape and for `pass_own`.
"""

import io
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from companion.coach.matchup import MARBLE_FEATURES, SEAT_FEATURES, Inputs, Matchup
from companion.coach.solo import Floats
from companion.coach.tables import SHAPE_FEATURES, SHAPE_SPOT_FEATURES

Weights: TypeAlias = dict[str, Floats]

SHIPPED = Path(__file__).with_name("weights.npz")
SHIPPED_FOR_OTHER_BOARDS = SHIPPED.with_name("weights-other-boards.npz")
_MARBLE_UNITS = 48
_SEAT_UNITS = 64
_LEAD_WEIGHT = 1.5  # An untrained network already knows that the leader of a race tends to win.
_SHAPES = {
    "marble": (MARBLE_FEATURES, _MARBLE_UNITS),
    "seat": (_MARBLE_UNITS + SEAT_FEATURES, _SEAT_UNITS),
    "table": (3 * _SEAT_UNITS, _SEAT_UNITS),
    "score": (_SEAT_UNITS, 1),
}


def untrained(rng: "np.random.Generator") -> Weights:  # Unquoted, a hint would load np.random.
    weights: Weights = {}
    for name, (inputs, outputs) in _SHAPES.items():
        spread = 0.01 if name == "score" else inputs**-0.5
        weights[name] = rng.normal(0, spread, (inputs, outputs)).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
    return weights


def widened(usual: Weights) -> Weights:
    """A copy that also takes the shape's features, and as yet makes nothing of them."""
    weights = {name: array.copy() for name, array in usual.items()}
    for name, more in ("marble", SHAPE_SPOT_FEATURES), ("seat", SHAPE_FEATURES):
        weights[name] = np.pad(weights[name], ((0, more), (0, 0)))
    return weights


def shipped_for(matchup: Matchup) -> Weights:
    return load(SHIPPED if matchup.is_usual else SHIPPED_FOR_OTHER_BOARDS)


@cache
def load(path: Path = SHIPPED) -> Weights:
    with np.load(path) as arrays:
        return dict(arrays)


def is_weights(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(SHIPPED) as shipped:
        return not set(archive.namelist()).isdisjoint(shipped.namelist())


def to_bytes(weights: Weights) -> bytes:
    file = io.BytesIO()
    np.savez(file, **weights)  # type: ignore[arg-type]
    return file.getvalue()


def chances(weights: Weights, inputs: Inputs) -> Floats:
    """By position and team."""
    return forward(weights, inputs)[0]


def forward(weights: Weights, inputs: Inputs) -> tuple[Floats, Callable[[Floats], Weights]]:
    """The chances, and a function from their targets to the gradient of the cross-entropy."""
    seats, _, count, _ = inputs.marbles.shape
    taken: Weights = {}

    def layer(name: str, given: Floats) -> Floats:
        taken[name] = given.reshape(-1, given.shape[-1])
        result = taken[name] @ weights[name]
        result += weights[f"{name}_bias"]
        if name != "score":
            np.maximum(result, 0, out=result)
        return result.reshape(*given.shape[:-1], -1)

    marble = layer("marble", inputs.marbles)
    seat = layer("seat", np.concatenate([marble.sum(axis=1), inputs.seats], axis=2))
    around = (inputs.context @ seat.reshape(seats, -1)).reshape(2, seats, count, -1)
    table = layer("table", np.concatenate([seat, *around], axis=2))
    scores = inputs.team_mean @ (
        layer("score", table)[..., 0] + _LEAD_WEIGHT * inputs.seats[..., 0]
    )
    odds = np.exp(scores - scores.max(axis=0))
    result = (odds / odds.sum(axis=0)).T

    def gradient(targets: Floats) -> Weights:
        gradients: Weights = {}

        def back(name: str, slope: Floats) -> Floats:
            flat = slope.reshape(-1, slope.shape[-1])
            gradients[name], gradients[f"{name}_bias"] = taken[name].T @ flat, flat.sum(axis=0)
            return (flat @ weights[name].T).reshape(*slope.shape[:-1], -1)

        slope = (inputs.team_mean.T @ (result - targets).T / count)[..., None]
        own, *others = np.split(back("table", back("score", slope) * (table > 0)), 3, axis=2)
        shared = inputs.context.T @ np.concatenate(others).reshape(2 * seats, -1)
        pooled = back("seat", (own + shared.reshape(own.shape)) * (seat > 0))[..., :_MARBLE_UNITS]
        back("marble", pooled[:, None] * (marble > 0))
        return gradients

    return result, gradient
