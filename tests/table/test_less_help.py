"""What a person's games show, and the suggestion of less help that rests on them."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from companion.coach.review import growth
from companion.coach.review.growth import Share
from companion.messages.intents import LessHelpReply
from companion.messages.requests import RecallSkills
from companion.messages.review import Choices, SeatStats
from companion.messages.tasks import RecallSummaries
from companion.players.people import People
from companion.rules import Player
from companion.store.store import Finished, Store
from tests.support import outgrowing
from tests.support.people import AVA, CROSS, known, people_of, seat, sit, summary
from tests.support.table import GO, HINT, MENU, NEXT, UNDO, is_white

PERFECT = Choices(made=20, traps=15, avoided=15)


def games_of(person, *summaries):
    numbered = (each._replace(number=number) for number, each in enumerate(summaries, 1))
    return growth.games_by_person(People((person,), 1), numbered)[1]


def playing(person, games=3, **figures):
    return [summary(seat(person=person, **figures))] * games


def test_two_colours_make_one_game_and_double_the_even_share():
    others = [SeatStats(number, Player()) for number in (1, 3)]
    seats = seat(0, unaided=PERFECT), others[0], seat(2, unaided=PERFECT), others[1]
    [alone, as_a_team] = games_of(AVA, summary(*seats, winners=(2,)), summary(*seats, teams=2))
    assert (alone.wins, alone.par, alone.good_choices) == (Share(1, 1), 0.5, Share(30, 30))
    assert as_a_team.par == 0.5


def test_what_a_computer_won_is_not_hers():
    stood_in = summary(seat(unaided=Choices(made=3), computer=Choices(made=30)))
    [game] = games_of(AVA, summary(seat(computer_plays=True)), stood_in)
    assert (game.wins, game.unaided.made) == (Share(0, 0), 3)


@pytest.mark.parametrize(
    ("level", "figures", "offered"),
    [
        (1, {"unaided": PERFECT}, None),
        (2, {"unaided": PERFECT}, 1),
        (2, {"unaided": PERFECT._replace(avoided=13)}, None),
        (2, {"unaided": Choices(made=20, traps=13, avoided=13)}, None),
        (3, {"unaided": PERFECT, "aided": Choices(traps=1, avoided=1)}, 2),
        (3, {"unaided": PERFECT, "aided": Choices(traps=2, avoided=2)}, None),
        (2, {"accepted": PERFECT}, None),
        (2, {"unaided": PERFECT, "accepted": Choices(traps=9, avoided=9)}, 1),
        (2, {"unaided": PERFECT, "accepted": Choices(traps=9, avoided=7)}, None),
        (4, {"aided": PERFECT}, None),
        (4, {"unaided": PERFECT}, None),
    ],
)
def test_the_evidence_at_each_level(level, figures, offered):
    person = replace(AVA, help=level)
    found = growth.suggestion(person, games_of(person, *playing(person, **figures)))
    assert (found and found.offered) == offered


def test_only_her_latest_finished_games_at_this_level_are_evidence():
    good, at_three = playing(AVA, unaided=PERFECT), playing(replace(AVA, help=3), 1)
    poor = playing(AVA, 9, unaided=PERFECT._replace(avoided=0))
    assert growth.suggestion(AVA, games_of(AVA, *poor, *good))
    for games in (
        [*good, *at_three, good[0]],
        [each._replace(is_finished=False) for each in good],
        [each._replace(knows_aid=False) for each in good],
    ):
        assert growth.suggestion(AVA, games_of(AVA, *games)) is None


@pytest.mark.parametrize(("miscounts", "is_suggested"), [(2, True), (3, False)])
def test_a_child_who_miscounts_keeps_the_counting(miscounts, is_suggested):
    person = replace(AVA, counts_alone=True)
    games = playing(person, unaided=PERFECT, counts=20, miscounts=miscounts)
    assert bool(growth.suggestion(person, games_of(person, *games))) == is_suggested


def test_a_refusal_stands_for_ten_games():
    person = AVA.asked(after_game=3, has_answered=True)
    games = games_of(AVA, *playing(AVA, 13, unaided=PERFECT))
    assert growth.standing_suggestion(person, games[:12]) is None
    assert growth.standing_suggestion(person, games).offered == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("attention", "is_suggested"), [(1, True), (0, False), (outgrowing.ONLY_GO, False)]
)
def test_a_good_player_gets_the_suggestion_and_no_other_does(attention, is_suggested):
    rng = Random(1)
    games = outgrowing.reviewed(outgrowing.game(rng, attention) for _ in range(12))
    assert bool(outgrowing.games_until_suggested(games)) == is_suggested


def restart_and_listen(table):
    table.restart()
    table.sim.daemon.serve(RecallSummaries())  # It is answered after the lobby's own.
    table.finish_tasks()
    table.wait(5)


@pytest.fixture
def outgrown(either_build, monkeypatch):
    """The lobby after a game that Ava played perfectly, which is here enough."""
    monkeypatch.setattr(growth, "_FEWEST_GAMES", 1)
    monkeypatch.setattr(growth, "_FEWEST_TESTS", 1)
    table = either_build(config=CROSS)
    sit(table, 0, "Ava", help=3)
    sit(table, 2, "Ben")
    table.close()
    with closing(Store(table.state_dir, table.config.board)) as store:
        store.save([*outgrowing.good_game(), Finished()], {})
    restart_and_listen(table)
    return table


def test_it_is_suggested_in_the_lobby_and_a_yes_takes_it(outgrown):
    table = outgrown
    assert table.said == "Ava, you have come a long way! To try with less help, press HINT."
    assert table.state["coaching"] == table.said
    assert is_white(table.lit["0H3"])
    table.press(HINT)
    assert known(table)["Ava"] == (3, False)
    table.press(GO)
    assert (table.phase, table.state["coaching"]) == ("lobby", "")
    table.restart()
    assert (known(table)["Ava"], table.view.players[0].level) == ((2, False), 2)


@pytest.mark.parametrize("presses", [(HINT, NEXT, GO), (HINT, MENU), ()])
def test_without_a_yes_nothing_changes_and_it_is_not_said_again(outgrown, presses):
    table = outgrown
    table.press(*presses)
    restart_and_listen(table)
    assert "suggested" not in [event["kind"] for event in table.events]
    assert known(table)["Ava"] == (3, False)


def test_go_still_starts_the_next_game_and_the_page_can_say_yes_later(outgrown):
    table = outgrown
    table.press(GO)
    assert (table.phase, table.view.players[0].level) == ("rolloff", 3)
    for _ in range(2):  # The second is from another page.
        table.offer(LessHelpReply(1, offered=2, after_game=1, is_yes=True))
    assert (table.kinds, table.view.players[0].level) == (["refused"], 2)


def test_the_table_can_ask_for_her_record(outgrown, monkeypatch):
    daemon, answers = outgrown.sim.daemon, []
    monkeypatch.setattr(daemon.table, "hear", answers.append)
    daemon.serve(RecallSkills(people_of(outgrown)))
    outgrown.finish_tasks()
    [(_, records)] = answers
    assert (list(records), records[1].lost, records[1].choices > 0) == ([1], 0, True)


def test_it_waits_for_the_recap_and_for_the_voice(outgrown, monkeypatch):
    table = outgrown
    monkeypatch.setattr(growth, "QUIET_GAMES", 0)
    table.press(UNDO)
    table.finish_tasks()
    seen = len(table.events)
    for _ in range(20):
        table.wait(1)
        if table.phase != "lobby":
            table.press(GO)
            assert "suggested" not in table.kinds
        table.finish_tasks()
    assert [event["kind"] for event in table.events[seen:]][-2:] == ["lobby", "suggested"]
