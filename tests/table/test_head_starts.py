"""Head starts, Make it fair and the game's length, as the family meets them in the lobby."""

import pytest

from companion.coach.review import growth
from companion.daemon import services
from companion.messages.intents import MakeItFair, PickItem
from companion.rules.head_start import NO_HEAD_START
from tests.support.hands import Hands
from tests.support.table import GO, HINT, MENU, NEXT, UNDO

CROSS = 'board = "cross4"\n'
PERSON, GENTLE = {"player": "person"}, {"player": "computer"}
STRONG = {"player": "computer", "strength": 3}


def ahead(home, on_start=False, **more):
    return {"player": "person", "head_start": {"home": home, "on_start": on_start}, **more}


def propose(table, *toggled):
    """As the page does, with the ticks of these seats changed."""
    table.offer(MakeItFair())
    seats = [item.seat for item in table.moment.items]
    for seat in (*toggled, None):
        table.offer(PickItem(table.moment.key, seats.index(seat)))


def given(table):
    return [each.seat for each in table.moment.forecasts if each.head_start != NO_HEAD_START]


@pytest.fixture
def lobby(board):
    def make(*seats, config="", **options):
        table = board(config=CROSS + config, **options)
        table.set_up(seats=[*seats, {}, {}][:4])
        return table

    return make


def test_a_head_start_is_chosen_with_buttons_shown_remembered_and_said(either_build):
    table = either_build(config=CROSS)
    table.join(0, 2)
    table.pick_from_menu("seats", "Red", "2 marbles Home and one on Start")
    assert table.said.startswith("Red begins with 2 marbles Home and one on Start.")
    table.restart()
    assert {hole for hole, seat in table.view.marbles.items() if seat == 0} == {
        *("0B1", "0", "0H3", "0H4")
    }
    assert [table.moves_at(hole) for hole in ("0", "0H4", "0H1", "28")] == [1, 1, 0, 0]
    table.start()
    assert table.position == "cross4 B,0,H3,H4/-/B,B,B,B/- 0"
    assert table.gist == (
        "Red begins with 2 marbles Home and one on Start. Put marbles on the pulsing lights. "
        "Red, it's your turn."
    )
    assert table.moves_at("0")
    table.restart()
    assert table.position == "cross4 B,0,H3,H4/-/B,B,B,B/- 0"


@pytest.mark.parametrize(
    ("rules", "opening", "choices"),
    [
        ({"marbles": 1}, "0/B", 2),
        ({"marbles": 1, "head_start": True}, "0/14", 1),
        ({"preset": "kids"}, "0,H4/B,14", 2),
        ({"marbles": 3}, "0,H3,H4/B,B,B", 6),
        ({}, "0,H2,H3,H4/B,B,B,B", 8),
    ],
)
def test_one_marble_always_has_its_way_to_go(lobby, rules, opening, choices):
    table = lobby(ahead(3, True), PERSON)
    table.set_up(rules=rules)
    table.pick_from_menu("seats", "Red")
    assert len(table.moment.items) == choices
    table.press(MENU)
    table.start()
    assert (table.phase, table.position) == ("rolloff", f"cross4 {opening}/-/- 0")


@pytest.mark.parametrize(
    "given", [{"home": 6}, {"home": -1}, {"home": True}, {"on_start": 1}, {"base": 1}, 2]
)
def test_set_up_refuses_a_head_start_that_is_none(lobby, given):
    with pytest.raises(ValueError, match=r"\w"):
        lobby(PERSON, PERSON).set_up(seats=[{"head_start": given}, {}, {}, {}])


def test_set_up_changes_what_it_is_sent_and_only_for_the_next_game(lobby):
    table = lobby(ahead(1), PERSON)
    table.start()
    table.set_up(seats=[{"head_start": {"on_start": True}}, {}, {}, {}])
    assert table.said.startswith("Red begins with 1 marble Home and one on Start.")
    assert table.position == "cross4 B,B,B,H4/B,B,B,B/-/- 0"


