"""The drilling template, and the same holes for a CNC router."""

from functools import partial

from reportlab.pdfgen.canvas import Canvas

from companion.board import Point
from hardware.model.shapes import disc
from hardware.paper.pdf import FONT
from hardware.sheets.cut_files import cut_files
from hardware.sheets.part import Cut, Part
from hardware.simple.model import Top
from hardware.simple.tiles import Tile, tiled

_ADVICE = (
    "Cut out the square and tape it in its place. Prick the middle of every cross.\n"
    "The number under a cross is the size of its drill bit, in millimetres."
)


def template(top: Top, paper: str) -> bytes:
    return tiled(
        top, f"Drilling template for {top.board.name}", _ADVICE, paper, partial(_draw, top)
    )


def top_dxf(top: Top) -> bytes:
    """At the finished sizes, since a router's software allows for its own cutter."""
    part = Part("top", top.body.outline, tuple(Cut.round(at, bit) for at, bit in top.bores))
    return cut_files("cut", part, kerf=0)["cut/top.dxf"]


def _draw(top: Top, pdf: Canvas, tile: Tile) -> None:
    pdf.setFillGray(0.8)  # The page's heading is cut off with its margin.
    pdf.setFont(FONT, 30)
    pdf.drawCentredString(tile.middle.x, -tile.middle.y + tile.size / 3, tile.name)
    pdf.setFillGray(0)
    pdf.setFont(FONT, 2.6)
    for (x, y), bit in top.bores:
        if tile.printed.intersects(disc(Point(x, y), bit)):
            pdf.circle(x, -y, bit / 2)
            pdf.lines([(x - 3, -y, x + 3, -y), (x, -y - 3, x, -y + 3)])
            pdf.drawCentredString(x, -y - bit / 2 - 3.4, str(bit))
