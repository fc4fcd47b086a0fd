"""The menu's list of checks."""

from collections.abc import Callable
from functools import partial

from companion.board import SPARE
from companion.messages.check_steps import Check
from companion.messages.labels import Entry, Label
from companion.messages.view import MenuItem
from companion.table.checks.buttons import ButtonCheck
from companion.table.checks.colours import ColourCheck
from companion.table.checks.lights import LightCheck
from companion.table.checks.mapping import MappingCheck
from companion.table.checks.sensors import SensorCheck
from companion.table.checks.sounds import SoundCheck
from companion.table.checks.taping import TapingCheck
from companion.table.checks.trial import TrialCheck
from companion.table.context import Context
from companion.table.mode import Next
from companion.table.picker import Offer, Picker


def list_of_checks(context: Context) -> Picker:
    """A maker may have to count presses in the dark, so no check moves.

    The manual counts the first five from the top, and the last two from the bottom.
    """
    checks: dict[Label, Callable[[Context], Next]] = {
        Check.COLOUR_ORDER: ColourCheck,
        Check.LIGHTS: LightCheck,
        Check.BUTTONS: ButtonCheck,
        Check.BUZZER: partial(SoundCheck, check=Check.BUZZER),
        Check.VOICE: partial(SoundCheck, check=Check.VOICE),
    }
    if context.equipment.wiring.may_have_sensors:
        checks[Check.SENSORS] = SensorCheck
    else:
        checks[Check.MAPPING] = MappingCheck
        if context.equipment.wiring.chain[-1] == SPARE:  # An uncut string has pixels left over.
            checks |= {Check.TRIAL: TrialCheck, Check.TAPING: TapingCheck}
    offers = [
        Offer(MenuItem(label, number), partial(begin, context))
        for number, (label, begin) in enumerate(checks.items(), 1)
    ]
    return Picker(context, Entry.CHECKS, offers)