def test_starting_with_head_starts_can_be_undone(lobby):
    table = lobby(PERSON, PERSON, dice=[6, 1, 6, 1])
    table.start()
    table.press(GO, GO)
    table.pick_from_menu("new_game")
    table.set_up(seats=[ahead(2), {}, {}, {}])
    table.start()
    table.press(GO, GO, UNDO)
    assert table.position == "cross4 B,B,B,B/B,B,B,B/-/- 0"


def test_with_sensors_a_computer_waits_until_the_head_start_is_set(lobby):
    table = lobby({**ahead(1), **GENTLE}, PERSON)
    hands = Hands(table)
    hands.change(lift=["0H4"], put=["0B4"])
    table.start()
    table.listen(15)
    assert (table.view.player, table.state["misplaced"]["missing"]) == (0, ["0H4"])
    hands.move("0B4", "0H4")
    table.listen(3)
    assert table.view.player == 1


def test_five_buttons_make_it_fair_and_the_board_says_the_chances(either_build):
    table = either_build(config=CROSS)
    table.set_up(seats=[{"name": "Ava", "help": 2}, {}, STRONG, {}])
    table.pick_from_menu("seats")
    table.press(UNDO, GO, GO)
    ava, computer = table.state["menu"]["proposal"]
    assert (ava["before"] < 15, abs(ava["chance"] - 50) <= 10) == (True, True)
    said = table.said
    assert said.startswith("Here is a fair game. Ava begins with ")
    assert said.endswith(
        f"Ava: {ava['chance']} percent. Yellow: {computer['chance']} percent. "
        "NEXT shows more, and GO picks. Play with these head starts"
    )
    assert table.moves_at("0H4")
    table.press(NEXT, HINT)
    assert table.said == said.replace("Play with these head starts", "Leave it as it is")
    table.press(GO)
    assert (table.phase, "0H4" in table.view.marbles) == ("lobby", False)

    table.pick_from_menu("seats", "Make it fair", "Work out", "these head starts")
    assert "0H4" in table.view.marbles
    table.pick_from_menu("seats", "Make it fair", "Work out")
    assert [item["label"] for item in table.state["menu"]["items"]] == ["Leave it as it is"]
    assert table.said.endswith("percent. GO picks this. Leave it as it is")
    table.press(GO)
    table.pick_from_menu("seats", "no head starts")
    assert "0H4" not in table.view.marbles


@pytest.mark.parametrize(
    ("level", "lost", "choices", "is_ahead", "basis"),
    [
        (1, 0.03, 200, True, "by past games"),
        (2, 0.0, 200, False, "by past games"),
        (2, 0.0, 1, True, "by past games"),
        (4, 0.03, 200, False, "by help level"),
    ],
)
def test_a_record_outweighs_a_level_once_it_is_long_enough(
    lobby, monkeypatch, level, lost, choices, is_ahead, basis
):
    table = lobby({"name": "Ava", "help": level}, {}, STRONG)
    monkeypatch.setattr(services, "skills", lambda *_: {1: growth.Skill(lost, choices, 0.03)})
    propose(table)
    ava, _ = table.state["menu"]["proposal"]
    assert (ava["head_start"]["home"] >= 2, ava["basis"]) == (is_ahead, basis)


FAMILY = {"name": "Mia", "help": 4}, {"name": "Leo", "help": 2}, {"name": "Mum"}, {"name": "Dad"}


@pytest.mark.parametrize("teams", [0, 2])
def test_the_children_are_ticked_and_the_one_on_guide_is_told_why_she_needs_none(lobby, teams):
    table = lobby(*FAMILY)
    table.set_up(teams=teams)
    table.offer(MakeItFair())
    assert table.said == (
        "Who should get a hand? Mia gets a hand. Leo gets a hand. "
        "To change that, press NEXT for a player, then GO. Work out the head starts"
    )
    table.press(GO)
    _, leo, *_ = table.moment.forecasts
    assert given(table) == [1]
    assert leo.chance == pytest.approx(1 / (teams or 4), abs=0.07)
    why = "Mia needs no head start, because Guide picks good moves."
    assert why in table.said
    assert [row["why_none"] for row in table.state["menu"]["proposal"]] == [why, "", "", ""]


