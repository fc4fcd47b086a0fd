"""Who plays a seat and how, changed from the buttons in the middle of a game."""

from datetime import datetime

import pytest

from companion.players.seats import Occupant
from companion.words.catalogue import Words
from tests.support.saves import SAVED_AT
from tests.support.table import GO, HINT, MENU, NEXT, UNDO

GAME = "cross4 B,7/B,20/-/- 0"


@pytest.mark.parametrize("from_the_page", [False, True])
def test_the_computer_makes_its_own_choice(either_build, from_the_page):
    table = either_build("cross4 7,30/B,10/-/- 0", dice=[3])
    table.press(GO, NEXT)
    assert table.selected == "7x10"
    if from_the_page:
        table.set_up(seats=[{"player": "computer"}, {}, {}, {}])
    else:
        table.pick_from_menu("seats", "Red", "the computer plays")
    assert table.selected == "30-33", "the gentle computer never aggravates by choice"


def test_a_child_returns_to_an_earlier_game_with_the_help_that_they_have_today(either_build):
    table = either_build()
    table.join(0, 1)
    table.press(HINT, HINT, HINT)
    table.start()
    table.pick_from_menu("seats", "Green", "the computer plays")
    table.pick_from_menu("new_game")
    table.set_up(seats=[{}, {"help": 2}, {}, {}, {}, {}])
    table.start()
    table.restart(fast=True)
    table.pick_from_menu("old_game", "take up")
    table.pick_from_menu("seats", "Green", "Green plays")
    assert table.view.players[1] == Occupant(level=2)


def test_help_is_changed_in_mid_choice_and_remembered(either_build):
    table = either_build(dice=[5, 2, 6])
    table.join(0, 1)
    table.start()
    table.press(GO, GO, GO)
    table.pick_from_menu("seats", "Red", "change the help", "guide")
    assert table.gist == "Red plays. Help: guide. Red gets a 6. Bring a new marble out."
    table.restart(fast=True)
    table.pick_from_menu("new_game")
    assert table.view.players[0].level == 4


def test_everyone_takes_a_real_die_at_once_and_keeps_it(either_build):
    table = either_build()
    table.join(0, 1)
    table.start()
    table.pick_from_menu("real_die")
    table.press(UNDO, GO)
    assert table.said.startswith("Everyone uses a real die.")
    table.restart(fast=True)
    table.pick_from_menu("new_game")
    table.join(2)
    table.start()
    assert [table.view.players[seat].real_die for seat in (0, 1, 2)] == [True, True, True]
    assert table.moment.entering == 0


def test_an_earlier_game_tells_its_date_and_rules(board):
    table = board(GAME, preset="wahoo")
    table.restart(preset="kids", fast=True)
    table.pick_from_menu("new_game")
    table.pick_from_menu("old_game")
    date = Words("en").date_and_time(datetime.fromtimestamp(SAVED_AT))
    assert table.said == f"Take up the game of Red, Green. {date}. Game 1. Wahoo rules"


@pytest.mark.parametrize("position", [None, GAME])
def test_three_presses_mute_the_board_and_three_bring_its_voice_back(either_build, position):
    table = either_build(position)
    table.press(MENU, HINT, GO)
    assert table.sim.sound == ((), "")
    table.press(MENU, HINT, GO)
    assert table.said.startswith("Sound on.")


def test_unmuting_brings_back_tones_only_even_after_a_restart(board):
    table = board()
    table.pick_from_menu("sound", "Tones only")
    table.press(MENU, HINT, GO)
    assert table.view.output.sound == "off"
    table.restart()
    table.press(MENU, HINT, GO)
    assert table.view.output.sound == "tones"


def test_two_earlier_games_of_one_minute_and_the_same_players_differ(board):
    table = board(GAME)
    table.restart(position=GAME)
    table.pick_from_menu("new_game")
    table.pick_from_menu("old_game")
    latest = table.state["menu"]["label"]
    table.press(NEXT)
    assert "Game 2." in latest
    assert table.state["menu"]["label"] == latest.replace("Game 2.", "Game 1.")


def test_menu_just_after_a_restart_opens_the_menu(either_build):
    table = either_build(GAME)
    table.restart()
    table.press(MENU, after=0)
    assert table.phase == "menu"
    table.press(MENU)
    assert table.phase == "set_marbles"


def test_a_seat_that_sits_out_keeps_its_hue_by_night_light(board):
    table = board("classic6 B,3/B,17/B,31/B,45/B,59/B,73 0")
    table.pick_from_menu("brightness", "night light")
    table.pick_from_menu("seats", "Orange", "sits out")
    table.wait(1)
    red, green, blue = table.lit["59"]
    assert red > green > blue == 0
    assert table.seat_shown(table.lit["59"]) == 4
