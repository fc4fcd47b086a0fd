"""Finding a family's own board from what they count on it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from companion.rules import Board
from companion.rules.board import (
    ARMS,
    GATE_STEPS,
    HOMES,
    SEATS,
    USUAL_GATE_STEPS,
    USUAL_HOMES,
    Hole,
    usual_star_steps,
)
from companion.rules.errors import unknown
from companion.words.form import IMPOSSIBLE_COUNT, FormError


def read_shape(answers: Mapping[str, str]) -> Board:
    """They are named as the fields of `Board`, and the last three may be left out."""
    for name in answers:
        if name not in IMPOSSIBLE_COUNT:
            raise ValueError(unknown("part of a board", name, IMPOSSIBLE_COUNT))

    def read(name: str, allowed: range, usual: int | None = None) -> int:
        written = answers.get(name, str(usual)).strip().lstrip("0")
        if written not in map(str, allowed):
            raise FormError(IMPOSSIBLE_COUNT[name], name, least=allowed[0], most=allowed[-1])
        return int(written)

    seats, arm = read("seats", SEATS), read("arm", ARMS)
    homes = read("homes", HOMES, USUAL_HOMES)
    gate_steps = read("gate_steps", GATE_STEPS, USUAL_GATE_STEPS)
    star_steps = read("star_steps", range(1, arm - gate_steps), _usual_star(arm, gate_steps))
    return Board(seats, arm, homes, gate_steps, star_steps)


def _usual_star(arm: int, gate_steps: int) -> int:
    """On the shortest arm the usual place would be Start itself."""
    return max(1, usual_star_steps(arm, gate_steps))


def shape_json(board: Board) -> dict[str, Any]:
    """Each answer, with the holes to count for it and the hole that the counting sets out from."""

    def steps(origin: int, count: int) -> tuple[Hole, list[Hole]]:
        return str(origin), [str((origin + n) % board.track) for n in range(1, count + 1)]

    counted = {
        "seats": (None, [str(board.start(seat)) for seat in range(board.seats)]),
        "arm": steps(board.start(0), board.arm),
        "homes": (None, list(board.home_holes(0))),
        "gate_steps": steps(board.gate(0), board.gate_steps),
        "star_steps": steps(board.start(0), board.star_steps),
    }
    return {
        "shape": asdict(board),
        "has_unusual_star": board.star_steps != _usual_star(board.arm, board.gate_steps),
        "counted": {name: {"from": at, "holes": holes} for name, (at, holes) in counted.items()},
    }
