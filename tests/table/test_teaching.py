"""What the board says to a child, and when."""

from dataclasses import replace
from itertools import pairwise

import pytest

from companion.audio.timing import seconds_to_say
from companion.players.seats import Occupant
from companion.rules import PRESETS
from companion.words.catalogue import Words
from companion.words.encouragement import praise
from tests.support.listening import cut_off, listen_to_a_game
from tests.support.table import GO, HINT, NEXT, UNDO

LAST_CHANCE = "cross4 7,33/10,H4/-/- 0"


def test_the_board_never_talks_over_itself(tmp_path):
    lines = listen_to_a_game(tmp_path, 4, seed=3, rules=replace(PRESETS["kids"], marbles=1))
    sentences = [line for line in lines if len(line.words) > 2]
    assert len(sentences) > 15
    assert [line for line in cut_off(lines, seconds_to_say) if line in sentences] == []
    assert sum("the computer's marble" in line.words for line in lines) == 3


def test_a_failed_roll_is_named_with_the_tries_left_and_the_advice_fades(board):
    table, said = board("cross4 B/B/-/- 0", config="[rules]\ntries_in_base = 3", dice=[3] * 7), []
    for _ in range(7):
        table.press(GO)
        said.append(table.gist)
    assert said[:3] == [
        "It's a 3. Red, you need a 1 or a 6. Red, roll again! 2 tries left.",
        "It's a 3. Red, you need a 1 or a 6. Red, roll again! 1 try left.",
        "It's a 3. Red, you need a 1 or a 6. Green, it's your turn.",
    ]
    assert said[3].startswith("It's a 3. Green, you need")
    assert said[6] == "It's a 3. No move. Red, roll again! 2 tries left."


def test_a_marble_coming_home_is_cheered(board):
    table = board("cross4 B,52/B,B/-/- 0", dice=[3])
    table.press(GO, GO)
    assert (
        table.gist == "Hooray! Red's marble is Home! Only one marble to go! Green, it's your turn."
    )


def test_guide_counts_aloud_once_its_reason_has_been_said(seated):
    table = seated(LAST_CHANCE, Occupant(level=4), dice=[3])
    table.press(GO)
    assert table.listen(seconds_to_say(table.said) - 0.1) == []
    assert [words for _, words in table.listen(3)] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("level", "presses", "is_praised"),
    [(2, [], True), (3, [], True), (2, [HINT], False), (4, [], False), (1, [], False)],
)
def test_only_a_childs_own_good_choice_is_praised(seated, level, presses, is_praised):
    table = seated(LAST_CHANCE, Occupant(level=level), dice=[3])
    table.press(GO, *presses)
    while table.selected != "7x10":
        table.press(NEXT)
    table.press(GO)
    assert ("praised" in table.kinds) == is_praised
    table.press(UNDO, GO)
    assert "praised" not in table.kinds


def test_praise_does_not_repeat_itself():
    said = [praise(Words("en"), times) for times in range(25)]
    assert len(set(said[:10])) == 10
    assert all(one != following for one, following in pairwise(said))


def test_hint_repeats_a_computers_move_and_whose_marble_it_is(seated):
    table = seated("cross4 H1/B/30/B 0", Occupant(computer=True), dice=[2], teams=2)
    table.wait(5)
    assert "Move Yellow's marble to the bright light." in table.said
    table.press(HINT, seat=1)
    assert table.gist == "Red gets a 2. Move Yellow's marble to the bright light. Then press GO."


def test_a_forgotten_turn_gets_one_reminder(either_build):
    table = either_build(LAST_CHANCE, dice=[3])
    for said in ("Press GO to roll.", "You rolled a 3."):
        table.wait(44)
        assert "reminder" not in table.kinds
        table.wait(2)
        assert table.said == f"Red, it is your turn when you are ready. {said}"
        heard = table.events
        table.wait(200)
        assert table.events == heard
        table.press(GO)


def test_a_silent_board_keeps_the_computer_waiting_for_no_words(seated):
    table = seated(
        "cross4 B/B/-/- 0", Occupant(computer=True), [3], config="[sound]\nspeech = false"
    )
    table.wait(0.75)
    assert table.die == 3
