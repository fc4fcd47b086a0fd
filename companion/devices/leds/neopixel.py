"""LEDs on a pin of the Pi, timed by DMA through rpi_ws281x, or by PIO on a Pi 5."""

from collections.abc import Iterator
from importlib.util import find_spec

from companion import parsers
from companion.config_section import key
from companion.devices.errors import DeviceError, UnsupportedError
from companion.devices.host.boot import AUDIO_MODULE, DriverNeeds
from companion.devices.host.findings import REINSTALL, DoctorContext, Finding, check_access
from companion.devices.host.machine import FRAME_SOCKET_UNIT, UNIT, Machine
from companion.devices.leds.blinka import open_with_blinka
from companion.devices.leds.driver import CommonLedKeys, Driver, PinUse
from companion.devices.strip import NeoPixelStrip, Strip

PIO_DEVICE = "/dev/pio0"
_PWM_PINS = (12, 13, 18, 19)
_DMA_PINS = (*_PWM_PINS, 21)
_DMA_MODULE = "_rpi_ws281x"
_BYTE_SECONDS = 10e-6
_RESET_SECONDS = 500e-6  # The LEDs' 280 µs, and some in hand for the DMA to start.


class NeoPixelKeys(CommonLedKeys):
    pin: int = key(18, parsers.pin)


class NeoPixelDriver(Driver):
    summary = "GPIO18"
    keys = NeoPixelKeys
    leds: NeoPixelKeys

    def data_pin(self) -> int:
        return self.leds.pin

    def pin_uses(self) -> list[PinUse]:
        return [PinUse(self.leds.pin, "leds.pin")]

    def needs(self, generation: int) -> DriverNeeds:
        if generation == 5:
            modules = ("adafruit_raspberry_pi5_neopixel_write",)
            return DriverNeeds(devices=(PIO_DEVICE,), modules=modules, extra="pi5")
        return DriverNeeds(
            root=True,
            no_audio=self.leds.pin in _PWM_PINS,
            modules=(_DMA_MODULE,),
            is_compiled=True,
            extra="pi",
        )

    def open(self, pixels: int, order: str) -> Strip:
        pin, settle_seconds = self.leds.pin, 0.0
        if Machine.this_one().generation == 5:
            # A write returns once it is queued. The next, if it came too soon, would run on
            # from this one and be lost, and so would a dark frame whose pin was released.
            settle_seconds = pixels * len(order) * _BYTE_SECONDS + _RESET_SECONDS
        elif not _library_knows_this_pi():
            raise UnsupportedError(self._unknown_revision(pixels * len(order)))
        try:
            return open_with_blinka(
                lambda board: NeoPixelStrip(
                    getattr(board, f"D{pin}"), pixels, order, settle_seconds
                ),
                pixels,
            )
        except OSError as error:
            raise DeviceError(
                f"GPIO{pin} cannot be used for the LEDs ({error.strerror or error}); stop the "
                "program that holds it, or choose another pin in the config."
            ) from error

    def check(self, context: DoctorContext, pixels: int) -> Iterator[Finding]:
        if context.generation == 5:
            yield _check_pio(context.machine)
        elif context.is_simulated or _library_knows_this_pi():
            yield from self._check_dma(context)
        else:
            yield Finding(
                "fault", "revision", self._unknown_revision(pixels * len(self.leds.order))
            )

    def _unknown_revision(self, frame_bytes: int) -> str:
        ways = ", or to ".join(
            f'{driver.summary} with driver = "{name}"'
            for name, driver in self.alternatives(frame_bytes).items()
        )
        return (
            f"rpi_ws281x does not know this revision of the Pi: move the data wire to {ways} "
            f"under [leds], then {REINSTALL}."
        )

    def _check_dma(self, context: DoctorContext) -> Iterator[Finding]:
        machine = context.machine
        if self.leds.pin not in _DMA_PINS:
            yield Finding(
                "fault",
                "LED pin",
                f"This Pi cannot time LEDs on GPIO{self.leds.pin}: move the wire to GPIO18, "
                "and set pin = 18 under [leds].",
            )
        if machine.path(FRAME_SOCKET_UNIT).exists():
            text = "only the service's frame writer has it; selftest and calibrate need sudo"
            yield Finding("ok", "root", text)
        elif machine.path(UNIT).exists():
            text = f"The service has no frame writer, which this driver needs: {REINSTALL}."
            yield Finding("fault", "root", text)
        elif not machine.is_root:
            yield Finding("fault", "root", f"This driver needs root: use sudo, or {REINSTALL}.")
        if self.needs(context.generation).no_audio:
            yield _check_own_audio(machine)


def _library_knows_this_pi() -> bool:
    """rpi_ws281x lists exact revision codes, and lacks some. True if it cannot be asked."""
    import ctypes

    library = find_spec(_DMA_MODULE)
    if library is None:
        return True
    try:
        # Its look-up touches no hardware and needs no root, but has no Python wrapper.
        look_up = ctypes.CDLL(library.origin).rpi_hw_detect
    except (OSError, AttributeError):
        return True
    look_up.restype = ctypes.c_void_p
    return look_up() is not None


def _check_pio(machine: Machine) -> Finding:
    if machine.path(PIO_DEVICE).exists():
        return check_access(machine, "PIO", PIO_DEVICE, "gpio", REINSTALL)
    update = "sudo apt update && sudo apt full-upgrade && sudo rpi-eeprom-update -a"
    return Finding("fault", "PIO", f"There is no {PIO_DEVICE}: run `{update}` and restart.")


def _check_own_audio(machine: Machine) -> Finding:
    if machine.path(AUDIO_MODULE).exists():
        blacklist = "echo blacklist snd_bcm2835 | sudo tee /etc/modprobe.d/aggravation.conf"
        text = f"The Pi's own audio turns the colours random: run `{blacklist}` and restart."
        return Finding("fault", "PWM", text)
    return Finding("ok", "PWM", "the Pi's own audio is off, as the LEDs need")


DRIVER = NeoPixelDriver
