"""The top at full size, as squares that each fit a sheet of A4 or Letter."""

import io
import itertools
import math
from collections.abc import Callable, Iterable
from string import ascii_uppercase
from typing import NamedTuple

import shapely
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from companion.board import Point
from hardware.model.shapes import rectangle, strokes
from hardware.paper.pdf import BOLD, FONT, PAPERS
from hardware.simple.model import Top

LARGEST_TILE = 180
_ROOM_TO_PRICK = 2
_BLEED = 4
"""How much is printed beyond the square, so that a wavering cut loses nothing."""
_HEAD = 24


class Tile(NamedTuple):
    row: int
    column: int
    size: int
    middle: Point

    @property
    def name(self) -> str:
        return f"{ascii_uppercase[self.row]}{self.column + 1}"

    @property
    def printed(self) -> Polygon:
        return rectangle(self.middle, self.size + 2 * _BLEED, self.size + 2 * _BLEED)


def tiles(top: Top) -> list[Tile]:
    """From the far left corner. They are the largest whose seams miss the middles of the holes."""
    side, half = top.body.side, top.body.half
    count = math.ceil(side / LARGEST_TILE)
    centres = {place for bore in top.bores for place in bore.at}

    def room_to_prick(size: int) -> float:
        seams = (size * index - half for index in range(1, count))
        return min(_ROOM_TO_PRICK, *(abs(seam - place) for seam in seams for place in centres))

    size = max(range(LARGEST_TILE, math.ceil(side / count) - 1, -1), key=room_to_prick)
    return [
        Tile(row, column, size, Point((column + 0.5) * size - half, (row + 0.5) * size - half))
        for row, column in itertools.product(range(count), repeat=2)
    ]


def tiled(
    top: Top, title: str, advice: str, paper: str, draw: Callable[[Canvas, Tile], None]
) -> bytes:
    """`draw` works in the board's millimetres, but with y upwards."""
    file = io.BytesIO()
    pdf = Canvas(file, PAPERS[paper], invariant=True)
    pdf.setTitle(title)
    pdf.setViewerPreference("PrintScaling", "None")
    width, height = (side / mm for side in PAPERS[paper])
    squares = tiles(top)
    for tile in squares:
        size = tile.size
        pdf.scale(mm, mm)
        pdf.translate((width - LARGEST_TILE) / 2, height - _HEAD - size)
        _margins(pdf, f"{title}: {tile.name}", advice, tile, squares)
        frame = pdf.beginPath()
        frame.rect(-_BLEED, -_BLEED, size + 2 * _BLEED, size + 2 * _BLEED)
        pdf.clipPath(frame, stroke=0)
        pdf.translate(size / 2 - tile.middle.x, size / 2 + tile.middle.y)
        if size * (squares[-1].row + 1) > top.body.side:  # The last squares overhang the top.
            trace(pdf, [top.body.outline], tile)
        draw(pdf, tile)
        pdf.showPage()
    pdf.save()
    return file.getvalue()


def trace(pdf: Canvas, shapes: Iterable[BaseGeometry], tile: Tile) -> None:
    """Those of the shapes' lines that show on the tile."""
    path = pdf.beginPath()
    shown = list(filter(tile.printed.intersects, strokes(shapes)))
    for line in shown:
        for index, (x, y) in enumerate(shapely.get_coordinates(line).tolist()):
            (path.lineTo if index else path.moveTo)(round(x, 2), round(-y, 2))
    if shown:
        pdf.drawPath(path)


def _margins(pdf: Canvas, heading: str, advice: str, tile: Tile, squares: list[Tile]) -> None:
    """The origin is the square's bottom left corner."""
    pdf.setFont(BOLD, 5)
    pdf.drawString(0, tile.size + 8, heading)
    pdf.setLineWidth(0.1)
    pdf.setStrokeGray(0.5)
    pdf.rect(0, 0, tile.size, tile.size)
    pdf.setStrokeGray(0)
    pdf.setFont(FONT, 3.5)
    check = (
        f"Print at 100%, not 'fit to page'. Every side of the square must measure {tile.size} mm."
    )
    for index, line in enumerate([check, *advice.splitlines()]):
        pdf.drawString(0, -11 - 5 * index, line)
    pdf.setLineWidth(0.2)
    _ruler(pdf, -36, 10, 10, "cm")
    _ruler(pdf, -50, inch / mm, 4, "in")
    cell = 27 / (squares[-1].row + 1)
    for other in squares:
        x, y = LARGEST_TILE - 27 + cell * other.column, -24 - cell * (other.row + 1)
        pdf.setFillGray(0.75 if other == tile else 1)
        pdf.rect(x, y, cell, cell, fill=1)
        pdf.setFillGray(0)
        pdf.drawCentredString(x + cell / 2, y + cell / 2 - 1.3, other.name)


def _ruler(pdf: Canvas, y: float, step: float, count: int, unit: str) -> None:
    pdf.line(0, y, count * step, y)
    for mark in range(count + 1):
        pdf.line(mark * step, y, mark * step, y + 3)
        pdf.drawCentredString(mark * step, y + 4, str(mark))
    pdf.drawString(count * step + 4, y + 4, unit)
