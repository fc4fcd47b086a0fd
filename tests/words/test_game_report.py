from types import SimpleNamespace

import pytest

from companion.words import game_report
from companion.words.catalogue import Words


@pytest.mark.parametrize(
    ("luck", "verdict", "line"),
    [
        (-0.306, "Very unlucky", "The rolls cost 31 points."),
        (-0.304, "Unlucky", "The rolls cost 30 points."),
        (-0.104, "Ordinary luck", "The rolls cost 10 points."),
        (0.104, "Ordinary luck", "The rolls added 10 points."),
        (0.106, "Lucky", "The rolls added 11 points."),
        (0.306, "Very lucky", "The rolls added 31 points."),
    ],
)
def test_luck_is_judged_by_the_points_that_are_shown(luck, verdict, line):
    gauge = game_report.luck(Words("en", (), ()), SimpleNamespace(luck=luck))
    assert (gauge.verdict, gauge.lines) == (verdict, [line])
