"""The forecast against games that are really played, and the search for fair head starts."""

import json
from random import Random
from statistics import fmean

import pytest

from companion.coach.forecast import balancing, model
from companion.coach.forecast.balancing import made_fair
from companion.coach.forecast.lone_marble import rolls_home
from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.coach.solo import solo
from companion.rules import PRESETS, Board, Phase, Rules
from companion.rules.head_start import NO_HEAD_START, HeadStart
from tests.cli.test_commands import run
from tests.generators.forecast import fitting
from tests.generators.forecast.simulation import (
    opening_of,
    play,
    random_entrants,
    random_rules,
    random_rules_on,
    random_seating,
)
from tests.support.shapes import SEEN_IN_HOMES, random_board

CROSS, CLASSIC = Board.named("cross4"), Board.named("classic6")


@pytest.mark.parametrize("is_usual", [True, False], ids=["usual boards", "any shape"])
def test_any_proposal_is_a_game_to_play_and_favours_the_weaker_of_those_helped(is_usual):
    rng = Random(1)
    for _ in range(25):
        board = rng.choice([CROSS, CLASSIC]) if is_usual else random_board(rng)
        seats, teams = random_seating(board, rng)
        rules = random_rules(rng) if is_usual else random_rules_on(board, rng)
        plan = PlannedGame(board, rules, teams, random_entrants(seats, rng, board.homes))
        helped = rng.sample(seats, rng.randint(0, len(seats)))
        fair = made_fair(plan, helped)
        assert (opening_of(fair).phase, made_fair(fair, helped)) == (Phase.ROLLOFF, fair)
        assert sum(model.chances(fair)[: len(fair.sides)]) == pytest.approx(1)
        for one in fair.entrants:
            stronger = (other for other in fair.entrants if other.skill >= one.skill)
            if one.seat in helped:
                assert all(one.head_start >= other.head_start for other in stronger)
            else:
                assert one.head_start == NO_HEAD_START


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_equals_get_no_head_start(rules):
    equals = tuple(Entrant(seat, 0.6, HeadStart(seat % 2)) for seat in range(4))
    fair = made_fair(PlannedGame(CROSS, rules, 0, equals), range(4))
    assert {each.head_start for each in fair.entrants} == {NO_HEAD_START}


@pytest.mark.parametrize(
    ("rules", "head_start"), [("standard", HeadStart(2)), ("kids", NO_HEAD_START)]
)
def test_chances_and_length_are_those_of_played_games(rules, head_start):
    plan = PlannedGame(CROSS, PRESETS[rules], 0, (Entrant(0, 0.2, head_start), Entrant(2, 0.7)))
    results = play([plan] * 300, Random(2))
    won = fmean(result.winners == (0,) for result in results)
    assert model.chances(plan)[0] == pytest.approx(won, abs=0.1)
    assert model.rolls(plan) == pytest.approx(fmean(each.rolls for each in results), rel=0.12)


@pytest.mark.parametrize(
    ("name", "pass_own", "home"),
    [("4x12h5g1", "never", 3), pytest.param("3x7h6g3s1", "anywhere", 2, marks=pytest.mark.slow)],
)
def test_they_are_on_shapes_that_the_fit_never_met(name, pass_own, home):
    entrants = Entrant(0, 0.2, HeadStart(home)), Entrant(2, 0.7)
    plan = PlannedGame(Board.named(name), Rules(pass_own=pass_own), 0, entrants)
    results = play([plan] * 200, Random(2))
    won = fmean(result.winners == (0,) for result in results)
    assert model.chances(plan)[0] == pytest.approx(won, abs=0.15)
    assert model.rolls(plan) == pytest.approx(fmean(each.rolls for each in results), rel=0.2)


@pytest.mark.parametrize("name", SEEN_IN_HOMES)
def test_a_lone_marble_takes_as_many_rolls_as_the_coach_finds(name):
    board = Board.named(name)
    for rules in PRESETS.values():
        own = rolls_home(board, rules)
        assert own.best == pytest.approx(solo(board, rules).rolls_left[0], rel=0.01)
        assert own.at_random > own.best


def test_the_short_list_for_six_marbles_is_nearly_as_fair_as_trying_everything(monkeypatch):
    entrants = tuple(Entrant(seat, 0.2 + seat / 6) for seat in range(5))
    plan = PlannedGame(Board.named("5x14h6"), Rules(), 0, entrants)
    quick = model.chances(made_fair(plan, range(5)))
    monkeypatch.setattr(balancing, "_MOST_TRIED", 10**6)
    thorough = model.chances(made_fair(plan, range(5)))
    gaps = [max(abs(chance - 0.2) for chance in each) for each in (quick, thorough)]
    assert gaps[0] <= gaps[1] + 0.01


def test_a_fair_match_is_refused_where_games_hardly_end():
    result = run("match", "--players", ",".join(["random"] * 6), "--board", "6x20h6", "--fair")
    assert (result.exit_code, "--fair cannot tell the chances" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["cross4", pytest.param("3x9", marks=pytest.mark.slow)])
def test_a_fit_learns_who_wins_and_how_soon(monkeypatch, name):
    board = Board.named(name)
    plans = [
        PlannedGame(board, Rules(marbles=2), 0, (Entrant(0, 0, ahead), Entrant(2, 0)))
        for ahead in (NO_HEAD_START, HeadStart(1, on_start=True))
    ]
    results = play(plans * 100, Random(3))
    known = {} if board == CROSS else model.load(model.SHIPPED)
    networks = fitting.fit(results, steps=400, known=known)
    monkeypatch.setattr(model, "_networks", lambda _: networks)
    for plan in plans:
        own = [result for result in results if result.plan == plan]
        won = fmean(result.winners == (0,) for result in own)
        assert model.chances(plan)[0] == pytest.approx(won, abs=0.04)
        length = model.rolls.__wrapped__(plan)
        assert length == pytest.approx(fmean(result.rolls for result in own), rel=0.08)


def test_a_fair_match_gives_the_head_start_to_the_player_in_any_seat():
    flags = "match", "--players", "random,race", "--games", "40", "--fair"
    result = json.loads(run(*flags, "--json").stdout)
    assert (result["head_starts"][0]["home"] >= 2, min(result["wins"]) >= 8) == (True, True)
    assert f"forecast {result['forecast'][0]:.0%}"[:-2] in run(*flags).stdout


@pytest.mark.slow
@pytest.mark.parametrize("players", ["random,coach", "random,coach,random,coach"])
def test_random_and_the_coach_come_within_ten_points_of_par(players):
    flags = "--players", players, "--board", "cross4", "--games", "160", "--seed", "5"
    result = json.loads(run("match", *flags, "--fair", "--json").stdout)
    shares = [wins / result["games"] for wins in result["wins"]]
    assert shares == pytest.approx([result["par"]] * len(shares), abs=0.1)
