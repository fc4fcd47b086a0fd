import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory

from companion.cli import main
from companion.cli.common import BOARD_VOICE
from companion.config import Config
from companion.devices.errors import DeviceError
from companion.devices.host import boot
from companion.devices.host.machine import FRAME_SOCKET_UNIT, MODEL_FILE, UDEV_RULES, UNIT
from companion.devices.pico.protocol import Settings
from companion.pi.bringup.doctor import examine
from companion.sim.pi_files import MODELS, put, simulated_pi


def faults(context, config):
    return [text for verdict, _, text in examine(context, config) if verdict == "fault"]


def write(name, text="", mode=0o660):
    return lambda context: put(context.machine, name, text, mode)


def remove(name):
    return lambda context: context.machine.path(name).unlink()


def machine(**changes):
    return lambda context: replace(context, machine=replace(context.machine, **changes))


def probe(**changes):
    return lambda context: replace(context, **changes)


def fail(*_):
    raise DeviceError("It is broken: mend it.")


def throttled(flags):
    return write("/usr/bin/vcgencmd", f"#!/bin/sh\necho throttled={flags}", 0o755)


def with_hint_held_down():
    pins = MockFactory()
    pin = pins.pin(23)
    pin._get_state = lambda: False
    return pins


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("driver", ["neopixel", "spi", "serial"])
def test_an_installed_pi_has_no_fault(tmp_path, model, driver):
    config = Config(leds={"driver": driver}, buttons={"go": 4, "next": 13})
    findings = list(examine(simulated_pi(tmp_path, model, config), config))
    assert {finding.verdict for finding in findings} == {"ok"}
    own = {
        "neopixel": {"PIO"} if model == "pi5" else {"root", "PWM"},
        "spi": {"SPI"} if model == "pi5" else {"SPI", "core clock"},
        "serial": {"Pico"},
    }[driver]
    common = {"model", "power", "libraries", "groups", "gpiochip", "buttons", "tones", "speech"}
    assert {finding.topic for finding in findings} == common | own


