"""The forecast against games that are really played, and the search for fair head starts."""

import json
from random import Random
from statistics import fmean

import pytest

from companion.coach.forecast import model
from companion.coach.forecast.balancing import made_fair
from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.rules import PRESETS, Board, Phase, Rules
from companion.rules.head_start import NO_HEAD_START, HeadStart
from tests.cli.test_commands import run
from tests.generators.forecast import fitting
from tests.generators.forecast.simulation import (
    opening_of,
    play,
    random_entrants,
    random_rules,
    random_seating,
)

CROSS, CLASSIC = Board.named("cross4"), Board.named("classic6")


def test_any_proposal_is_a_game_to_play_and_favours_the_weaker_of_those_helped():
    rng = Random(1)
    for _ in range(40):
        board = rng.choice([CROSS, CLASSIC])
        seats, teams = random_seating(board, rng)
        plan = PlannedGame(board, random_rules(rng), teams, random_entrants(seats, rng))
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


def test_a_fit_learns_who_wins_and_how_soon(monkeypatch):
    plans = [
        PlannedGame(CROSS, Rules(marbles=2), 0, (Entrant(0, 0, ahead), Entrant(2, 0)))
        for ahead in (NO_HEAD_START, HeadStart(1, on_start=True))
    ]
    results = play(plans * 100, Random(3))
    networks = fitting.fit(results, steps=400)
    monkeypatch.setattr(model, "_networks", lambda: networks)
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
