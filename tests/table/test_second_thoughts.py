"""UNDO takes back the last thing that a person did, and nothing more."""

import pytest

from companion.players.seats import Occupant
from tests.support.table import GO, MENU, NEXT, UNDO

GAME = "cross4 B,7/B,20/-/- 0"


def test_a_double_press_takes_back_one_move(either_build):
    table = either_build(GAME, dice=[2, 3])
    table.press(GO, GO, GO, GO, UNDO)
    table.press(UNDO, after=0.2)
    assert table.position == "cross4 B,9/B,20/-/- 1"
    table.press(UNDO)
    assert table.position == GAME


def test_a_real_dies_face_is_cleared_before_any_move_is_undone(either_build):
    table = either_build(GAME, dice=[2])
    table.pick_from_menu("real_die", "Green")
    table.press(GO, GO, NEXT, NEXT, NEXT, UNDO)
    table.press(UNDO, after=0.2)
    assert (table.position, table.moment.entering) == ("cross4 B,9/B,20/-/- 1", 0)
    table.press(UNDO)
    assert table.position == GAME


@pytest.mark.parametrize("restarts", [False, True])
def test_the_call_of_a_last_round_is_withdrawn(either_build, restarts):
    table = either_build(GAME, dice=[2])
    table.press(GO, GO)
    table.pick_from_menu("last_round", "end after")
    if restarts:
        table.restart(fast=True)
    table.press(UNDO)
    assert (table.position, table.state["last_round"]) == ("cross4 B,9/B,20/-/- 1", False)
    assert table.gist == "The last round is called off. Green, it's your turn."


def test_a_call_that_the_computer_has_already_played_out_is_withdrawn(board):
    table = board(GAME, dice=[2, 3])
    table.pick_from_menu("seats", "Green", "the computer plays")
    table.press(GO, GO)
    table.pick_from_menu("last_round", "end after")
    table.wait(3)
    table.press(GO)
    assert table.phase == "won"
    table.press(UNDO)
    table.restart(fast=True)
    assert (table.phase, table.position) == ("roll", "cross4 B,9/B,23/-/- 0")


def test_a_move_made_since_the_call_is_undone_first(board):
    table = board(GAME, dice=[2])
    table.pick_from_menu("last_round", "end after")
    table.press(GO, GO, UNDO)
    assert (table.position, table.state["last_round"]) == (GAME, True)
    table.press(UNDO)
    assert (table.state["roll"], table.state["last_round"]) == (2, False)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_game_started_by_accident_is_undone(either_build, restarts):
    table = either_build(config='board = "cross4"', dice=[5, 2, 6, 4, 1], teams=2)
    table.join(0, 1, 2, 3)
    table.start()
    table.press(GO, GO, GO, GO, GO, GO)
    before = table.position
    table.press(MENU, GO, GO, GO)
    assert table.phase == "rolloff"
    if restarts:
        table.restart(fast=True)
    table.press(UNDO)
    assert table.said.startswith("Back to the game before.")
    table.restart(fast=True)
    assert (table.phase, table.position, len(table.view.teams)) == ("roll", before, 2)


def test_undoing_a_correction_changes_no_seat(either_build):
    table = either_build(GAME, dice=[2, 3])
    table.pick_from_menu("seats", "Green", "the computer plays")
    table.press(GO, GO)
    table.wait(1)
    table.correct("9", "10")
    table.pick_from_menu("seats", "Green", "Green plays")
    table.press(UNDO)
    table.restart(fast=True)
    assert (table.position, table.view.is_computer(1)) == ("cross4 B,9/B,20/-/- 1", False)


@pytest.mark.parametrize("leaving", ["sits out", "the computer plays"])
def test_a_seat_given_back_by_undo_keeps_its_latest_help(board, leaving):
    table = board(GAME, dice=[2])
    table.press(GO, GO)
    table.pick_from_menu("seats", "Red", "change the help", "careful")
    table.pick_from_menu("seats", "Red", leaving)
    table.press(UNDO)
    assert table.view.players[0] == Occupant(level=3)


def test_two_marbles_change_places_and_the_roll_stands(either_build):
    start = "classic6 B,B,B,8/B,B,B,22/-/B,B,B,10/-/- 0"
    table = either_build(start, dice=[4])
    table.press(GO)
    table.correct("8", "10")
    table.restart(fast=True)
    assert table.position == "classic6 B,B,B,10/B,B,B,22/-/B,B,B,8/-/- 0"
    assert (table.state["roll"], table.selected) == (4, "10-14")
    table.press(UNDO)
    assert (table.position, table.state["roll"]) == (start, 4)
    assert set(table.moment.highlights.put_back) == {"8", "10"}
