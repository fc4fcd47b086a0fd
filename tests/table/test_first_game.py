"""The guided first game."""

from dataclasses import replace

import pytest

from companion.audio.timing import seconds_to_say
from companion.messages.announcements import Lesson
from companion.messages.intents import Learn
from companion.rules import Position, Rules, Turn
from companion.table.modes.first_game_script import script
from tests.support.hands import SETTLED, Hands
from tests.support.shapes import every_outline
from tests.support.table import GO, HINT, MENU, NEXT, UNDO

GAME = "cross4 B,7/B,20/-/- 0"


def follow(table, move=None):
    """Do as the voice says, once it has said it. Returns all that it said."""
    heard = []
    for _ in range(60):
        heard.append(table.said)
        if table.phase == "won":
            return " ".join(heard)
        table.wait(seconds_to_say(table.said) + 2)
        is_news = table.said not in (None, heard[-1]) and not table.said.isdigit()
        if table.phase == "choose" and is_news:
            continue
        if "NEXT" in heard[-1] and move is None:
            table.press(NEXT)
        if table.phase == "choose" and move is not None:
            move(table.moment.options[-1])
        elif table.phase == "choose" or table.view.player == 0:
            table.press(GO, seat=2)
    raise AssertionError(heard[-3:])


@pytest.mark.parametrize("name", ["classic6", "cross4", "4x12h5g1", "3x8"])
def test_a_child_at_any_seat_is_led_through_every_part_of_the_game(either_build, name):
    table = either_build(config=f'board = "{name}"')
    table.pick_from_menu("rules")
    table.press(UNDO, GO)
    said = follow(table)
    topics = ["Press GO to roll", "marble out", "Count with me", "hop", "aggravating", "middle"]
    places = [said.index(topic) for topic in [*topics, "Turn into Home", "Now you know"]]
    assert places == sorted(places)
    table.press(GO, after=4)
    assert table.phase == "lobby"
    assert table.sim.daemon.table.preferences.lineup == (None,) * table.config.board.seats


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(stars="off", centre="off")])
def test_on_every_board_the_rolls_are_legal_and_only_the_lesson_aggravates(rules):
    outlines = (each for each in every_outline() if each.homes == 4)
    for outline in outlines:
        for star_steps in range(1, outline.arm - outline.gate_steps):
            board = replace(outline, star_steps=star_steps)
            turn = Turn.begin(Position.opening(board, [0, 1], Rules(marbles=1)))
            for face, target, lesson, other in script(board, rules):
                assert turn.player == (lesson is None), board
                turn = turn.rolled(face)
                moves = {move.target: move for move in turn.legal_moves}
                assert other is None or other in moves
                assert bool(moves) == (target is not None), board
                if moves:
                    assert moves[target].aggravates == (lesson is Lesson.AGGRAVATING), board
                    turn = turn.moved(moves[target])
            assert turn.winners == (0,), board


def test_a_board_with_no_shortcut_holes_is_taught_without_them(board):
    table = board(config='board = "4x10g1"\n[rules]\nstars = "off"\ncentre = "off"')
    table.offer(Learn())
    said = follow(table)
    assert ("aggravating" in said, "Now you know" in said) == (True, True)
    assert ("star" in said, "middle" in said) == (False, False)


def test_with_no_die_the_lesson_counts_the_row_of_lights(board):
    table = board(config="[leds]\ndie = false")
    table.offer(Learn())
    said = follow(table)
    assert ("blinking row" in said, "dot" in said) == (True, False)


def test_it_saves_nothing_and_a_real_game_has_its_marbles_set_again(board):
    table = board(GAME, dice=[2, 5])
    table.press(GO)
    table.offer(Learn())
    table.press(UNDO, GO)
    assert table.die == 3
    table.press(MENU)
    assert (table.phase, table.position) == ("set_marbles", GAME)
    table.press(NEXT, GO, GO)
    assert table.die == 5
    table.offer(Learn())
    table.restart(fast=True)
    assert (table.position, table.die) == ("cross4 B,9/B,20/-/- 1", 5)


def test_undo_and_hint_repeat_a_lesson_and_the_hop_must_be_found(board):
    table = board(fast=True)
    table.offer(Learn())
    while "hop" not in table.said:
        table.press(GO)
    table.press(GO)
    assert (table.selected, "hop" in table.said) == ("5-6", True)
    table.press(HINT, GO, UNDO)
    assert (table.selected, "hop" in table.said) == ("5-19", True)


def test_with_sensors_go_only_rolls(board):
    table = board()
    table.offer(Learn())
    hands = Hands(table)

    def move(option):
        if option.victim is not None:
            hands.move(option.target, "1B1")
        hands.move(option.origin, option.target, then=SETTLED)

    assert "Now you know" in follow(table, move)


def test_hint_says_the_lesson_again_before_a_roll_and_at_the_end(either_build):
    table = either_build()
    table.offer(Learn())
    welcome = table.said
    table.press(HINT, seat=2)
    assert welcome.endswith(table.said)
    assert table.said.startswith("Let's learn to play!")
    follow(table)
    table.press(HINT, after=5)
    assert table.said == "Now you know how to play! Press GO to finish."
