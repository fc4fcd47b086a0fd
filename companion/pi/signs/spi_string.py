"""Still pictures on LEDs that are wired to SPI. The LEDs keep each until the next."""

import fcntl
import struct
from collections.abc import Iterable

from companion.board import SPARE
from companion.config import Config
from companion.devices.host import boot
from companion.devices.host.machine import Machine
from companion.devices.leds.spi import DEVICE, Encoding, SpiDriver
from companion.lights.current import CHANNEL_MILLIAMPS, IDLE_MILLIAMPS

_SET_SPEED = 0x40046B04
"""SPI_IOC_WR_MAX_SPEED_HZ, which holds until the device is closed."""
_BRIGHTEST = 24


class SpiString:
    def __init__(self, machine: Machine, config: Config, encoding: Encoding) -> None:
        self._machine, self._encoding = machine, encoding
        self._order, self._length = config.leds.order, len(config.chain)
        self.holes = [pixel for pixel, hole in enumerate(config.chain) if hole != SPARE]
        """The pixels that lie under the board, in the order of the wire."""
        spare_milliamps = max(0, config.leds.max_milliamps - self._length * IDLE_MILLIAMPS)
        full_milliamps = len(self.holes) * len("RGB") * CHANNEL_MILLIAMPS
        self._level = min(_BRIGHTEST, 255 * spare_milliamps // full_milliamps)

    @staticmethod
    def find(machine: Machine, config: Config) -> "SpiString | None":
        """Ask before config.txt is edited, while it still says how the Pi was started."""
        driver, generation = config.driver, machine.generation
        if not isinstance(driver, SpiDriver) or generation is None:
            return None
        # A drifting clock or a split frame could turn every LED on at full white.
        is_timed = not boot.unset(machine, driver.clock_lines(generation))
        fits = len(config.chain) * len(config.leds.order) <= driver.most_bytes
        return SpiString(machine, config, driver.encoding) if is_timed and fits else None

    def show(self, pixels: Iterable[int], channels: str = "RGB") -> None:
        if self._machine.is_service_on:
            return  # The LEDs are the board's.
        lit, dark = set(pixels), bytes(len(self._order))
        colour = bytes(self._level if channel in channels else 0 for channel in self._order)
        frame = b"".join(colour if pixel in lit else dark for pixel in range(self._length))
        with self._machine.path(DEVICE).open("r+b", buffering=0) as device:
            fcntl.ioctl(device, _SET_SPEED, struct.pack("=I", self._encoding.hertz))
            device.write(self._encoding.transfer(frame))
