"""What to buy for a board of this shape. The guide lists the parts that every shape shares."""

import math

from companion.board.simple_string import string_to_buy
from hardware.lists import as_csv
from hardware.model.design import DesignError
from hardware.simple.body import BACK_THICKNESS, BATTEN_HEIGHT, BATTEN_THICKNESS, SHEET_THICKNESS
from hardware.simple.model import Bit, Top
from hardware.simple.tiles import tiles

_SAW_CUT = 5
_LEAD_SLACK = 0.9


def require_enough(top: Top, sheet: int, string_pixels: int) -> None:
    """Raise a DesignError that says what to buy, if this sheet or this string will not do."""
    side, needed = top.body.bought_side, len(top.route)
    to_buy, flags = [], []
    if sheet < side:
        to_buy.append(f"a sheet of {side} x {side} mm or more, in place of {sheet} x {sheet}")
        flags.append(f"--sheet {side}")
    if string_pixels < needed:
        length = string_to_buy(needed)
        to_buy.append(
            f"a string of {length} pixels, since it takes {needed} and not {string_pixels}"
        )
        flags.append(f"--string-pixels {length}")
    if to_buy:
        raise DesignError(
            f"{top.board.name} does not fit. Buy {', and '.join(to_buy)}. "
            f"Then run this again with {' '.join(flags)}"
        )


def parts_list(top: Top) -> bytes:
    side, bought = top.body.side, top.body.bought_side
    lengths = sorted((batten.length for batten in top.frame), reverse=True)
    metres = math.ceil(sum(length + _SAW_CUT for length in lengths) / 100) / 10
    screws = sum(bore.bit is Bit.SCREW for bore in top.bores)
    header = top.body.pi.centroid.coords[0]
    furthest = max(math.dist(header, at) for at in top.buttons.values())
    lead = 10 * math.ceil(furthest / _LEAD_SLACK / 100)
    colours = ", ".join(colour.name for colour in top.config.seat_colours)
    pieces = ", ".join(f"{length:g}" for length in lengths)
    parts = [
        (
            "Sheet",
            1,
            f"Natural HDPE, {bought} x {bought} x {SHEET_THICKNESS} mm; saw it to {side} mm square",
        ),
        ("Hardboard", 1, f"{BACK_THICKNESS} mm; saw it to {side} mm square"),
        (
            "Batten",
            1,
            f"{metres:g} m of {BATTEN_THICKNESS} x {BATTEN_HEIGHT} mm; saw it into {pieces} mm",
        ),
        ("Screws", 2 * screws + 1, "Countersunk wood screws, 3.5 x 20 mm"),
        ("Lights", 1, f"5 V WS2812B string, {len(top.config.chain)} pixels, 100 mm apart"),
        (
            "Leads",
            2 * len(top.buttons),
            f"2.8 mm spade to female Dupont, {lead} cm or longer",
        ),
        ("Film", len(tiles(top)), "Sheets of clear waterproof sticker film"),
        (
            "Marbles",
            top.board.homes * top.board.seats,
            f"14 to 16 mm; {top.board.homes} each of {colours}",
        ),
    ]
    return as_csv(
        [dict(zip(("part", "quantity", "specification"), part, strict=True)) for part in parts]
    )
