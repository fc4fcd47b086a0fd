"""Signs that may show at any moment. None looks like a marble or a move."""

from companion.board import PIPS
from companion.lights import numbers
from companion.lights.canvas import DIM, FAINT, WHITE, Canvas
from companion.lights.motion import between, cue_strength
from companion.messages.view import View
from companion.rules.board import Hole

_DASH = ("D3", "D4", "D5")
_VEE = ("D1", "D4", "D2")


def press_glow(canvas: Canvas, view: View, now: float) -> None:
    strength = cue_strength(view.pressed, now)
    if view.pressed is None or not strength:
        return
    seat = view.player if view.pressed.seat is None else view.pressed.seat
    holes = _lit_in_colour_of(canvas, seat) or list(canvas.lit)
    # A light that is already at full can only answer by dimming.
    has_headroom = any(canvas.lit[hole][1] < 0.85 for hole in holes)
    canvas.scale(holes, between(1, 1.25 if has_headroom else 0.8, strength))


def refusal(canvas: Canvas, view: View, now: float) -> None:
    strength = cue_strength(view.refused, now)
    if view.refused is None or not strength:
        return
    seat = view.refused.seat
    base = [] if seat is None else canvas.board.base_holes(seat)
    holes = [hole for hole in base if hole in canvas.lit] or _lit_in_colour_of(canvas, seat)
    canvas.scale(holes or list(canvas.lit), between(1, 0.4, strength))


def disk_trouble(canvas: Canvas, view: View, now: float) -> None:
    """A white dash or V, which are no faces, on the die while it is free.

    With no die the centre takes the numbers' hue: it pulses for the dash, and is steady for the V.
    """
    if view.saving and not view.damaged:
        return
    level = between(FAINT, DIM, canvas.motion.pulse(now, period=2))
    if not canvas.has_die:
        if "C" not in canvas.lit and "C" not in canvas.in_use:
            canvas.paint(("C",), numbers.spare_hue(canvas.palette), FAINT if view.saving else level)
    elif not any(pip in canvas.lit for pip in PIPS):
        canvas.paint(_VEE if view.saving else _DASH, WHITE, level)


def _lit_in_colour_of(canvas: Canvas, seat: int | None) -> list[Hole]:
    colour = None if seat is None else canvas.palette[seat]
    return [hole for hole, light in canvas.lit.items() if light[0] == colour and hole not in PIPS]