def test_the_family_changes_the_ticks_with_buttons_and_sees_them_in_home(either_build):
    table = either_build(config=CROSS)
    table.set_up(seats=list(FAMILY))
    table.pick_from_menu("seats", "Make it fair", "Mia")
    assert table.said == "Mia does not get a hand"
    table.press(NEXT, NEXT, NEXT, GO, seat=3)
    table.wait(1)
    assert [f"{seat}H1" in table.lit for seat in range(4)] == [False, True, False, True]
    table.press(NEXT, HINT)
    assert "Leo gets a hand. Dad gets a hand. To change" in table.said
    table.press(GO)
    assert given(table) == [1, 3]
    table.press(GO)
    table.restart()
    assert [any(seat["head_start"].values()) for seat in table.form["seats"]] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("seats", "ticked"),
    [
        ((PERSON, PERSON), ()),
        ((PERSON, GENTLE, STRONG), (0,)),
        ((PERSON, {**PERSON, "help": 3}, STRONG), (1,)),
        (FAMILY[:2], (1,)),
    ],
    ids=["equals", "never a computer", "a child", "only children"],
)
def test_who_is_ticked_to_begin_with(lobby, seats, ticked):
    table = lobby(*seats)
    table.offer(MakeItFair())
    assert table.state["menu"]["ticked"] == ticked


def test_with_nobody_ticked_nobody_has_a_head_start(lobby):
    table = lobby(ahead(1), STRONG)
    propose(table, 0)
    assert (given(table), table.said.split(".")[0]) == (
        [],
        "Head starts are only for the players that you picked",
    )


@pytest.mark.parametrize(
    ("other", "rules", "why"),
    [
        (GENTLE, "", "Red has a fair chance already, and needs no head start."),
        (STRONG, "marbles = 1\nhead_start = true", "no head start of the right size for Red."),
        (PERSON, 'preset = "kids"', "This is as fair as head starts can make it. These rules"),
    ],
)
def test_a_child_who_gets_no_head_start_is_told_why(lobby, other, rules, why):
    table = lobby({**PERSON, "help": 2}, other, config=f"[rules]\n{rules}")
    propose(table)
    assert why in table.said


@pytest.mark.parametrize("adults", [1, 3])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_child_with_no_past_games_gets_a_head_start_on_adults(lobby, level, adults):
    table = lobby({**PERSON, "is_child": True}, *[PERSON] * adults)
    table.set_up(seats=[{"help": level}, {}, {}, {}])
    propose(table)
    assert given(table) == [0]
    assert table.moment.forecasts[0].chance == pytest.approx(1 / (1 + adults), abs=0.1)


def test_a_head_start_goes_with_whoever_changes_places(lobby):
    table = lobby(ahead(1, name="Ava"), {"name": "Ben"})
    table.pick_from_menu("seats", "Ben", "who sits", "Ava")
    table.start()
    assert table.position == "cross4 B,B,B,B/B,B,B,H4/-/- 0"


def test_equals_are_told_to_give_up_a_head_start(lobby):
    table = lobby(ahead(2), {}, PERSON)
    propose(table)
    assert table.said.startswith("This game is fair with no head starts.")
    table.press(GO)
    assert "0H4" not in table.view.marbles


def test_the_board_admits_it_when_head_starts_are_not_enough(lobby):
    table = lobby(GENTLE, {}, STRONG, config="[rules]\nmarbles = 1")
    propose(table, 0, 2)
    assert table.said.startswith("This is as fair as head starts can make it.")


