"""The boards as a case sees them: outlines, holes, and whatever stands out from them.

Millimetres from the centre hole, seen from above as in `companion.board`. The wedge is seat
0's; `WEDGE.turned(60 * seat)` is any other. Heights are from the face that a body is on.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy
import shapely
from scipy.interpolate import CubicSpline
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from companion.board import PIPS, Point, layout
from companion.board.chain import wedge_holes
from companion.rules.board import USUAL_BOARDS, Hole

Side = Literal["top", "under"]

BOARD = USUAL_BOARDS["classic6"]
PITCH = 22.0
THICKNESS = 1.6
RIM = 211.0
"""The boards fill a twelve-sided figure of this apothem, with a side facing each seat."""
TAIL_END = 216.0
"""The hub's tail runs along +x to here, and brings the inlet and its switch to the case's wall."""
SCREW_HOLE = 3.2
SCREW_ROOM = 9.0
"""The diameter round a screw that is free of tracks and pours, on both faces: well past its nut."""

CELL = 16.0
"""The diameter round a hole that holds its sensor, its LED and their small parts."""
PIP_CELL = 10.0
LED_ASIDE = 5.0
LED_HEIGHT = 0.9
SENSOR_SIZE = (3.4, 2.7)
SENSOR_HEIGHT = 1.62
SENSOR_TALLEST = 1.87
BUTTON_HEIGHT = 7.3
PICO_ROW = 8.89
"""From a Pico's middle to each row of its pins."""
PIN_TIPS = 2.2
"""How far a through-hole part's pins and solder stand out from the other face."""

TAIL = LineString([(66, 11), (94.4, 11), (100.7, 0), (117, 0), (122, 11), (180, 11)])
"""The way between seats 4 and 5 that keeps furthest from their holes."""
TAIL_WIDTH = 9.0
_HEAD = ((138, 6.5), (TAIL_END, 6.5), (TAIL_END, 46), (188, 46), (138, 15.5))
_HUB_APOTHEM = 79.0
_GAP = 0.75
_CORNER_RADIUS = 1.5
_WEDGE_RIGHT = 52.0
_LEAD_LOOP = ((29, 46), (41, 45), (46.5, 34), (41, 24), (29, 18))


@dataclass(frozen=True)
class Body:
    """A box on one face of a board."""

    name: str
    at: Point
    width: float
    length: float
    height: float
    side: Side = "top"
    angle: float = 0.0
    """Clockwise. At 0, the width runs along x."""

    @property
    def outline(self) -> Polygon:
        box = shapely.box(-self.width / 2, -self.length / 2, self.width / 2, self.length / 2)
        return affinity.translate(_turned(box, self.angle), *self.at)

    def turned(self, degrees: float) -> "Body":
        return replace(self, at=self.at.turned(degrees), angle=self.angle + degrees)

    def moved(self, by: Point) -> "Body":
        return replace(self, at=Point(self.at.x + by.x, self.at.y + by.y))


@dataclass(frozen=True)
class Shape:
    name: str
    outline: Polygon
    screws: tuple[Point, ...]
    sensors: dict[Hole, Point]
    """Each lies under the middle of its hole."""
    leds: dict[Hole, Point]
    bodies: tuple[Body, ...]
    """Everything outside the cells: parts, groups of small parts, pin tips, plugs and modules."""
    angle: float = 0.0

    def body(self, name: str) -> Body:
        return next(body for body in self.bodies if body.name == name)

    def turned(self, degrees: float) -> "Shape":
        """The same board elsewhere. Its holes keep their names."""
        return Shape(
            self.name,
            _turned(self.outline, degrees),
            tuple(at.turned(degrees) for at in self.screws),
            {hole: at.turned(degrees) for hole, at in self.sensors.items()},
            {hole: at.turned(degrees) for hole, at in self.leds.items()},
            tuple(body.turned(degrees) for body in self.bodies),
            self.angle + degrees,
        )


def place(hole: Hole) -> Point:
    """The middle of a hole or a pip."""
    at = layout(BOARD).leds[hole]
    return Point(at.x * PITCH, at.y * PITCH)


def _turned(shape: Polygon, degrees: float) -> Polygon:
    return affinity.rotate(shape, degrees, origin=(0, 0))


def _twelve_sided(apothem: float) -> Polygon:
    corner = Point(apothem / math.cos(math.radians(15)), 0)
    return Polygon([corner.turned(15 + 30 * index) for index in range(12)])


