"""With no real board, the computer moves its own marbles, and no sentence names a button."""

import re

import pytest

from companion.messages.intents import Learn, MakeMove, PlayComputer
from companion.messages.view import GameElsewhere
from companion.rules import Move, Position
from companion.words.catalogue import Words
from companion.words.extraction import extract
from companion.words.on_a_screen import INSTEAD
from companion.words.page import page_words
from tests.support.table import FIVE_BUTTONS, GO, HINT, MENU, NEXT, UNDO

ABOUT_HARDWARE = re.compile(r"GO|NEXT|HINT|UNDO|MENU|button|[Pp]ut |hole \d")


@pytest.fixture
def screen(board):
    def against_the_computer(position, dice, **options):
        table = board(position, dice=dice, has_real_board=False, **options)
        table.set_up(seats=[{}, {"player": "computer"}, {}, {}])
        return table

    return against_the_computer


def is_computer_up(table):
    return table.view.player is not None and table.view.is_computer(table.view.player)


def let_the_computer_play(table):
    while is_computer_up(table):
        table.wait_for_the_computer()


@pytest.mark.parametrize("config", ["", FIVE_BUTTONS])
def test_the_computer_shows_its_move_and_then_makes_it(screen, config):
    table = screen("cross4 B,B,B,3/B,B,B,20/-/- 0", [2, 4], config=config)
    table.press(GO, GO)
    table.wait_for_the_computer()
    assert (table.selected, "computer" in table.kinds) == ("20-24", False)
    table.wait(1)
    assert table.phase == "choose"
    table.wait_for_the_computer()
    assert table.position == "cross4 B,B,B,5/B,B,B,24/-/- 0"


def test_undo_takes_back_the_persons_move_and_the_rolls_stand(screen):
    table = screen("cross4 B,B,B,3/B,B,B,20/-/- 0", [2, 4, 5])
    table.press(GO, GO)
    let_the_computer_play(table)
    table.press(UNDO)
    assert (table.position, table.selected) == ("cross4 B,B,B,3/B,B,B,20/-/- 0", "3-5")
    assert not ABOUT_HARDWARE.search(table.state["prompt"])
    table.press(GO)
    let_the_computer_play(table)
    assert table.position == "cross4 B,B,B,5/B,B,B,24/-/- 0"


def test_a_restart_asks_for_no_marbles_and_the_computer_goes_on(screen):
    table = screen("cross4 B,B,B,3/B,B,B,20/-/- 0", [2, 4])
    table.press(GO, GO)
    table.wait_for_the_computer()
    table.restart(has_real_board=False)
    assert table.phase == "choose"
    let_the_computer_play(table)
    assert table.position == "cross4 B,B,B,5/B,B,B,24/-/- 0"


def test_under_fast_the_computers_move_waits_for_the_program(screen):
    table = screen("cross4 B,B,B,3/B,B,B,20/-/- 0", [2, 4], fast=True)
    table.press(GO, GO)
    table.wait(10)
    assert table.selected == "20-24"


def test_the_lessons_need_only_taps_and_name_no_hardware(board):
    table = board(has_real_board=False)
    table.offer(Learn())
    heard = [table.state["prompt"]]
    while table.phase != "won":
        if is_computer_up(table):
            table.wait_for_the_computer()
        elif table.phase == "roll":
            table.press(GO)
        else:
            board_shape = Position.parse(table.position).board
            table.offer(MakeMove(Move.parse(table.state["moves"][-1], board_shape)))
        heard += [table.state["prompt"], table.said]
    assert (table.state["actions"][GO], table.state["actions"][MENU]) == ("Done", "Close")
    assert "Tap the far star." in " ".join(heard)
    assert [line for line in heard if ABOUT_HARDWARE.search(line)] == []


def test_a_game_names_no_hardware(board):
    table = board(has_real_board=False, preset="quick", dice=[6, 1, *[1, 6, 4, 5, 3] * 20])
    heard = [table.state["prompt"]]
    table.offer(PlayComputer())
    for _ in range(60):
        if is_computer_up(table):
            table.wait_for_the_computer()
        else:
            table.press(HINT, GO)
        heard += [table.state["prompt"], table.said]
    heard += [event["words"] for event in table.events]
    assert [line for line in heard if ABOUT_HARDWARE.search(line)] == []


def test_a_reminder_asks_for_a_real_die_to_be_thrown(screen):
    table = screen("cross4 B,B,B,3/B,B,B,20/-/- 0", [])
    table.set_up(seats=[{"real_die": True}, {}, {}, {}])
    table.wait(46)
    assert table.said.endswith("when you are ready. Throw your die, and tap its number.")


def test_the_first_screen_offers_each_game_that_is_unfinished_on_another_board(board):
    games = GameElsewhere(3, "cross4"), GameElsewhere(1, "4x12h5")
    table = board(has_real_board=False, games_elsewhere=games)
    assert table.state["elsewhere"] == [
        {"board": "cross4", "label": "Finish game 3 (Board for four)"},
        {"board": "4x12h5", "label": "Finish game 1 (Our own board, 4x12h5)"},
    ]
    assert "--board" not in table.state["prompt"]


def test_the_pages_own_words_name_no_button_that_a_screen_lacks():
    only_as_board = {"lamp_own_next", "lamp_level", "lamp_cursor"}
    words = page_words(Words("en", is_on_a_screen=True))
    assert {key for key, text in words.items() if re.search("GO|NEXT|HINT", text)} == only_as_board


def test_every_replaced_sentence_is_one_that_the_board_says():
    sentences = {each.id if isinstance(each.id, str) else each.id[0] for each in extract()}
    assert set(INSTEAD) <= sentences


def test_each_move_is_told_apart_without_numbering_the_holes(board):
    table = board("cross4 B,5,C,H1/B,B,B,8/-/- 0", dice=[1])
    table.press(GO)
    told = {}
    for _ in table.state["moves"]:
        table.press(NEXT)
        told[table.selected] = table.events[-1]["words"]
    assert len(set(told.values())) == len(told)
    assert told["B-0"] == "A marble comes out of Base."
    assert told["H1-H2"] == "The front marble goes 1 step."
    assert told["C-19"] == "The second marble takes the shortcut to the star by Green's Base."
    assert told["5-6"] == "The third marble goes 1 step."
