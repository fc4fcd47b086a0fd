from random import Random

import numpy as np
import pytest

from companion.coach import network
from companion.coach.coach import best_move, best_partner, win_chances
from companion.coach.computers import STRATEGIES
from companion.coach.match import Match
from companion.coach.matchup import matchup_of
from companion.coach.solo import solo
from companion.coach.training import OTHER_BOARDS_PLAN, USUAL_PLAN, train
from companion.rules import BASE, CENTRE, Board, Position, Rules, Turn
from tests.coach.duel import duel_accuracy, duels

CROSS = Board.named("cross4")


def rolled(position, roll, teams=0, **house_rules):
    return Turn.begin(Position.parse(position), Rules(**house_rules), teams).rolled(roll)


def test_the_coach_is_almost_perfect_in_the_duel():
    accuracy = duel_accuracy("coach", duels())
    assert accuracy.mean_loss <= 0.10
    assert accuracy.share_over_five <= 0.003
    assert accuracy.mean_error <= 2


def test_the_baseline_is_as_strong_as_it_should_be():
    assert duel_accuracy("race", duels())[:2] == pytest.approx((0.58, 0.038), rel=0.03)


def test_a_lone_marbles_expected_rolls():
    alone = solo(CROSS, Rules())
    left = alone.rolls_left[alone.index]
    assert left[CROSS.gate(0)] == pytest.approx(6 / 4)
    assert left[BASE] == pytest.approx(3 + left[0])
    assert left[CENTRE] == pytest.approx(6 + left[CROSS.home_star(0)])


def test_a_winning_move_is_certain_and_comes_first():
    wins = win_chances(rolled("cross4 54,H2/B,B/-/- 0", 1))
    assert (str(next(iter(wins))), max(wins.values())) == ("54-H1", 1)


def test_in_teams_it_spares_the_partner_that_it_would_otherwise_hit():
    position = "cross4 20,40/B,B/23,H4/B,B 0"
    assert str(best_move(rolled(position, 3))) == "20x23"
    assert str(best_move(rolled(position, 3, teams=2))) == "40-43"


def test_a_helper_declares_the_partner_who_can_stop_a_win():
    turn = Turn.begin(Position.parse("classic6 H4/H4/40/H4/65/68 0"), teams=2)
    assert best_partner(turn) == 4


def test_after_a_win_it_plays_for_the_next_place():
    wins = win_chances(rolled("cross4 H1,H2/12,H4/B,B/- 1", 1, play_for_places=True))
    assert {str(move): win for move, win in wins.items()} == {"12-H1": 1}


def test_the_chance_is_the_same_from_any_seat():
    first = win_chances(rolled("cross4 3,30/B,20/-/C,44 0", 2))
    turned = win_chances(rolled("cross4 C,2/17,44/B,34/- 1", 2))
    assert list(first.values()) == pytest.approx(list(turned.values()), abs=1e-5)


def test_the_gentle_computer_spares_a_marble_when_it_can():
    rng = Random(0)
    turn = rolled("cross4 20,40/23,B/-/- 0", 3)
    assert {str(STRATEGIES["gentle"].move(turn, rng)) for _ in range(100)} == {"40-43"}


@pytest.mark.parametrize("players", [("coach", "gentle"), ("fair", "gentle"), ("race", "random")])
def test_the_stronger_player_wins(players):
    score = Match(CROSS, Rules(marbles=3), 0, players, seed=0)._play_batch(range(60))
    assert score.interval(0)[0] > 0.5


def test_the_gradient_agrees_with_finite_differences():
    rng = np.random.default_rng(0)
    weights = {name: array.astype(float) for name, array in network.load().items()}
    turn = Turn.begin(Position.parse("classic6 3,5/B,20/C,H1/B,44/7,60/B,B 2"), teams=3)
    inputs = matchup_of(turn).inputs(matchup_of(turn).encode([turn, turn.rolled(2)]))
    targets = rng.dirichlet(np.ones(3), size=2)
    gradient = network.forward(weights, inputs)[1](targets)
    for name, array in weights.items():
        nudge = 1e-7 * rng.normal(size=array.shape)
        up, down = (
            -(targets * np.log(network.chances({**weights, name: array + step}, inputs))).sum() / 2
            for step in (nudge, -nudge)
        )
        assert (up - down) / 2 == pytest.approx((gradient[name] * nudge).sum(), rel=1e-3, abs=1e-13)


@pytest.mark.slow
@pytest.mark.parametrize("plan", [USUAL_PLAN, OTHER_BOARDS_PLAN], ids=["usual", "other"])
def test_training_depends_only_on_its_seed(plan):
    first, again, other = (train(plan, rounds=1, seed=seed)["seat"] for seed in (1, 1, 3))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_shipped_weights_are_small():
    files = network.SHIPPED, network.SHIPPED_FOR_OTHER_BOARDS
    assert sum(file.stat().st_size for file in files) < 2_000_000
