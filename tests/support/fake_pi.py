"""A pretend Pi: `python fake_pi.py FOLDER MODEL [ODDITY...] -- ARGS...` runs `aggravation` on it.

gpiozero, gpiod, Blinka, neopixel and PureIO are the real ones. Only the C code and
the ioctl that would touch the hardware are faked. A line of standard input presses that pin, or
with "break" makes the LEDs fail. Each frame that reaches them is printed in hex. The oddities are
`no-root`, `new-revision` and `busy-pin`. With `frame_service` for ARGS, it runs that instead.
"""

import ctypes
import errno
import os
import re
import struct
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

MODELS = {
    "zero2": ("Raspberry Pi Zero 2 W Rev 1.0", "902120", "pinctrl-bcm2835"),
    "pi4": ("Raspberry Pi 4 Model B Rev 1.4", "c03114", "pinctrl-bcm2711"),
    "pi5": ("Raspberry Pi 5 Model B Rev 1.0", "d04170", "pinctrl-rp1"),
}
HEADER_CHIP = 2
SPI_MESSAGE, SPI_SET_SPEED = 0x40206B00, 0x40046B04
lines = {}
"""The lines that are held, by their numbers."""
is_broken = threading.Event()


def print_frame(data):
    if is_broken.is_set():
        raise OSError("the wire is cut")
    print(bytes(data).hex(), flush=True)


_EDGE = struct.Struct("?q")


class Line:
    """What gpiod's C module gets from the kernel for one line, with a switch to ground on it."""

    chip_name = f"gpiochip{HEADER_CHIP}"
    busy_until = 0.0

    def __init__(self, offset, settings):
        if offset in lines:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.offsets, self.settings, self.is_pressed = [offset], settings, False
        self.fd, self._kernel = os.pipe()
        lines[offset] = self

    def switch(self, is_pressed):
        self.is_pressed = is_pressed
        self.tell(is_pressed, time.monotonic_ns())

    def tell(self, is_pressed, at_ns):
        if self.settings.edge_detection.name == "BOTH":
            os.write(self._kernel, _EDGE.pack(is_pressed, at_ns))

    def reconfigure_lines(self, config):
        self.settings = config.settings

    def get_values(self, _offsets, values):
        from gpiod.line import Value

        is_high = self.settings.bias.name == "PULL_UP" and not self.is_pressed
        values[0] = Value.ACTIVE if is_high else Value.INACTIVE

    def set_values(self, _values):
        pass

    def read_edge_events(self, _most):
        from gpiod import EdgeEvent

        kinds = {True: EdgeEvent.Type.FALLING_EDGE, False: EdgeEvent.Type.RISING_EDGE}
        edges = _EDGE.iter_unpack(os.read(self.fd, 64 * _EDGE.size))
        return [EdgeEvent(kinds[fell].value, at, self.offsets[0], 0, 0) for fell, at in edges]

    def require_idle(self):
        if time.monotonic() < self.busy_until:
            os.write(2, b"A frame was still on the wire.\n")
            os._exit(1)  # An exception would only end a thread, and leave the test waiting.

    def release(self):
        self.require_idle()
        del lines[self.offsets[0]]
        os.close(self.fd)
        os.close(self._kernel)


def fake_gpiod(label):
    """What to patch, for a kernel with this header among its chips."""
    from gpiod import ChipInfo

    class LineConfig:
        def add_line_settings(self, offsets, settings):
            [self.offset], self.settings = offsets, settings

        def set_output_values(self, _values):
            pass

    def chip(path):
        is_header = path.endswith(Line.chip_name)
        return SimpleNamespace(
            get_info=lambda: ChipInfo("", label if is_header else "expander", 58),
            get_line_name=lambda offset: f"GPIO{offset}",
            request_lines=lambda config, *_: Line(config.offset, config.settings),
            close=lambda: None,
        )

    return {
        "gpiod._ext.Chip": chip,
        "gpiod._ext.LineConfig": LineConfig,
        "gpiod.chip._line_settings_to_ext": lambda settings: settings,
        "gpiod.line_request._line_settings_to_ext": lambda settings: settings,
    }


