"""The simple board's uncut string: which of its pixels lie under holes, and which only bridge."""

import math
from functools import cache
from itertools import pairwise

from companion.board.chain import SPARE, reference_chain
from companion.board.places import layout
from companion.rules.board import Board, Hole

USUAL_PIXELS = 200
MOST_PIXELS_ON_THE_FUSE = 300
"""Dark, they already take 300 of the 750 mA that the lights may have. They also fit SPI."""
_SOLD_IN_STEPS_OF = 50

LONGEST_HOP = 70
"""In millimetres. The pixels are 100 apart, and the wire needs some slack."""
_USUAL_PITCH, _WIDE_PITCH = 25, 28
_LEAST_BETWEEN_PIPS = 15
_LEAST_LEAD_IN = 3
_RADIUS_FOR_EACH_LEAD_IN = 60


def pitch(board: Board) -> int:
    """In millimetres. A board with a small die is spread out, so that each pip has room."""
    pips = layout(board).pips
    is_roomy = _USUAL_PITCH * math.dist(pips["D4"], pips["D5"]) >= _LEAST_BETWEEN_PIPS
    return _USUAL_PITCH if is_roomy else _WIDE_PITCH


@cache
def simple_chain(board: Board, has_die: bool = True) -> tuple[Hole, ...]:
    """The order named "simple", up to its last hole. Boards are built to it, so it never changes.

    It is the reference order, with spares that carry the string from the Pi to the centre, and
    across any hop that is too long for one stretch of wire.
    """
    places, scale = layout(board).leds, pitch(board)
    radius = round(scale * max(math.hypot(*at) for at in places.values()))
    lead_in = max(_LEAST_LEAD_IN, (radius - 1) // _RADIUS_FOR_EACH_LEAD_IN)
    holes = reference_chain(board, has_die)
    chain = [*[SPARE] * lead_in, holes[0]]
    for before, hole in pairwise(holes):
        hop = round(scale * math.dist(places[before], places[hole]))
        chain += [*[SPARE] * ((hop - 1) // LONGEST_HOP), hole]
    return tuple(chain)


def string_to_buy(pixels_needed: int) -> int:
    """The usual string, or else the shortest that is sold and will do."""
    return max(USUAL_PIXELS, math.ceil(pixels_needed / _SOLD_IN_STEPS_OF) * _SOLD_IN_STEPS_OF)
