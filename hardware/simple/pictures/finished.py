"""The finished board in the middle of a game, as a seated player sees it."""

from shapely import Polygon

from companion.board import FACE_PIPS, Point
from hardware.pictures import palette
from hardware.simple import body, model
from hardware.simple.face import seat_colour
from hardware.simple.model import Top
from hardware.simple.pictures.picture import BLUE, GREEN, GREY, HARDBOARD, PLASTIC, Picture
from hardware.simple.pictures.workshop import draw_face

_TURN, _TILT, _RISE = 10, 0.62, 0.78
"""Degrees that the board is turned, and how much shorter its depth and its height look."""
_MARBLES = (
    ("0B1", "0B2", "2", "72"),
    ("1B1", "1B2", "1H4", "24"),
    ("2B1", "2B2", "2B3", "37"),
    ("3B1", "3H4", "45", "7"),
    ("4B1", "4B2", "4B3", "58"),
    ("5B1", "5B2", "5H3", "79"),
)
_ROLL, _DESTINATIONS = 4, ("6", "76")
_WHITE_LIGHT = "#ffb300"
"""White would not show on the white sheet."""


def _seen(at: Point, below: float = 0) -> Point:
    x, y = at.turned(_TURN)
    return Point(x, _TILT * y + _RISE * below)


def finished(top: Top) -> bytes:
    picture = Picture("A drawing of the simple board", 680, 470, (-340, -215))
    _sides(picture)
    _flap(picture)
    marbles = {hole: seat for seat, holes in enumerate(_MARBLES) for hole in holes}
    with picture.inside("g", transform=f"scale(1 {_TILT}) rotate({_TURN})"):
        picture.shapes([body.USUAL_BODY.outline], PLASTIC, GREY)
        draw_face(picture, top)
        for hole, seat in marbles.items():
            picture.glow(top.holes[hole], 30, seat_colour(top, seat))
        for hole in (*_DESTINATIONS, *FACE_PIPS[_ROLL]):
            picture.glow(top.leds[hole], 26 if hole in top.holes else 18, _WHITE_LIGHT)
            picture.dot(top.leds[hole], 9, "white", "none")
    for name, at in top.buttons.items():
        _button(picture, at, {"go": GREEN, "next": BLUE}.get(name, GREY))
    for hole, seat in sorted(marbles.items(), key=lambda item: _seen(top.holes[item[0]]).y):
        picture.marble(_seen(top.holes[hole], -4.5), 14, seat_colour(top, seat))
    return picture.to_bytes()


def _sides(picture: Picture) -> None:
    half = body.USUAL_BODY.side / 2
    corners = [Point(-half, half), Point(half, half), Point(half, -half)]
    upper = 0.0
    for thickness, fill in (
        (body.SHEET_THICKNESS, PLASTIC),
        (body.BATTEN_HEIGHT, palette.WOOD),
        (body.BACK_THICKNESS, HARDBOARD),
    ):
        for a, b in (corners[:2], corners[1:]):
            picture.shapes([_upright(a, b, upper, upper + thickness)], fill, GREY, 0.6)
        upper += thickness


def _flap(picture: Picture) -> None:
    x, y = body.USUAL_BODY.side / 2, body.USUAL_BODY.card_gap.y
    a, b = Point(x, y - body.FLAP_LENGTH / 2), Point(x, y + body.FLAP_LENGTH / 2)
    upper, lower = body.SHEET_THICKNESS, body.SHEET_THICKNESS + body.BATTEN_HEIGHT
    picture.shapes([_upright(a, b, upper, lower)], PLASTIC, GREY, 0.6)


def _upright(a: Point, b: Point, upper: float, lower: float) -> Polygon:
    return Polygon([_seen(a, upper), _seen(b, upper), _seen(b, lower), _seen(a, lower)])


def _button(picture: Picture, at: Point, colour: str) -> None:
    for height, radius in ((0, model.BUTTON_RIM / 2), (3, model.BUTTON_RIM / 2), (6, 10)):
        x, y = _seen(at, -height)
        picture.add(
            "ellipse", cx=x, cy=y, rx=radius, ry=_TILT * radius, fill=colour, stroke="#00000066"
        )
