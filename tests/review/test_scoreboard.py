"""The family's scoreboard, from the saved games to what the page is sent."""

import shutil
from dataclasses import replace

import pytest

from companion.daemon.reviews.results import this_evening
from companion.devices.host.machine import Machine
from companion.messages.intents import Forget, Merge
from companion.messages.results import GameResult
from companion.players.people import People, Person
from companion.rules import Move, Moved, Player, Position, Rolled, SeatChanged, Started, Undone
from companion.store.files import CACHE
from companion.web.scoreboard import scoreboard_json
from tests.support.saves import opened, save_games
from tests.support.table import GO, UNDO, CoachAtHand

AVA, BEN, CY, DI = (Player(person=number) for number in (1, 2, 3, 4))
NAMES = ("Ava", "Ben", "Cy", "Di")
HOUR = 3600


def turn(face, move):
    return [Rolled(face), Moved(Move.parse(move, Position.parse("cross4 B/B/-/- 0").board))]


def duel(first=AVA, second=BEN):
    return Started(Position.parse("cross4 50/52/-/- 0"), players=(first, second, None, None))


HIT_AND_WIN = [*turn(2, "50x52"), Rolled(2), *turn(3, "52-H1")]


def with_games(board, *games, **options):
    table = board(config='board = "cross4"', **options)
    table.close()
    save_games(table.state_dir, *games)
    people = People(tuple(Person(n, name) for n, name in enumerate(NAMES, 1)), len(NAMES))
    with opened(table.state_dir) as store:
        store.save([], {"people": people})
    table.restart()
    return table


def scores(table, span="all_time"):
    """By name: games, wins, given and taken."""
    while (results := table.sim.archive.results().result()).missing:
        table.finish_tasks()
    shown = scoreboard_json(table.sim.preferences.people, results)[span]
    return {row["name"]: (row["games"], row["wins"], row["given"], row["taken"]) for row in shown}


def test_only_games_that_were_won_count_and_nothing_that_was_undone(board):
    undone_hit = [duel(), *turn(2, "50x52"), Undone(), Moved(turn(2, "50x52")[1].move)]
    table = with_games(
        board, [duel(), *HIT_AND_WIN], [*undone_hit, *HIT_AND_WIN[2:]], [duel(), *turn(2, "50x52")]
    )
    assert scores(table) == {"Ava": (2, 2, 2, 0), "Ben": (2, 0, 0, 2)}
    assert scores(table, "this_evening") == scores(table)


def test_a_win_that_is_taken_back_is_taken_off(board):
    table = with_games(board, [duel(), *HIT_AND_WIN[:-1]], fast=True)
    while table.phase != "won":
        table.press(GO)
    assert scores(table)["Ava"] == (1, 1, 1, 0)
    table.press(UNDO)
    assert scores(table) == {}


def test_a_team_wins_together_and_a_helper_gives_what_she_moves(board):
    position = Position.parse("cross4 H4/22/20/40 0")
    start = Started(position, teams=2, players=(AVA, BEN, CY, DI))
    events = [*turn(2, "20x22"), Rolled(2), *turn(5, "22-H1")]
    assert scores(with_games(board, [start, *events])) == {
        "Ava": (1, 1, 1, 0),
        "Cy": (1, 1, 0, 0),
        "Ben": (1, 0, 0, 1),
    }


def test_what_a_computer_does_is_nobodys(board):
    computer = replace(AVA, computer=True)
    stood_in = [duel(), SeatChanged(0, computer), *HIT_AND_WIN[:3], SeatChanged(0, AVA)]
    table = with_games(board, [*stood_in, *HIT_AND_WIN[3:]], [duel(computer), *HIT_AND_WIN])
    assert scores(table) == {"Ava": (1, 1, 0, 0), "Ben": (2, 0, 0, 2)}


def test_merging_adds_up_and_forgetting_takes_off(board):
    table = with_games(board, [duel(), *HIT_AND_WIN], [duel(CY, AVA), *HIT_AND_WIN])
    table.offer(Merge(CY.person, into=AVA.person))
    table.offer(Forget(BEN.person))
    assert scores(table) == {"Ava": (2, 2, 2, 1)}


def test_the_cache_outlasts_a_restart_but_not_other_games_with_the_same_numbers(board):
    jobs = []

    class Noting(CoachAtHand):
        def work(self, job, done, watch):
            jobs.append(job.function.split(":")[1])
            super().work(job, done, watch)

    first = with_games(board, [duel(), *HIT_AND_WIN], coach=Noting)
    before = scores(first)
    first.restart()
    assert (scores(first), jobs) == (before, ["count_results"])
    first.close()
    second = with_games(board, [duel(CY, DI), *HIT_AND_WIN])
    second.close()
    shutil.copy(first.state_dir / CACHE, second.state_dir / CACHE)
    second.restart()
    assert list(scores(second)) == ["Cy", "Di"]


def test_with_no_clock_an_evening_begins_at_power_on(board, monkeypatch):
    monkeypatch.setattr(Machine, "knows_the_time", False)
    table = with_games(board, [duel(), *HIT_AND_WIN], [duel(CY, DI), *HIT_AND_WIN[:-1]], fast=True)
    while table.phase != "won":
        table.press(GO)
    assert (list(scores(table, "this_evening")), len(scores(table))) == (["Cy", "Di"], 4)


@pytest.mark.parametrize(("now", "games"), [(25, [3, 2]), (30.4, [3, 2]), (30.6, []), (3, [])])
def test_an_evening_runs_past_midnight_and_ends_after_a_long_break(now, games):
    hours = {3: (23.5, 24.5), 2: (19, 20), 1: (11, 12)}
    results = [GameResult(n, 0, "", a * HOUR, b * HOUR, ()) for n, (a, b) in hours.items()]
    assert [each.number for each in this_evening(results, now * HOUR, hours)] == games
