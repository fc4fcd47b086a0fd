"""Finding puzzles in seeded games: for the shipped stock, and on a board that has none."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import TypeAlias

from companion.coach.evaluator import evaluate
from companion.coach.puzzles.confirming import candidate, deepen
from companion.coach.race import race_move
from companion.messages.jobs import Work
from companion.messages.puzzle import LEVELS, MARGIN, Puzzle, Theme, gain, level_of, level_of_choice
from companion.rules import BASE, CENTRE, Board, Move, Position, Rules, Turn
from companion.rules.board import FACES
from companion.rules.conditions import USUAL
from companion.rules.threats import threats

Kind: TypeAlias = tuple[int, Theme]
"""A level and a theme."""

_LAST_EASY_LEVEL = 2
_LINE_UPS = {
    1: [(2, 2)],
    2: [(2, 2), (2, 3), (3, 2), (2, 4)],
    3: [(2, 2), (2, 3), (3, 2), (2, 4)],
    4: [(2, 3), (2, 4), (3, 3), (3, 4)],
}
"""The games in which to look for each level: how many colours, and marbles each."""
_TOP_LEVEL_COLOURS = (2, 3, 4)
_LONGEST_GAME = 600
"""Rolls. Under some rules a game hardly ever ends."""
_GLANCES_A_STEP = 16
_PATIENCE = 60
"""How many games to look in, divided by the level, before asking for less. Those of the higher
levels are longer."""


def find_puzzle(board: Board, rules: Rules, kind: Kind, number: int) -> Work[Puzzle | None]:
    """One of this kind if it is soon found, or else the nearest. A number always gives the same."""
    level, theme = kind
    rng = Random(f"{board.name} {level} {theme} {number}")
    has_shortcuts = rules.stars != "off" or rules.centre != "off"
    themes = [each for each in Theme if has_shortcuts or each is not Theme.SHORTCUT]
    any_level = list(product(LEVELS, themes))
    near_level = [(other, each) for other, each in any_level if abs(other - level) <= 1]
    at_level = list(product([level], themes))
    for wanted in ([kind] if theme in themes else at_level, at_level, near_level, any_level):
        for _ in range(_PATIENCE // level):
            if found := (yield from puzzles_in_a_game(board, rules, wanted, rng, most=1)):
                return found[0]
    return None


def puzzles_in_a_game(
    board: Board, rules: Rules, wanted: Sequence[Kind], rng: Random, most: int | None = None
) -> Work[list[Puzzle]]:
    """At most one of a kind, so that no two are alike. How long it will take is not known.

    Each test is dearer than the one before, and spares the next most of its work.
    """
    level, _theme = rng.choice(wanted)
    choices = yield from _choices(_opening(board, rules, level, rng), rng)
    lacking, hopeful, found = set(wanted), [], []
    for turn in choices:
        if any(_may_do(turn, move, lacking) for move in turn.legal_moves):
            hopeful.append(turn)
        yield 0
    for first in range(0, len(hopeful), _GLANCES_A_STEP):
        yield 0
        for turn, best in _clear_at_a_glance(hopeful[first : first + _GLANCES_A_STEP]):
            if puzzle := (yield from _confirmed(turn, best, lacking)):
                lacking.remove((puzzle.level, puzzle.theme))
                found.append(puzzle)
                if len(found) == most:
                    return found
    return found


def _opening(board: Board, rules: Rules, level: int, rng: Random) -> Turn:
    """The top level has as many marbles as the board takes."""
    whole_games = [(colours, board.homes) for colours in _TOP_LEVEL_COLOURS]
    colours, marbles = rng.choice(_LINE_UPS.get(level, whole_games))
    seats = rng.sample(range(board.seats), min(colours, board.seats))
    return Turn.begin(Position.opening(board, seats, replace(rules, marbles=marbles)), rules)


def _choices(turn: Turn, rng: Random) -> Work[list[Turn]]:
    """What each turn of a middling game would have offered with any roll, in no order."""
    choices: list[Turn] = []
    for _ in range(_LONGEST_GAME):
        if turn.places:
            break
        rolls = [turn.rolled(face) for face in FACES]
        choices += (rolled for rolled in rolls if len(rolled.legal_moves) > 1)
        turn = rng.choice(rolls)
        if moves := turn.legal_moves:
            turn = turn.moved(race_move(turn) if rng.random() < 0.5 else rng.choice(moves))
        yield 0
    rng.shuffle(choices)
    return choices


def _confirmed(turn: Turn, best: Move, wanted: Collection[Kind]) -> Work[Puzzle | None]:
    if not _may_do(turn, best, wanted):
        return None
    yield 0
    puzzle = candidate(turn)
    if puzzle is None or (puzzle.level, puzzle.theme) not in wanted:
        return None
    if puzzle.level <= _LAST_EASY_LEVEL and not _is_in_plain_sight(puzzle):
        return None
    return (yield from deepen(puzzle))


def _may_do(turn: Turn, move: Move, wanted: Collection[Kind]) -> bool:
    """Whether, going by the rules alone, this move could be the answer to a wanted puzzle."""
    assert turn.roll is not None
    if move.aggravates:
        themes = [Theme.AGGRAVATE]
    elif move.comes_home:
        themes = [Theme.HOME]
    elif move.target in (CENTRE, *turn.position.board.stars) or gain(turn, move) > turn.roll:
        themes = [Theme.SHORTCUT, Theme.ESCAPE]
    else:
        themes = [Theme.ESCAPE]
    if not any(theme in themes for _, theme in wanted):
        return False
    level = level_of(turn, move)
    themes = [theme for theme in themes if (level, theme) in wanted]
    # A crowd alone makes no level, but some rules hardly ever offer the top level's many moves.
    if not themes or level_of_choice(turn, move) < min(level, LEVELS[-2]):
        return False
    return themes != [Theme.ESCAPE] or bool(threats(turn.setup, turn.position, move.origin))


def _clear_at_a_glance(choices: Sequence[Turn]) -> Iterator[tuple[Turn, Move]]:
    for seat in sorted({turn.player for turn in choices}):
        own = [turn for turn in choices if turn.player == seat]
        outcomes = [turn.moved(move) for turn in own for move in turn.legal_moves]
        chances = iter(evaluate(own[0], outcomes, USUAL, depth=0))
        for turn in own:
            wins = {move: next(chances) for move in turn.legal_moves}
            best, second, *_ = sorted(wins, key=wins.__getitem__, reverse=True)
            if wins[best] - wins[second] >= MARGIN:
                yield turn, best


def _is_in_plain_sight(puzzle: Puzzle) -> bool:
    """Whether one marble could land on the other with no shortcut on the way."""
    if puzzle.theme not in (Theme.AGGRAVATE, Theme.ESCAPE):
        return True
    turn, best = puzzle.turn, puzzle.best
    if puzzle.theme is Theme.AGGRAVATE:
        return best.origin == BASE or (best.target != CENTRE and gain(turn, best) == turn.roll)
    rival, own = puzzle.advice.of(best).reason.cause.holes
    if "C" in (rival, own):
        return False
    return "B" in rival or (int(own) - int(rival)) % turn.position.board.track in FACES
