"""The checks of a new board: their names, questions, replies and findings."""

from typing import assert_never

from companion.messages.check_steps import (
    CalibratingSensors,
    Check,
    CheckFault,
    CheckLabel,
    CheckReply,
    CheckVerdict,
    Crossed,
    Doubtful,
    LightsPicture,
    Listening,
    MappingNotice,
    MappingQuestion,
    Sample,
    Step,
    Taping,
    TrialPicture,
    Unheard,
    WiredButton,
)
from companion.messages.view import Checking
from companion.words import assembly, mapping, sensor_calibration
from companion.words.catalogue import Words, joined, later

_FIXED: dict[Check | CheckReply | CheckFault, str] = {
    Check.COLOUR_ORDER: later("Find the colour order"),
    Check.LIGHTS: later("Test the lights"),
    Check.BUTTONS: later("Test the buttons"),
    Check.BUZZER: later("Test the buzzer"),
    Check.VOICE: later("Test the voice"),
    Check.SENSORS: later("Calibrate the sensors"),
    Check.TRIAL: later("Try the string"),
    Check.TAPING: later("Tape the pixels"),
    Check.MAPPING: later("Map the string"),
    CheckReply.YES: later("Yes"),
    CheckReply.NO: later("No"),
    CheckReply.AGAIN: later("Play it again"),
    CheckReply.DARK: later("None is lit"),
    CheckReply.RED: later("Red"),
    CheckReply.GREEN: later("Green"),
    CheckReply.BLUE: later("Blue"),
    CheckReply.WHITE: later("White"),
    CheckReply.MIXED: later("A mixture"),
    CheckReply.NO_RESPONSE: later("That button does nothing"),
    CheckReply.READY: later("I have done that"),
    CheckReply.IT_IS_EMPTY: later("They are empty"),
    CheckReply.TAPED: later("It is taped"),
    CheckReply.SKIP_PIXEL: later("Skip this pixel"),
    CheckReply.USE_SPARE: later("Use a spare from the far end"),
    CheckReply.UNDO_MEND: later("Take back the last mend"),
    CheckReply.STILL_DARK: later("That one is dark too"),
    CheckReply.BEGIN: later("Begin at the first hole"),
    CheckReply.CARRY_ON: later("Carry on from the last hole"),
    CheckReply.FORGET_MAP: later("Forget the map, and use the config's order"),
    CheckReply.LOOK_AGAIN: later("Look for it again"),
    CheckReply.LEAVE_DARK: later("Leave this hole without a light"),
    CheckReply.STOP: later("Stop"),
    CheckReply.DONE: later("Done"),
    CheckFault.NO_LIGHT: later(
        "If no light is lit, check their power, the common ground, and that the data wire "
        "enters at DIN."
    ),
    CheckFault.NO_SUCH_ORDER: later(
        "No colour order fits those answers, so nothing has changed. Try again."
    ),
    CheckFault.NO_ROOM_FOR_WHITE: later(
        "These may be RGBW lights, and this driver cannot send to so many. Choose another "
        "driver in the config."
    ),
    CheckFault.WRONG_PRIMARY: later(
        "For a wrong colour, find the colour order. If the light stops part of the way, check "
        "the joint and the power there."
    ),
    CheckFault.COLOURS_ALIKE: later(
        "Some colours look alike. Raise the brightness, or choose other colours."
    ),
    CheckFault.WRONG_CHAIN: later(
        "The lights are not wired in the config's order. Map the string, or correct the config's "
        "chain."
    ),
    CheckFault.WRONG_END: later(
        "The data wire may be at the wrong end. Unplug the board, and move it to the string's "
        "other end. If you have tried both, check the power and ground wires."
    ),
    CheckFault.LIGHT_SPREADS: later(
        "Tape each pixel in the middle of its own hole. If the light still spreads, try another "
        "sheet before you drill."
    ),
    CheckFault.BROKEN_STRING: later(
        "The string passes no data there. Unplug the board, cut out the first dark pixel and "
        "the one before it, and join each of the three wires again."
    ),
    CheckFault.WRONG_MAP: later(
        "Nothing has changed. Map the string again: carry on and press UNDO until you are back at "
        "the wrong hole, or begin at the first."
    ),
    CheckFault.NO_TONES: later(
        "Check that the buzzer is a passive one, wired between its pin and ground."
    ),
    CheckFault.TONES_ARE_OFF: later("The config has no buzzer. Give it the buzzer's pin."),
    CheckFault.NO_SPEECH: later(
        "Check that a speaker is plugged in and turned up, and that espeak-ng is installed."
    ),
    CheckFault.SPEECH_IS_OFF: later("Speech is switched off in the config."),
    CheckFault.NO_SENSORS: later(
        "No sensor answers. If the board has them, check the Pico's cable and update its firmware."
    ),
    CheckFault.NO_MARBLE_DETECTED: later(
        "No marble was detected, so nothing has changed. Try again with opaque marbles."
    ),
    CheckFault.NOT_KEPT: later(
        "The calibration could not be saved, and will be lost at the next start. Check the disk."
    ),
}
_PICTURES = {
    LightsPicture.RED: later("Is every light red?"),
    LightsPicture.GREEN: later("Is every light green?"),
    LightsPicture.BLUE: later("Is every light blue?"),
    LightsPicture.MARBLES: later("Can you tell the players' colours apart?"),
    LightsPicture.DIM_MARBLES: later("Can you still tell them apart, now that they are dim?"),
    LightsPicture.WALK: later(
        "Does one light walk round the track, and then visit every other hole?"
    ),
}
_SOUNDS = {
    Check.BUZZER: later("Did the buzzer play a rising scale?"),
    Check.VOICE: later("This is the board's voice. Can you hear it?"),
}
_PASSES = {
    Check.COLOUR_ORDER: later("The colour order is {order}, and the board will keep it."),
    Check.LIGHTS: later("The lights work."),
    Check.BUTTONS: later("Every button works."),
    Check.BUZZER: later("The buzzer works."),
    Check.VOICE: later("The voice works."),
    Check.TRIAL: later("The string works. Mark the end that was lit, because pixel 1 is there."),
    Check.TAPING: later("Every pixel has its hole. Turn the board over, and test the lights."),
    Check.MAPPING: later("The string is mapped, and the board will keep the map."),
    Check.SENSORS: later("The sensors are ready. The board now detects its marbles."),
}