def _rounded(shape: BaseGeometry) -> Polygon:
    """With corners that a milling cutter can follow, inside and out."""
    for step in (-_CORNER_RADIUS, 2 * _CORNER_RADIUS, -_CORNER_RADIUS):
        shape = shape.buffer(step, quad_segs=4)
    assert isinstance(shape, Polygon)
    return Polygon(shape.exterior.simplify(0.02).coords)


def _hub_outline() -> Polygon:
    pieces = [_twelve_sided(_HUB_APOTHEM), TAIL.buffer(TAIL_WIDTH / 2), Polygon(_HEAD)]
    return _rounded(shapely.union_all(pieces))


def _wedge_outline() -> Polygon:
    # The wedges are alike, so each leaves room for the tail on both its sides.
    tails = [_turned(_hub_outline(), angle).buffer(_GAP) for angle in (60, 120)]
    room = _twelve_sided(RIM) & shapely.box(-RIM, 0, _WEDGE_RIGHT, RIM)
    pieces = shapely.get_parts(room - shapely.union_all(tails))
    return _rounded(next(each for each in pieces if each.contains(shapely.Point(place("0H1")))))


def _beside(at: Point) -> Point:
    """An LED's place: on the side of its hole that is away from the wedge's edge."""
    return Point(at.x - LED_ASIDE if at.x > 1 else at.x + LED_ASIDE, at.y)


def _through(part: Body, width: float, length: float) -> tuple[Body, Body]:
    """A through-hole part, and the patch of this size where its pins come out."""
    other: Side = "under" if part.side == "top" else "top"
    return part, Body(f"{part.name} pins", part.at, width, length, PIN_TIPS, other, part.angle)


def _button(name: str, at: Point, side: Side = "top") -> tuple[Body, ...]:
    return _through(Body(name, at, 16, 12.6, BUTTON_HEIGHT, side), 16, 11)


def _cable_socket(name: str, at: Point, angle: float = 0) -> tuple[Body, ...]:
    """As high as the ribbon's plug with its strain relief."""
    return _through(Body(name, at, 34, 9.5, 17.5, "under").turned(angle), 25, 5)


def _pico(at: Point, angle: float = 0) -> tuple[Body, ...]:
    """On its two sockets. At no angle, its USB port is towards +x."""
    bodies = (
        Body("pico", Point(0, 0), 53, 21, 16.5, "under"),
        Body("pico plug", Point(41, 0), 29, 12, 17.5, "under"),
        Body("pico pins 1-20", Point(0, PICO_ROW), 51, 2.5, PIN_TIPS),
        Body("pico pins 21-40", Point(0, -PICO_ROW), 51, 2.5, PIN_TIPS),
    )
    return tuple(body.turned(angle).moved(at) for body in bodies)


def _way_to_seat(seat: int) -> tuple[Body, ...]:
    """The hub's socket for a seat, with the fuse and the buttons' filters that guard it."""
    return (
        *_cable_socket(f"cable {seat}", Point(-8, 72), 60 * seat),
        Body(f"fuse {seat}", Point(-1, 65.5), 7, 5, 2).turned(60 * seat),
        Body(f"filters {seat}", Point(11.5, 73), 8, 6, 2).turned(60 * seat),
    )


def _wedge() -> Shape:
    sensors = {hole: place(hole) for hole in wedge_holes(BOARD, 0)}
    return Shape(
        "wedge",
        _wedge_outline(),
        (Point(-33, 87.2), Point(33, 109.2), Point(33, 175.2), Point(-68, 178), Point(0, 203)),
        sensors,
        {hole: _beside(at) for hole, at in sensors.items()},
        (
            *_button("go", Point(-33, 203.5)),
            *_button("next", Point(33, 203.5)),
            *_cable_socket("cable", Point(-22, 131.2)),
            Body("multiplexer 0", Point(22, 141), 10, 16, 2),
            Body("multiplexer 1", Point(-65, 153), 10, 16, 2),
            Body("multiplexer 2", Point(-22, 156), 10, 16, 2),
            Body("small parts", Point(-22, 112), 14, 20, 2),
        ),
    )


