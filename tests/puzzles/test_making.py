"""What makes a puzzle, and the shipped stock."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from companion.coach.coach import advise
from companion.coach.puzzles.confirming import candidate, confirm_some, deepen
from companion.coach.puzzles.stock_files import STOCKED_PRESETS, nearest_preset, read_stock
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


def test_a_family_gets_the_stock_with_its_own_shortcuts():
    found = {name: nearest_preset(rules) for name, rules in PRESETS.items()}
    assert list(found.values()) == ["standard", "standard", "kids", "kids", "wahoo"]
    assert nearest_preset(Rules(stars="off", centre="off")) == "wahoo"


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
