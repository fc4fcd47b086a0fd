"""Deciding whether a choice makes a puzzle, and what it is about.

A theme must be the cause of the best move's lead. For an escape or an aggravation, half of the lead
must go without that rival. For a shortcut or Home, half must stay without aggravations.
"""

from collections.abc import Mapping, Sequence

from companion.coach.coach import ranked, win_chances
from companion.coach.evaluator import LOOK_AHEAD, evaluate
from companion.coach.reasons import explain
from companion.coach.what_if import WhatIf
from companion.messages.advice import Reason, ReasonKind
from companion.messages.jobs import Work
from companion.messages.puzzle import MARGIN, Puzzle, Theme
from companion.rules import Move, Turn
from companion.rules.conditions import USUAL

_MOST_CHOICES = 7
_DEPTH = LOOK_AHEAD + 1
_THEMES = {
    ReasonKind.WIN: Theme.HOME,
    ReasonKind.HOME: Theme.HOME,
    ReasonKind.HIT: Theme.AGGRAVATE,
    ReasonKind.BEST_SHORTCUT: Theme.SHORTCUT,
    ReasonKind.SHORTCUT: Theme.SHORTCUT,
    ReasonKind.SHORTCUT_TO_STAR: Theme.SHORTCUT,
    ReasonKind.SHORTCUT_NEAR_HOME: Theme.SHORTCUT,
    ReasonKind.CENTRE: Theme.SHORTCUT,
    ReasonKind.STAR: Theme.SHORTCUT,
    ReasonKind.ESCAPE: Theme.ESCAPE,
    ReasonKind.LEAVE_START: Theme.ESCAPE,
}


def confirm_some(turns: Sequence[Turn], most: int) -> Work[list[Puzzle | None]]:
    """A verdict on each of these choices in order, until `most` of them have made puzzles."""
    verdicts: list[Puzzle | None] = []
    for turn in turns:
        found = candidate(turn)
        if found is not None:
            found = yield from deepen(found, progress=len(verdicts) / len(turns))
        verdicts.append(found)
        if len(verdicts) - verdicts.count(None) == most:
            break
        yield len(verdicts) / len(turns)
    return verdicts


def candidate(turn: Turn) -> Puzzle | None:
    """The puzzle, as far as the coach's own search can tell."""
    if not _is_readable(turn):
        return None
    wins = win_chances(turn)
    best, second, *_ = wins
    if not _is_clear(best, wins):
        return None
    reasons = explain(turn, wins, USUAL)
    cause = reasons[best].cause
    theme = _THEMES.get(cause.kind)
    if theme is None or not _is_the_point(turn, wins, theme, cause, best, second):
        return None
    return Puzzle(turn, theme, ranked(wins, reasons))


def deepen(puzzle: Puzzle, depth: int = _DEPTH, progress: float = 0) -> Work[Puzzle | None]:
    """The puzzle, if its best move is as clear when looking this many rolls ahead."""
    turn, wins = puzzle.turn, {}
    for move in turn.legal_moves:
        yield progress
        [wins[move]] = evaluate(turn, [turn.moved(move)], USUAL, depth)
    if not _is_clear(puzzle.best, wins):
        return None
    reasons = {rated.move: rated.reason for rated in puzzle.advice.moves}
    return puzzle._replace(advice=ranked(wins, reasons))


def _is_readable(turn: Turn) -> bool:
    """Whether the lights tell all: the solver's own marbles, and a hole for each of a few moves."""
    targets = {move.target for move in turn.legal_moves}
    return (
        2 <= len(turn.legal_moves) == len(targets) <= _MOST_CHOICES
        and turn.player == turn.position.mover
        and not turn.places
        and not turn.run
    )


def _is_clear(best: Move, wins: Mapping[Move, float]) -> bool:
    return all(wins[best] - win >= MARGIN for move, win in wins.items() if move != best)


def _is_the_point(
    turn: Turn, wins: Mapping[Move, float], theme: Theme, reason: Reason, best: Move, second: Move
) -> bool:
    """With no cause to give, the coach tells what a move does. A theme must be the cause."""
    if best.aggravates != (theme is Theme.AGGRAVATE) or best.comes_home != (theme is Theme.HOME):
        return False  # It does two things, and a child could find it for the other one.
    what_if, half = WhatIf(turn, wins, USUAL), (wins[best] - wins[second]) / 2
    match theme:
        case Theme.ESCAPE:
            return True  # The coach names a threat only when half of the lead goes with it.
        case Theme.AGGRAVATE:
            return what_if.in_base_with_care(reason.holes[0], best, second) >= half
        case Theme.SHORTCUT:
            return what_if.harmless(frozenset(turn.position.seats), best, second) < half
        case Theme.HOME:
            own_side = frozenset(turn.setup.team_of[turn.player])
            is_the_only_one = sum(move.comes_home for move in wins) == 1
            return is_the_only_one and what_if.harmless(own_side, best, second) < half
