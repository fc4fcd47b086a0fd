"""LEDs on the SPI data pin."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from companion import parsers
from companion.config_section import key
from companion.devices.errors import DeviceError
from companion.devices.host import boot
from companion.devices.host.findings import DoctorContext, Finding, check_access
from companion.devices.leds.blinka import open_with_blinka
from companion.devices.leds.driver import CommonLedKeys, Driver, PinUse
from companion.devices.strip import EncodedStrip, Strip

DEVICE = "/dev/spidev0.0"
_GROUP = "spi"
_SWITCH_ON = "dtparam=spi=on"
_CORE_MEGAHERTZ = {3: 250, 4: 500}

_TRANSFER_BYTES = 4096
_LED_HERTZ = 800_000
_RESET_SECONDS = 300e-6  # Newer WS2812B need 280 µs.


class Encoding(NamedTuple):
    """The bits of SPI that make each pulse for the LEDs.

    A Pi may pause between bytes, so every byte ends low, where a pause does no harm.
    """

    zero: str
    one: str

    @property
    def hertz(self) -> int:
        return _LED_HERTZ * len(self.zero)

    @property
    def reset(self) -> bytes:
        return bytes(round(self.hertz * _RESET_SECONDS / 8))

    @property
    def most_bytes(self) -> int:
        """Of a frame that fits one transfer, with a reset at both ends."""
        return (_TRANSFER_BYTES - 2 * len(self.reset)) // len(self.zero)

    def encode(self, byte: int) -> bytes:
        bits = "".join(self.one if bit == "1" else self.zero for bit in f"{byte:08b}")
        return int(bits, 2).to_bytes(len(self.zero))

    def transfer(self, frame: bytes | bytearray) -> bytes:
        """The first reset is for a data pin that rests high."""
        width = len(self.zero)
        pulses = bytearray(width * len(frame))
        for place, table in enumerate(_tables(self)):
            pulses[place::width] = frame.translate(table)
        return self.reset + pulses + self.reset


@cache
def _tables(encoding: Encoding) -> list[bytes]:
    """A byte becomes several bytes of SPI. These give the first of them, the second, and so on."""
    width, pulses = len(encoding.zero), b"".join(map(encoding.encode, range(256)))
    return [pulses[place::width] for place in range(width)]


USUAL_ENCODING = Encoding(zero="1000", one="1100")
_SHORT_ZERO = Encoding(zero="10000000", one="11110000")


class SpiKeys(CommonLedKeys):
    spi_short_zero: bool = key(False, parsers.switch)


class SpiStrip(EncodedStrip):
    def __init__(self, bus: Any, length: int, order: str, encoding: Encoding) -> None:
        bus.try_lock()
        bus.configure(baudrate=encoding.hertz)
        bus.unlock()
        advice = "run `aggravation doctor` to check SPI"
        super().__init__(lambda data: bus.write(encoding.transfer(data)), length, order, advice)


class SpiDriver(Driver):
    summary = "GPIO10"
    keys = SpiKeys
    leds: SpiKeys
    most_bytes = USUAL_ENCODING.most_bytes

    def __init__(self, leds: SpiKeys) -> None:
        super().__init__(leds)
        self.encoding = _SHORT_ZERO if leds.spi_short_zero else USUAL_ENCODING
        self.most_bytes = self.encoding.most_bytes

    def data_pin(self) -> int:
        return 10

    def pin_uses(self) -> list[PinUse]:
        return [PinUse(pin, "leds.driver", " (SPI takes 7 to 11)") for pin in range(7, 12)]

    def needs(self, generation: int) -> boot.DriverNeeds:
        lines = (_SWITCH_ON, *self.clock_lines(generation))
        return boot.DriverNeeds(boot_lines=lines, devices=(DEVICE,), groups=(_GROUP,))

    def require_fit(self, pixels: int, order: str) -> None:
        size = pixels * len(order)
        if size <= self.most_bytes:
            return
        if size <= USUAL_ENCODING.most_bytes:
            fix = "spi_short_zero = false"
        else:
            fix = "driver to " + " or ".join(
                f'"{name}"' for name in reversed(self.alternatives(size))
            )
        raise DeviceError(
            f"SPI would split a frame of {pixels} {order} pixels, and the LEDs take the gap "
            f"for its end (at most {self.most_bytes // len(order)} fit): set {fix} under [leds]."
        )

    def open(self, pixels: int, order: str) -> Strip:
        self.require_fit(pixels, order)
        try:
            return open_with_blinka(
                lambda board: SpiStrip(board.SPI(), pixels, order, self.encoding), pixels
            )
        except PermissionError as error:
            raise DeviceError(
                "SPI is closed to you: run `sudo usermod -aG spi $USER` and log in again."
            ) from error
        except OSError as error:
            raise DeviceError(
                "SPI is off: run `sudo raspi-config nonint do_spi 0` and restart the Pi."
            ) from error

    def check(self, context: DoctorContext, pixels: int) -> Iterator[Finding]:
        machine = context.machine
        try:
            self.require_fit(pixels, self.leds.order)
        except DeviceError as error:
            yield Finding("fault", "SPI", str(error))
        if machine.path(DEVICE).exists():
            fix = f"run `sudo chgrp {_GROUP} {DEVICE}; sudo chmod g+rw {DEVICE}`"
            yield check_access(machine, "SPI", DEVICE, _GROUP, fix)
        else:
            yield Finding("fault", "SPI", f"SPI is off: {boot.how_to_add([_SWITCH_ON])}.")
        clock = self.clock_lines(context.generation)
        if missing := boot.unset(machine, clock):
            harm = "SPI's timing drifts with the core clock, and the LEDs flash white"
            yield Finding("fault", "core clock", f"{harm}: {boot.how_to_add(missing)}.")
        elif clock:
            yield Finding("ok", "core clock", ", ".join(clock))

    def colour_advice(self) -> str:
        if self.leds.spi_short_zero:
            return ""
        return "if all were white set spi_short_zero = true under [leds]"

    @staticmethod
    def clock_lines(generation: int) -> tuple[str, ...]:
        """The lines that pin the core clock, which SPI's timing follows before the Pi 5."""
        speed = _CORE_MEGAHERTZ.get(generation)
        return (f"core_freq={speed}", f"core_freq_min={speed}") if speed else ()


DRIVER = SpiDriver
