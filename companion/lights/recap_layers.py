"""The lights of looking back: the fast replay, the awards, and a moment that a page points at."""

from companion.lights import coach_layers as coach
from companion.lights import numbers
from companion.lights import play_layers as play
from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, Canvas
from companion.lights.motion import between
from companion.messages.view import Awarding, RecapMoment, ReplayFrame, Replaying, Revisiting, View
from companion.rules.board import Hole

_RISE_SECONDS = 0.5


def paint(canvas: Canvas, view: View, moment: RecapMoment, now: float) -> None:
    match moment:
        case Replaying():
            _replay(canvas, moment, now - view.since)
        case Awarding(award):
            _seat(canvas, award.seat, now - view.since)
        case Revisiting():
            _revisit(canvas, view, moment, now)


def _replay(canvas: Canvas, replaying: Replaying, elapsed: float) -> None:
    """Each picture dissolves into the next, so that nothing blinks."""
    last = len(replaying.pictures) - 1
    index, share = divmod(max(0.0, min(last, elapsed / replaying.seconds_each)), 1)
    leaving = _levels(replaying.pictures[int(index)])
    coming = _levels(replaying.pictures[min(last, int(index) + 1)])
    for hole in leaving.keys() | coming.keys():
        old_seat, old = leaving.get(hole) or (coming[hole][0], 0.0)
        new_seat, new = coming.get(hole) or (old_seat, 0.0)
        seat = old_seat if share < 0.5 else new_seat
        canvas.paint((hole,), canvas.palette[seat], between(old, new, share))


def _levels(picture: ReplayFrame) -> dict[Hole, tuple[int, float]]:
    trails = {hole: (seat, FAINT) for hole, seat in picture.trails.items()}
    return trails | {hole: (seat, STEADY) for hole, seat in picture.marbles.items()}


def _seat(canvas: Canvas, seat: int, elapsed: float) -> None:
    """The whole of its arm, whether or not any marble is still on the board."""
    board, colour = canvas.board, canvas.palette[seat]
    risen = min(1.0, canvas.motion.slowed(elapsed) / _RISE_SECONDS)
    arm = (str((board.home_star(seat) + step) % board.track) for step in range(board.arm + 1))
    canvas.paint(arm, colour, between(FAINT, DIM, risen))
    own = board.base_holes(seat)[::-1] + board.home_holes(seat)
    for index, hole in enumerate(own):
        crest = between(STEADY, BRIGHT, canvas.motion.wave(elapsed, index, len(own)))
        canvas.paint((hole,), colour, between(FAINT, crest, risen))


def _revisit(canvas: Canvas, view: View, moment: Revisiting, now: float) -> None:
    play.marbles(canvas, view)
    if moment.seat is not None and moment.face is not None:
        numbers.show(canvas, moment.face, canvas.palette[moment.seat], STEADY, moment.seat)
    choice = moment.choice
    if choice is None:
        return
    if moment.bookmark.is_turning_point:
        coach.selected_move(canvas, view, choice, now)
        coach.reason(canvas, view, choice, now)
        play.destinations(canvas, view, choice, now)
    else:
        made, colour = choice.selected, canvas.palette[choice.mover]
        trail = (hole for hole in (made.origin, *made.path) if hole not in view.marbles)
        canvas.paint(trail, colour, FAINT)
        canvas.paint((made.target,), colour, BRIGHT)
