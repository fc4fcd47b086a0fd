"""The coach's lights: the selected path, each move's grade, danger, and why a move is good."""

from collections.abc import Iterator, Sequence

from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, WHITE, Canvas, Rgb
from companion.lights.motion import between
from companion.messages.advice import Grade
from companion.messages.view import COUNT_DELAY, COUNT_STEP, Choosing, Counting, View
from companion.rules.board import Hole

_DOT_DELAY = 0.35  # Paths stay dark while someone is stepping quickly through the moves.
_DOT_STEP = 0.13
_DOT_REST = 0.7
_COUNT_REST = 1.6
_GRADE_LEVELS = {Grade.BEST: 0.8, Grade.GOOD: 0.56, Grade.WEAK: 0.39, Grade.BLUNDER: 0.27}
"""Each gives less than half the light of the one before."""
_GRADE_PERIOD = 2.4


def selected_move(canvas: Canvas, view: View, choosing: Choosing, now: float) -> None:
    option, began = choosing.selected, choosing.selected_at
    colour = canvas.palette[choosing.mover]
    if option.origin not in choosing.highlights.put_back:
        canvas.paint((option.origin,), colour, BRIGHT)
    steps = option.path[:-1]
    if not choosing.coaching.counts:
        _run_dot(canvas, view, steps, colour, now - began)
        return
    if choosing.counting_since is None:
        return
    lap = COUNT_DELAY + len(steps) * COUNT_STEP + _COUNT_REST
    lap_began = choosing.counting_since - COUNT_DELAY
    for hole in steps[: choosing.counted(lap_began + (now - lap_began) % lap)]:
        _step_on(canvas, view, hole, colour, BRIGHT if hole in view.marbles else STEADY)


def counting_alone(canvas: Canvas, view: View, choosing: Choosing, counting: Counting) -> None:
    """Only the marble and the holes counted so far, the last of them bright."""
    colour, stepped = canvas.palette[choosing.mover], counting.stepped or ()
    canvas.paint((hole for hole in counting.turnings if hole not in view.marbles), colour, FAINT)
    canvas.paint((choosing.selected.origin,), colour, BRIGHT)
    for hole in stepped:
        _step_on(canvas, view, hole, colour, DIM)
    canvas.paint(stepped[-1:], colour, BRIGHT)


def grades(canvas: Canvas, choosing: Choosing, now: float) -> None:
    """The brighter, the better. The selected one only sinks now and then to its grade."""
    for hole, grade in choosing.grades.items():
        level = _GRADE_LEVELS[grade]
        if hole == choosing.selected.target:
            if grade is Grade.BEST or choosing.coaching.asks:
                continue
            sunk = 1 - canvas.motion.pulse(now - choosing.selected_at, _GRADE_PERIOD)
            level = between(BRIGHT, level, sunk**3)
        if canvas.colour_at(hole) == WHITE:  # A marble there has every other beat.
            canvas.paint((hole,), WHITE, level)


def danger(canvas: Canvas, view: View, choosing: Choosing, now: float) -> None:
    """A dot leaves the attacker and lands on the destination, so even one step of it shows."""
    threat = choosing.coaching.danger
    if threat is None:
        return
    colour, age = canvas.palette[threat.seat], now - choosing.selected_at
    # The attacker may be the marble that this very move sends back to its Base.
    canvas.paint((threat.origin,), colour, between(FAINT, BRIGHT, canvas.motion.pulse(age)))
    destinations = {option.target for option in choosing.lit}
    on_the_way = [hole for hole in threat.path if hole not in destinations]
    if canvas.motion.is_calm:
        _run_dot(canvas, view, on_the_way, colour, age)
    else:
        for hole, level in _dot(threat.path, age):
            if hole in on_the_way:
                _step_on(canvas, view, hole, colour, level)
            elif hole == choosing.selected.target:
                canvas.paint((hole,), colour, BRIGHT)


def reason(canvas: Canvas, view: View, choosing: Choosing, now: float) -> None:
    if choosing.coaching.reason is None:
        return
    beat = canvas.motion.pulse(now - choosing.selected_at, period=0.9)
    for hole in choosing.coaching.reason.all_holes:
        if hole in view.marbles:
            canvas.paint((hole,), canvas.palette[view.marbles[hole]], between(DIM, BRIGHT, beat))
        elif "B" not in hole:
            canvas.paint((hole,), canvas.palette[choosing.mover], between(0.25, STEADY, beat))


def question(canvas: Canvas, choosing: Choosing, now: float) -> None:
    """The destination wavers while the board asks "are you sure?"."""
    if choosing.coaching.asks:
        beat = canvas.motion.pulse(now - choosing.selected_at, period=0.9)
        canvas.scale((choosing.selected.target,), between(1, 0.35, beat))


def _run_dot(canvas: Canvas, view: View, steps: Sequence[Hole], colour: Rgb, age: float) -> None:
    if not canvas.motion.is_calm:
        for hole, level in _dot(steps, age):
            _step_on(canvas, view, hole, colour, level)
    elif age >= _DOT_DELAY:
        canvas.paint((hole for hole in steps if hole not in view.marbles), colour, FAINT)


def _dot(steps: Sequence[Hole], age: float) -> Iterator[tuple[Hole, float]]:
    """The holes under a running dot and its tail, with their levels."""
    if age < _DOT_DELAY:
        return
    dot = (age - _DOT_DELAY) % (len(steps) * _DOT_STEP + _DOT_REST) / _DOT_STEP
    for index, hole in enumerate(steps):
        if 0 <= dot - index < 2:
            yield hole, min(BRIGHT, 2 - (dot - index))


def _step_on(canvas: Canvas, view: View, hole: Hole, colour: Rgb, level: float) -> None:
    """A marble on the path brightens in its own colour."""
    if hole in view.marbles:
        canvas.paint((hole,), canvas.palette[view.marbles[hole]], max(STEADY, level))
    else:
        canvas.paint((hole,), colour, level)
