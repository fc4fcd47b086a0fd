from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import (
    PRESETS,
    Board,
    ImpossiblePositionError,
    InvalidRulesError,
    Move,
    NotationError,
    Position,
    Rules,
    RulesError,
)

CLASSIC = Board.named("classic6")


def test_a_position_is_read_in_any_order_case_and_spacing():
    position = Position.parse("  CROSS4  h4, 3 ,b,c / - /B,B,8,B/-   2\r\n")
    assert str(position) == "cross4 B,3,C,H4/-/B,B,B,8/- 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a board, the marbles and the seat"),
        ("cross4 B/B/-/-", "a board, the marbles and the seat"),
        ("cross5 B/B/-/- 0", "did you mean 'cross4'"),
        ("cross4 B/H5/-/- 0", "'H5' is not a marble"),
        ("cross4 B,/B,B/-/- 0", "'' is not a marble"),
        ("cross4 B/-1/-/- 0", "'-1' is not a marble"),
        ("cross4 B/\u00b2/-/- 0", "is not a marble"),
        ("cross4 B/56/-/- 0", "run from 0 to 55"),
        ("cross4 B/B/-/- red", "the seat to move is a number"),
        ("cross4 " + "B," * 600, "at most 1000 characters"),
    ],
)
def test_unreadable_positions_are_refused_with_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cross4 3/3/-/- 0", "two marbles are in hole 3"),
        ("cross4 C/C/-/- 0", "two marbles are in hole C"),
        ("cross4 H1,H1/B,B/-/- 0", "two marbles are in hole 0H1"),
        ("cross4 55/B/-/- 0", "seat 0 cannot have a marble on 55"),
        ("cross4 B/13/-/- 0", "seat 1 cannot have a marble on 13"),
        ("cross4 B/B/-/- 2", "seat 2 is empty"),
        ("cross4 B/B/-/- 4", "no seat 4"),
        ("cross4 B/B/- 0", "has 4 seats, not 3"),
        ("cross4 B/-/-/- 0", "at least two seats"),
        ("cross4 B,B/B/-/- 0", "same number of marbles"),
        ("cross4 B,B,B,B,B/B,B,B,B,B/-/- 0", "at most 4 marbles"),
    ],
)
def test_impossible_positions_are_refused_with_the_cause(text, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        Position.parse(text)


def test_the_centre_is_refused_when_it_is_off():
    with pytest.raises(ImpossiblePositionError, match="centre=off"):
        Position.parse("cross4 C/B/-/- 0", Rules(centre="off"))


@given(st.text("BCHbh0123456789,/- \u0663", max_size=30), st.sampled_from(["cross4", "classic6"]))
def test_any_text_is_read_back_the_same_or_refused(text, board):
    try:
        position = Position.parse(f"{board} {text}")
    except RulesError:
        return
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize("text", ["B-0", "3x8", "C-75", "82-H1", "4xC"])
def test_moves_are_written_as_they_are_read(text):
    assert str(Move.parse(text.swapcase(), CLASSIC)) == text


@pytest.mark.parametrize("text", ["", "3", "3-", "3-8-9", "3-84"])
def test_unreadable_moves_are_refused(text):
    with pytest.raises(NotationError):
        Move.parse(text, CLASSIC)


@given(st.text("BCHx0123456789- \u0663\0", max_size=8) | st.text())
def test_any_text_is_a_move_or_is_refused(text):
    try:
        move = Move.parse(text, CLASSIC)
    except NotationError:
        return
    assert Move.parse(str(move), CLASSIC) == move


def test_holes_are_named_by_seat_and_place():
    position = Position.parse("cross4 B,B,H4/-/B,7,C/- 0")
    assert position.holes() == {"0B1": 0, "0B2": 0, "0H4": 0, "2B1": 2, "7": 2, "C": 2}


def test_the_presets():
    quick = {"marbles": 2, "head_start": True}
    assert dict(PRESETS) == {
        "standard": Rules(),
        "quick": Rules(**quick),
        "kids": Rules(**quick, tries_in_base=3, safe_start=True, stars="to_home_star"),
        "1965": Rules(extra_turn_needs_move=True, stars="to_home_star"),
        "wahoo": Rules(stars="off", centre="first_star"),
    }


def test_house_rules_go_on_top_of_a_preset():
    rules = Rules.from_options({"preset": "quick", "start_rolls": [6, 5, 6]})
    assert rules == Rules(marbles=2, head_start=True, start_rolls=(5, 6))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"marbles": 7}, "from 1 to 6"),
        ({"marbles": 16**5000}, "from 1 to 6, not a huge number"),
        ({"marbles": reduce(lambda inner, _: [inner], range(5000), 1)}, r"1 to 6, not \[\[\["),
        ({"marbles": 2.0}, "from 1 to 6, not 2.0"),
        ({"stars": "Off"}, "one of free, to_home_star, off"),
        ({"marbles": True}, "from 1 to 6"),
        ({"start_rolls": []}, "1 to 6 die faces"),
        ({"start_rolls": [[1]]}, "1 to 6 die faces"),
        ({"extra_turn_rolls": [1, 2, 3, 4, 5, 6]}, "0 to 5 die faces"),
        ({"stars": ["off"]}, "one of free, to_home_star, off"),
        ({"safe_start": 1}, "true or false"),
        ({"safe_strat": True}, "did you mean 'safe_start'"),
        ({"preset": "kid"}, "did you mean 'kids'"),
    ],
)
def test_bad_house_rules_are_refused_with_the_cause(options, cause):
    with pytest.raises(InvalidRulesError, match=cause):
        Rules.from_options(options)
