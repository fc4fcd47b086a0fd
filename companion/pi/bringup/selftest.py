"""The board's own checks of its lights and buttons, asked at a terminal."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from queue import SimpleQueue

import gpiozero

from companion import board
from companion.config import Config
from companion.devices.buttons import ButtonId, Buttons
from companion.devices.strip import Strip
from companion.lights.canvas import Canvas, shares
from companion.lights.check_layers import lights_picture
from companion.lights.motion import Motion
from companion.lights.output import Output
from companion.lights.patterns import WALK_STEP_SECONDS, Lit, button_owner, marking, paint
from companion.messages.check_steps import CheckFault, Crossed, LightsPicture, Unheard, WiredButton
from companion.pi.bringup.operator import Operator, Tap, choose
from companion.pi.bringup.piece import PRIMARIES, piece_pictures
from companion.rules.board import Hole
from companion.table.checks.buttons import wired_buttons
from companion.table.checks.lights import LightsTest
from companion.words.catalogue import ENGLISH, Words
from companion.words.checks import headline_of, label

BUTTON_SECONDS = 30
_POLL_SECONDS = 0.05


def terminal_words(config: Config) -> Words:
    return Words(ENGLISH, [colour.name for colour in config.seat_colours])


class SelfTest:
    """Each check gives the fix for each fault."""

    def __init__(
        self, config: Config, chain: Sequence[Hole], strip: Strip, operator: Operator
    ) -> None:
        self._config = config
        self._chain = chain
        self._strip = strip
        self._operator = operator
        self._words = terminal_words(config)

    def check_piece(self) -> Iterator[str]:
        for primary in PRIMARIES:
            if not self._looks_right(primary):
                yield self._advice(CheckFault.WRONG_PRIMARY)
                return
        for picture in piece_pictures(self._config):
            self._show(picture.lit)
            if not self._agrees(picture.question):
                yield picture.fault

    def check_leds(self) -> list[str]:
        test = LightsTest()
        while test.to_show:
            test.answer(self._looks_right(test.to_show[0]))
        return [self._advice(fault) for fault in test.faults]

    def _looks_right(self, picture: LightsPicture) -> bool:
        if picture is LightsPicture.WALK:
            self._walk()
            return self._agrees("Did the light keep in step with [ ]?")
        self._show(lights_picture(self._canvas(), picture, 0))
        return self._agrees(headline_of(self._words, picture))

    def _walk(self) -> None:
        holes = board.leds(self._config.board, self._config.leds.die)
        for count, hole in enumerate(holes):
            self._show(marking([hole]))
            words = f"Watch one light go round in step with [ ]: {hole}. Enter skips, q quits."
            self._operator.tell(words, hole, holes[:count])
            if self._operator.key(WALK_STEP_SECONDS) == "enter":
                break
        self._show({})

    def _advice(self, fault: CheckFault) -> str:
        if fault is not CheckFault.WRONG_PRIMARY:
            return label(self._words, fault)
        steps = [
            "For the colour order run `aggravation calibrate --order-only`",
            "for flicker or no light run `aggravation doctor`",
            self._config.driver.colour_advice(),
        ]
        return f"{label(self._words, fault)} {'; '.join(filter(None, steps))}."

    def check_buttons(self, pin_factory: gpiozero.Factory, tap: Tap | None) -> Iterator[str]:
        presses: SimpleQueue[ButtonId] = SimpleQueue()
        pins = self._config.button_pins
        wired = wired_buttons(pins)
        with closing(Buttons(pins, pin_factory, presses.put)) as buttons:
            stuck = buttons.held
            for button_id, wanted in wired.items():
                if button_id in stuck:
                    yield label(self._words, Unheard(wanted, is_stuck=True))
                elif (pressed := self._ask_for(wanted, buttons, presses, tap)) is None:
                    yield label(self._words, Unheard(wanted, is_stuck=False))
                elif pressed != button_id:
                    yield label(self._words, Crossed(wanted, wired[pressed]))

    def _ask_for(
        self, wanted: WiredButton, buttons: Buttons, presses: SimpleQueue[ButtonId], tap: Tap | None
    ) -> ButtonId | None:
        config, operator = self._config, self._operator
        self._show(button_owner(config.board, wanted.seat))
        while not presses.empty():
            presses.get()
        help_line = "\nThe simulated buttons are g, n, h, u and m." if tap else ""
        operator.tell(
            f"{headline_of(self._words, wanted)} It is on GPIO{wanted.pin}. "
            f"Enter skips it, q quits.{help_line}"
        )
        within_reach = {
            name[0]: (name, seat)
            for name, seat in config.button_pins
            if seat in (wanted.seat, None)
        }
        deadline = operator.clock() + BUTTON_SECONDS
        while presses.empty():
            key = operator.key(_POLL_SECONDS)
            if key == "enter" or operator.clock() >= deadline:
                return None
            if tap and key in within_reach:
                tap(within_reach[key])
            buttons.check()
        return presses.get()

    def _agrees(self, question: str) -> bool:
        self._operator.tell(f"{question} y or n; q quits.")
        return choose(self._operator, ("y", "n")) == "y"

    def _canvas(self) -> Canvas:
        palette = [shares(colour.rgb) for colour in self._config.seat_colours]
        return Canvas(self._config.board, palette, Motion(), self._config.leds.die)

    def _show(self, lit: Lit) -> None:
        """As the game would send it, with its gamma and its current limit."""
        canvas = self._canvas()
        paint(canvas, {hole: lit[hole] for hole in self._chain if hole in lit})
        leds = self._config.leds
        output = Output(self._chain, leds.brightness, leds.max_milliamps, limit_flashes=False)
        self._strip.show(output.pixels(canvas, 0))
