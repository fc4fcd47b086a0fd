"""The board face down, turned over from left to right: its frame, its parts and its pixels."""

import itertools
import math

from shapely import LineString, MultiPoint
from shapely.geometry.base import BaseGeometry

from companion.board import SPARE, Point
from hardware.model.shapes import arrowhead, mirrored
from hardware.pictures import palette
from hardware.simple import body
from hardware.simple.face import seat_colour
from hardware.simple.model import Bit, Pixel, Top
from hardware.simple.pictures.pi import SOCKETS
from hardware.simple.pictures.picture import BLACK, GREY, ORANGE, PLASTIC, RED, Picture

_NUMBER_RING = 17
_BENDS = (0, 0.3, -0.3, 0.15, -0.15)
"""How far a hop may bow, as a share of its length, in order of preference."""


def flipped(at: Point) -> Point:
    return Point(-at.x, at.y)


def _middle(shape: BaseGeometry) -> Point:
    return Point(-shape.centroid.x, shape.centroid.y)


def _framed(top: Top, title: str, margin: float) -> Picture:
    picture = Picture(
        title,
        top.body.side + 2 * margin,
        top.body.side + 80,
        (-top.body.half - margin, -top.body.half - 40),
    )
    picture.shapes([top.body.outline], PLASTIC)
    picture.shapes([mirrored(batten.shape) for batten in top.frame], palette.WOOD)
    picture.text("Face down, with the front edge nearest you", (0, top.body.half + 22))
    return picture


def _holes(picture: Picture, top: Top) -> None:
    for at, bit in top.bores:
        if bit is not Bit.SCREW:
            picture.dot(flipped(at), bit, "white", GREY)


def frame(top: Top) -> bytes:
    picture = _framed(top, "The frame", 210)
    _holes(picture, top)
    for batten in top.frame:
        x, y = flipped(batten.middle)
        picture.box(x - 19, y - 10, 38, 20, "white", 10)
        picture.text(f"{batten.length:g}", (x, y), size=15)
    picture.note("a 60 mm gap,\nfor the card", (-300, -200), flipped(top.body.card_gap))
    picture.note("a 5 mm slit, for the supply's lead", (-120, -292), flipped(top.body.lead_slit))
    picture.note("the holes for HINT,\nUNDO and MENU", (-300, 150), flipped(top.buttons["undo"]))
    with picture.moved(385, -40):
        picture.box(-50, 0, 110, 2 * body.SHEET_THICKNESS, PLASTIC)
        picture.box(20, 12, 2 * body.BATTEN_THICKNESS, 2 * body.BATTEN_HEIGHT, palette.WOOD)
        picture.line([(34, 1), (46, 1), (40, 4), (40, 40)], palette.METAL, 5)
        picture.text(
            "Screw through the\ntop into each piece,\nwhich stands on\nits edge.", (0, -95)
        )
        picture.text(f"{body.BATTEN_HEIGHT} mm", (-12, 58))
    return picture.to_bytes()


def parts(top: Top) -> bytes:
    picture = _framed(top, "Where the parts go", 210)
    _holes(picture, top)
    pi, slit = mirrored(top.body.pi), flipped(top.body.lead_slit)
    left, upper, right, lower = pi.bounds
    power, usb = (left + SOCKETS["PWR IN"], lower), (left + SOCKETS["USB"], lower)
    picture.line([power, (power[0], lower + 18), (slit.x, lower + 18), (slit.x, -300)], BLACK, 3)
    picture.dot((slit.x, -241), 12, BLACK)
    speaker = _middle(top.body.speaker)
    bends = [(usb[0], lower + 30), (-135, lower + 30), (-135, -245), (speaker.x, -245)]
    picture.line([usb, *bends], GREY, 3)
    picture.shapes([pi], palette.CIRCUIT)
    picture.box(left + 7, upper + 1, right - left - 14, 5, BLACK)
    picture.box(left - 3, upper + 8, 14, 11, palette.METAL)
    picture.shapes([mirrored(top.body.speaker)], BLACK)
    picture.shapes([mirrored(top.body.connectors)], ORANGE)
    picture.dot(flipped(top.body.piezo), 13, BLACK)
    picture.note(
        "The Pi, with its card\nat the gap and its\npins by the frame", (-295, -255), (left, -224)
    )
    picture.note("a knot in the supply's lead", (-120, -292), (slit.x, -241))
    picture.note(
        "the shifter, the fuse\nand the connectors", (-295, -130), _middle(top.body.connectors)
    )
    picture.note("the piezo", (-75, -231), flipped(top.body.piezo))
    picture.note("the speaker, facing\nits four holes", (295, -230), speaker)
    return picture.to_bytes()


