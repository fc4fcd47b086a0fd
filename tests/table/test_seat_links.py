"""What the table lets one seat's link do, and how that seat's real marbles get moved."""

import pytest

from companion.messages.announcements import Refusal
from companion.messages.intents import Button, FromSeat, Learn, MakeMove, Press, StartPuzzles
from companion.rules import Board, Move
from companion.web import payloads, seat_view
from tests.support.table import FIVE_BUTTONS, GO, HINT, MENU, NEXT, UNDO

GAME = "cross4 B,B,3,20/B,B,B,30/-/- 0"
both_builds = pytest.mark.parametrize("config", ["", FIVE_BUTTONS], ids=["pairs", "five"])


def send(table, seat, intent):
    """Why it was forbidden, if it was."""
    sent = FromSeat(seat, intent)
    table.offer(sent)
    forbidden = table.sim.why_forbidden(sent)
    return forbidden and forbidden.why


def tap(table, seat, *buttons):
    return [send(table, seat, Press(Button(button), seat)) for button in buttons][-1]


def set_up(table, seat, at=None, **fields):
    seats = [None] * len(table.view.players)
    seats[seat if at is None else at] = fields
    return send(table, seat, table.read_form({"seats": seats}))


def seat_people(table, *fields):
    table.set_up(seats=[*fields, *[None] * (len(table.view.players) - len(fields))])


def seen_by(table, seat):
    return seat_view.state_json(table.view, table.sim.latest, seat, as_board=False)


def all_told_to(table, seat):
    told = seat_view.announcements(table.sim.announcements_after(0), table.view, seat)
    return str([seen_by(table, seat), *map(payloads.announcement_json, told)])


def offered_undo(table):
    return [seat for seat in table.view.seated if "undo" in seen_by(table, seat)["actions"]]


@pytest.fixture
def screen(board):
    """With no real marbles, a phone's move is made at once."""
    return lambda *args, **options: board(*args, has_real_board=False, **options)


@both_builds
def test_a_phone_acts_only_on_its_own_turn_and_the_table_hears_no_refusal(screen, config):
    table = screen(GAME, dice=[2], config=config)
    heard = table.events
    assert tap(table, 1, GO) is Refusal.NOT_YOUR_TURN
    assert send(table, 1, Press(Button.GO, 0)) is Refusal.ONLY_THE_TABLE
    assert tap(table, 0, MENU) is Refusal.ONLY_THE_TABLE
    assert (table.phase, table.events) == ("roll", heard)

    assert tap(table, 0, GO, NEXT, HINT) is None
    move = MakeMove(Move.parse("3-5", Board.named("cross4")))
    assert [tap(table, 1, HINT), send(table, 1, move)] == [Refusal.NOT_YOUR_TURN] * 2
    assert send(table, 0, move) is None
    assert table.position == "cross4 B,B,5,20/B,B,B,30/-/- 1"


def test_a_press_that_arrives_as_the_turn_ends_does_not_roll_for_the_next(screen):
    table = screen(GAME, dice=[2, 2], config=FIVE_BUTTONS, fast=True)
    tap(table, 0, GO)
    first, late = (FromSeat(0, Press(Button.GO, 0)) for _ in range(2))
    table.sim.submit(first)
    table.offer(late)
    assert (table.sim.why_forbidden(late).why, table.phase, table.view.player) == (
        Refusal.NOT_YOUR_TURN,
        "roll",
        1,
    )


def test_a_phone_takes_back_only_its_own_last_move(screen):
    table = screen(GAME, dice=[2, 1])
    assert tap(table, 0, UNDO) is Refusal.NOT_YOUR_MOVE
    tap(table, 0, GO, GO)
    assert tap(table, 1, UNDO) is Refusal.NOT_YOUR_MOVE
    tap(table, 1, GO, NEXT, GO)
    assert tap(table, 0, UNDO) is Refusal.NOT_YOUR_MOVE
    assert tap(table, 1, UNDO) is None
    assert tap(table, 1, UNDO) is Refusal.NOT_YOUR_MOVE
    assert (tap(table, 0, UNDO), table.position) == (None, GAME)