def fake_lgpio(on_tone):
    """Only its PWM. `on_tone` is given the pin and each frequency, and 0 for silence."""
    error, hertz_of = type("error", (Exception,), {}), {}

    def claim(chip, gpio, _level):
        if chip != HEADER_CHIP or gpio in lines:
            raise error("GPIO busy")

    def tx_pwm(_chip, gpio, hertz, _duty):
        if not hertz and not hertz_of.get(gpio):
            raise error("bad PWM micros")
        hertz_of[gpio] = hertz
        on_tone(gpio, round(hertz))

    return SimpleNamespace(
        error=error,
        gpiochip_open=lambda number: number,
        gpiochip_close=lambda _chip: None,
        gpio_claim_output=claim,
        gpio_write=lambda *_: None,
        tx_pwm=tx_pwm,
    )


def fake_pio(on_frame):
    def write(pin, data):
        """It returns at once, and the frame then takes its time on the wire."""
        line = lines[pin._pin.id]
        line.require_idle()
        on_frame(data)
        line.busy_until = time.monotonic() + len(data) * 10e-6 + 280e-6

    return MagicMock(neopixel_write=write)


def fake_ws281x(has_root, on_frame):
    channel, pixels = {}, {}

    def render(_strip):
        words = (pixels[index].to_bytes(4) for index in range(channel["count"]))
        on_frame(b"".join((word[1:] + word[:1])[: len(channel["type"])] for word in words))
        return 0

    ws = MagicMock(WS2811_SUCCESS=0, WS2811_STRIP_RGB="RGB", SK6812_STRIP_RGBW="RGBW")
    ws.ws2811_render = render
    ws.ws2811_init.return_value = 0 if has_root else -5
    ws.ws2811_channel_get = lambda _strip, _number: channel
    ws.ws2811_channel_t_count_set = lambda _channel, count: channel.update(count=count)
    ws.ws2811_channel_t_strip_type_set = lambda _channel, kind: channel.update(type=kind)
    ws.ws2811_channel_t_strip_type_get = lambda _channel: channel["type"]
    ws.ws2811_channel_t_gpionum_get = lambda _channel: 18
    ws.ws2811_led_set = lambda _channel, index, pixel: pixels.update({index: pixel})
    return ws


def read_pulses(sent, hertz):
    """The bytes that a WS2812B takes from an SPI transfer, by how long the wire stays high."""
    levels, microseconds = "".join(f"{byte:08b}" for byte in sent), 1e6 / hertz
    assert (len(levels) - len(levels.rstrip("0"))) * microseconds >= 280, "too short a reset"
    pulses = [len(high) * microseconds for high in re.findall("1+", levels)]
    assert not any(0.38 < pulse < 0.58 for pulse in pulses), "neither a 0 nor a 1"
    bits = "".join("1" if pulse >= 0.58 else "0" for pulse in pulses)
    return bytes(int(bits[start : start + 8], 2) for start in range(0, len(bits), 8))


def fake_spi_ioctl(on_frame):
    speed = SimpleNamespace(hertz=None)

    def ioctl(_handle, request, argument, *_):
        if request == SPI_SET_SPEED:
            [speed.hertz] = struct.unpack("=I", argument)
        elif request == SPI_MESSAGE:
            address, _, length = struct.unpack_from("QQI", argument)
            on_frame(read_pulses(ctypes.string_at(address, length), speed.hertz))

    return ioctl


