"""The lines that are spoken most often vary, and thin out as a game goes on."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from companion.audio.voice.phrasing import sentences
from companion.messages.languages import LANGUAGE_NAMES
from companion.players.seats import Occupant
from companion.rules import PRESETS
from companion.words.catalogue import Words
from companion.words.wordings import Routine, Wordings
from tests.support.listening import listen_to_a_game
from tests.support.table import GO, HINT, MENU, NEXT

STUCK = "cross4 B/B/-/- 0"


@pytest.mark.parametrize("language", LANGUAGE_NAMES)
def test_each_has_six_wordings_and_none_comes_twice_running(language):
    wordings, words = Wordings(), Words(language)
    for routine in Routine:
        said = [wordings.say(words, routine, name="Ava", face=4) for _ in range(60)]
        assert len(set(said[:6])) == 6, routine
        assert len(set(said[::6])) == 6, "one of six players would always hear the same"
        assert all(one != following for one, following in pairwise(said)), routine


def without_slots(line):
    return re.sub(r"Red|Green|Yellow|Blue|\d|{\w+}", "_", line)


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 3, 4])
def test_every_line_that_a_real_game_says_often_is_one_that_varies(tmp_path, level):
    lines = listen_to_a_game(tmp_path, level, seed=0, computers=1, rules=PRESETS["standard"])
    spoken = (line.words for line in lines if not line.words.isdigit())
    said = [without_slots(each) for words in spoken for each in sentences(words)]
    varied = set()
    for routine in Routine:
        wordings = {without_slots(sentences(wording)[-1]) for wording in routine.value}
        assert all(a != b for a, b in pairwise(each for each in said if each in wordings))
        varied |= wordings
    often = {line: times for line, times in Counter(said).items() if times > 12}
    assert often
    assert {line: times for line, times in often.items() if line not in varied} == {}


def settle_in(table):
    table.press(*[GO] * 19)


def test_a_settled_player_is_called_only_if_they_do_not_roll(board):
    table = board(STUCK, dice=[3] * 30)
    settle_in(table)
    assert len(sentences(table.said)) == 1
    assert table.listen(3.9) == []
    [(_, called)] = table.listen(0.2)
    assert "Green" in called
    table.press(GO, GO)
    table.press(MENU)
    assert table.listen(4.1) == []
    table.press(MENU)
    assert "Green" in table.said


def test_a_roll_is_named_unless_its_player_has_just_been_called(board):
    table = board(STUCK, dice=[3] * 30)
    settle_in(table)
    table.press(GO)
    assert table.gist == "Green gets a 3."
    table.wait(4.1)
    table.press(GO)
    assert table.gist == "It's a 3."


def test_a_child_who_misses_a_turn_is_called_at_once_for_the_next_three(board):
    table = board("cross4 6/34/-/- 0", dice=[1] * 30)
    table.set_up(seats=[{"help": 2}, {"help": 2}, {}, {}])

    def is_red_called():
        table.press(GO, GO, GO, GO)
        return "Red" in table.said

    assert [is_red_called() for _ in range(10)] == [True] * 8 + [False] * 2
    table.wait(4.1)
    assert "Red" in table.said
    assert [is_red_called() for _ in range(4)] == [True] * 3 + [False]


def test_a_child_is_called_at_once_after_a_roll_with_no_move(board):
    table = board(STUCK, dice=[3] * 30)
    table.set_up(seats=[{"help": 2}, {"help": 2}, {}, {}])
    settle_in(table)
    _roll, no_move, called = sentences(table.said)
    assert no_move in Routine.NO_MOVE.value
    assert "Green" in called


def counted(table):
    """The numbers spoken for the selected move, and how many tones were played."""
    heard = []
    for _ in range(25):
        before = table.sim.sound
        table.wait(0.3)
        if table.sim.sound is not before:
            heard.append(table.sim.sound[1])
    return "".join(filter(None, heard)), len(heard)


def test_forced_moves_stop_being_counted_aloud_but_choices_are_counted_apart(seated):
    table = seated("cross4 B,20/B,B/-/- 0", Occupant(level=2), dice=[2] * 12 + [6])
    counts = []
    for _ in range(5):
        table.press(GO)
        counts.append(counted(table))
        table.press(GO, GO)
    assert counts == [("12", 2)] * 4 + [("", 2)]
    table.press(GO, HINT)
    assert counted(table) == ("12", 2)
    table.press(GO, GO, GO)
    while table.selected == "B-0":
        table.press(NEXT)
    assert counted(table) == ("123456", 6)


def test_every_third_choice_is_counted_aloud_in_the_end_and_any_on_request(seated):
    table = seated("cross4 20,34/B,B/-/- 0", Occupant(level=2), dice=[2] * 30)
    counts = []
    for _ in range(7):
        table.press(GO)
        counts.append(counted(table)[0])
        table.press(GO, GO)
    assert counts == ["12"] * 4 + ["", "", "12"]
    table.press(GO, NEXT)
    assert counted(table) == ("", 2)
    table.press(HINT)
    assert counted(table) == ("12", 2)


def test_a_shortcut_is_always_counted_aloud(seated):
    table = seated("cross4 B,9/B,B/-/- 0", Occupant(level=2), dice=[2] * 30)
    table.press(*[GO] * 16)
    assert table.selected == "19-47"
    assert counted(table) == ("12", 2)


def test_guide_gives_a_routine_reason_twice_and_then_on_request(seated):
    table, reasons = seated("cross4 B,20/B,B/-/- 0", Occupant(level=4), dice=[2] * 30), []
    for _ in range(3):
        table.press(GO)
        reasons.append(sentences(table.said)[1:])
        table.press(GO, GO)
    assert reasons == [["Only this marble can move."]] * 2 + [[]]
    table.press(GO, HINT)
    assert table.said == "Only this marble can move."


def test_guide_always_says_whom_a_move_sends_back(seated):
    table = seated("cross4 B,B,B,20/22,24,26,H4/-/- 0", Occupant(level=4), dice=[2] * 3)
    table.pick_from_menu("seats", "Green", "sits out")
    for _ in range(3):
        table.press(GO)
        assert table.said.endswith("Send Green back to Base!")
        table.press(GO)


def test_a_single_step_is_not_counted_aloud(seated):
    table = seated("cross4 7/B/-/- 0", Occupant(level=2), dice=[1])
    table.press(GO)
    assert counted(table) == ("", 1)
