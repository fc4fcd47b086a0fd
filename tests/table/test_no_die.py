"""A board with no LEDs for a die says each roll, and shows it on the track."""

from random import Random

import pytest

from companion.board import PIPS
from companion.config import Config
from companion.config_section import KeyedError
from companion.lights import numbers
from companion.lights.canvas import Canvas
from companion.lights.motion import Motion
from tests.support.shapes import EXTREMES
from tests.support.table import FIVE_BUTTONS, GO, MENU, NEXT, UNDO

NO_DIE = f"{FIVE_BUTTONS}[leds]\ndie = false\n"
GAME = "4x12h5g1 B,B,3,44,46/B,B,B,B,1/-/- 0"


def row(lit):
    """The holes that are cyan."""
    return sorted(
        hole for hole, (red, green, blue) in lit.items() if red == 0 and blue > green > blue / 2
    )


@pytest.mark.parametrize("chain", ["reference", "simple", "circuit"])
def test_no_named_chain_has_a_pip(chain):
    config = Config(leds={"chain": chain, "die": False})
    assert sorted(hole for hole in config.chain if hole != "-") == sorted(config.board.holes)


def test_the_circuit_boards_holes_keep_their_pixels():
    assert (
        Config(build="circuit", leds={"die": False}).chain[8:] == Config(build="circuit").chain[8:]
    )


def test_a_listed_chain_and_the_key_must_agree():
    holes = list(Config().board.holes)
    assert Config(leds={"chain": holes, "die": False}).chain == tuple(holes)
    with pytest.raises(KeyedError, match="or set die = false"):
        Config(leds={"chain": holes})
    with pytest.raises(KeyedError, match="D1 is a pip"):
        Config(leds={"chain": [*holes, *PIPS], "die": False})


@pytest.mark.parametrize("face", range(1, 7))
def test_a_roll_is_said_and_is_a_row_that_stays_put_and_hides_nothing(board, face):
    table = board(GAME, config=NO_DIE, dice=[face])
    table.press(GO)
    assert str(face) in table.said
    shown = row(table.lit)
    first = min(map(int, shown))
    assert set(shown) == {str(first + step) for step in range(face)}
    options = table.moment.options
    assert set(shown).isdisjoint([*table.view.marbles, *(h for each in options for h in each.path)])
    table.press(NEXT)
    assert {tuple(row(frame)) for frame in table.watch(1.6)} == {tuple(shown), ()}


def test_every_roll_of_a_long_game_is_said_and_shown(board):
    dice = Random(1).choices(range(1, 7), k=40)
    table = board(GAME, config=NO_DIE, dice=dice)
    for face in dice:
        table.press(GO, after=1.1)
        assert str(face) in table.said
        assert len(row(table.lit)) == face
        if table.phase == "choose":
            table.press(GO)


def test_a_real_dies_entry_a_menus_number_and_a_wanted_button_are_rows_too(board):
    table = board(GAME, config=NO_DIE)
    table.pick_from_menu("real_die", "Everyone")
    table.press(NEXT, NEXT, NEXT)
    assert len(row(table.lit)) == 3
    table.press(MENU, UNDO, GO, NEXT)
    assert len(row(table.lit)) == 2
    table.press(NEXT, GO, GO, NEXT)
    assert table.said.startswith("Press HINT")
    assert len(row(table.lit)) == 3


def test_the_centre_stands_in_for_the_dash(board):
    table = board(GAME, config=NO_DIE)
    table.sim.daemon.table._record.note_saving(False)
    table.press(NEXT)
    assert row(table.lit) == ["C"]


@pytest.mark.parametrize("shape", EXTREMES)
def test_a_six_has_room_however_full_the_track(shape):
    board, rng = Config(board=shape).board, Random(1)
    for count in range(board.track + 1):
        canvas = Canvas(board, [(1, 0, 0)], Motion(), has_die=False)
        canvas.in_use = frozenset(map(str, rng.sample(range(board.track), count)))
        numbers.show(canvas, 6, (1, 0, 0), 1)
        assert len(canvas.lit.keys() - canvas.in_use) == 6


def test_the_row_keeps_off_a_seats_colour():
    assert numbers.spare_hue([(0, 0.8, 0.8)]) != numbers.spare_hue([(1, 0.2, 0.6)])
