"""Starting a game from the first screen, which sends its line-up and the start as one."""

import pytest

from companion.messages.intents import StartGame
from companion.players.people import Help
from companion.rules import PRESETS

CROSS = 'board = "cross4"'


def seats(*given):
    return [*given, *({} for _ in range(4 - len(given)))]


def start(table, **form):
    table.offer(StartGame(table.read_form(form)))


def help_of(table):
    return {person["name"]: person["help"] for person in table.form["people"]}


def test_names_children_and_a_short_game_start_in_one_step(either_build):
    table = either_build(config=CROSS)
    named = [{"name": "Ava", "is_child": True}, {"name": "Ben"}, {"player": "computer"}]
    start(table, seats=seats(*named), rules=table.form["lengths"]["short"])
    assert (table.phase, table.view.seated) == ("rolloff", [0, 1, 2])
    table.restart()
    assert (table.state["rules"], table.view.rules) == ("quick", PRESETS["quick"])
    assert help_of(table) == {"Ava": Help.CAREFUL, "Ben": Help.LIGHTS}
    assert (table.form["in_game"], table.form["length"]) == (True, "short")


def test_a_start_that_is_refused_changes_nothing(board):
    table = board(config=CROSS)
    before = table.form
    start(table, seats=seats({"name": "Ava"}), rules="quick")
    assert (table.phase, table.form) == ("lobby", before)


def test_a_second_page_cannot_start_over_a_game(board):
    table = board(config=CROSS)
    start(table, seats=seats({"name": "Ava"}, {"name": "Ben"}))
    start(table, seats=seats({"name": "Cy"}, {"name": "Di"}))
    assert list(help_of(table)) == ["Ava", "Ben"]


@pytest.mark.parametrize("level", Help)
def test_a_known_child_keeps_her_own_level(board, level):
    table = board(config=CROSS)
    table.set_up(seats=seats({"name": "Ava", "is_child": True}))
    table.set_up(seats=seats({"help": level}))
    table.restart()
    start(table, seats=seats({"name": "Ben", "is_child": False}, {"name": "ava", "is_child": True}))
    assert help_of(table) == {"Ava": level, "Ben": Help.LIGHTS}


def test_a_new_child_does_not_take_over_the_help_of_the_last_one(board):
    table = board(config=CROSS)
    table.set_up(seats=seats({"name": "Ava", "help": 4, "counts_alone": True}, {"name": "Ben"}))
    start(table, seats=seats({"name": "Noor", "is_child": True}))
    assert help_of(table) == {"Ava": Help.GUIDE, "Ben": Help.LIGHTS, "Noor": Help.CAREFUL}
    assert not table.form["seats"][0]["counts_alone"]


def test_the_length_of_a_game_leaves_the_other_rules_alone(board):
    table = board(config=CROSS)
    table.set_up(rules="wahoo")
    table.set_up(rules=table.form["lengths"]["short"])
    assert (table.view.rules.marbles, table.view.rules.stars) == (2, "off")
    table.set_up(rules=table.form["lengths"]["full"])
    assert table.state["rules"] == "wahoo"
