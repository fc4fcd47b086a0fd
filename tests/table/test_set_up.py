"""The Set up form, and the lobby as the page drives it."""

import pytest

from companion.messages.intents import PlayComputer
from companion.players.seats import Occupant
from companion.rules import Rules
from companion.web.buttons import PressBody, chosen_button
from companion.words.catalogue import Words
from companion.words.form import FormError
from tests.support.table import GO, HINT, MENU, NEXT, UNDO

CROSS = 'board = "cross4"'
GAME = "cross4 B,7/B,20/-/- 0"


def only(seat, **fields):
    return [fields if number == seat else {} for number in range(4)]


def test_saving_changes_only_what_was_changed(either_build):
    table = either_build(config=CROSS)
    mine = table.read_form({"seats": only(0, name="Ava"), "rules": {"safe_stars": True}})
    table.join(1, 3)
    table.set_up(seats=only(1, name="Ben", help=3), rules="quick", teams=2)
    table.offer(mine)
    table.restart()
    assert (table.view.seated, table.view.players[1].level) == ([0, 1, 3], 3)
    assert table.state["names"] == ["Ava", "Ben", "Yellow", "Blue"]
    assert table.view.rules == Rules(marbles=2, head_start=True, safe_stars=True)
    assert table.form["teams"] == 2


def test_what_was_never_chosen_still_follows_the_config(board):
    table = board(config=CROSS)
    table.set_up(seats=only(0, name="Ava"), rules="standard", language="en")
    table.restart(config=f'{CROSS}\nlanguage = "fr"\n[rules]\npreset = "kids"')
    assert (table.state["rules"], table.state["names"][:2]) == ("kids", ["Ava", "Vert"])


def test_the_big_go_starts_a_rematch(board):
    table = board()
    table.join(1, 3)
    table.start()
    table.pick_from_menu("new_game")
    _, seat = chosen_button(PressBody(GO, "up"), table.sim.build, table.view)
    table.press(GO, seat=seat)
    assert (table.phase, table.view.seated) == ("rolloff", [1, 3])


def test_playing_the_computer_keeps_whoever_has_joined(either_build):
    table = either_build()
    table.join(1)
    table.press(HINT, HINT)
    table.offer(PlayComputer())
    assert (table.phase, table.view.seated) == ("rolloff", [1, 4])
    assert (table.view.players[1], table.view.is_computer(4)) == (Occupant(level=3), True)


def test_playing_the_computer_seats_both_in_an_empty_lobby(either_build):
    table = either_build()
    table.offer(PlayComputer())
    assert [table.view.is_computer(seat) for seat in table.view.seated] == [False, True]


def test_typing_a_name_takes_the_seat(either_build):
    table = either_build(config=CROSS)
    table.set_up(seats=[{"name": name} for name in ("Ava", "Ben", "Cy", "Di")], teams=2)
    assert (table.view.seated, table.view.teams) == ([0, 1, 2, 3], ((0, 2), (1, 3)))
    assert "Di plays" in table.said


def test_the_lobby_outlasts_a_restart(either_build):
    table = either_build()
    table.join(1, 3)
    table.press(HINT)
    table.restart()
    assert (table.phase, table.view.seated, table.view.players[3].level) == ("lobby", [1, 3], 2)


def test_names_follow_the_colours_unless_they_were_given(board):
    table = board(config=CROSS)
    table.set_up(seats=[{"player": "person"}, {"player": "person"}, {"name": "Blue"}, {}])
    table.start()
    table.pick_from_menu("new_game")
    table.start()
    table.restart(config=f'{CROSS}\ncolours = ["green", "red", "#ffff00", "blue"]', fast=True)
    table.pick_from_menu("old_game", "Green, Red, Blue")
    assert table.state["names"][:3] == ["Green", "Red", "Blue"]


def test_a_name_that_is_a_colour_is_kept_in_a_game_from_a_position(board):
    table = board(config=CROSS)
    table.set_up(seats=only(0, name="Blue"))
    table.restart(position=GAME)
    assert table.state["names"][0] == "Blue"


def test_a_seat_outside_the_game_keeps_its_name(board):
    table = board(GAME)
    table.set_up(seats=only(3, name="Di"))
    assert table.state["names"] == ["Red", "Green", "Yellow", "Di"]


@pytest.mark.parametrize("name", ["نیک\u200cبخت", "👩\u200d🚀", "{name} %s", "<b>Jo</b>"])
def test_a_name_stays_as_it_was_typed(board, name):
    table = board(GAME)
    table.set_up(seats=only(0, name=name))
    table.restart(fast=True)
    assert table.said == f"{name}, it's your turn."


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"rules": {"start_rolls": []}}, "Tick at least one roll"),
        ({"rules": {"extra_turn_rolls": [1, 2, 3, 4, 5, 6]}}, "Leave at least one roll"),
        ({"seats": only(0, name="x" * 21)}, "at most 20 letters"),
        ({"seats": only(0, name="a\u202eb")}, "invisible character"),
    ],
)
def test_a_slip_gets_plain_words(board, form, words):
    with pytest.raises(FormError) as raised:
        board(GAME).set_up(**form)
    assert words in raised.value.sentence(Words("en"))


def test_a_body_that_the_page_would_never_send_is_refused(board):
    table = board(GAME)
    seats = [
        {"help": 5},
        {"help": True},
        {"strength": 4},
        {"player": []},
        {"name": 3},
        {"real_die": 1},
        {"x": 1},
    ]
    forms = [[], {"x": 1}, {"teams": True}, {"language": []}, {"seats": []}, {"rules": "none"}]
    forms += [{"rules": {"marbles": 0}}, {"rules": {"stars": []}}, {"rules": {"preset": {}}}]
    for body in forms + [{"seats": only(0, **seat)} for seat in seats]:
        with pytest.raises(ValueError, match=r"\w"):
            table.read_form(body)


def test_the_form_shows_the_game_being_played(seated):
    table = seated(GAME, Occupant(level=4, real_die=True), name="Ava")
    table.pick_from_menu("seats", "Green", "the computer plays")
    ava, green, yellow, _ = table.form["seats"]
    assert (ava["name"], ava["player"], ava["help"], ava["real_die"]) == ("Ava", "person", 4, True)
    assert (green["player"], green["in_game"], yellow["in_game"]) == ("computer", True, False)


def test_a_new_name_keeps_the_selected_move_and_outlasts_an_undo(either_build):
    table = either_build(GAME, dice=[1])
    table.press(GO, NEXT)
    selected = table.selected
    table.press(MENU)
    table.set_up(seats=only(0, name="Ava"))
    assert table.selected == selected
    table.press(GO)
    table.set_up(seats=only(0, name="Eva", player="computer"))
    table.press(UNDO)
    assert (table.state["names"][0], table.view.is_computer(0)) == ("Eva", False)