def pretend(folder, model, has_root=True, on_frame=print_frame, is_known_revision=True):
    """Turn this process's view of the hardware into a Pi's."""
    name, revision, label = MODELS[model]

    def keep_tone(gpio, hertz):
        with (folder / f"tones-{gpio}").open("a") as file:
            print(hertz, file=file)

    modules = {"lgpio": fake_lgpio(keep_tone)}
    if model == "pi5":
        modules["adafruit_raspberry_pi5_neopixel_write"] = fake_pio(on_frame)
    else:
        modules["_rpi_ws281x"] = fake_ws281x(has_root, on_frame)
    for module_name, module in modules.items():
        module.__spec__ = MagicMock(origin=module_name)
        sys.modules[module_name] = module
    os.environ.pop("BLINKA_OS_AGNOSTIC", None)

    model_file = folder / "sys/firmware/devicetree/base/model"
    model_file.parent.mkdir(parents=True, exist_ok=True)
    model_file.write_text(f"{name}\0")
    (folder / "dev").mkdir(exist_ok=True)
    for device in ("gpiochip0", f"gpiochip{HEADER_CHIP}", "spidev0.0"):
        (folder / "dev" / device).touch()

    from Adafruit_PureIO.spi import SPI

    from companion.devices.host.machine import Machine

    def open_spi(bus, device, real=SPI.__init__):
        real(bus, folder / f"dev/spidev{device[0]}.{device[1]}")

    def load_library(name, *options, real=ctypes.CDLL, **named):
        if name != "_rpi_ws281x":
            return real(name, *options, **named)
        return SimpleNamespace(rpi_hw_detect=lambda: 1 if is_known_revision else None)

    cpuinfo = {"Hardware": "BCM2835", "Revision": revision}
    for target, fake in {
        **fake_gpiod(label),
        "ctypes.CDLL": load_library,
        "adafruit_platformdetect.Detector.get_cpuinfo_field": lambda _, field: cpuinfo.get(field),
        "gpiozero.pins.local.LocalPiFactory._get_revision": lambda _: int(revision, 16),
        "adafruit_blinka.microcontroller.generic_linux.raspberry_pi_pin._chip_paths": lambda: [
            Path(f"/dev/gpiochip{HEADER_CHIP}")
        ],
        "Adafruit_PureIO.spi.ioctl": fake_spi_ioctl(on_frame),
        "Adafruit_PureIO.spi.SPI.__init__": open_spi,
        "companion.devices.pi.MODEL_FILE": model_file,
        "companion.devices.pi.DEVICES": folder / "dev",
        "companion.devices.host.machine.Machine.this_one": lambda: Machine(
            folder, has_root, frozenset()
        ),
    }.items():
        patch(target, fake).start()


def keep_quiet(folder):
    """The real espeak-ng would speak on this computer, or complain that it cannot."""
    (folder / "espeak-ng").write_text("#!/bin/sh\n")
    (folder / "espeak-ng").chmod(0o755)
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def note_pause(seconds):
    """In place of sleeping, it marks a long pause among the buzzer's tones."""
    for tones in Path(sys.argv[1]).glob("tones-*") if seconds >= 1 else ():
        tones.write_text(f"{tones.read_text()}pause\n")


def press_pins():
    # Not sys.stdin, whose lock a thread must not hold as Python exits.
    for line in open(0, "rb", buffering=0):  # noqa: SIM115
        if line == b"break\n":
            is_broken.set()
            return
        now = time.monotonic_ns()  # A tap of 2 ms, which has just ended.
        lines[int(line)].tell(True, now - 2 * 10**6)
        lines[int(line)].tell(False, now)


if __name__ == "__main__":
    command = sys.argv[sys.argv.index("--") + 1 :]
    pretend(
        Path(sys.argv[1]),
        sys.argv[2],
        "no-root" not in sys.argv,
        is_known_revision="new-revision" not in sys.argv,
    )
    if "busy-pin" in sys.argv:
        Line(17, None)
    if command == ["frame_service"]:
        from companion.pi import frame_service

        sys.exit(frame_service.main())
    from companion.cli import main

    if command[0] == "run":
        patch("companion.pi.bringup.beeps.sleep", note_pause).start()
        keep_quiet(Path(sys.argv[1]))
        threading.Thread(target=press_pins, daemon=True).start()
    main(command)
