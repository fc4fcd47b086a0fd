"""Reads the simple board's files back as a printer or a maker would, without the generator."""

import re
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy
from pypdf import PdfReader

from companion.board import layout
from companion.rules import Board
from tests.hardware.reading import FILES, SVG

SIMPLE = FILES / "simple"
PITCH = {"classic6": 25, "cross4": 28}
MM = 25.4 / 72


class Sheet(NamedTuple):
    """In millimetres on the paper, with y downwards."""

    name: str
    size: tuple
    square: tuple
    """Its left, top, width and height."""
    circles: list
    """The x, y and diameter of each."""
    level_lines: list
    """The length of each."""
    colours: set


def places(board):
    """Of each hole and pip, in millimetres from the centre."""
    shape = layout(Board.named(board))
    return {
        name: numpy.multiply(at, PITCH[board]) for name, at in (shape.holes | shape.pips).items()
    }


@cache
def sheets(path):
    return [_sheet(page) for page in PdfReader(path).pages]


def _sheet(page):
    width, height = (float(side) * MM for side in page.mediabox[2:])
    scale, shift, pen = MM, numpy.zeros(2), None
    squares, arc_ends, level_lines, colours = [], [], [], set()

    def on_paper(x, y):
        x, y = shift + scale * numpy.array([x, y], float)
        return numpy.array([x, height - y])

    for operands, operator in page.get_contents().operations:
        if operator == b"cm":
            assert operands[:4] == [operands[0], 0, 0, operands[0]]
            shift = shift + scale * numpy.array(operands[4:], float)
            scale *= float(operands[0])
        elif operator == b"re":
            x, y, wide, tall = map(float, operands)
            squares.append((*on_paper(x, y + tall), scale * wide, scale * tall))
        elif operator == b"c":
            arc_ends.append(on_paper(*operands[4:]))
        elif operator == b"m":
            pen = on_paper(*operands)
        elif operator == b"l" and on_paper(*operands)[1] == pen[1]:
            level_lines.append(on_paper(*operands)[0] - pen[0])
        elif operator == b"RG":
            colours.add(tuple(round(255 * float(part)) for part in operands))

    rings = numpy.reshape(arc_ends, (-1, 4, 2))
    circles = [(*ring.mean(0), numpy.ptp(ring[:, 0])) for ring in rings]
    name = re.search(r": ([A-F][1-6])", page.extract_text())[1]
    return Sheet(name, (width, height), squares[0], circles, level_lines, colours)


def joined(path):
    """The circles that are left once the squares are cut out and laid edge to edge."""
    found = []
    for sheet in sheets(path):
        left, top, width, height = sheet.square
        row, column = "ABC".index(sheet.name[0]), int(sheet.name[1]) - 1
        for x, y, diameter in sheet.circles:
            if left <= x < left + width and top <= y < top + height:
                at = (x - left + (column - 1.5) * width, y - top + (row - 1.5) * height)
                found.append((*at, diameter))
    return numpy.array(found)


def titled(path, tag):
    """A picture's elements of one kind, by the name that a browser shows for each."""
    elements = ElementTree.parse(path).iter(f"{SVG}{tag}")
    return {each.findtext(f"{SVG}title"): each for each in elements if len(each)}


def centre(circle):
    return numpy.array([circle.get("cx"), circle.get("cy")], float)


def labels(path):
    """Each piece of text, with where it is anchored."""
    texts = ElementTree.parse(path).iter(f"{SVG}text")
    return [
        (each.text, (float(each.get("x")), float(each.get("y")))) for each in texts if each.text
    ]
