"""What the board tells of each thing that happens."""

import pytest

from companion.coach.puzzles import stock_files
from companion.messages.announcements import Refusal, Refused
from companion.messages.intents import (
    Edit,
    EnterFace,
    Forget,
    Hold,
    MakeItFair,
    MakeMove,
    PickItem,
    PlayComputer,
    PointAt,
    Rename,
    SeatEdit,
    SelectMove,
    StartPuzzles,
)
from companion.rules import Move
from companion.words.announcements import sentence
from tests.support.solving import miss
from tests.support.table import GO, HINT, MENU, NEXT, UNDO

GAME = "cross4 B,7/B,20/-/- 0"
PLACES = "[rules]\nplay_for_places = true"


def move(table, text):
    return Move.parse(text, table.config.board)


def test_a_move_is_selected_by_its_own_marble(either_build):
    table = either_build("classic6 B,B,5,18/-/-/B,B,B,50/-/- 0", dice=[2])
    table.press(GO)
    assert "5-20" in table.state["moves"]
    table.offer(SelectMove(move(table, "18-20")))
    assert (table.selected, table.kinds) == ("18-20", ["selected"])
    table.offer(MakeMove(move(table, "18-20")))
    assert table.position == "classic6 B,B,5,20/-/-/B,B,B,50/-/- 3"


def test_each_thing_is_told_once_and_in_order(either_build):
    table = either_build("cross4 H4,48/B,54/-/- 0", dice=[6, 5, 3, 1])
    table.press(GO, GO, MENU, MENU, GO, GO, GO, GO, UNDO)
    waits = ("turn", "selected", "menu")
    assert [(e["kind"], e["seat"], e["words"]) for e in table.events if e["kind"] not in waits] == [
        ("rolled", 0, "Red rolled 6."),
        ("moved", 0, "Red moved a marble."),
        ("aggravated", 0, "Green goes back to Base."),
        ("again", 0, "Red, roll again!"),
        ("rolled", 0, "Red rolled 5."),
        ("no_move", 0, "Red can't move with a 5."),
        ("rolled", 1, "Green rolled 3."),
        ("no_move", 1, "Green can't move with a 3."),
        ("rolled", 0, "Red rolled 1."),
        ("moved", 0, "Red moved a marble."),
        ("home", 0, "Hooray! Red's marble is Home!"),
        ("won", 0, "Red wins!"),
        ("undone", 0, "Red's move is taken back. Put the pulsing marble back."),
    ]


def test_the_last_200_are_kept_and_a_restart_begins_again(board):
    table = board(GAME, dice=[1])
    table.press(GO, *[NEXT] * 210)
    assert [event["seq"] for event in table.events] == list(range(14, 214))
    table.restart(fast=True)
    assert [(e["seq"], e["kind"]) for e in table.events] == [(1, "turn"), (2, "selected")]


def test_each_place_is_told_as_it_is_taken(either_build):
    table = either_build("cross4 54/12/26/- 0", dice=[1, 1], config=PLACES)
    table.press(GO, GO)
    assert table.gist == "Hooray! Red's marble is Home! First place: Red! Green, it's your turn."
    table.press(GO, GO)
    assert table.said.endswith("Second place: Green! Third place: Yellow! Red wins!")
    table.press(UNDO)
    assert table.state["standings"] == ["First place: Red!"]


def test_a_team_is_placed_together(board):
    table = board("classic6 54/17/31/H1/59/73 0", config=PLACES, teams=3)
    table.correct("54", "0H1")
    assert "First place: Red and Blue!" in table.said


def test_a_last_round_ends_with_the_scores_and_why(either_build):
    table = either_build("cross4 B,10/14,15/-/- 0", dice=[2, 2])
    table.pick_from_menu("last_round", "end after")
    table.press(GO, GO, GO, GO)
    assert table.said == (
        "Red wins! Red: 19 points. Green: 17 points. "
        "A marble scores 7 for coming out of Base, and 1 for each hole it has gone."
    )
    assert table.state["standings"] == ["Red: 19 points.", "Green: 17 points."]


def test_points_decide_only_the_places_that_were_still_open(board):
    table = board("cross4 54/12/30/50 0", dice=[1, 4, 2, 2], config=PLACES)
    table.pick_from_menu("last_round", "end after")
    table.press(*[GO] * 8)
    assert table.state["standings"] == [
        "First place: Red!",
        "Second place: Green!",
        "Blue: 17 points.",
        "Yellow: 11 points.",
    ]
    assert "Red wins! Blue: 17 points. Yellow: 11 points." in table.said


# These are met in test_seat_links.py.
ABOUT_PHONES = {
    Refusal.ALREADY_SEATED,
    Refusal.BEING_MOVED,
    Refusal.MOVE_IS_CHOSEN,
    Refusal.NOT_YOUR_MOVE,
    Refusal.ONLY_THE_TABLE,
    Refusal.TABLE_IS_BUSY,
}


