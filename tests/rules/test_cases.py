import doctest

import pytest

import companion.rules
from companion.rules import Position, Rules, legal_moves, perft
from tests.support.cases import cases


@pytest.mark.parametrize(("file", "count"), [("moves.jsonl", 981), ("board-moves.jsonl", 609)])
def test_every_move_case_agrees(file, count):
    all_cases = cases(file)
    assert len(all_cases) == count
    for case in all_cases:
        rules = Rules.from_options(case.get("rules", {}))
        position = Position.parse(case["position"], rules)
        moves = legal_moves(position, case["roll"], rules)
        assert sorted(map(str, moves)) == sorted(case["moves"]), case
        assert str(position) == case["position"]


@pytest.mark.parametrize("case", cases("perft.jsonl"), ids=lambda case: case["position"])
def test_every_perft_case_agrees(case):
    position = Position.parse(case["position"])
    assert [perft(position, depth + 1) for depth in range(len(case["leaves"]))] == case["leaves"]


def test_a_won_position_is_one_leaf():
    assert perft(Position.parse("cross4 H1,H2/B,3/-/- 1"), 3) == 1


def test_the_librarys_own_example_runs():
    assert doctest.testmod(companion.rules) == (0, 2)
