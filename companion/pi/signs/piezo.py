"""Tones on the buzzer, through the kernel's GPIO device alone. The layouts are linux/gpio.h's."""

import fcntl
import os
import struct
from collections.abc import Iterable
from pathlib import Path
from time import monotonic, sleep

from companion.devices.host.machine import HEADER_CHIPS, Machine

_GET_CHIP_INFO, _CHIP_INFO = 0x8044B401, struct.Struct("=32x32s4x")
_GET_LINE, _LINE_REQUEST = 0xC250B407, struct.Struct("=I252x32sQ264xI24xi")
_SET_VALUES, _VALUES = 0xC010B40F, struct.Struct("=QQ")
_OUTPUT = 1 << 3
_REST_SECONDS = 0.15

Note = tuple[int, float]
"""Hertz and seconds."""


def play(machine: Machine, pin: int, notes: Iterable[Note]) -> None:
    for chip in sorted(machine.path("/dev").glob("gpiochip[0-9]*")):
        if _label_of(chip) in HEADER_CHIPS:
            line = _take_line(chip, pin)
            try:
                for hertz, seconds in notes:
                    _sound(line, hertz, seconds)
                    sleep(_REST_SECONDS)
            finally:
                os.close(line)
            return


def _label_of(chip: Path) -> str:
    with chip.open("rb") as device:
        [label] = _CHIP_INFO.unpack(fcntl.ioctl(device, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
    return str(label.rstrip(b"\0"), errors="replace")


def _take_line(chip: Path, pin: int) -> int:
    """As an output. The kernel refuses a pin that the board or anything else holds."""
    request = _LINE_REQUEST.pack(pin, b"aggravation", _OUTPUT, 1, 0)
    with chip.open("rb") as device:
        *_, line = _LINE_REQUEST.unpack(fcntl.ioctl(device, _GET_LINE, request))
    return int(line)


def _sound(line: int, hertz: int, seconds: float) -> None:
    edge = monotonic()
    for _ in range(round(hertz * seconds)):
        for level in (1, 0):
            fcntl.ioctl(line, _SET_VALUES, _VALUES.pack(level, 1))
            edge += 0.5 / hertz
            while monotonic() < edge:  # A sleep this short would overshoot, and bend the note.
                pass
