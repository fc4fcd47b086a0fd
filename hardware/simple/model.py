"""Where every hole and part is, in millimetres from the centre hole, seen from above."""

import math
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Self

import shapely
from shapely import LineString, MultiPoint
from shapely.geometry.base import BaseGeometry

from companion.board import SPARE, Point, simple_chain
from companion.board.simple_string import LONGEST_HOP, pitch
from companion.config import Config
from companion.rules.board import Hole
from hardware.model.design import Sizes
from hardware.model.shapes import ORIGIN, disc, rectangle
from hardware.model.surface import Surface
from hardware.sheets.top_marks import fixed_marks
from hardware.simple.body import BODIES, COIL_DIAMETER, Batten, Body
from hardware.simple.placing import KeepOff, mirrored_pair, spares_between

BUTTON_RIM = 28
BUTTON_WITH_NAMES = Point(BUTTON_RIM, 45)
"""Its width and height on the face."""
_BUTTON_NUT = 35
_TAPE = 20
_BESIDE_THE_WIRE = 5.5
_BLOCK = Point(20, 40)
_USUAL_NEXT, _USUAL_BLOCK = Point(23, -42), Point(52, 10)

_LEAD_IN_BY_HAND = {
    "classic6": [Point(144, -112), Point(92, -82), Point(58, -34)],
    "cross4": [Point(168, -28), Point(112, -28), Point(58, -30)],
}
"""On these boards the first spare pixels follow an arm, and cross fewer wires."""


class Bit(IntEnum):
    """The diameter of each drill bit."""

    SCREW = 4
    PIP = 8
    MARBLE = 11
    BUTTON = 24


class Bore(NamedTuple):
    at: Point
    bit: Bit


class Pixel(NamedTuple):
    number: int
    """From 1, at the string's input."""
    hole: str
    at: Point


def hex_colours(config: Config) -> list[str]:
    return [f"#{bytes(colour.rgb).hex()}" for colour in config.colours]


class Top(Surface):
    """The sheet that is played on."""

    @classmethod
    def of(cls, config: Config, string_pixels: int | None = None) -> Self:
        """With that config's board, colours and die, and the simple build's own pins and chain."""
        leds: dict[str, object] = {"die": config.leds.die}
        if string_pixels is not None:
            leds["string_pixels"] = string_pixels
        board, colours = config.board, hex_colours(config)
        simple = Config(build="simple", board=board.name, colours=colours, leds=leds)
        return cls(simple, Sizes(pitch=pitch(board)))

    @cached_property
    def pips(self) -> dict[Hole, Point]:
        return super().pips if self.config.leds.die else {}

    @cached_property
    def body(self) -> Body:
        """The smallest whose frame and parts are clear of the pixels and of what is printed."""
        return next(body for body in BODIES if self._fits(body))

    def _fits(self, body: Body) -> bool:
        nuts = [disc(at, _BUTTON_NUT) for at in body.side_buttons.values()]
        wood = [batten.shape for batten in body.frame]
        parts = [body.pi, body.speaker, body.connectors, disc(body.coil, COIL_DIAMETER)]
        beneath = shapely.union_all([*wood, *nuts, *parts, disc(body.piezo, _TAPE)])
        screws = (disc(at, 2 * Bit.SCREW) for batten in body.frame for at in batten.screws)
        buttons = (rectangle(at, *BUTTON_WITH_NAMES) for at in body.side_buttons.values())
        return bool(
            body.outline.contains(self._marks)
            and not self._marks.intersects(shapely.union_all([*screws, *buttons]))
            and not beneath.dwithin(self._pixels, _TAPE / 2)
            and not beneath.dwithin(
                LineString([p.at for p in self._from_the_centre]), _BESIDE_THE_WIRE
            )
        )

    @cached_property
    def buttons(self) -> dict[str, Point]:
        """GO and NEXT are pressed on every turn, so they are as near the middle as they can be."""
        nut = _BUTTON_NUT / 2
        keep_off = [
            KeepOff(self._pixels, nut + _TAPE / 2),
            KeepOff(self._wire, nut + _BESIDE_THE_WIRE),
            KeepOff(self._marks, 0.5, BUTTON_WITH_NAMES),
        ]
        go, next_ = mirrored_pair(_USUAL_NEXT, _USUAL_NEXT.x, self.body.half, keep_off)
        return {"go": go, "next": next_, **self.body.side_buttons}

    @cached_property
    def frame(self) -> list[Batten]:
        """With two blocks that keep the middle from sagging when GO and NEXT are pressed."""
        keep_off = [
            KeepOff(self._pixels, _TAPE / 2, _BLOCK),
            KeepOff(self._wire, _BESIDE_THE_WIRE, _BLOCK),
            KeepOff(MultiPoint(list(self.buttons.values())), _BUTTON_NUT / 2 + 1, _BLOCK),
            KeepOff(self._marks, Bit.SCREW),
        ]
        middles = mirrored_pair(_USUAL_BLOCK, _BLOCK.x, self.body.half, keep_off)
        return [*self.body.frame, *(Batten(*rectangle(at, *_BLOCK).bounds) for at in middles)]

    @cached_property
    def bores(self) -> list[Bore]:
        return [
            *(Bore(at, Bit.MARBLE) for at in self.holes.values()),
            *(Bore(at, Bit.PIP) for at in (*self.pips.values(), *self.body.sound_holes)),
            *(Bore(at, Bit.BUTTON) for at in self.buttons.values()),
            *(Bore(at, Bit.SCREW) for batten in self.frame for at in batten.screws),
        ]

    @cached_property
    def route(self) -> list[Pixel]:
        """The string, as far as the last pixel that is under a hole."""
        count, source = self._from_the_centre[0].number - 1, self.body.string_input
        # The pigtail makes up for what the spares do not reach.
        share = min(1, (count + 1) * (LONGEST_HOP - 10) / math.hypot(*source))
        start = Point(share * source.x, share * source.y)
        lead_in = _LEAD_IN_BY_HAND.get(self.board.name) or spares_between(
            start, ORIGIN, count, self.leds.values()
        )
        spares = (Pixel(number, SPARE, at) for number, at in enumerate(lead_in, 1))
        return [*spares, *self._from_the_centre]

    @cached_property
    def _from_the_centre(self) -> list[Pixel]:
        chain, route = simple_chain(self.board, self.config.leds.die), list[Pixel]()
        for number, hole in enumerate(chain, 1):
            if hole == SPARE:
                continue
            if route:
                last = route[-1]
                count = number - last.number - 1
                places = spares_between(last.at, self.leds[hole], count, self.leds.values())
                route += (Pixel(n, SPARE, at) for n, at in enumerate(places, last.number + 1))
            route.append(Pixel(number, hole, self.leds[hole]))
        return route

    @cached_property
    def _pixels(self) -> BaseGeometry:
        return MultiPoint(list(self.leds.values()))

    @cached_property
    def _wire(self) -> BaseGeometry:
        return LineString([pixel.at for pixel in self.route])

    @cached_property
    def _marks(self) -> BaseGeometry:
        return shapely.union_all(fixed_marks(self))
