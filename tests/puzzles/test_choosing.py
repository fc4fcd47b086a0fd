"""Which puzzle comes next."""

import json
from itertools import pairwise
from random import Random

import pytest

from companion.coach.puzzles.progress import PuzzleProgress, PuzzleResult
from companion.coach.puzzles.stock_files import read_stock
from companion.messages.puzzle import Theme
from companion.rules import Board

STOCK = read_stock(Board.named("cross4"), "standard")
OWN = [each for each in read_stock(Board.named("cross4"), "kids") if each.level == 5][::20]


def sit(count, solves, own=(), progress=None):
    """The puzzles set, with the progress stored and read back after each."""
    progress, seen = progress or PuzzleProgress(), []
    for _ in range(count):
        puzzle = progress.next_own(own) or progress.next_from(STOCK)
        seen.append(puzzle)
        result = PuzzleResult.SOLVED if solves(puzzle) else PuzzleResult.MISSED
        stored = json.dumps(progress.after(puzzle, result, puzzle in own).stored())
        progress = PuzzleProgress.read(json.loads(stored))
    return seen, progress


def test_progress_goes_on_when_the_stock_has_lost_puzzles():
    _, progress = sit(300, lambda puzzle: True)
    smaller, seen = STOCK[::2], []
    for _ in range(200):
        seen.append(progress.next_from(smaller))
        progress = progress.after(seen[-1], PuzzleResult.SOLVED, is_own=False)
    assert (progress.level, progress.solved) == (5, 500)
    assert {each.question for each in seen} == {
        each.question for each in smaller if each.level == 5
    }


def soonest_repeat(seen):
    last, gaps = {}, []
    for number, puzzle in enumerate(seen):
        if puzzle.question in last:
            gaps.append(number - last[puzzle.question])
        last[puzzle.question] = number
    return min(gaps)


def test_three_successes_make_it_harder_and_misses_easier():
    seen, top = sit(16, lambda _: True)
    assert [each.level for each in seen] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5]
    seen, _ = sit(9, lambda _: False, progress=top)
    assert [each.level for each in seen] == [5, 5, 4, 3, 3, 2, 1, 1, 1]


@pytest.mark.parametrize("reach", [1, 2, 3, 4])
def test_a_solver_stays_at_the_edge_of_their_reach_and_solves_two_in_three(reach):
    seen = sit(300, lambda puzzle: puzzle.level <= reach)[0][30:]
    assert {each.level for each in seen} == {reach, reach + 1}
    assert sum(each.level == reach for each in seen) / len(seen) == pytest.approx(2 / 3, abs=0.02)


@pytest.mark.parametrize("theme", Theme)
def test_a_missed_theme_is_back_after_one_other_until_it_is_solved(theme):
    seen, progress = sit(40, lambda puzzle: puzzle.theme is not theme)
    places = [number for number, each in enumerate(seen) if each.theme is theme]
    assert {later - earlier for earlier, later in pairwise(places)} == {2}
    assert sit(2, lambda _: True, progress=progress)[1].owed == ()


def test_a_clue_holds_the_level_and_brings_the_theme_back():
    after = PuzzleProgress(step=4).after(STOCK[70], PuzzleResult.CLUED, is_own=False)
    assert (after.step, after.solved, after.owed) == (4, 0, (STOCK[70].theme,))


@pytest.mark.parametrize("share", [0, 0.3, 0.67, 1])
def test_every_theme_comes_and_no_puzzle_repeats_within_thirty(share):
    rng = Random(0)
    seen, _ = sit(600, lambda _: rng.random() < share, OWN)
    assert soonest_repeat(seen) > 30
    assert {each.theme for each in seen} == set(Theme)


def test_every_third_is_from_their_own_games_until_those_are_solved():
    seen, _ = sit(100, lambda _: True, OWN)
    assert [number for number, each in enumerate(seen) if each in OWN] == [2, 5, 8, 11]


def test_missing_one_of_their_own_far_above_their_level_costs_nothing():
    assert PuzzleProgress(step=4).after(OWN[0], PuzzleResult.MISSED, is_own=True).step == 4


@pytest.mark.parametrize(
    "damage",
    [{"step": -1}, {"step": "2"}, {"owed": ["flying"]}, {"taken": []}, {"resting": {"a": None}}],
)
def test_progress_that_makes_no_sense_is_a_fresh_start(damage):
    assert PuzzleProgress.read(PuzzleProgress(tried=9).stored() | damage) == PuzzleProgress()
    assert (
        PuzzleProgress.read(None)
        == PuzzleProgress.read([])
        == PuzzleProgress.read("x")
        == PuzzleProgress()
    )