def test_a_phone_is_offered_undo_only_for_its_own_last_move(screen):
    table = screen(GAME, dice=[2, 1])
    assert offered_undo(table) == []
    tap(table, 0, GO, GO)
    assert offered_undo(table) == [0]
    tap(table, 1, GO, GO)
    assert offered_undo(table) == [1]
    table.press(MENU)
    assert offered_undo(table) == []


def test_a_double_tap_on_a_phone_only_rolls(screen):
    table = screen(GAME, dice=[2])
    tap(table, 0, GO)
    table.offer(FromSeat(0, Press(Button.GO, 0)), after=0.1)
    assert (table.phase, table.position) == ("choose", GAME)


def test_a_press_for_a_seat_that_this_board_lacks_is_forbidden(screen):
    assert tap(screen(config='board = "cross4"'), 5, GO) is Refusal.ONLY_THE_TABLE


def test_a_lesson_tells_a_phone_no_name_and_offers_it_nothing(screen):
    table = screen()
    seat_people(table, {"name": "Secret"})
    seat_people(table, {"player": "nobody"})
    table.offer(Learn())
    assert "Secret" in all_told_to(table, None)
    assert "Secret" not in all_told_to(table, 0)
    assert seen_by(table, 0)["actions"] == {}


def test_the_menus_earlier_games_tell_a_phone_no_name(screen):
    table = screen(GAME, dice=[2])
    seat_people(table, {"name": "Secret"})
    table.press(GO, GO)
    table.pick_from_menu("new_game")
    seat_people(table, {"name": "Mum", "player": "person"}, {"player": "person"})
    table.pick_from_menu("old_game")
    assert "Secret" in table.view.names
    assert "Secret" not in all_told_to(table, 0)


def test_a_real_boards_page_asks_for_a_real_die_by_its_own_buttons(board):
    table = board(GAME)
    seat_people(table, {"real_die": True})
    assert "Press NEXT" in table.state["prompt"]
    for seat in (None, 0):
        assert seen_by(table, seat)["prompt"].endswith("Red, throw your die, and tap its number.")


def test_a_phone_undoes_neither_a_correction_nor_anothers_real_die(screen):
    table = screen(GAME, dice=[2])
    seat_people(table, None, {"real_die": True})
    tap(table, 0, GO, GO)
    tap(table, 1, NEXT)
    assert (tap(table, 0, UNDO), table.moment.entering) == (Refusal.NOT_YOUR_MOVE, 1)
    assert (tap(table, 1, UNDO), table.moment.entering) == (None, 0)
    table.correct("30", "31")
    assert [tap(table, seat, UNDO) for seat in (0, 1)] == [Refusal.NOT_YOUR_MOVE] * 2


def test_a_helper_plays_their_partners_marbles_and_the_partner_does_not(screen):
    table = screen("cross4 H1,H2,H3,H4/B,B,B,30/B,B,B,3/B,B,B,40 0", dice=[2], teams=2)
    assert tap(table, 2, GO) is Refusal.NOT_YOUR_TURN
    assert tap(table, 0, GO) is None
    assert tap(table, 2, GO) is Refusal.NOT_YOUR_TURN
    tap(table, 0, GO)
    assert "/B,B,B,5/" in table.position
    assert [tap(table, 2, UNDO), tap(table, 0, UNDO)] == [Refusal.NOT_YOUR_MOVE, None]


@pytest.mark.parametrize("opening", [Press(Button.MENU), StartPuzzles(), Learn()])
def test_a_phone_waits_while_the_table_has_something_open(screen, opening):
    table = screen(GAME)
    table.offer(opening)
    moment = table.moment
    assert {tap(table, 0, button) for button in (GO, NEXT, HINT, UNDO)} == {Refusal.TABLE_IS_BUSY}
    assert (set_up(table, 0, name="Ana"), table.moment) == (Refusal.TABLE_IS_BUSY, moment)


def test_a_phone_wakes_the_board_and_any_other_intent_is_forbidden(screen):
    table = screen(GAME)
    assert send(table, 0, Learn()) is Refusal.ONLY_THE_TABLE
    table.wait(601)
    assert table.phase == "asleep"
    assert (tap(table, 1, GO), table.phase) == (None, "roll")


