"""The lights of a puzzle. They mean what they mean in a game."""

from companion.lights import coach_layers as coach
from companion.lights import play_layers as play
from companion.lights.canvas import BRIGHT, STEADY, Canvas
from companion.lights.motion import between
from companion.messages.view import Choosing, Highlights, InPuzzle, View

_CHEER_SECONDS = 3.5


def puzzle(canvas: Canvas, view: View, puzzle: InPuzzle, now: float) -> None:
    play.marbles(canvas, view)
    choosing = puzzle.choosing
    if choosing is None:
        _choices(canvas, view, puzzle, now)
    elif puzzle.step.is_over:
        _cheer(canvas, view, choosing, now)
    else:
        coach.selected_move(canvas, view, choosing, now)
        coach.reason(canvas, view, choosing, now)
        play.destinations(canvas, view, choosing, now)
    play.die(canvas, puzzle.throw, now)


def awaited(canvas: Canvas, seat: int, elapsed: float) -> None:
    holes = canvas.board.base_holes(seat) + canvas.board.home_holes(seat)
    level = between(STEADY, BRIGHT, canvas.motion.pulse(elapsed))
    canvas.paint(holes, canvas.palette[seat], level)


def _choices(canvas: Canvas, view: View, puzzle: InPuzzle, now: float) -> None:
    """Every marble that can move pulses alike, which also shows whose turn it is."""
    level = between(STEADY, BRIGHT, canvas.motion.pulse(now - view.since))
    origins = (option.origin for option in puzzle.options)
    canvas.paint(origins, canvas.palette[puzzle.throw.seat], level)
    for option in puzzle.options:
        play.destination(canvas, option, now - view.since, is_selected=False)


def _cheer(canvas: Canvas, view: View, choosing: Choosing, now: float) -> None:
    if now < view.since + _CHEER_SECONDS:
        play.victory_lap(canvas, view, (choosing.mover,), now)
    coach.reason(canvas, view, choosing, now)
    play.just_placed(canvas, view, Highlights(just_moved=(choosing.selected.target,)), now)
