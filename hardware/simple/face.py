"""The printed face: the seats' colours, the stars, the menu's icons and the buttons' names.

No colour comes near a hole, since it would tint the light that glows round the marble.
"""

from functools import partial
from typing import NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from shapely.geometry.base import BaseGeometry

from companion.board import Point
from hardware.model.shapes import disc
from hardware.sheets.lettering import lettering
from hardware.sheets.top_marks import spanning, top_guides, top_marks
from hardware.simple.model import BUTTON_RIM, Bit, Top
from hardware.simple.tiles import Tile, tiled, trace
from hardware.svg import INK

_BAND = 3.2
_GUIDE_GREY = "#9a9a9a"
_ADVICE = (
    "Print on clear sticker film, and cut just inside the square.\n"
    "Stick it on with its grey rings over the holes, and then cut the holes open."
)


class Ink(NamedTuple):
    lines: list[BaseGeometry]
    colour: str
    width: float


def seat_colour(top: Top, seat: int) -> str:
    """A little darker than the LED's, so that yellow and green show on white."""
    return "#" + bytes(round(0.85 * part) for part in top.config.seat_colours[seat].rgb).hex()


def artwork(top: Top) -> list[Ink]:
    """In the order of printing."""
    names = _button_names(top)
    buttons = [disc(at, BUTTON_RIM) for at in top.buttons.values()]
    screws = [disc(at, 2 * bit) for at, bit in top.bores if bit is Bit.SCREW]
    off_the_top = top.body.outline.buffer(top.body.side).difference(top.body.outline)
    marks = [*top_marks(top, [*buttons, *names, *screws, off_the_top]), *top_guides(top), *names]
    seats = range(top.board.seats)
    bands = [Ink(_bands(top, seat), seat_colour(top, seat), _BAND) for seat in seats]
    return [*bands, Ink(marks, INK, 0.6)]


def face(top: Top, paper: str) -> bytes:
    draw = partial(_draw, top, artwork(top))
    return tiled(top, f"Face for {top.board.name}", _ADVICE, paper, draw)


def _bands(top: Top, seat: int) -> list[BaseGeometry]:
    """Just inside the lines round the seat's Base, Home and Start."""
    start = str(top.board.start(seat))
    rows = (top.board.base_holes(seat), top.board.home_holes(seat), (start, start))
    return [spanning(top, row).buffer(top.window.opening / 2, quad_segs=8) for row in rows]


def _button_names(top: Top) -> list[BaseGeometry]:
    aside = BUTTON_RIM / 2 + 5.5
    names = [
        lettering(name.upper(), 5, Point(x, y + aside)) for name, (x, y) in top.buttons.items()
    ]
    for name in ("go", "next"):  # Again, for those across the table.
        x, y = top.buttons[name]
        names.append(lettering(name.upper(), 5, Point(x, y - aside), 180))
    return names


def _draw(top: Top, inks: list[Ink], pdf: Canvas, tile: Tile) -> None:
    pdf.setLineCap(1)
    pdf.setLineJoin(1)
    for lines, colour, width in inks:
        pdf.setStrokeColor(HexColor(colour))
        pdf.setLineWidth(width)
        trace(pdf, lines, tile)
    pdf.setStrokeColor(HexColor(_GUIDE_GREY))
    pdf.setLineWidth(0.2)
    for at, bit in top.bores:
        if tile.printed.intersects(disc(at, bit)):
            pdf.circle(at.x, -at.y, bit / 2)
