"""Reviews of many games. With `-s` these print the figures in docs/reference/coach.md.

Run them with FAULTS=full for 1,000 three-player games. In those, skill put `coach` above `fair`
99.7% of the time, and `fair` above `random` 99.4%.
"""

from itertools import pairwise
from statistics import fmean

import pytest

from tests.faults.size import sized
from tests.support.reviewed_games import Reviewed, mean_and_error

STATED_ERROR = 0.0089
"""docs/reference/coach.md: how far out the coach's chance is, on average, in the duel."""
RANKED = ("coach", "fair", "random")


def games(board, preset, strategies, count):
    return [Reviewed(board, preset, strategies, seed) for seed in range(count)]


def check_the_residual(label, reviewed):
    a_roll = fmean(game.slip for game in reviewed)
    a_game = sorted(abs(residual) for game in reviewed for residual in game.residuals)
    print(
        f"\n{label}: {len(reviewed)} games of {fmean(game.rolls for game in reviewed):.0f} rolls; "
        f"residual {100 * a_roll:.2f} points a roll, {100 * fmean(a_game):.1f} a game, "
        f"{100 * a_game[len(a_game) * 95 // 100]:.1f} at the 95th percentile"
    )
    assert a_roll < STATED_ERROR
    # Unrelated errors of the stated size would add up as the root of their number.
    assert fmean(a_game) < STATED_ERROR * fmean(game.rolls**0.5 for game in reviewed)
    assert max(abs(gap) for game in reviewed for gap in game.unexplained) < 1e-4


def check_that_luck_averages_zero(reviewed):
    for name in RANKED:
        mean, error = mean_and_error([game.figures[name].luck for game in reviewed])
        print(f"{name}: mean luck {100 * mean:+.2f} points, standard error {100 * error:.2f}")
        assert abs(mean) < 3 * error


def check_the_ranking(reviewed):
    for better, worse in pairwise(RANKED):
        pairs = [(game.figures[better], game.figures[worse]) for game in reviewed]
        by_skill = fmean(a.choices.skill > b.choices.skill for a, b in pairs)
        by_lost = fmean(a.lost < b.lost for a, b in pairs)
        print(f"{better} above {worse}: by skill {by_skill:.1%}, by lost {by_lost:.1%}")
        assert by_skill >= 0.9
    for name in RANKED:
        print(f"{name}: mean skill {fmean(g.figures[name].choices.skill for g in reviewed):.0%}")


@pytest.mark.slow
def test_luck_averages_zero_and_skill_ranks_the_computer_players():
    reviewed = games("classic6", "standard", RANKED, sized(4, 1000))
    check_the_residual("three players", reviewed)
    check_that_luck_averages_zero(reviewed)
    check_the_ranking(reviewed)


SHORT = "two players, quick", "quick", ("coach", "fair"), sized(4, 500)
LONG = "six players", "standard", RANKED * 2, 50


@pytest.mark.parametrize(("label", "preset", "strategies", "count"), sized([SHORT], [SHORT, LONG]))
def test_luck_and_choices_add_up_to_the_result(label, preset, strategies, count):
    check_the_residual(label, games("classic6", preset, strategies, count))
