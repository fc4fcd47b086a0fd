from companion.players.seats import Occupant
from tests.support.table import FIVE_BUTTONS, GO, HINT, NEXT, UNDO, is_white

PERSON, COMPUTER = Occupant(), Occupant(computer=True)


def test_go_joins_and_then_starts(board):
    table = board()
    table.press(GO, seat=1)
    table.press(GO, seat=4)
    assert table.view.players == (None, PERSON, None, None, PERSON, None)
    table.press(GO, seat=4)
    assert (table.phase, table.position) == ("rolloff", "classic6 -/B,B,B,B/-/-/B,B,B,B/- 1")


def test_one_player_cannot_start(board):
    table = board()
    table.press(GO, GO, seat=0)
    assert table.phase == "lobby"


def test_a_double_press_to_join_does_not_start_the_game(board):
    table = board()
    table.press(GO, seat=0)
    table.press(GO, GO, seat=1, after=0.15)
    assert table.phase == "lobby"


def test_next_steps_a_seat_through_person_computer_and_empty(board):
    table = board()
    seen = []
    for _ in range(3):
        table.press(NEXT, seat=2)
        seen.append((table.view.players[2], "2B4" in table.lit, table.moves_at("2B4")))
    assert seen == [(PERSON, True, False), (COMPUTER, True, True), (None, False, False)]


def test_hint_sets_the_level_of_the_seat_last_touched(board):
    table = board()
    table.press(GO, seat=0)
    table.press(GO, seat=3)
    shown = []
    for _ in range(4):
        table.press(HINT)
        shown.append(sum(f"3H{n}" in table.lit for n in (1, 2, 3, 4)))
    assert shown == [2, 3, 4, 1]
    assert table.view.players[0].level == 1


def test_stepping_a_seat_all_the_way_round_keeps_its_level(board):
    table = board()
    table.press(GO, HINT, HINT, seat=2)
    table.press(NEXT, HINT, NEXT, NEXT, seat=2)
    assert table.view.players[2] == Occupant(level=3)
    table.press(NEXT, seat=2)
    assert table.view.players[2] == Occupant(computer=True, level=2)


def test_five_buttons_walk_a_cursor_over_the_seats_and_the_centre(board):
    table = board(config=f'board = "cross4"\n{FIVE_BUTTONS}')
    assert is_white(table.lit["0"])
    table.press(GO, HINT, NEXT, NEXT, GO, GO, NEXT, NEXT)
    assert is_white(table.lit["C"])
    assert table.view.players == (Occupant(level=2), None, COMPUTER, None)
    table.press(GO)
    assert table.phase == "rolloff"


def test_tomorrow_takes_one_press(either_build):
    table = either_build(config='board = "cross4"')
    if table.config.has_seat_buttons:
        table.press(GO, seat=1)
        table.press(GO, seat=0)
    else:
        table.press(GO, NEXT, GO, NEXT, NEXT, NEXT)
    table.press(GO)
    table.restart(position="cross4 -/-/26/B 2", dice=[1])
    table.press(GO, GO)
    assert table.phase == "won"
    table.restart()
    assert table.phase == "lobby"
    table.press(GO)
    assert (table.phase, table.view.players) == ("rolloff", (PERSON, PERSON, None, None))


def test_teams_apply_when_the_players_fit_and_show_on_the_stars(board):
    table = board(teams=2)
    for seat in range(3):
        table.press(GO, seat=seat)
    assert "5" not in table.lit
    assert "2 teams need 4 or 6 players" in table.said
    table.press(GO, seat=3)
    assert [table.seat_shown(table.lit[star]) for star in ("5", "19", "33", "47")] == [0, 1, 0, 1]
    table.press(GO, seat=3)
    assert table.view.teams == ((0, 2), (1, 3))


def test_undo_with_no_game_does_nothing(board):
    table = board()
    table.press(UNDO)
    assert table.phase == "lobby"


def test_the_lobby_says_when_the_next_game_has_fewer_marbles(board):
    assert board(config='rules = "quick"').state["summary"] == "Quick rules, 2 marbles each"
    assert board().state["summary"] == "Standard rules"
