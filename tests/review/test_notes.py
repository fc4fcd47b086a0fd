"""What the table notes in the journal, as a review then reads it."""

import pytest

from companion.messages.intents import Learn
from companion.messages.review import Aid
from companion.players.seats import Occupant
from companion.rules import Noted
from tests.support.jobs import review_events
from tests.support.saves import listed
from tests.support.table import GO, HINT, NEXT, UNDO

DUEL = "cross4 7,33/10,H4/-/- 0"
ONE_MARBLE = "cross4 B,7/B,20/-/- 0"


def saved(table):
    table.close()
    return listed(table.state_dir)[1]


def aid(table):
    return review_events(saved(table)).steps[0].aid


def counting(table):
    figures = review_events(saved(table)).summary.players[0]
    return figures.counts, figures.miscounts


@pytest.mark.parametrize(
    ("presses", "expected"),
    [([GO], Aid.ACCEPTED), ([HINT, GO], Aid.HINTED), ([HINT, GO, UNDO, NEXT, GO], Aid.HINTED)],
)
def test_a_hint_marks_the_move(board, presses, expected):
    table = board(DUEL, dice=[3])
    table.press(GO, *presses)
    assert aid(table) is expected


@pytest.mark.parametrize("form", [{"player": "away"}, {"name": "Bea"}])
def test_a_hint_is_noted_after_another_seat_has_changed_in_mid_roll(board, form):
    table = board("cross4 7,33/10,H4/B,B/- 0", dice=[3])
    table.press(GO)
    table.set_up(seats=[{}, {}, form, {}])
    table.press(HINT, GO)
    assert any(isinstance(event, Noted) for event in saved(table))


def test_a_hint_is_noted_once_and_outlasts_a_restart(board):
    table = board(DUEL, dice=[3], fast=True)
    table.press(GO, HINT, NEXT, HINT)
    table.restart(fast=True)
    table.press(GO)
    assert aid(table) is Aid.HINTED
    assert sum(isinstance(event, Noted) for event in saved(table)) == 1


def test_a_move_that_is_changed_after_a_warning_is_marked(seated):
    table = seated(DUEL, Occupant(level=3), dice=[3])
    table.press(GO, GO)
    assert table.moment.coaching.asks
    while table.selected != "7x10":
        table.press(NEXT)
    table.press(GO)
    assert aid(table) is Aid.WARNED


@pytest.mark.parametrize(
    ("presses", "expected"),
    [
        ([NEXT, NEXT, NEXT, GO], (1, 0)),
        ([NEXT, GO, GO], (1, 1)),
        ([NEXT, GO, GO, UNDO, NEXT, NEXT, NEXT, GO], (1, 1)),
        ([NEXT, NEXT, NEXT, GO, UNDO], (0, 0)),
    ],
    ids=["right", "wrong", "right once shown", "undone"],
)
def test_the_first_attempt_at_counting_is_what_stands(seated, presses, expected):
    table = seated(ONE_MARBLE, Occupant(), dice=[3], counts_alone=True)
    table.press(GO, *presses)
    assert counting(table) == expected


def test_leaving_base_takes_no_counting(seated):
    table = seated("cross4 B,B/B,20/-/- 0", Occupant(), dice=[1], counts_alone=True)
    table.press(GO, GO)
    assert (table.position, counting(table)) == ("cross4 B,0/B,20/-/- 1", (0, 0))


def test_a_lesson_leaves_no_note_in_the_game_beneath(board):
    table = board(DUEL, dice=[3])
    table.press(GO)
    table.offer(Learn())
    table.press(*[GO, HINT] * 12)
    assert not any(isinstance(event, Noted) for event in saved(table))
