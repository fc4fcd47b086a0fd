"""Red can leave the centre only by the star that Green's safe marble stands on."""

import pytest

from tests.support.shapes import MENU_HOLES
from tests.support.table import GO, MENU, NEXT, UNDO

RULES = '[rules]\npreset = "wahoo"\nsafe_stars = true'


@pytest.fixture
def stuck(either_build):
    table = either_build("cross4 C/47/-/- 0", config=RULES, dice=[2, 2, 1])
    table.pick_from_menu("seats", "Green", "sits out")
    return table


def test_the_table_says_that_nobody_can_move_and_again_after_a_restart(stuck):
    assert stuck.kinds == ["changed", "trouble"]
    assert stuck.state["prompt"].count("Nobody can move") == 1
    assert stuck.moves_at(MENU_HOLES["seats"])
    stuck.restart(fast=True)
    assert stuck.said.startswith("Nobody can move")


def test_go_offers_the_ways_out_and_the_first_is_the_computer(stuck):
    stuck.press(GO)
    assert [item["label"] for item in stuck.state["menu"]["items"]] == [
        "The computer plays for Green",
        "Green plays",
        "End after this round",
        "Move a marble out of the way",
    ]
    stuck.press(GO, GO)
    stuck.wait(4.5)
    assert (stuck.view.player, stuck.selected) == (1, "47-49")


def test_ending_it_ends_it_and_undo_is_stuck_again(stuck):
    stuck.press(GO, NEXT, NEXT, GO, GO)
    assert stuck.phase == "won"
    stuck.press(UNDO)
    assert stuck.moment.is_stuck


def test_a_computer_does_not_roll_for_ever(stuck):
    stuck.press(MENU, MENU)
    stuck.set_up(seats=[{"player": "computer"}, {}, {}, {}])
    stuck.wait(30)
    assert "rolled" not in [event["kind"] for event in stuck.events]


def test_a_game_is_not_stuck_while_anyone_else_can_move(board):
    table = board("cross4 C/47/B/- 0", config=RULES, dice=[1])
    table.pick_from_menu("seats", "Green", "sits out")
    table.press(GO)
    assert (
        table.gist == "It's a 1. Red, you must wait until the way is clear. Yellow, it's your turn."
    )


def test_a_helper_whose_partners_are_all_barred_is_stuck(board):
    table = board("cross4 C/47/H1/B 2", config=RULES, teams=2)
    table.pick_from_menu("seats", "Green", "sits out")
    assert not table.moment.is_stuck
    table.pick_from_menu("seats", "Blue", "sits out")
    assert table.moment.is_stuck
