from statistics import fmean

import pytest

from companion.messages.advice import grade
from tests.coach.duel import duels, graded_poor


@pytest.mark.parametrize(
    ("best", "win", "expected"),
    [
        (0.60, 0.600, "best"),
        (0.60, 0.581, "good"),
        (0.60, 0.579, "weak"),
        (0.60, 0.551, "weak"),
        (0.60, 0.549, "blunder"),
        # A small chance loses its share sooner.
        (0.18, 0.166, "good"),
        (0.18, 0.164, "weak"),
        (0.18, 0.145, "weak"),
        (0.18, 0.143, "blunder"),
        # But a game that is all but lost has little left to lose.
        (0.03, 0.021, "good"),
        (0.03, 0.019, "weak"),
        (0.03, 0.006, "weak"),
        (0.03, 0.004, "blunder"),
    ],
)
def test_a_move_is_graded_by_the_points_and_the_share_that_it_loses(best, win, expected):
    assert grade(win, best) == expected


@pytest.mark.slow
def test_the_grades_agree_with_perfect_play():
    losing, best = graded_poor(duels())
    assert fmean(losing) >= 0.95
    assert fmean(best) <= 0.01