def label(words: Words, of: CheckLabel) -> str:
    match of:
        case Check() | CheckReply() | CheckFault():
            return words.say(_FIXED[of])
        case Unheard(wanted, is_stuck=True):
            return words.say(
                "{button} is stuck down. Free it, or look for a short from GPIO{pin} to ground.",
                button=_button(words, wanted),
                pin=wanted.pin,
            )
        case Unheard(wanted):
            return words.say(
                "{button} was not pressed. Check its wires to GPIO{pin} and to ground.",
                button=_button(words, wanted),
                pin=wanted.pin,
            )
        case Crossed(wanted, heard):
            return words.say(
                "{button} came in as {other}. Move its wire from GPIO{wrong} to GPIO{pin}.",
                button=_button(words, wanted),
                other=_button(words, heard),
                wrong=heard.pin,
                pin=wanted.pin,
            )
        case Doubtful():
            return sensor_calibration.finding(words, of)
        case _:
            assert_never(of)


def instruction(words: Words, moment: Checking) -> str:
    """For the page, where the replies and the findings are listed beneath."""
    match moment.step:
        case WiredButton():
            controls = words.say("MENU twice goes back.")
        case CalibratingSensors():
            controls = words.say("MENU goes back.")
        case Taping(is_trying=False):
            controls = words.say("GO goes on, UNDO goes back, and HINT jumps ten.")
        case MappingQuestion():
            controls = joined([mapping.progress(words, moment.step), words.say(mapping.CONTROLS)])
        case CheckVerdict(findings=()):
            controls = words.say("GO goes back.")
        case CheckVerdict():
            controls = words.say("GO shows the next. MENU goes back.")
        case _:
            controls = words.say("Pick an answer. MENU goes back.")
    return joined([headline_of(words, moment.step), controls])


def announced(words: Words, moment: Checking) -> str:
    """For someone who has only the buttons."""
    step, headline = moment.step, headline_of(words, moment.step)
    match step:
        case Sample(number=1, is_proof=False):
            counts = words.say(
                "Press NEXT once for red, twice for green, three times for blue, four for white "
                "or five for a mixture. Then press GO."
            )
            return joined([headline, counts])
        case Taping():
            return assembly.announced(words, step)
        case MappingNotice() | MappingQuestion():
            return mapping.announced(words, step)
        case LightsPicture() | TrialPicture() | Listening():
            return joined([headline, words.say("For yes, press GO. For no, NEXT and then GO.")])
        case WiredButton():
            return instruction(words, moment)
        case CheckVerdict(findings=findings) if moment.index < len(findings):
            finding = label(words, findings[moment.index])
            return finding if moment.index else joined([headline, finding])
        case CheckVerdict(findings=findings) if findings:
            return words.say("GO goes back.")
        case _:
            return headline


def headline_of(words: Words, step: Step) -> str:
    match step:
        case Sample(number=number, is_proof=True):
            return words.say(
                "To be sure, {number} of 3: what colour are the board's lights?", number=number
            )
        case Sample(order=order, number=number):
            return words.say(
                "Colour {number} of {count}: what colour are the board's lights?",
                number=number,
                count=len(order),
            )
        case LightsPicture():
            return words.say(_PICTURES[step])
        case TrialPicture():
            return words.say(assembly.TRIAL_QUESTIONS[step])
        case Taping():
            return assembly.instruction(words, step)
        case MappingNotice() | MappingQuestion():
            return mapping.instruction(words, step)
        case Listening(check):
            return words.say(_SOUNDS[check])
        case WiredButton():
            return words.say("Press {button} on the board.", button=_button(words, step))
        case CalibratingSensors():
            return sensor_calibration.instruction(words, step)
        case CheckVerdict(check, (), order):
            return words.say(_PASSES[check], order=order)
        case CheckVerdict(findings=findings):
            return words.count("{n} thing to put right.", "{n} things to put right.", len(findings))
        case _:
            assert_never(step)


def _button(words: Words, wired: WiredButton) -> str:
    name = wired.button.upper()
    if wired.seat is None:
        return name
    return words.say("{colour}'s {button}", colour=words.colour(wired.seat), button=name)
