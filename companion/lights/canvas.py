"""The picture that the layers paint, in colours as the eye sees them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from companion.lights.motion import Motion
from companion.rules.board import Board, Hole

Rgb: TypeAlias = tuple[float, float, float]
"""Each channel from 0 to 1."""

WHITE: Rgb = (1.0, 1.0, 1.0)

LEAST = 0.2  # Any dimmer, and an LED has too few steps to hold a hue.
FAINT = 0.3
DIM = 0.46
STEADY = 0.66
BRIGHT = 1.0


def shares(rgb: tuple[int, int, int]) -> Rgb:
    """From a colour as the config writes it, with each channel up to 255."""
    red, green, blue = rgb
    return red / 255, green / 255, blue / 255


class Canvas:
    """Only lit holes are kept, so a frame costs what it shows."""

    def __init__(
        self, board: Board, palette: Sequence[Rgb], motion: Motion, has_die: bool = True
    ) -> None:
        self.board = board
        self.palette = palette
        self.motion = motion
        self.has_die = has_die
        self.in_use: frozenset[Hole] = frozenset()
        self.age = 0.0
        """With no die: the holes that a number must keep off, and how long it has been showing."""
        self.lit: dict[Hole, tuple[Rgb, float]] = {}

    def paint(self, holes: Iterable[Hole], colour: Rgb, level: float) -> None:
        for hole in holes:
            if level >= LEAST:
                self.lit[hole] = colour, level
            else:
                self.lit.pop(hole, None)

    def colour_at(self, hole: Hole) -> Rgb | None:
        return self.lit[hole][0] if hole in self.lit else None

    def scale(self, holes: Iterable[Hole], factor: float) -> None:
        """Brighten or dim those of the holes that are lit."""
        for hole in holes:
            if hole in self.lit:
                colour, level = self.lit[hole]
                self.lit[hole] = colour, min(BRIGHT, level * factor)
