"""Naming a board, and what follows from its shape."""

import pickle
from random import Random

import pytest

from companion.rules import (
    Board,
    ImpossiblePositionError,
    InvalidRulesError,
    NotationError,
    Position,
    Rules,
)
from companion.rules.head_start import HeadStart, opening_with
from tests.support.shapes import random_board


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("6x14", "classic6"),
        ("4x14h4g2s5", "cross4"),
        (" 4X12H5G1 ", "4x12h5g1"),
        ("4\u00d712h5g1s5", "4x12h5g1"),
        ("4x14s4", "4x14s4"),
        ("5x13h4", "5x13"),
    ],
)
def test_a_shape_has_one_name_however_it_is_written(written, name):
    assert Board.named(written).name == name
    assert Board.named(written) == Board.named(name)


def test_every_name_reads_back():
    rng = Random(0)
    for board in (random_board(rng) for _ in range(200)):
        assert Board.named(board.name) == board == pickle.loads(pickle.dumps(board))


def test_the_parts_of_a_name_place_the_holes():
    board = Board.named("4x12h5g1")
    assert (board.track, board.stars, board.start(1)) == (48, (5, 17, 29, 41), 12)
    assert (board.home_star(0), board.gate(0), board.gate(1)) == (41, 47, 11)
    assert board.way(1)[-6:] == ("11", "1H1", "1H2", "1H3", "1H4", "1H5")
    assert len(board.holes) == 48 + 1 + 4 * 10


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("2x14", "3 to 6 seats, not 2"),
        ("4x21", "7 to 20 steps from one Start to the next, not 21"),
        ("4x12h7", "4 to 6 Home holes"),
        ("4x12h0", "4 to 6 Home holes"),
        ("4x12g4", "1 to 3 steps from the gate to Start"),
        ("4x12s10", "s1 to s9"),
        ("4x7g3", "would be 0 steps from Start; end its name with one of s1 to s3"),
        ("4x12g1h5", "such as 4x12h5g1: in that order"),
        ("4x" + "9" * 5000, "unknown board"),
        ("clasic6", "did you mean 'classic6'"),
    ],
    ids=lambda text: text[:12],
)
def test_a_shape_that_cannot_be_is_refused_with_the_cause(name, cause):
    with pytest.raises(NotationError, match=cause):
        Board.named(name)


def test_a_player_has_a_marble_for_each_home_hole_unless_the_rules_say_fewer():
    board = Board.named("3x9h6")
    assert str(Position.opening(board, [0, 2])) == "3x9h6 B,B,B,B,B,B/-/B,B,B,B,B,B 0"
    assert str(Position.opening(board, [0, 1], Rules(marbles=2))) == "3x9h6 B,B/B,B/- 0"
    ahead = opening_with(board, Rules(marbles=3), {0: HeadStart(5), 1: HeadStart()})
    assert str(ahead) == "3x9h6 B,H5,H6/B,B,B/- 0"
    with pytest.raises(InvalidRulesError, match="cross4 has 4 Home holes"):
        Position.opening(Board.named("cross4"), [0, 1], Rules(marbles=5))


def test_a_position_keeps_to_its_boards_holes():
    with pytest.raises(NotationError, match="H1 to H4"):
        Position.parse("4x12 H5/B/-/- 0")
    with pytest.raises(ImpossiblePositionError, match="at most 5 marbles"):
        Position.parse("4x12h5 B,B,B,B,B,B/B,B,B,B,B,B/-/- 0")
    for spot in (46, 47):
        with pytest.raises(ImpossiblePositionError, match="turns into Home at 45"):
            Position.parse(f"4x12g3 {spot}/B/-/- 0")
