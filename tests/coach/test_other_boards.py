"""The coach on boards of other shapes, and under `pass_own`."""

from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
import pytest

from companion.coach import network
from companion.coach.coach import win_chances
from companion.coach.facts import Facts
from companion.coach.matchup import matchup_of
from companion.coach.solo import solo
from companion.coach.tables import tables
from companion.messages.advice import ReasonKind
from companion.rules import BASE, CENTRE, HOME, Board, Position, Rules, Turn
from companion.rules.board import FACES
from companion.rules.conditions import USUAL, Conditions
from companion.rules.turn import points
from tests.coach.duel import duel_accuracy, duels, graded_poor, solved_duels
from tests.coach.games import choices
from tests.generators.exact_duel import ExactDuel
from tests.support.shapes import EXTREMES, random_board


def test_the_coach_is_almost_perfect_in_the_duel_on_4x12():
    accuracy = duel_accuracy("coach", duels("board-duel.jsonl"))
    assert accuracy.mean_loss <= 0.05
    assert accuracy.share_over_five == 0
    assert accuracy.mean_error <= 2


@pytest.mark.slow
def test_the_duels_solver_agrees_with_the_given_values():
    duel = ExactDuel(Board.named("4x12"), Rules(marbles=2))
    for turn, given in duels("board-duel.jsonl"):
        solved = {move: 100 * win for move, win in duel.chances(turn).items()}
        assert solved == pytest.approx(given, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "pass_own"), [("5x9", "never"), ("4x8h5g1", "anywhere")])
def test_its_moves_and_grades_agree_with_perfect_play(name, pass_own):
    solved = list(solved_duels(Board.named(name), pass_own))
    assert duel_accuracy("coach", solved).mean_loss <= 0.05
    losing, best = graded_poor(solved)
    assert fmean(losing) >= 0.95
    assert fmean(best) <= 0.01


@pytest.mark.parametrize("name", EXTREMES)
def test_a_lone_marbles_expected_rolls(name):
    board = Board.named(name)
    alone = solo(board, Rules(stars="off", centre="first_star"))
    left = alone.rolls_left[alone.index]
    assert left[board.gate(0)] == pytest.approx(6 / board.homes)
    assert left[BASE] == pytest.approx(3 + left[0])
    assert left[CENTRE] == pytest.approx(6 + left[board.home_star(0)])


@pytest.mark.parametrize(
    ("pass_own", "on_the_track", "in_home"), [("never", 5, 4), ("track", 1, 4), ("anywhere", 1, 1)]
)
def test_the_faces_lost_to_its_own_marble_two_steps_ahead(pass_own, on_the_track, in_home):
    board = Board.named("4x12h5")
    alone = solo(board, Rules(pass_own=pass_own))
    lost = 6 * alone.blocked[np.ix_(alone.index, alone.index)]
    assert (lost[5, 7], lost[board.gate(0), HOME[1]]) == pytest.approx((on_the_track, in_home))


def test_a_small_board_pays_nothing_for_the_largest():
    board = Board.named("cross4")
    assert len(tables(board, Rules()).pairs) == 2 * board.seats * (56 + 1 + 4 + 1) ** 2


def test_training_for_other_boards_starts_from_what_the_usual_weights_would_say():
    position = Position.parse("cross4 3,30/B,20/-/C,44 0")
    # These two are too far apart, and from Home, for passing to change their features much.
    usual, other = (Turn.begin(position, Rules(pass_own=each)) for each in ("never", "track"))
    chances = [
        network.chances(weights, matchup_of(turn).inputs(matchup_of(turn).encode([turn])))
        for weights, turn in ((network.load(), usual), (network.widened(network.load()), other))
    ]
    assert chances[1] == pytest.approx(chances[0], abs=0.02)


@pytest.mark.parametrize(
    ("position", "roll", "pass_own", "move", "kind"),
    [
        ("6x20 8/B/-/-/-/- 0", 1, "never", "8-C", ReasonKind.CENTRE),
        ("6x20 88/B/-/-/-/- 0", 1, "never", "88-108", ReasonKind.SHORTCUT_NEAR_HOME),
        # Here the home star is 19 steps from Home.
        ("6x20g1s1 1/B/-/-/-/- 0", 1, "never", "1-C", ReasonKind.WAIT_IN_CENTRE),
        ("6x20g1s1 81/B/-/-/-/- 0", 1, "never", "81-101", ReasonKind.SHORTCUT_TO_STAR),
        ("4x7g1 2/B/-/- 0", 1, "never", "2-C", ReasonKind.CENTRE),
        ("4x7g1 14/B/-/- 0", 3, "never", "14-C", None),
        ("4x12h5 B,H1/B,B/-/- 0", 4, "track", "H1-H5", ReasonKind.MAKE_ROOM),
        ("4x12h5 B,H1/B,B/-/- 0", 4, "anywhere", "H1-H5", ReasonKind.MOVE_UP),
    ],
)
def test_what_a_move_is_said_to_do_depends_on_the_shape(position, roll, pass_own, move, kind):
    turn = Turn.begin(Position.parse(position), Rules(pass_own=pass_own)).rolled(roll)
    deed = Facts(turn, USUAL).deed(next(each for each in turn.legal_moves if str(each) == move))
    assert (deed and deed.kind) is kind


@pytest.mark.parametrize(("seed", "pass_own"), [(0, "never"), (1, "track"), (2, "anywhere")])
def test_a_last_round_with_one_roll_left_is_exact(seed, pass_own):
    def holds_out(turn):
        rival, endings = turn.player, [turn.moved(move) for move in turn.legal_moves]
        return all(
            not each.places
            and points(each.position, (rival,)) <= points(each.position, (1 - rival,))
            for each in endings
        )

    rules = Rules(extra_turn_rolls=(), pass_own=pass_own)
    game = random_board(Random(seed)).name, (0, 1), 0, rules
    seen = set()
    for turn, _ in islice(choices(*game), 80):
        for move, win in win_chances(turn, Conditions(ends_before=turn.player)).items():
            after = turn.moved(move)
            if after.places:
                assert win == 1
                continue
            rolled = (after.rolled(face) for face in FACES)
            is_level = points(after.position, (turn.player,)) >= points(
                after.position, (after.player,)
            )
            exact = fmean(holds_out(each) if each.legal_moves else is_level for each in rolled)
            assert win == pytest.approx(exact), (turn.position, move)
            seen.add(exact)
    assert len(seen) > 2