def pixel_map(top: Top) -> bytes:
    picture = _framed(top, f"The pixels of {top.board.name}, from below", 15)
    first, last = top.route[0], top.route[-1]
    picture.text(f"The pixels of {top.board.name}, from below", (0, -top.body.half - 20), size=18)
    for name, at in top.buttons.items():
        picture.dot(flipped(at), Bit.BUTTON, "white", GREY)
        picture.text(name.upper(), flipped(at), size=7)
    for name, shape in (
        ("Pi", top.body.pi),
        ("speaker", top.body.speaker),
        ("plugs", top.body.connectors),
    ):
        picture.shapes([mirrored(shape)], "white", GREY)
        picture.text(name, _middle(shape), size=9)

    picture.dashes([flipped(first.at), flipped(top.body.string_input)], RED)
    picture.dot(flipped(top.body.coil), body.COIL_DIAMETER, "white", RED)
    coil = f"Coil up\n{last.number + 1} to {len(top.config.chain)}\nhere."
    picture.text(coil, flipped(Point(top.body.coil.x, top.body.coil.y - 13)), size=10)
    for start, end in itertools.pairwise(top.route):
        _hop(picture, top, start, end)
    for pixel in top.route:
        _numbered(picture, top, pixel)
    return picture.to_bytes()


def _hop(picture: Picture, top: Top, start: Pixel, end: Pixel) -> None:
    """It bends round any hole in its way, so that it does not seem to stop there."""
    a, b = flipped(start.at), flipped(end.at)
    others = MultiPoint([flipped(each.at) for each in top.route if each not in (start, end)])

    def apex(bend: float) -> Point:
        return Point((a.x + b.x) / 2 + bend * (b.y - a.y), (a.y + b.y) / 2 + bend * (a.x - b.x))

    def room(bend: float) -> float:
        line = LineString([a, apex(bend), b])
        if any(line.intersects(mirrored(batten.shape)) for batten in top.frame):
            return 0
        return min(line.distance(others), _NUMBER_RING / 2 + 2)

    bend = max(_BENDS, key=room)
    picture.curve(a, apex(2 * bend), b, RED, 1.2)
    if math.dist(a, b) > _NUMBER_RING + 5:
        tip = apex(bend)
        ahead = Point(tip.x + b.x - a.x, tip.y + b.y - a.y)
        picture.shapes([arrowhead(tip, ahead, 2.4)], ink=RED, width=1.2)


def _numbered(picture: Picture, top: Top, pixel: Pixel) -> None:
    at, ink = flipped(pixel.at), BLACK
    for seat in range(top.board.seats):
        if pixel.hole in (*top.board.home_holes(seat), *top.board.base_holes(seat)):
            ink = seat_colour(top, seat)
    if pixel.hole == SPARE:
        picture.dot(at, 12, RED, RED, f"pixel {pixel.number}")
        picture.text(str(pixel.number), at, size=8.5, ink="white")
    else:
        ring = 13 if pixel.hole in top.pips else _NUMBER_RING
        picture.dot(at, ring, "white", ink, f"pixel {pixel.number}")
        picture.text(str(pixel.number), at, size=8.5)
