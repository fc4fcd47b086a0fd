"""The words, arrows and buttons on a picture of the board."""

import math
from itertools import combinations

import pytest

from companion.board import layout
from companion.board.marks import ARROW, NAME, WORD, Disc, marks, spare_marble
from companion.rules import Board
from tests.support.shapes import EXTREMES, SEEN_IN_HOMES, every_outline


def things_drawn(board, as_board):
    """Each as the discs that it covers. The holes and icons are one thing."""
    places, drawn = layout(board), marks(board, as_board)
    icons = places.icons.values() if as_board else ()
    yield [*(Disc(at, 0.47) for at in places.holes.values()), *(Disc(at, 0.3) for at in icons)]
    for seat in range(board.seats):
        angle = places.seat_angle(seat)
        sized = [(drawn.arrow, ARROW), (drawn.base_word, WORD), (drawn.home_words[seat], WORD)]
        if as_board:
            sized.append((drawn.name, NAME))
            yield from ([Disc(at.turned(angle), 0.7)] for at in drawn.buttons)
        yield from (mark.turned(angle).discs(size) for mark, size in sized if mark is not None)


def check(board, as_board):
    things, drawn = list(things_drawn(board, as_board)), marks(board, as_board)
    assert all(drawn.wood.holds(disc) for thing in things for disc in thing), board
    for one, other in combinations(things, 2):
        gaps = (math.dist(a.at, b.at) - a.radius - b.radius for a in one for b in other)
        assert min(gaps) >= 0, board
    assert drawn.base_word is not None, board
    if as_board:
        spares = (spare_marble(layout(board), n) for n in range(1, board.homes))
        assert all(abs(each) + 0.4 < drawn.edge for at in spares for each in at), board
    else:
        assert None not in (drawn.arrow, *drawn.home_words), board


@pytest.mark.parametrize("as_board", [False, True])
@pytest.mark.parametrize("name", ["classic6", "cross4", *SEEN_IN_HOMES, *EXTREMES])
def test_everything_is_on_the_wood_and_nothing_touches(name, as_board):
    check(Board.named(name), as_board)


@pytest.mark.slow
def test_everything_has_room_on_a_spread_of_all_boards():
    for board in every_outline()[::5]:
        check(board, as_board=False)
        check(board, as_board=True)


@pytest.mark.parametrize(("name", "edge", "corner"), [("classic6", 10, 9.85), ("cross4", 8, 2.6)])
def test_the_usual_boards_keep_their_outlines(name, edge, corner):
    drawn = marks(Board.named(name), as_board=False)
    assert (drawn.edge, drawn.wood.corner_radius) == pytest.approx((edge, corner))
