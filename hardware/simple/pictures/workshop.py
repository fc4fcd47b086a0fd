"""Sawing, marking, drilling and the face. These show the top from above."""

from collections import Counter

import shapely

from hardware.pictures import palette
from hardware.simple.body import BATTEN_HEIGHT, FLAP_LENGTH, USUAL_BODY
from hardware.simple.face import artwork
from hardware.simple.model import Bit, Top
from hardware.simple.pictures.picture import (
    BLUE,
    GREEN,
    GREY,
    HARDBOARD,
    ORANGE,
    PLASTIC,
    RED,
    Picture,
)
from hardware.simple.tiles import LARGEST_TILE, tiles

_HALF = USUAL_BODY.half
"""The guide's pictures are of the usual sheet."""
_BITS = {
    Bit.SCREW: (RED, "5/32", "screws, in the back too"),
    Bit.PIP: (GREEN, "5/16", "the die and the speaker"),
    Bit.MARBLE: (BLUE, "7/16", "marbles"),
    Bit.BUTTON: (ORANGE, "15/16", "buttons"),
}


def draw_face(picture: Picture, top: Top) -> None:
    for lines, colour, width in artwork(top):
        picture.shapes(shapely.simplify(lines, 0.25), ink=colour, width=max(width, 0.8))
    for at, bit in top.bores:
        picture.dot(at, bit, "#d5dadd", GREY)


def sawing(top: Top) -> bytes:
    picture = Picture("What to saw", 900, 470)
    side = top.body.side
    bought, kept = top.body.bought_side / 2.5, side / 2.5
    for x, name, fill, height in (
        (40, "top", PLASTIC, kept),
        (350, "back", HARDBOARD, bought),
    ):
        picture.box(x, 30, bought, height, fill)
        picture.dashes([(x + kept, 18), (x + kept, 42 + height)], RED, 2)
        picture.text(f"The {name}\n{side} x {side} mm", (x + kept / 2, 125), size=18)
    picture.dashes([(338, 30 + kept), (362 + bought, 30 + kept)], RED, 2)
    picture.box(710, 110, FLAP_LENGTH, BATTEN_HEIGHT, PLASTIC, 5)
    picture.dot((722, 110 + BATTEN_HEIGHT / 2), Bit.SCREW, "white")
    flap = f"The flap, from the offcut\n{FLAP_LENGTH} x {BATTEN_HEIGHT} mm,\n"
    picture.text(f"{flap}with a {Bit.SCREW} mm hole", (755, 180))
    picture.text("The batten, in seven pieces (mm)", (40, 335), "start", 18)
    left = 40.0
    for batten in sorted(top.frame, key=lambda batten: -batten.length):
        picture.box(left, 360, batten.length / 2.8, 22, palette.WOOD)
        picture.text(f"{batten.length:g}", (left + batten.length / 5.6, 400))
        left += batten.length / 2.8 + 12
    picture.text("Mark each piece after you have sawn the one before.", (40, 440), "start")
    return picture.to_bytes()


def _sheet(top: Top, title: str) -> Picture:
    """With room for words on the right."""
    side, half = top.body.side, top.body.half
    picture = Picture(title, side + 360, side + 70, (-half - 20, -half - 20))
    picture.shapes([top.body.outline], PLASTIC)
    picture.text("the front edge, nearest you", (0, half + 24))
    return picture


def _seams(picture: Picture) -> None:
    for seam in (-LARGEST_TILE / 2, LARGEST_TILE / 2):
        picture.dashes([(seam, -_HALF), (seam, _HALF)], palette.POINTER)
        picture.dashes([(-_HALF, seam), (_HALF, seam)], palette.POINTER)


def marking(top: Top) -> bytes:
    picture = _sheet(top, "The template's nine squares")
    for tile in tiles(top):
        picture.text(tile.name, tile.middle, size=80, ink="#b9cdf2")
    _seams(picture)
    for at, bit in top.bores:
        picture.dot(at, bit, "none")
    corner = _HALF + 14
    picture.measure(
        f"{LARGEST_TILE} mm",
        (corner, -_HALF),
        (corner, -LARGEST_TILE / 2),
        (corner + 40, -LARGEST_TILE),
    )
    picture.note("The squares meet edge to\nedge, and do not overlap.", (320, -40), (250, -90))
    with picture.moved(440, 150):
        picture.dot((0, 0), 66, "white")
        picture.line([(-20, 0), (20, 0), (0, 0), (0, -20), (0, 20)])
        picture.line([(0, 0), (40, -50)], palette.METAL, 4)
        picture.line([(40, -50), (72, -90)], palette.EDGE, 16)
        picture.text("Prick every cross with an awl,\nhard enough to leave a dent.", (0, 58))
    return picture.to_bytes()


def drilling(top: Top) -> bytes:
    picture = _sheet(top, f"The holes of {top.board.name}, by size")
    for at, bit in top.bores:
        picture.dot(at, bit + 1, _BITS[bit][0], "none")
    counts = Counter(bore.bit for bore in top.bores)
    for index, (bit, (colour, inches, use)) in enumerate(_BITS.items()):
        y = -235 + 75 * index
        picture.dot((top.body.half + 45, y), bit + 1, colour, "none")
        if bit is Bit.PIP and not top.pips:
            use = "the speaker"
        words = f"{bit} mm ({inches} in), {counts[bit]} holes\nfor {use}"
        picture.text(words, (top.body.half + 70, y - 10), "start")
    with picture.moved(top.body.half + 40, 190):
        _stack_for_screw_holes(picture)
    return picture.to_bytes()


def _stack_for_screw_holes(picture: Picture) -> None:
    picture.text(f"For the {Bit.SCREW} mm holes only:", (0, -85), "start")
    y = 0
    for name, thickness, fill in (
        ("the top", 20, PLASTIC),
        ("the back", 14, HARDBOARD),
        ("scrap board", 40, palette.WOOD),
    ):
        picture.box(0, y, 170, thickness, fill)
        picture.text(name, (180, y + thickness / 2), "start")
        y += thickness
    picture.line([(45, -55), (45, 42)], palette.METAL, 8)
    picture.arrow((68, -52), (68, -12))


def sticking(top: Top) -> bytes:
    picture = _sheet(top, "The face, stuck on")
    draw_face(picture, top)
    _seams(picture)
    picture.note("Start with B2, in the middle.", (320, -150), (70, -60))
    picture.note(
        "Each grey ring lies over its hole.\nCut the film out of it.", (320, -20), (225, 0)
    )
    picture.note("HINT, UNDO and MENU\nare at the front right.", (320, 150), (240, 172))
    return picture.to_bytes()
