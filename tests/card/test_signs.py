"""The signs of an install, read where they leave the Pi. Only the kernel's side is faked."""

import errno
import fcntl
import itertools
import os
import struct
import threading

import pytest

from companion.board import SPARE
from companion.config import Config
from companion.devices.host import boot
from companion.devices.host.machine import MODEL_FILE, SERVICE_FOLDER
from companion.pi.signs import green_light, installing, piezo
from companion.sim.pi_files import MODELS, put
from tests.support.card import IMAGER_FILES
from tests.support.fake_pi import SPI_SET_SPEED, read_pulses

SIMPLE = Config(build="simple")
HOLES = [pixel for pixel, hole in enumerate(SIMPLE.chain) if hole != SPARE]
FALLING = [3136, 2637, 2093]
# As linux/gpio.h gives them.
CHIP_INFO, GET_LINE, SET_VALUES = 0x8044B401, 0xC250B407, 0xC010B40F
FLAGS_AT, COUNT_AT, DESCRIPTOR_AT, OUTPUT = 288, 560, 588, 8


class Kernel:
    def __init__(self, machine):
        self.machine, self.now, self.pins, self.edges = machine, 0.0, set(), [[]]
        self._frames, self._hertz, self._sent = [], None, threading.Condition()
        for device in ("gpiochip0", "gpiochip1", "spidev0.0"):
            put(machine, f"/dev/{device}")
        put(machine, f"{green_light.FOLDER}/trigger", "none timer [actpwr] mmc0")

    def ioctl(self, device, request, argument):
        if request == CHIP_INFO:
            label = b"pinctrl-bcm2835" if device.name.endswith("1") else b"expander"
            return bytes(32) + label.ljust(36, b"\0")
        if request == GET_LINE:
            assert device.name.endswith("gpiochip1")
            assert (len(argument), argument[FLAGS_AT], argument[COUNT_AT]) == (592, OUTPUT, 1)
            self.pins.add(argument[0])
            return argument[:DESCRIPTOR_AT] + struct.pack("=i", os.dup(device.fileno()))
        if request == SET_VALUES:
            self.edges[-1].append((self.now, struct.unpack("=QQ", argument)))
            return argument
        assert request == SPI_SET_SPEED
        with self._sent:
            self._frames = self.frames
            self.machine.path("/dev/spidev0.0").write_bytes(b"")
            [self._hertz] = struct.unpack("=I", argument)
            self._sent.notify()
        return argument

    def monotonic(self):
        self.now += 1e-4
        return self.now

    def sleep(self, _seconds):
        self.edges.append([])

    def wait_for_a_blink(self):
        with self._sent:
            wanted = len(self._frames) + 3
            assert self._sent.wait_for(lambda: len(self._frames) >= wanted, 10)

    @property
    def frames(self):
        last = self.machine.path("/dev/spidev0.0").read_bytes()
        return [*self._frames, read_pulses(last, self._hertz)] if last else self._frames

    @property
    def notes(self):
        """In hertz. Each must be a square wave that ends low."""
        notes = [edges for edges in self.edges if edges]
        for edges in notes:
            assert [values for _, values in edges] == [(1, 1), (0, 1)] * (len(edges) // 2)
        return [(len(edges) - 1) / 2 / (edges[-1][0] - edges[0][0]) for edges in notes]

    @property
    def green_light(self):
        names = ("trigger", "delay_on", "delay_off")
        return [self.machine.read(f"{green_light.FOLDER}/{name}") for name in names]


def lit(frame):
    colours = {pixel: frame[3 * pixel : 3 * pixel + 3] for pixel in range(len(frame) // 3)}
    return {pixel: tuple(colour) for pixel, colour in colours.items() if any(colour)}


@pytest.fixture
def kernel(pi, card, monkeypatch):
    kernel = Kernel(pi.machine)
    monkeypatch.setattr(fcntl, "ioctl", kernel.ioctl)
    monkeypatch.setattr(piezo, "monotonic", kernel.monotonic)
    monkeypatch.setattr(piezo, "sleep", kernel.sleep)
    card.config.parent.mkdir()
    card.config.write_text('build = "simple"\n')
    return kernel


@pytest.mark.parametrize("limit", [300, 750])
def test_a_run_of_holes_grows_within_the_limit_and_is_dark_at_the_end(
    pi, card, kernel, monkeypatch, limit
):
    def execute(command, capture, real=pi.execute):
        if {"cloud-init", "--configure", "venv", "compileall", "systemd-sysusers"} & set(command):
            kernel.wait_for_a_blink()
        return real(command, capture)

    card.config.write_text(f'build = "simple"\nleds.max_milliamps = {limit}')
    card.prepare()
    monkeypatch.setattr(installing, "_SLOW_BLINK_SECONDS", 0.001)
    pi.execute = execute
    assert pi.start() == 0

    *runs, last = [list(lit(frame)) for frame in kernel.frames]
    assert all(run == HOLES[: len(run)] for run in runs)
    assert all(len(later) >= len(run) - 1 for run, later in itertools.pairwise(runs))
    assert (len({len(run) for run in runs}), max(runs), last) == (2 * 5, HOLES, [])
    assert {len(frame) for frame in kernel.frames} == {3 * 200}
    assert max(200 + 20 * sum(frame) / 255 for frame in kernel.frames) <= limit
    assert kernel.notes == pytest.approx([*FALLING[::-1], *[3136] * 4], rel=0.01)
    assert (kernel.pins, kernel.green_light[0]) == ({12}, "actpwr")


def test_the_green_light_blinks_slowly_meanwhile_on_any_wiring(pi, card, kernel):
    seen = []
    card.config.write_text('leds.driver = "serial"\nsound.buzzer = "none"')
    card.prepare()
    pi.step = lambda: seen.append(kernel.green_light)
    assert pi.start() == 0
    assert (seen[0], kernel.frames, kernel.notes) == (["timer", "1000", "1000"], [], [])


def test_a_start_with_nothing_to_install_shows_nothing(pi, card, kernel):
    card.prepare()
    pi.start()
    shown = kernel.frames, kernel.notes, kernel.green_light
    pi.start()
    assert (kernel.frames, kernel.notes, kernel.green_light) == shown


@pytest.mark.parametrize("fault", ["pip", "the card"])
def test_a_failure_leaves_every_third_hole_red(pi, card, kernel, fault):
    card.prepare()
    if fault == "pip":
        pi.failing = "pip install"
    else:
        (card.boot / "aggravation/software/manifest.json").unlink()
    assert pi.start() == 2
    assert lit(kernel.frames[-1]) == dict.fromkeys(HOLES[::3], (0, 0, 16))  # The string is BGR.
    assert kernel.notes[-3:] == pytest.approx(FALLING, rel=0.01)
    assert kernel.green_light == ["timer", "200", "200"]


def test_a_config_that_does_not_load_is_still_heard_on_its_own_buzzer(pi, card, kernel):
    card.prepare()
    card.config.write_text("board = 7\nsound.buzzer = 13")
    assert (pi.start(), kernel.pins, kernel.frames) == (2, {13}, [])
    assert kernel.notes == pytest.approx(FALLING, rel=0.01)


def test_the_string_is_left_to_a_board_that_is_running(pi, card, kernel):
    card.prepare()
    pi.machine.path(SERVICE_FOLDER).mkdir(parents=True)
    pi.failing = "pip install"
    assert (pi.start(), kernel.frames) == (2, [])


def test_the_string_stays_dark_until_the_pi_has_started_with_a_fixed_clock(pi, card, kernel):
    card.prepare()
    (card.boot / "config.txt").write_text("dtparam=spi=on\n")
    pi.failing = "systemctl enable"
    assert (pi.start(), kernel.frames) == (2, [])
    assert b"core_freq=250" in card.files["config.txt"]


def test_devices_that_refuse_stop_nothing(pi, card, kernel, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EBUSY, "busy")

    card.prepare()
    monkeypatch.setattr(fcntl, "ioctl", refuse)
    pi.machine.path(f"{green_light.FOLDER}/delay_on").mkdir()
    assert (pi.start(), pi.version) == (0, "1.0")


@pytest.mark.parametrize(
    ("model", "lines"),
    [
        ("zero2", "dtparam=spi=on core_freq=250 core_freq_min=250 dtoverlay=gpio-shutdown"),
        ("pi4", "dtparam=spi=on core_freq=500 core_freq_min=500 dtoverlay=gpio-shutdown"),
        ("pi5", "dtparam=spi=on"),
    ],
)
def test_any_model_takes_the_cards_boot_file_as_it_is_and_does_not_restart(pi, card, model, lines):
    put(pi.machine, MODEL_FILE, MODELS[model])
    card.prepare("--leds=spi", "--wake-button")
    card.prepare()
    written = card.files["config.txt"]
    assert (pi.start(), pi.ran("reboot"), card.files["config.txt"]) == (0, [], written)
    assert boot.in_block(pi.machine) == lines.split()
    backups = [content for name, content in card.files.items() if ".before-" in name]
    assert backups == [boot.with_lines(written, ())] == [IMAGER_FILES["config.txt"]]


def test_a_used_cards_boot_file_is_left_for_the_pi_to_edit(pi, card):
    card.prepare("--leds=serial")
    pi.start()
    card.prepare("--leds=spi")
    assert card.files["config.txt"] == IMAGER_FILES["config.txt"]
    assert (pi.start(), len(pi.ran("reboot"))) == (0, 1)
