"""What the board notices about a game."""

import pytest

from tests.support.shows import make_the_move
from tests.support.table import GO, NEXT, UNDO

FEUD = "cross4 B,6,8/B,7,10/-/- 0"


def story(table):
    """What the last press noticed, if it was also spoken."""
    told = [
        event["words"] for event in table.events[-len(table.kinds) :] if event["kind"] == "story"
    ]
    assert all(words in table.said for words in told)
    return told


def play(table, *moves):
    for move in moves:
        make_the_move(table, move)
    return story(table)


def test_revenge_outlasts_undo_and_a_restart(board):
    table = board(FEUD, dice=[2, 3])
    assert play(table, "8x10", "7x10") == ["That's revenge for Green!"]
    table.press(UNDO)
    table.restart(fast=True)
    table.press(GO)
    assert (table.position, story(table)) == (
        "cross4 B,B,6/B,B,10/-/- 0",
        ["That's revenge for Green!"],
    )


def test_an_aggravation_that_was_taken_back_is_not_avenged(board):
    table = board("cross4 B,8,20/B,7,10/-/- 0", dice=[2, 1])
    play(table, "8x10")
    table.press(UNDO, NEXT, GO)
    assert table.position == "cross4 B,8,22/B,7,10/-/- 1"
    assert play(table, "7x8") == []


def test_an_old_aggravation_is_not_avenged(board):
    table = board("cross4 B,22/20,24/-/- 0", dice=[2, 2, 2, 2, 2, 3, 2, 3])
    play(table, "22x24", "20-22", "24-26", "22-24", "26-28", "24-27", "28-30")
    assert play(table, "27x30") == []


def test_partners_take_no_revenge(board):
    table = board("cross4 B,8/B,B/7,10/B,B 0", dice=[2, 2, 3], teams=2)
    play(table, "8x10")
    table.press(GO)
    assert play(table, "7x10") == []


@pytest.mark.parametrize(
    ("others", "teams", "told"),
    [
        ("B,B,50/B,B,B/B,B,B", 0, ["That was a narrow escape!"]),
        ("B,B,40/B,B,B/B,B,B", 0, []),
        ("B,B,B/B,B,50/B,B,B", 2, []),
    ],
)
def test_an_escape_is_getting_home_from_within_a_rivals_reach(board, others, teams, told):
    table = board(f"cross4 B,B,53/{others} 0", dice=[2], teams=teams)
    assert play(table, "53-H1") == told


@pytest.mark.parametrize(("failures", "told"), [(5, []), (6, ["Red is out of Base at last!"])])
def test_only_a_long_wait_in_base_is_noticed(board, failures, told):
    table = board("cross4 B/B/-/- 0", dice=[3] * 2 * failures)
    table.press(*[GO] * 2 * failures)
    table.restart(dice=[1], fast=True)
    assert play(table, "B-0") == told


@pytest.mark.parametrize(
    ("position", "teams", "told"),
    [
        ("B,54,H4/B,B,B/B,B,B/B,B,B", 0, ["Only one marble to go!"]),
        ("B,54,H4/B,B,B/B,H3,H4/B,B,B", 2, []),
        ("54,H3,H4/B,B,B/B,H3,H4/B,B,B", 2, ["Red and Yellow, only one marble to go!"]),
    ],
)
def test_one_marble_to_go_counts_the_whole_side(board, position, teams, told):
    table = board(f"cross4 {position} 0", dice=[1], teams=teams)
    assert play(table, "54-H1") == told


@pytest.mark.parametrize(
    ("position", "teams", "told"),
    [
        ("B,9,H4/B,10,20/-/-", 0, []),
        ("B,9,H4/10,29,41/-/-", 0, ["Red takes the lead!"]),
        ("B,9,H4/10,29,41/B,B,B/B,B,B", 2, ["Red and Yellow take the lead!"]),
    ],
)
def test_a_new_leader_must_take_a_clear_lead_from_another(board, position, teams, told):
    table = board(f"cross4 {position} 0", dice=[1], teams=teams)
    assert play(table, "9x10") == told