def _hub() -> Shape:
    corners = (Point(-36, 56), Point(36, 56), Point(-36, -58), Point(60, -12), Point(-64, -15))
    return Shape(
        "hub",
        _hub_outline(),
        (*corners, Point(11.5, -15), Point(166, 25), Point(210.2, 27.3)),
        {"C": place("C")},
        {"C": _beside(place("C"))} | {pip: place(pip) for pip in PIPS},
        (
            *_button("hint", Point(-24, -27)),
            *_button("undo", Point(0, -27)),
            *_button("menu", Point(24, -27)),
            # Underneath, where no player can shut the Pi down by mistake.
            *_button("wake", Point(196, 38), "under"),
            Body("own filters", Point(-22, -42), 8, 11, 2),
            *(body for seat in range(BOARD.seats) for body in _way_to_seat(seat)),
            Body("own fuse", Point(44, 6), 7, 5, 2),
            # Turned, so that its plug's lead and the Pi's each have room to leave.
            *_pico(Point(-38, 8), 30),
            Body("pi", Point(14, -36.5), 65, 30, 14.5, "under"),
            Body("pi pins", Point(14, -48), 51, 5, PIN_TIPS),
            Body("pi plug", Point(22.9, -7), 12, 29, 14, "under"),
            Body("card", Point(-27.5, -38.4), 18, 12, 11, "under"),
            *_through(Body("buzzer", Point(-34, 41), 13, 13, 6.5, "under"), 8, 3),
            *_through(Body("speaker socket", Point(55, 17), 7, 5.5, 12, "under"), 4, 2.5),
            Body("amplifier", Point(43, -8), 16, 16, 2),
            Body("multiplexer 0", Point(22, 10), 10, 16, 2),
            Body("small parts", Point(-22, -12), 24, 12, 2),
            Body("bulk capacitors", Point(67, 0), 8, 12, 2),
            Body("protection", Point(195.5, 20.3), 22, 19.4, 2.6),
            Body("supply light", Point(181, 33), 5, 10, 2),
            *_through(Body("inlet", Point(212.6, 18), 9, 10.7, 3.3), 7, 10),
            *_through(Body("switch", Point(213.6, 37), 5, 11, 4.7, "under"), 4, 11),
            Body("switch lever", Point(218, 37), 3.6, 4.4, 3.4, "under"),
        ),
    )


def _coupon() -> Shape:
    sensors = {name: Point(PITCH * step, 0) for name, step in (("1", -1), ("2", 0), ("3", 1))}
    return Shape(
        "coupon",
        _rounded(shapely.box(-40, -16, 40, 56)),
        (Point(-35, -11), Point(35, -11), Point(-35, 51), Point(35, 51)),
        sensors,
        {hole: _beside(at) for hole, at in sensors.items()},
        (
            *_pico(Point(11, 35)),
            Body("multiplexer 0", Point(-26, 26), 10, 16, 2),
            Body("small parts", Point(10, 17), 24, 12, 2),
        ),
    )


WEDGE, HUB, COUPON = _wedge(), _hub(), _coupon()
SHAPES = (WEDGE, HUB, COUPON)


def assembled() -> tuple[Shape, ...]:
    """The hub, and then each seat's wedge in its place."""
    return HUB, *(WEDGE.turned(layout(BOARD).seat_angle(seat)) for seat in range(BOARD.seats))


def usb_lead() -> LineString:
    """The middle of the OTG lead, in one loop from the back of the Pico's plug to the Pi's."""
    pico, pi = HUB.body("pico plug"), HUB.body("pi plug")
    leaving, arriving = Point(1, 0).turned(pico.angle), Point(0, -1)
    start = numpy.add(pico.at, numpy.multiply(leaving, pico.width / 2))
    end = numpy.subtract(pi.at, numpy.multiply(arriving, pi.length / 2))
    points = numpy.array([start, *_LEAD_LOOP, end])
    along = numpy.cumsum([0, *numpy.hypot(*numpy.diff(points, axis=0).T)])
    curve = CubicSpline(along, points, bc_type=((1, leaving), (1, arriving)))
    return LineString(curve(numpy.linspace(0, along[-1], 60)))


def ribbons() -> tuple[Polygon, ...]:
    """Where each seat's 100 mm ribbon lies with its slack, as deep as its plugs."""
    ends = (HUB.body("cable 0").outline, WEDGE.body("cable").outline)
    run = shapely.union_all(ends).convex_hull.buffer(-3)
    return tuple(_turned(run, layout(BOARD).seat_angle(seat)) for seat in range(BOARD.seats))
