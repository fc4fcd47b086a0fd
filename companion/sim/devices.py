"""Simulated hardware: pressing the mock pins, and capturing what is sent to the LEDs."""

import os
import time
from collections.abc import Callable, Mapping

from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin

from companion.devices.buttons import ButtonId
from companion.devices.strip import Frame, NeoPixelStrip

_TAP_SECONDS = 0.002


class _Pin(MockPWMPin):  # type: ignore[misc]
    """It has PWM for the buzzer, and times its edges by its factory's clock, not the real one."""

    def _call_when_changed(self) -> None:
        self.when_changed(self.factory.ticks(), self.state)


class ButtonPresser:
    def __init__(
        self, pins: Mapping[ButtonId, int], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._pins = pins
        self._skipped = 0.0
        self.pin_factory = MockFactory(pin_class=_Pin)
        self.pin_factory.ticks = lambda: clock() + self._skipped

    def pin(self, button_id: ButtonId) -> MockPin:
        return self.pin_factory.pin(self._pins[button_id])

    def tap(self, button_id: ButtonId) -> None:
        """The pins' clock skips the time that the button is down, so that nobody need wait."""
        pin = self.pin(button_id)
        pin.drive_low()
        self._skipped += _TAP_SECONDS
        pin.drive_high()
        pin.clear_states()  # A mock pin would remember every edge for ever.


class CapturedWire:
    """Holds the bytes that the real `neopixel` library last sent."""

    def __init__(self, length: int, order: str) -> None:
        self._length = length
        self.order = order
        """The order in which the LEDs really take their colours."""
        self.sent = bytes(length * len(order))
        os.environ["BLINKA_OS_AGNOSTIC"] = "1"
        os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"
        import neopixel

        neopixel.neopixel_write = self._capture
        self.strip = self.open(order)

    def open(self, order: str) -> NeoPixelStrip:
        """A strip that sends in this order, rightly or not."""
        import board

        return NeoPixelStrip(board.NEOPIXEL, self._length, order)

    def _capture(self, _pin: object, data: bytearray) -> None:
        self.sent = bytes(data)

    def decode(self, data: bytes) -> Frame:
        return decode(data, self.order, self._length)


class CapturedBus:
    """In place of Blinka's SPI bus. It holds the bytes that were last sent."""

    def __init__(self) -> None:
        self.hertz = 0
        self.sent = b""

    def try_lock(self) -> bool:
        return True

    def configure(self, baudrate: int) -> None:
        self.hertz = baudrate

    def unlock(self) -> None:
        pass

    def write(self, data: bytes) -> None:
        self.sent = data


def decode(sent: bytes, order: str, length: int) -> Frame:
    """The red, green and blue that each LED would show. Those beyond the bytes stay dark."""
    width = len(order)
    data = sent[: length * width].ljust(length * width, b"\0")
    red, green, blue = (data[order.index(name) :: width] for name in "RGB")
    if "W" not in order:
        return list(zip(red, green, blue, strict=True))
    white = data[order.index("W") :: width]
    return [(r + w, g + w, b + w) for r, g, b, w in zip(red, green, blue, white, strict=True)]
