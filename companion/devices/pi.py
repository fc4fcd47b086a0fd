"""Opening the pins of a real Raspberry Pi."""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

import gpiozero

from companion.devices.errors import ButtonError, DeviceError
from companion.devices.host.machine import HEADER_CHIPS

MODEL_FILE = Path("/sys/firmware/devicetree/base/model")
DEVICES = Path("/dev")


def require_pi() -> None:
    try:
        model = MODEL_FILE.read_text(errors="replace")
    except OSError:
        model = ""
    if not model.startswith("Raspberry Pi"):
        raise DeviceError(
            "This computer is not a Raspberry Pi, so try `aggravation sim` to play in a browser."
        )


def open_pins() -> gpiozero.Factory:
    lgpio = _import_lgpio()
    try:
        from companion.devices.header import HeaderFactory, label_of
    except ImportError as error:  # Debian's own gpiod may be version 1, which lacks gpiod.line.
        raise ButtonError(
            "The buttons need gpiod 2: in the project's folder run `pip install '.[pins]'`."
        ) from error

    # The header's chip number moves between kernels, but its label does not.
    for chip in sorted(DEVICES.glob("gpiochip[0-9]*")):
        if label_of(chip) in HEADER_CHIPS:
            return HeaderFactory(chip, lgpio)
    raise ButtonError(
        "The Pi's pins cannot be opened: run `sudo usermod -aG gpio $USER` and log in again."
    )


def _import_lgpio() -> Any | None:
    """Only the buzzer needs it, so the board plays without."""
    try:
        # lgpio makes a pipe in the working directory as it is imported, and fails if it cannot.
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            import lgpio
    except (ImportError, OSError):
        return None
    return lgpio if hasattr(lgpio, "tx_pwm") else None  # One release on PyPI is empty.
