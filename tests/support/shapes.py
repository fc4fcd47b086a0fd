"""Boards of other shapes."""

from itertools import product
from random import Random

from companion.board import layout
from companion.rules import Board
from companion.rules.board import ARMS, GATE_STEPS, HOMES, SEATS

MENU_HOLES = layout(Board.named("classic6")).menu_holes
SEEN_IN_HOMES = ("4x12", "4x12h5g1", "4x14h5", "6x18", "4x10g1")
EXTREMES = ("3x7g1", "3x7h6g3s1", "6x7h6", "3x20h6g1s18", "5x13", "6x20h6", "6x20g3s1")


def random_board(rng: Random) -> Board:
    arm, gate_steps = rng.choice(ARMS), rng.choice(GATE_STEPS)
    usual = max(1, (arm - 2 * gate_steps) // 2)
    star_steps = usual if rng.random() < 0.6 else rng.randint(1, arm - gate_steps - 1)
    return Board(rng.choice(SEATS), arm, rng.choice(HOMES), gate_steps, star_steps)


def every_outline():
    """One board for each way that the holes can lie. Where the stars are moves no hole."""
    return [Board(*parts, star_steps=1) for parts in product(SEATS, ARMS, HOMES, GATE_STEPS)]
