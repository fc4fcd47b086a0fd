"""The rollouts that check the stock."""

import numpy as np
import pytest

from companion.coach.puzzles import stock_files
from companion.coach.puzzles.stock_files import STOCKED_PRESETS, read_stock
from companion.coach.race import race_move
from companion.rules import PRESETS, Board, Position, Rules, Turn
from companion.rules.board import USUAL_BOARDS
from tests.generators.puzzle_check import Trial, Verdict, check, drop_the_wrong
from tests.generators.puzzle_stock import write_stock
from tests.generators.rollouts import DICE, winners

pytestmark = pytest.mark.slow

CROSS = Board.named("cross4")


def winner_by_the_rules(turn, dice_places):
    places = list(dice_places)
    while not turn.places:
        places[turn.player] += 1
        turn = turn.rolled(int(DICE[(places[turn.player] - 1) % len(DICE)]))
        if turn.legal_moves:
            turn = turn.moved(race_move(turn))
    return turn.winners[0]


@pytest.mark.parametrize("preset", STOCKED_PRESETS)
@pytest.mark.parametrize("board", USUAL_BOARDS.values(), ids=USUAL_BOARDS)
def test_the_quick_games_end_as_those_played_by_the_rules(board, preset):
    rng = np.random.default_rng(1)
    for stocked in read_stock(board, preset)[::67]:
        puzzle = stocked.puzzle(PRESETS[preset])
        turn, dice_places = puzzle.turn.moved(puzzle.best), rng.integers(len(DICE), size=(25, 6))
        dice_places = dice_places[:, : board.seats]
        expected = [winner_by_the_rules(turn, places) for places in dice_places]
        assert winners([turn], 25, dice_places).tolist() == [expected]


@pytest.mark.parametrize(
    ("name", "pass_own"), [("4x12h5g1", "never"), ("3x7h6g3s1", "track"), ("5x13", "anywhere")]
)
def test_they_do_on_other_shapes_too(name, pass_own):
    board, rules = Board.named(name), Rules(pass_own=pass_own)
    turn = Turn.begin(Position.opening(board, [0, 1, 2], rules), rules)
    dice_places = np.random.default_rng(1).integers(len(DICE), size=(20, board.seats))
    expected = [winner_by_the_rules(turn, places) for places in dice_places]
    assert winners([turn], 20, dice_places).tolist() == [expected]


def right_and_wrong(saved):
    """Two aggravations, the second with the move that misses it for its answer."""
    stock = [each for each in read_stock(CROSS, "standard") if each.theme == "aggravate"][:2]
    first, second = (each.puzzle(PRESETS["standard"]) for each in stock)
    return stock, [
        Trial("standard", first.turn, first.best, saved),
        Trial("standard", second.turn, second.advice.moves[-1].move, saved),
    ]


def test_a_wrong_answer_is_dropped_and_a_right_one_costs_little(monkeypatch, tmp_path):
    stock, (right, wrong) = right_and_wrong({})
    list(check([right, wrong]))
    assert (right.verdict, wrong.verdict) == (Verdict.RIGHT, Verdict.WRONG)
    assert right.tally(right.others[0]).games < wrong.tally(wrong.others[0]).games

    monkeypatch.setattr(stock_files, "STOCK", tmp_path)
    write_stock(stock_files.stock_file(CROSS, "standard"), stock)
    drop_the_wrong(CROSS, "standard", [right, wrong])
    assert read_stock(CROSS, "standard") == stock[:1]


def test_a_check_that_is_stopped_and_begun_again_finds_the_same():
    straight, resumed = {}, {}
    list(check(right_and_wrong(straight)[1]))
    next(check(right_and_wrong(resumed)[1]))
    assert {} != resumed != straight
    list(check(right_and_wrong(resumed)[1]))
    assert resumed == straight
