"""The set rolls of the guided first game, worked out for a board of any shape."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, cycle
from typing import NamedTuple

from companion.messages.announcements import Lesson
from companion.rules import CENTRE, Board, Rules
from companion.rules.board import Spot

CHILD, COMPUTER = 0, 1
_SIX, _FIVE = 6, 5
_STAYS_IN_BASE = (3, 2, 4, 5)


class ScriptedRoll(NamedTuple):
    face: int
    target: Spot | None = None
    lesson: Lesson | None = None
    """None for the computer's rolls."""
    other: Spot | None = None
    """A second move to show, so that there is something for NEXT to do."""


def script(board: Board, rules: Rules) -> list[ScriptedRoll]:
    """Every roll in order. It is standard play, unless the family's board has no shortcuts."""
    childs, computers = _by_the_shortcuts(board) if rules.has_shortcuts else _round_the_track(board)
    replies = chain(computers, map(ScriptedRoll, cycle(_STAYS_IN_BASE)))
    opening = (
        ScriptedRoll(3, lesson=Lesson.WELCOME),
        ScriptedRoll(_SIX, board.start(CHILD), Lesson.COMING_OUT),
    )
    rolls = []
    for roll in (*opening, *childs):
        rolls.append(roll)
        if roll.face != _SIX and roll.lesson is not Lesson.HOME:
            rolls.append(next(replies))
    return rolls


def _by_the_shortcuts(board: Board) -> tuple[list[ScriptedRoll], list[ScriptedRoll]]:
    """The child hops to the second star, just as the computer's marble has passed it."""
    first, second, third = board.stars[:3]
    lead = min(_FIVE, board.arm - _SIX)  # It leaves room for a 6 before the third star.
    victim = second + lead
    waiting = victim - 1 if lead > 1 else second - 1
    approach = _even_faces(waiting - board.start(COMPUTER))[::-1]
    to_the_star = _even_faces(first, rolls=max(len(approach), min(first, 2)))
    lap = board.lap(CHILD)
    childs = [
        *_walk(lap[1:], to_the_star, Lesson.STAR, first_lesson=Lesson.COUNTING),
        ScriptedRoll(1, second, Lesson.HOPPING, other=first + 1),
        ScriptedRoll(lead, victim, Lesson.AGGRAVATING),
        ScriptedRoll(_SIX, victim + _SIX, Lesson.SIX),
        *_walk_to_the_end((*lap[victim + _SIX + 1 : third + 1], CENTRE), Lesson.MIDDLE),
        ScriptedRoll(1, board.home_star(CHILD), Lesson.LEAVING_THE_MIDDLE),
        *_walk_home(board, board.home_star(CHILD), _FIVE),
    ]
    computers = [
        *_coming_out(board, misses=len(to_the_star) - len(approach)),
        *_walk(board.lap(COMPUTER)[1:], [*approach, victim - waiting]),
    ]
    return childs, computers


def _round_the_track(board: Board) -> tuple[list[ScriptedRoll], list[ScriptedRoll]]:
    """The computer's marble comes out just in time for the child to land on it."""
    victim, faces = board.start(COMPUTER), _even_faces(board.arm)
    childs = [
        *_walk(board.lap(CHILD)[1:], faces, Lesson.AGGRAVATING, first_lesson=Lesson.COUNTING),
        ScriptedRoll(_SIX, victim + _SIX, Lesson.SIX),
        *_walk_home(board, victim + _SIX, _SIX),
    ]
    return childs, list(_coming_out(board, misses=len(faces) - 1))


def _coming_out(board: Board, misses: int) -> Iterator[ScriptedRoll]:
    yield from map(ScriptedRoll, _STAYS_IN_BASE[:misses])
    yield ScriptedRoll(1, board.start(COMPUTER))


def _even_faces(steps: int, rolls: int = 0) -> list[int]:
    """At least this many faces below 6 that add up to the steps, the highest first."""
    rolls = max(rolls, math.ceil(steps / _FIVE))
    return [(steps + later) // rolls for later in reversed(range(rolls))]


def _walk(
    ahead: Sequence[Spot],
    faces: Sequence[int],
    last_lesson: Lesson | None = None,
    first_lesson: Lesson = Lesson.ONWARD,
) -> list[ScriptedRoll]:
    """Along the spots ahead. A walk with no last lesson is the computer's."""
    rolls = [
        ScriptedRoll(face, ahead[walked - 1])
        for face, walked in zip(faces, accumulate(faces), strict=True)
    ]
    if last_lesson is None:
        return rolls
    lessons = {0: first_lesson, len(rolls) - 1: last_lesson}
    return [roll._replace(lesson=lessons.get(n, Lesson.ONWARD)) for n, roll in enumerate(rolls)]


def _walk_to_the_end(ahead: Sequence[Spot], lesson: Lesson) -> list[ScriptedRoll]:
    return _walk(ahead, _even_faces(len(ahead)), lesson)


def _walk_home(board: Board, origin: Spot, stride: int) -> list[ScriptedRoll]:
    ahead = (*board.lap(CHILD)[origin + 1 :], board.home[0])
    strides, rest = divmod(len(ahead) - 1, stride)
    rolls = _walk(ahead, [*(stride for _ in range(strides)), rest + 1], Lesson.HOME)
    if strides:
        rolls[-2] = rolls[-2]._replace(lesson=Lesson.NEARLY_HOME)
    return rolls
