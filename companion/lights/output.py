"""From the painted picture to the values on the wire: gamma, current, flashes and rounding."""

from collections.abc import Sequence
from typing import TypeAlias

from companion.lights.canvas import Canvas, Rgb
from companion.lights.current import CHANNEL_MILLIAMPS, IDLE_MILLIAMPS
from companion.lights.flashes import FlashLimiter
from companion.rules.board import Hole

Pixel: TypeAlias = tuple[int, int, int]

GAMMA = 2.2
_BLACK: Pixel = (0, 0, 0)
_TINT = 1 / 8
"""A channel with this share of the strongest is part of the hue, as green is of orange."""
_MOST_STEPS_ADDED = 9
"""What rounding can add to one pixel, which is kept in hand."""


class Output:
    def __init__(
        self, chain: Sequence[Hole], brightness: float, max_milliamps: int, limit_flashes: bool
    ) -> None:
        self.chain: Sequence[Hole] = ()
        self.use_chain(chain)
        self._brightness = brightness
        self._flashes = FlashLimiter() if limit_flashes else None
        self._channels_allowed = (max_milliamps - len(chain) * IDLE_MILLIAMPS) / CHANNEL_MILLIAMPS

    def use_chain(self, chain: Sequence[Hole]) -> None:
        """The same pixels, under other holes. A hole that has none is not shown."""
        if chain != self.chain:
            self.chain = chain
            self._index = {hole: index for index, hole in enumerate(chain)}

    def pixels(self, canvas: Canvas, now: float, brightness: float | None = None) -> list[Pixel]:
        brightness = brightness or self._brightness
        light: dict[Hole, Rgb] = {
            hole: ((red * level) ** GAMMA, (green * level) ** GAMMA, (blue * level) ** GAMMA)
            for hole, ((red, green, blue), level) in canvas.lit.items()
            if hole in self._index
        }
        channels = brightness * sum(map(sum, light.values()))
        allowed = max(self._channels_allowed - len(light) * _MOST_STEPS_ADDED / 255, 0.05)
        if channels > allowed:
            share = allowed / channels
            light = {hole: (r * share, g * share, b * share) for hole, (r, g, b) in light.items()}
        if self._flashes is not None:
            self._flashes.limit(light, now)

        full = 255 * brightness
        pixels = [_BLACK] * len(self.chain)
        for hole, (red, green, blue) in light.items():
            pixels[self._index[hole]] = _rounded(red, green, blue, full)
        return pixels


def _rounded(red: float, green: float, blue: float, full: float) -> Pixel:
    """A colour too faint for the LED's steps is raised until it keeps its hue."""
    strongest = max(red, green, blue)
    if 0 < strongest * full * _TINT < 0.5:
        weakest = min(channel for channel in (red, green, blue) if channel >= strongest * _TINT)
        full = max(full, 0.501 / weakest)
    return int(red * full + 0.5), int(green * full + 0.5), int(blue * full + 0.5)
