"""What makes a puzzle, and the shipped stock."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from companion.coach.coach import advise
from companion.coach.puzzles import finding
from companion.coach.puzzles.confirming import candidate, confirm_some, deepen
from companion.coach.puzzles.finding import find_puzzle
from companion.coach.puzzles.stock_files import STOCKED_PRESETS, read_stock, stocked_preset
from companion.messages.puzzle import LEVELS, MARGIN, Theme, gain
from companion.messages.stock_puzzle import StockPuzzle
from companion.rules import CENTRE, PRESETS, Board, Position, Rules, Turn
from companion.rules.board import USUAL_BOARDS
from companion.rules.threats import threats
from companion.words.catalogue import Words
from companion.words.reasons import reason
from tests.generators import puzzle_stock
from tests.puzzles.soundness import SIMPLE_PLAYERS, exact_margins, solved_by, whole_stock
from tests.support.jobs import finish
from tests.support.shapes import EXTREMES, SEEN_IN_HOMES

ROUNDING = 0.0001
FEWEST_OF_A_KIND = 12


@pytest.fixture(scope="module")
def stock():
    return whole_stock()


def rolled(position, face, teams=0):
    return Turn.begin(Position.parse(position), teams=teams).rolled(face)


@pytest.mark.parametrize(
    ("position", "face", "best", "theme"),
    [
        ("cross4 49,54/-/-/2,H4 0", 4, "54-H4", Theme.HOME),
        ("cross4 2,27/-/B,29/- 0", 2, "27x29", Theme.AGGRAVATE),
        ("cross4 0,42/B,C/-/- 0", 5, "0-5", Theme.SHORTCUT),
        ("cross4 39,50/-/-/45,H3 0", 2, "50-52", Theme.ESCAPE),
    ],
)
def test_a_clear_choice_makes_a_puzzle_of_its_theme(position, face, best, theme):
    [puzzle] = finish(confirm_some([rolled(position, face)], most=1))
    assert (str(puzzle.best), puzzle.theme, puzzle.level) == (best, theme, 1)


@pytest.mark.parametrize(
    ("position", "face"),
    [
        pytest.param("cross4 B,7/B,40/-/- 0", 2, id="forced"),
        pytest.param("cross4 7,21/B,B/-/- 0", 2, id="close"),
        pytest.param("classic6 42,C/-/-/33,75/-/- 0", 1, id="a shortcut and a hit at once"),
        pytest.param("cross4 17,51/B,19/-/- 0", 5, id="an escape into Home"),
    ],
)
def test_other_choices_make_none(position, face):
    assert candidate(rolled(position, face)) is None


def test_the_deeper_search_overrules_a_wrong_answer():
    puzzle = candidate(rolled("cross4 2,27/-/B,29/- 0", 2))
    backwards = type(puzzle.advice)(puzzle.advice.moves[::-1])
    assert finish(deepen(puzzle._replace(advice=backwards))) is None


@pytest.mark.parametrize(("board", "preset"), list(product(USUAL_BOARDS.values(), STOCKED_PRESETS)))
def test_every_level_has_its_fill_of_every_theme(board, preset):
    shelf = read_stock(board, preset)
    kinds = Counter((each.level, each.theme) for each in shelf)
    assert set(kinds) == set(product(LEVELS, Theme))
    assert all(FEWEST_OF_A_KIND <= count <= puzzle_stock.EACH for count in kinds.values())
    assert len({each.question for each in shelf}) == len(shelf)
    assert all(StockPuzzle.of(each.puzzle(PRESETS[preset])) == each for each in shelf)


def test_by_the_rules_each_answer_is_legal_clear_and_does_what_its_theme_says(stock):
    for puzzle in stock:
        turn, best = puzzle.turn, puzzle.best
        first, *others = puzzle.advice.moves
        assert {rated.move for rated in puzzle.advice.moves} == set(turn.legal_moves)
        assert all(first.win - other.win >= MARGIN - ROUNDING for other in others)
        assert best.aggravates == (puzzle.theme is Theme.AGGRAVATE)
        assert best.comes_home == (puzzle.theme is Theme.HOME)
        if puzzle.theme is Theme.ESCAPE:
            assert threats(turn.setup, turn.position, best.origin)
            assert not threats(turn.setup, turn.position.after(best), best.target)
        if puzzle.theme is Theme.SHORTCUT:
            ways_in = (CENTRE, *turn.position.board.stars)
            assert best.target in ways_in or gain(turn, best) > turn.roll
        if puzzle.level == 1:
            assert (len(turn.position.holes()), len(turn.legal_moves)) == (4, 2)


def test_turned_to_any_seat_the_coach_gives_the_same_answer_and_reason(stock):
    rng = Random(0)
    for puzzle in stock[::41]:
        seat = rng.randrange(puzzle.turn.position.board.seats)
        turned = puzzle.turned_to(seat)
        coached, stocked = advise(turned.turn).moves[0], turned.advice.moves[0]
        assert (turned.turn.player, turned.level) == (seat, puzzle.level)
        assert coached.move == stocked.move
        assert reason(Words("en"), coached.reason) == reason(Words("en"), stocked.reason)
        assert set(coached.reason.all_holes) == set(stocked.reason.all_holes)


def test_partners_stay_partners_when_turned():
    puzzle = candidate(rolled("cross4 2,27/B,29/B,B/B,B 0", 2, teams=2)).turned_to(3)
    assert (puzzle.turn.setup.team_of[3], str(puzzle.best)) == ((1, 3), "13x15")


def test_level_two_defeats_guessing_and_each_later_one_defeats_more_habits(stock):
    first, second, *_ = solved_by(["any move"], stock)
    assert first > 1.5 * second
    shares = solved_by(SIMPLE_PLAYERS, stock)
    assert all(easier > harder for easier, harder in pairwise(shares[1:]))


def test_a_family_gets_a_stock_only_if_its_marbles_move_as_theirs_do():
    cross = Board.named("cross4")
    found = [stocked_preset(cross, rules) for rules in PRESETS.values()]
    assert found == ["standard", "standard", "kids", "kids", "wahoo"]
    assert stocked_preset(cross, Rules(safe_stars=True)) == "standard"
    assert stocked_preset(cross, Rules(stars="off", centre="off")) is None
    assert stocked_preset(cross, Rules(pass_own="track")) is None
    assert stocked_preset(Board.named("4x14h5"), Rules()) is None


@pytest.mark.parametrize("name", [*SEEN_IN_HOMES[:2], *EXTREMES[:4]])
def test_on_any_shape_a_clear_puzzle_is_found_and_can_be_turned_to_any_seat(name):
    board, rules = Board.named(name), Rules(pass_own="track")
    puzzle = finish(find_puzzle(board, rules, (1, Theme.AGGRAVATE), 0))
    first, second = puzzle.advice.moves
    assert (puzzle.level, puzzle.theme, first.move.aggravates) == (1, Theme.AGGRAVATE, True)
    assert first.win - second.win >= MARGIN
    for seat in range(board.seats):
        turned = StockPuzzle.of(puzzle.turned_to(seat)).puzzle(rules)
        coached, told = advise(turned.turn).moves[0], turned.advice.moves[0]
        assert (turned.turn.player, coached.move) == (seat, told.move)
        assert set(coached.reason.all_holes) == set(told.reason.all_holes)


def test_the_top_level_has_all_of_a_boards_marbles():
    puzzle = finish(find_puzzle(Board.named("4x12h5g1"), Rules(), (5, Theme.AGGRAVATE), 0))
    assert (puzzle.level, len(puzzle.turn.position.marbles[puzzle.turn.player])) == (5, 5)


def test_a_board_without_shortcuts_gets_another_theme_at_the_same_level():
    rules = Rules(stars="off", centre="off")
    puzzle = finish(find_puzzle(Board.named("4x10g1"), rules, (2, Theme.SHORTCUT), 0))
    assert (puzzle.level, puzzle.theme is Theme.SHORTCUT) == (2, False)


def test_a_search_ends_with_nothing_if_no_move_is_clearly_best(monkeypatch):
    monkeypatch.setattr(finding, "MARGIN", 1)
    monkeypatch.setattr(finding, "_PATIENCE", 1)
    assert finish(find_puzzle(Board.named("3x7g1"), Rules(), (1, Theme.HOME), 0)) is None


@pytest.mark.slow
def test_every_answer_in_a_duel_is_the_exact_best():
    margins = list(exact_margins())
    assert len(margins) > 100
    assert min(margins) > 0


@pytest.mark.slow
def test_a_stock_repeats_from_its_seed(monkeypatch):
    monkeypatch.setattr(puzzle_stock, "_MOST_GAMES", 4)
    first, second = (puzzle_stock.make_stock(Board.named("cross4"), "kids") for _ in range(2))
    assert first == second != []