def test_every_refusal_gets_its_own_words_and_changes_nothing(board, monkeypatch):
    heard = {}

    def refused(table, act):
        before = table.phase, table.position, table.view.players
        act()
        [told] = table.sim.latest.announcements
        assert (table.phase, table.position, table.view.players) == before
        assert table.state["prompt"].startswith(table.said)
        heard[told.why] = table.said

    lobby = board()
    for button in (HINT, UNDO):
        refused(lobby, lambda button=button: lobby.press(button))
    lobby.join(0)
    refused(lobby, lobby.start)
    lobby.set_up(seats=[{"name": "Ava"}, {"name": "Ben"}, {}, {}, {}, {}])
    refused(lobby, lambda: lobby.offer(Rename(1, "Ben")))
    refused(lobby, lambda: lobby.offer(Forget(3)))

    table = board("cross4 H1,54/B,20/-/- 0", dice=[2])
    away = {"player": "away"}
    refused(table, lambda: table.press(NEXT))
    refused(table, lambda: table.press(GO, seat=1))
    refused(table, lambda: table.offer(SelectMove(move(table, "54-H2"))))
    refused(table, lambda: table.offer(EnterFace(3)))
    refused(table, lambda: table.offer(PlayComputer()))
    refused(table, lambda: table.offer(PickItem("rules/", 0)))
    refused(table, lambda: table.set_up(seats=[away, away, {}, {}]))
    table.pick_from_menu("teams")
    refused(table, lambda: table.press(HINT))
    table.press(MENU)
    table.pick_from_menu("real_die", "Red")
    refused(table, lambda: table.press(GO))
    table.press(NEXT, GO)
    refused(table, lambda: table.offer(MakeMove(move(table, "54-H4"))))
    table.set_up(seats=[{"counts_alone": True}, {}, {}, {}])
    table.press(UNDO, NEXT, NEXT, GO)
    refused(table, lambda: table.press(GO))
    table.set_up(seats=[{"player": "computer"}, {"player": "computer"}, {}, {}])
    refused(table, lambda: table.press(NEXT))
    table.press(MENU)
    table.step_to(lambda menu: menu["entry"] == "real_die")
    refused(table, lambda: table.press(GO))

    counting = board("cross4 B,7,20/B,B,40/-/- 0", dice=[3])
    counting.set_up(seats=[{"counts_alone": True}, {}, {}, {}])
    counting.press(GO)
    for hole in ("0B1", "45"):
        refused(counting, lambda hole=hole: counting.offer(PointAt(hole)))

    over = board("cross4 54/B/-/- 0", dice=[1])
    over.press(GO, GO)
    refused(over, lambda: over.press(NEXT, after=4))

    in_threes = board(config='board = "6x12h5"')
    in_threes.set_up(seats=[{"player": "person"}] * 6, teams=2)
    refused(in_threes, lambda: in_threes.offer(MakeItFair()))

    refused(lobby, lambda: lobby.offer(Edit({0: SeatEdit(name="Dan", shown_name="Cat")})))
    lobby.offer(StartPuzzles())
    refused(lobby, lambda: lobby.press(GO))
    miss(lobby)
    refused(lobby, lambda: lobby.offer(MakeMove(move(lobby, lobby.state["selected"]))))
    monkeypatch.setattr(stock_files, "STOCK", stock_files.STOCK / "gone")
    refused(lobby, lambda: lobby.offer(StartPuzzles()))
    assert set(heard) == set(Refusal) - ABOUT_PHONES
    assert len({sentence(lobby.view, Refused(why, 0, Hold())) for why in Refusal}) == len(Refusal)


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_every_menu_choice_gets_words(board, language):
    """Goes down every list by clicks. Of a long one it tries two items."""
    table = board(GAME, config=f'language = "{language}"', fast=True)
    paths, picked = [()], 0
    while paths:
        path = paths.pop()
        while table.phase not in ("roll", "lobby") or table.kinds == ["lesson"]:
            table.press(MENU)
        if table.phase == "lobby":
            table.press(UNDO)
        table.press(MENU)
        for index in path:
            told = table.sim.announcements_after(0)[-1].number
            table.offer(PickItem(table.moment.key, index % len(table.moment.items)))
            assert table.sim.announcements_after(told), path
            assert table.state["prompt"], path
            if table.phase != "menu" or table.state["menu"]["is_check"]:
                assert table.said or table.view.output.sound != "on" or table.phase == "asleep"
                picked += 1
                break
        else:
            items = table.state["menu"]["items"]
            assert all(item["label"] for item in items)
            indexes = range(len(items)) if len(items) <= 16 or not path else (1, 2)
            paths += [(*path, index) for index in indexes]
    assert picked > 50
