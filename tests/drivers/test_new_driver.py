"""A driver is one module and one line: this adds one to a copy of the program, and uses it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.devices.leds import DRIVERS

ROOT = Path(__file__).parents[2]
PRINTER = """
from companion.devices.leds.driver import Driver, PinUse, CommonLedKeys
from companion import parsers
from companion.config_section import key
from companion.devices.host.boot import DriverNeeds
from companion.devices.host.findings import Finding


class PrinterKeys(CommonLedKeys):
    printer_pin: int = key(2, parsers.pin)


class PrinterStrip:
    def show(self, frame):
        print("printed", len(frame), flush=True)

    def close(self):
        print("closed", flush=True)


class PrinterDriver(Driver):
    summary = "the screen"
    keys = PrinterKeys

    def open(self, pixels, order):
        return PrinterStrip()

    def pin_uses(self):
        return [PinUse(self.leds.printer_pin, "leds.printer_pin")]

    def needs(self, generation):
        return DriverNeeds(groups=("lp",))

    def check(self, patient, pixels):
        yield Finding("ok", "printer", f"{pixels} pixels on GPIO{self.leds.printer_pin}")


DRIVER = PrinterDriver
"""


@pytest.fixture
def start(tmp_path):
    """Starts a command of the copy, on a pretend Pi, with these lines under [leds]."""
    drivers = shutil.copytree(ROOT / "companion", tmp_path / "companion") / "devices/leds"
    (drivers / "printer.py").write_text(PRINTER)
    listing = drivers / "__init__.py"
    listing.write_text(listing.read_text().replace('",\n]', '",\n    "printer",\n]'))

    def start(*command, leds=""):
        (tmp_path / "c.toml").write_text(f'[leds]\ndriver = "Printer"\n{leds}')
        fake_pi = [sys.executable, ROOT / "tests/support/fake_pi.py", tmp_path, "pi4", "--"]
        return subprocess.Popen(
            [*fake_pi, *command, f"--config={tmp_path / 'c.toml'}"],
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return start


def test_a_new_driver_is_configured_examined_and_run(start, tmp_path):
    report = start("doctor", "--sim", leds='printer_pin = "GPIO3"').communicate()[0]
    assert re.search("ok +groups +gpio, lp\nok +printer +140 pixels on GPIO3", report)
    refusal = start("doctor", "--sim", leds="printer_pin = 23").communicate()[0]
    assert "line 3: leds.printer_pin: GPIO23 is used twice" in refusal
    with start("run", f"--state-dir={tmp_path / 'state'}") as board:
        assert "printed 140\n" in board.stdout
        board.terminate()
        assert board.stdout.read().endswith("closed\n")


def test_no_other_source_names_a_driver():
    name = re.compile(f"""["']({"|".join(DRIVERS)})["']""")
    sources = [*(ROOT / "companion").rglob("*.py"), *(ROOT / "hardware").rglob("pins.py")]
    naming = {path.stem for path in sources if name.search(path.read_text())}
    # A build is a ready-made config, and names its driver as a user's file would. The machine's
    # "spi" is a Unix group.
    assert naming <= {"__init__", "builds", "machine", *DRIVERS}


def test_the_config_and_the_drivers_need_only_what_python_has_on_any_computer():
    script = (
        "import sys; sys.modules.update(grp=None, termios=None, fcntl=None);"
        "from companion.config import Config;"
        "print(*Config(leds={'driver': 'spi'}).driver.needs(5).lines)"
    )
    result = subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT, capture_output=True)
    assert (result.stdout, result.stderr) == (b"dtparam=spi=on\n", b"")
