"""The lights of the checks. The colours may be wrong, so a shape always says the same."""

from typing import assert_never

from companion import board
from companion.board.chain import TRIAL_HOLES
from companion.lights import numbers, patterns, sensor_calibration_layers
from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, WHITE, Canvas
from companion.lights.motion import between
from companion.lights.patterns import BLUE, GREEN, RED, Lit
from companion.messages.check_steps import (
    CalibratingSensors,
    CheckVerdict,
    Crossed,
    Doubtful,
    LightsPicture,
    Listening,
    MappingNotice,
    MappingQuestion,
    MappingStage,
    Sample,
    Taping,
    TrialPicture,
    Unheard,
    WiredButton,
)
from companion.messages.intents import Button
from companion.messages.view import Checking

# An RGBW strip shows any grey on its white channel alone.
_CHANNELS = {"R": RED, "G": GREEN, "B": BLUE, "W": WHITE}
_PRIMARIES = {LightsPicture.RED: RED, LightsPicture.GREEN: GREEN, LightsPicture.BLUE: BLUE}
_BUTTON_FACES = {Button.GO: 1, Button.NEXT: 2, Button.HINT: 3, Button.UNDO: 4, Button.MENU: 5}
_TRIAL_STEP_SECONDS = 3
_RUN_STEP_SECONDS = 0.35
_FLASH_SECONDS = 0.8
_MOST_BRIGHT = 25


def check(canvas: Canvas, moment: Checking, elapsed: float) -> None:
    match moment.step:
        case Sample(channel=channel):
            canvas.paint(board.leds(canvas.board), _CHANNELS[channel], STEADY)
        case LightsPicture() as picture:
            patterns.paint(canvas, lights_picture(canvas, picture, elapsed))
        case TrialPicture() as picture:
            patterns.paint(canvas, _trial(canvas, picture, elapsed))
        case Taping(hole=hole, taped=taped):
            canvas.paint(taped, GREEN, FAINT)
            canvas.paint((hole,), WHITE, between(STEADY, BRIGHT, canvas.motion.pulse(elapsed)))
        case MappingNotice(MappingStage.REVIEW):
            patterns.paint(canvas, lights_picture(canvas, LightsPicture.WALK, elapsed))
        case MappingNotice():
            canvas.paint(board.leds(canvas.board), GREEN, FAINT)  # Only those found have a pixel.
        case MappingQuestion() as question:
            _mapping(canvas, question, elapsed)
        case Listening():
            canvas.paint(("C",), WHITE, between(DIM, BRIGHT, canvas.motion.pulse(elapsed)))
        case WiredButton() as wanted:
            _button(canvas, wanted)
        case CalibratingSensors() as step:
            sensor_calibration_layers.calibrating(canvas, step, elapsed)
        case CheckVerdict() if isinstance(moment.item.label, Doubtful):
            sensor_calibration_layers.pointing_at(canvas, moment.item.label.holes, elapsed)
        case CheckVerdict() as verdict:
            _ring(canvas, verdict, elapsed)
            if isinstance(finding := moment.item.label, Unheard | Crossed):
                _button(canvas, finding.wanted)
        case _:
            assert_never(moment.step)


def lights_picture(canvas: Canvas, picture: LightsPicture, elapsed: float) -> Lit:
    leds = board.leds(canvas.board, canvas.has_die)
    if picture in _PRIMARIES:
        return patterns.marking(leds, _PRIMARIES[picture])
    if picture is LightsPicture.WALK:
        steps = int(canvas.motion.slowed(elapsed) / patterns.WALK_STEP_SECONDS)
        return patterns.marking([leds[steps % len(leds)]])
    colours = sorted(canvas.palette, key=patterns.hue)
    level = STEADY if picture is LightsPicture.MARBLES else DIM
    return patterns.side_by_side(patterns.track(canvas.board), colours, level)


def _trial(canvas: Canvas, picture: TrialPicture, elapsed: float) -> Lit:
    if picture is TrialPicture.INPUT_END:
        return patterns.marking(TRIAL_HOLES)
    if picture is TrialPicture.ONE_BRIGHT:
        return {TRIAL_HOLES[1]: (WHITE, BRIGHT)}
    colours = sorted(canvas.palette, key=patterns.hue)
    first = int(elapsed / _TRIAL_STEP_SECONDS) % len(colours)
    return patterns.side_by_side(TRIAL_HOLES, colours[first:] + colours[:first], STEADY)


def _mapping(canvas: Canvas, question: MappingQuestion, elapsed: float) -> None:
    """A run lights up hole by hole and rests whole, which shows both its order and its length."""
    canvas.paint(question.done, GREEN, FAINT)
    if question.is_run:
        steps = int(canvas.motion.slowed(elapsed) / _RUN_STEP_SECONDS) % (len(question.lit) + 3)
        canvas.paint(question.lit[: steps + 1], WHITE, STEADY)
    else:
        # Many bright ones would reach the current limit, and the done holes would waver with them.
        peak = STEADY if len(question.lit) <= _MOST_BRIGHT else DIM
        is_on = canvas.motion.pulse(elapsed, _FLASH_SECONDS) > 0.3
        canvas.paint(question.lit, WHITE, peak if is_on else 0)


def _button(canvas: Canvas, wired: WiredButton) -> None:
    patterns.paint(canvas, patterns.button_owner(canvas.board, wired.seat))
    numbers.show(canvas, _BUTTON_FACES[wired.button], WHITE, STEADY)


def _ring(canvas: Canvas, verdict: CheckVerdict, elapsed: float) -> None:
    """Whole, steady and green for a pass; broken, pulsing and red for a fault."""
    track = patterns.track(canvas.board)
    if verdict.findings:
        canvas.paint(track[::2], RED, between(DIM, STEADY, canvas.motion.pulse(elapsed)))
    else:
        canvas.paint(track, GREEN, STEADY)