@pytest.mark.parametrize(
    ("model", "driver", "harms", "fix"),
    [
        ("pi3", "spi", [write(MODEL_FILE, "Raspberry Pi Zero W Rev 1.1")], "not a Pi Zero 2 W"),
        ("pi4", "spi", [machine(is_64_bit=False)], r"Lite \(64-bit\)"),
        ("pi4", "spi", [machine(groups={"gpio"})], r"usermod -aG spi \$USER"),
        ("zero2", "serial", [machine(groups=set())], "usermod -aG gpio,dialout"),
        ("pi3", "neopixel", [probe(has_module="_rpi_ws281x".__ne__)], "no _rpi_ws281x.*install"),
        ("pi5", "neopixel", [probe(has_module=lambda name: "pi5" not in name)], "pi5_neopixel"),
        ("pi5", "spi", [remove("/dev/spidev0.0")], "add `dtparam=spi=on`"),
        ("pi3", "spi", [write("/dev/spidev0.0", mode=0o600)], "chgrp spi"),
        ("zero2", "spi", [write(boot.FILE, "")], "`core_freq=250` and `core_freq_min=250`"),
        ("pi3", "spi", [write(boot.FILE, "core_freq=250\n#core_freq_min=250")], "add `core_freq_m"),
        ("pi4", "spi", [write(boot.FILE, "core_freq=500\n[pi5]\ncore_freq_min=500")], "min=500"),
        ("zero2", "neopixel", [write(boot.AUDIO_MODULE)], "blacklist snd_bcm2835"),
        ("pi4", "neopixel", [remove(FRAME_SOCKET_UNIT)], "no frame writer.*install.py"),
        ("pi4", "neopixel", [remove(FRAME_SOCKET_UNIT), remove(UNIT)], "use sudo"),
        ("pi5", "neopixel", [remove("/dev/pio0")], "full-upgrade"),
        ("pi5", "neopixel", [write("/dev/pio0", mode=0o600)], "closed to the group gpio"),
        ("pi5", "neopixel", [probe(open_pins=fail)], "mend it"),
        ("pi3", "serial", [write("/usr/sbin/ModemManager"), remove(UDEV_RULES)], "ModemManager"),
        ("pi3", "spi", [write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1")], "is too low"),
        ("pi3", "serial", [probe(has_module="gpiod".__ne__)], "no gpiod"),
        ("pi3", "serial", [probe(has_module="lgpio".__ne__)], "buzzer needs lgpio"),
        ("pi4", "spi", [remove("/usr/bin/espeak-ng")], "apt install espeak-ng"),
        (
            "pi4",
            "spi",
            [write(f"{BOARD_VOICE}/en.clips", "x")],
            "voice` again",
        ),
        ("pi4", "spi", [write("/proc/asound/card1/id", "vc4hdmi")], "plug in a USB speaker"),
        ("pi4", "spi", [throttled("0x50005")], "is too low.*official supply"),
        ("pi5", "spi", [throttled("0x50000")], "has dipped"),
        ("pi4", "spi", [probe(open_pins=with_hint_held_down)], r"HINT is stuck.*GPIO23"),
    ],
)
def test_each_fault_is_found_alone_and_has_its_fix(tmp_path, model, driver, harms, fix):
    config = Config(leds={"driver": driver})
    context = simulated_pi(tmp_path, model, config)
    for harm in harms:
        context = harm(context) or context
    [fault] = faults(context, config)
    assert re.search(fix, fault)


@pytest.mark.parametrize(
    ("greet", "fix"),
    [
        (fail, "mend it"),
        (lambda _: ("", Settings(96, 2500, 0, "GRB")), "96 GRB.*140 GRB.*aggravation firmware"),
    ],
)
def test_a_pico_that_is_silent_or_set_up_for_another_board(tmp_path, monkeypatch, greet, fix):
    monkeypatch.setattr("companion.devices.pico.strip.greet", greet)
    config = Config(leds={"driver": "serial"})
    [fault] = faults(replace(simulated_pi(tmp_path, "pi4", config), is_simulated=False), config)
    assert re.search(fix, fault)


@pytest.mark.parametrize(
    ("leds", "fix"),
    [
        ({"pin": 2}, "move the wire to GPIO18"),
        ({"driver": "spi", "order": "GRBW", "spi_short_zero": True}, "would split"),
    ],
)
def test_wiring_that_this_pi_cannot_drive(tmp_path, leds, fix):
    config = Config(leds=leds)
    [fault] = faults(simulated_pi(tmp_path, "pi4", config), config)
    assert fix in fault


@pytest.mark.parametrize("model", ["zero2", "pi3", "pi4", "pi5"])
def test_the_simple_board_suits_every_pi(tmp_path, model):
    config = Config(build="simple")
    assert faults(simulated_pi(tmp_path, model, config), config) == []


@pytest.mark.parametrize(
    ("leds", "fix"),
    [
        ({"max_milliamps": 900}, "holds only 880 mA when warm"),
        ({"chain": [*Config(build="simple").chain, *"-" * 101]}, "has 301 pixels"),
    ],
)
def test_what_would_overload_the_pis_5_volt_pin(tmp_path, leds, fix):
    config = Config(build="simple", leds=leds)
    [fault] = faults(simulated_pi(tmp_path, "zero2", config), config)
    assert fix in fault


def test_the_boot_file_is_read_with_its_filters_and_includes(tmp_path):
    pi = simulated_pi(tmp_path, "pi4", Config()).machine
    put(pi, boot.FILE, "a=1\r\nb=1\n[pi4]\ninclude more.txt\n[pi3]\na=2\n[all]\nb=2\n")
    put(pi, "/boot/firmware/more.txt", "c=1 # mine\ninclude more.txt\n")
    assert boot.unset(pi, ["a=1", "b=1", "c=1"]) == ["b=1"]


def test_it_leaves_alone_what_the_running_service_holds(tmp_path):
    config = Config(leds={"driver": "serial", "port": str(tmp_path / "absent")})
    context = replace(simulated_pi(tmp_path, "pi5", config), open_pins=fail, is_simulated=False)
    put(context.machine, "/run/aggravation")
    rest = [finding for finding in examine(context, config) if finding.verdict != "ok"]
    assert [finding[:2] for finding in rest] == [("unchecked", "Pico"), ("unchecked", "buttons")]
    assert all("systemctl stop aggravation" in finding.text for finding in rest)


@pytest.mark.parametrize(
    ("config", "status", "words"),
    [
        ("", 0, "Pi 3 Model"),
        ("[leds]\npin = 2", 1, "GPIO2"),
        ("[leds]\npico_pin = 25", 2, "line 2"),
    ],
)
def test_the_command_on_a_simulated_pi(tmp_path, config, status, words):
    (tmp_path / "c.toml").write_text(config)
    result = CliRunner().invoke(main, ["doctor", "--sim=pi3", f"--config={tmp_path / 'c.toml'}"])
    assert (result.exit_code, words in result.output) == (status, True)


def test_the_command_with_its_real_probes_on_a_fresh_pi_5(tmp_path):
    fake_pi = Path(__file__).parents[1] / "support/fake_pi.py"
    command = [sys.executable, fake_pi, tmp_path, "pi5", "--", "doctor"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "")
    assert re.findall(r"^fault +(\w+)", result.stdout, re.M) == ["PIO", "speech"]
    assert "none of the 15 is stuck" in result.stdout


def test_a_revision_that_the_led_library_lacks_is_found_and_has_a_way_out(tmp_path):
    fake_pi = Path(__file__).parents[1] / "support/fake_pi.py"
    command = [sys.executable, fake_pi, tmp_path, "zero2", "new-revision", "--", "doctor"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert re.search('fault +revision .*GPIO10 with driver = "spi", or to a Pico', result.stdout)


def test_the_circuit_build_needs_each_of_its_overlays(tmp_path):
    config = Config(build="circuit")
    context = simulated_pi(tmp_path, "zero2", config)

    def overlays():
        return next(found for found in examine(context, config) if found.topic == "overlays")

    assert overlays().verdict == "ok"
    put(context.machine, boot.FILE, "dtoverlay=gpio-shutdown,debounce=50\ndtoverlay=vc4-kms-v3d\n")
    assert overlays().verdict == "fault"
    assert "add `dtoverlay=max98357a` under [all]" in overlays().text