@both_builds
def test_in_the_lobby_a_phone_only_joins_and_then_rolls_off_in_its_turn(screen, config):
    table = screen(config=config, dice=[3, 4])
    tap(table, 2, GO)
    set_up(table, 4, name="Gran")
    assert (table.view.seated, table.view.names[4]) == ([2, 4], "Gran")
    assert {tap(table, 2, each) for each in (GO, NEXT, HINT, UNDO)} == {Refusal.ONLY_THE_TABLE}
    table.start()
    assert [tap(table, 4, GO), tap(table, 2, GO), tap(table, 4, GO)] == [
        Refusal.NOT_YOUR_TURN,
        None,
        None,
    ]
    assert (table.phase, table.view.player) == ("roll", 4)


def test_a_phone_changes_nothing_but_its_own_name(screen):
    table = screen()
    before = table.form
    for fields in ({"at": 0, "name": "Ana"}, {"help": 3}, {"player": "computer"}):
        assert set_up(table, 1, **fields) is Refusal.ONLY_THE_TABLE
    assert send(table, 1, table.read_form({"teams": 2})) is Refusal.ONLY_THE_TABLE
    assert table.form == before


@pytest.mark.parametrize("name", ["Lea", None])
def test_a_newcomer_takes_nothing_from_whoever_last_sat_there(screen, name):
    table = screen()
    seat_people(table, {"name": "Leo", "help": 4}, {"name": "Mum"})
    seat_people(table, {"player": "nobody"})
    assert set_up(table, 0, name="mum") is Refusal.ALREADY_SEATED
    set_up(table, 0, player="person", name=name)
    assert (table.view.names[0], table.view.players[0].level) == (name or "", 1)
    assert {each["name"]: each["help"] for each in table.form["people"]}["Leo"] == 4


def test_a_phone_cannot_play_as_the_computer_but_can_take_its_seat_back(screen):
    table = screen(GAME, dice=[2], fast=True)
    seat_people(table, {"name": "Gran"})
    table.pick_from_menu("seats", "Gran", "computer")
    assert tap(table, 0, GO) is Refusal.COMPUTERS_TURN
    assert [seen_by(table, seat)["may_take_seat"] for seat in (0, 1)] == [True, False]
    assert set_up(table, 0, player="person") is None
    assert (table.view.is_computer(0), table.view.names[0]) == (False, "Gran")


@both_builds
def test_on_a_real_board_someone_at_the_table_moves_the_phones_marble(board, config):
    table = board(GAME, dice=[2], config=config)
    tap(table, 0, GO, NEXT, GO)
    chosen = table.moment.selected
    assert table.said == table.state["prompt"]
    assert table.said == "Move Red's marble to the bright light. Then press GO."
    assert (table.position, table.state["moves"]) == (GAME, [chosen.move])
    assert tap(table, 0, GO) is Refusal.BEING_MOVED
    table.press(NEXT)
    assert table.said == "Red has chosen this move."
    table.press(MENU, MENU)
    assert table.said.endswith("Then press GO.")
    table.press(GO, seat=1)
    assert (table.view.marbles[chosen.target], table.view.player) == (0, 1)
    assert (tap(table, 0, UNDO), table.position) == (None, GAME)


def test_a_phone_may_choose_again_until_its_marble_is_moved(board):
    table = board(GAME, dice=[2])
    tap(table, 0, GO, GO)
    assert [tap(table, 1, UNDO), tap(table, 0, UNDO)] == [Refusal.NOT_YOUR_MOVE, None]
    assert (table.moment.awaits_hand, len(table.moment.options)) == (False, 2)


def test_sensors_wait_for_the_move_that_the_phone_chose(board):
    table = board(GAME, dice=[2], sensors=True)

    def carry(origin, target):
        for hole, is_full in ((origin, False), (target, True)):
            table.sim.loose.set_hole(hole, is_full, 0)
            table.wait(0.2)
        table.wait(3)

    tap(table, 0, GO)
    send(table, 0, MakeMove(Move.parse("3-5", Board.named("cross4"))))
    assert table.said == "Move Red's marble to the bright light."
    carry("20", "22")
    assert table.position == GAME
    carry("22", "20")
    carry("3", "5")
    assert table.position == "cross4 B,B,5,20/B,B,B,30/-/- 1"
