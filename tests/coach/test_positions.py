"""What the coach says in particular positions."""

import pytest

from companion.coach.coach import advise
from companion.rules import Position, Rules, Turn
from companion.rules.conditions import USUAL
from companion.words.catalogue import Words
from companion.words.reasons import reason


def told(position, roll, rules="standard", teams=0, conditions=USUAL, is_asked=False):
    """By move, the best first: its grade and its words."""
    turn = Turn.begin(Position.parse(position), Rules.preset(rules), teams).rolled(roll)
    return {
        str(rated.move): (rated.grade, reason(Words("en"), rated.reason, is_asked))
        for rated in advise(turn, conditions).moves
    }


@pytest.mark.parametrize(
    ("position", "roll", "move", "sentence"),
    [
        (
            "classic6 B,B,13,H4/B,14,29,47/B,B,B,52/B,42,50,H4/-/- 3",
            5,
            "42x47",
            "Send Green back to Base! You land on a star, too.",
        ),
        (
            "classic6 B,B,1,13/B,B,16,21/B,B,B,37/B,B,40,42/-/- 3",
            3,
            "40-H3",
            "Bring this marble Home. You get away from Yellow.",
        ),
        (
            "classic6 B,3,19,H4/B,B,8,30/B,B,B,44/B,B,47,60/-/- 0",
            5,
            "19-76",
            "Take the shortcut that ends near Home.",
        ),
    ],
)
def test_the_best_move_is_first_told_by_what_it_does(position, roll, move, sentence):
    assert told(position, roll)[move] == ("best", sentence)


def test_only_the_best_way_to_flee_is_cheered():
    said = told("classic6 14,18/-/47,H4/C,H4/-/53,70 2", 4, "kids")
    assert [move for move, (_, words) in said.items() if "get away" in words] == ["47-6"]
    assert said["47-64"] == ("blunder", "Another shortcut takes you further.")
    assert said["47-51"] == ("blunder", "This leaves the star without using its shortcut.")


def test_the_middle_promises_no_exit_that_its_own_marble_blocks():
    blocked = told("classic6 H4,H3,75,4/-/-/38,H4,H1,37/-/- 0", 2)
    assert blocked["4-C"] == ("best", "Take the shortcut to the middle, and wait there.")
    clear = told("classic6 H4,H3,H2,4/-/-/38,H4,H1,37/-/- 0", 2)
    assert clear["4-C"] == ("best", "Go to the middle, and a 1 takes you close to Home.")


def test_a_shortcut_is_not_closest_to_home_beside_a_move_that_goes_home():
    said = told("classic6 5,81/-/-/B,B/-/- 0", 5)
    assert said["81-H4"] == ("best", "Bring this marble Home, where it is safe.")
    assert said["5-75"] == ("good", "Take the shortcut that ends near Home.")


def test_a_chaser_who_is_not_the_cause_is_not_named():
    said = told("classic6 19,H4/-/-/B,17/-/- 0", 4)
    assert said["19-75"] == ("best", "Take the shortcut that ends near Home.")


def test_moves_that_are_about_as_good_say_so_only_when_asked():
    assert "about as good" not in str(told("cross4 35,37/B,B/-/- 0", 1))
    said = told("cross4 35,37/B,B/-/- 0", 1, is_asked=True)
    assert [words.endswith("Another move is about as good.") for _, words in said.values()] == [
        True,
        True,
    ]
    assert "about as good" not in str(told("cross4 7,33/10,H4/-/- 0", 3, is_asked=True))


def test_a_blunder_is_told_what_it_misses():
    assert told("cross4 7,33/10,H4/-/- 0", 3)["33-49"] == (
        "blunder",
        "This misses a chance to send Green back.",
    )


@pytest.mark.parametrize(
    ("position", "roll", "sentence"),
    [
        ("cross4 B,B/B,B/-/- 0", 6, "Bring a new marble out."),
        ("cross4 B,7/B,10/-/- 0", 3, "Send Green back to Base!"),
        ("cross4 B,53/B,B/-/- 0", 3, "Bring this marble Home, where it is safe."),
        ("cross4 53,H4/B,B/-/- 0", 3, "This brings the last marble Home!"),
        ("cross4 B,2/B,B/-/- 0", 3, "Land on a star, ready for a shortcut."),
        ("cross4 B,H1/B,B/-/- 0", 2, "Move up in Home to make room."),
        ("cross4 B,7/B,6/-/- 0", 3, "Only this marble can move."),
        ("cross4 7,H4/B,6/-/- 0", 1, "Only this marble can move."),
    ],
)
def test_a_forced_move_is_told_by_what_it_does(position, roll, sentence):
    assert list(told(position, roll).values()) == [("best", sentence)]


def test_a_forced_hit_on_a_partner_is_not_cheered():
    assert told("cross4 7/B/10/B 0", 3, teams=2) == {
        "7x10": ("best", "Oh no, this sends your partner Yellow back.")
    }