def test_teams_share_a_chance_and_the_weaker_partner_gets_the_head_start(lobby):
    table = lobby(GENTLE, STRONG, STRONG, STRONG)
    table.set_up(teams=2)
    propose(table, 0)
    red, _, yellow, _ = table.moment.forecasts
    assert red.chance == yellow.chance == pytest.approx(0.5, abs=0.1)
    assert red.head_start > yellow.head_start
    assert "Red and Yellow: " in table.said


def test_it_needs_two_players_and_no_game_in_play(lobby):
    table = lobby(PERSON, {})
    table.offer(MakeItFair())
    assert table.said == "A game needs at least two players."
    table.join(1)
    table.start()
    table.offer(MakeItFair())
    assert (table.said, table.phase) == ("Choose New game in the menu first.", "rolloff")


def test_a_click_on_an_old_proposal_does_not_accept_a_new_one(lobby):
    table = lobby(PERSON, {}, STRONG)
    propose(table)
    old = table.moment.key
    table.set_up(seats=[{}, {}, {"strength": 1}, {}])
    propose(table)
    table.offer(PickItem(old, 0))
    assert table.kinds == ["refused"]


def test_six_take_near_an_hour_and_about_17_minutes_under_kids(board):
    table = board()
    assert table.state["minutes"] is None
    table.join(*range(6))
    assert 50 <= table.state["minutes"] <= 65
    assert table.state["length"] == f"about {table.state['minutes']} minutes"
    table.set_up(rules="kids")
    assert 16 <= table.state["minutes"] <= 19
    table.set_up(rules={"three_in_a_row": "to_base", "extra_turn_rolls": [1, 2, 3, 4, 5]})
    assert table.state["minutes"] > 60


def test_the_length_is_said_once_the_table_is_quiet_and_again_only_if_it_changes(lobby):
    table = lobby(PERSON, PERSON)

    def heard():
        table.wait(20)
        said = table.said
        table.wait(20)
        assert table.said is said
        return said

    assert heard() == f"This game takes about {(usual := table.state['minutes'])} minutes."
    table.press(MENU, MENU)
    assert heard() == "Press GO to start."
    table.set_up(seats=[ahead(3), ahead(3), {}, {}])
    assert (heard().startswith("This game takes"), table.state["minutes"] < usual) == (True, True)


def test_six_marbles_give_twelve_head_starts_and_the_die_shows_each(board):
    table = board(config='board = "3x9h6"')
    table.join(0, 1)
    table.pick_from_menu("seats", "Red")
    shown = []
    for _ in range(12):
        table.wait(1)
        shown.append(table.die + (6 if "C" in table.lit else 0))
        table.press(NEXT)
    assert shown == list(range(1, 13))
    table.press(UNDO, GO)
    table.restart()
    table.start()
    assert table.position == "3x9h6 0,H2,H3,H4,H5,H6/B,B,B,B,B,B/- 0"


def test_a_five_marble_board_has_a_length_and_is_made_fair(board):
    table = board(config='board = "4x12h5g1"')
    table.set_up(seats=[{"player": "person", "help": 2}, {}, STRONG, {}])
    before = table.state["minutes"]
    propose(table)
    child, _ = table.moment.forecasts
    assert (given(table), child.chance) == ([0], pytest.approx(0.5, abs=0.15))
    table.press(GO)
    assert 5 < table.state["minutes"] < before < 40


ENDLESS = '[rules]\nextra_turn_rolls = [3, 4, 5, 6]\nthree_in_a_row = "to_base"'


@pytest.mark.parametrize(("name", "rules", "teams"), [("6x20h6", ENDLESS, 0), ("6x12h5", "", 2)])
def test_the_board_says_when_it_cannot_tell_the_chances(board, name, rules, teams):
    table = board(config=f'board = "{name}"\n{rules}')
    table.set_up(seats=[{"player": "person", "help": 2}] * 6, teams=teams)
    table.offer(MakeItFair())
    assert table.phase == "lobby"
    assert table.said.startswith("I cannot tell who would win such a big game on this board.")
