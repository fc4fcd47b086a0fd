"""Putting the firmware on a Pico, through MicroPython's own `mpremote`."""

import contextlib
import io
import json
import time
from pathlib import Path

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from companion.devices.errors import DeviceError
from companion.devices.pico import protocol
from companion.devices.pico.port import PORT_ERRORS, Port, find_ports
from companion.devices.pico.protocol import Greeting, Message, Settings
from companion.devices.pico.strip import greet

_IN_WHEEL = Path(__file__).with_name("firmware")
FIRMWARE = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "firmware"
_QUIT_SECONDS = 0.5
_PROMPT_SECONDS = 3
_START_ATTEMPTS = 3


def only_port(named: str | None) -> str:
    first, *others = find_ports(named)
    if others:
        raise DeviceError(
            f"There are Picos at {', '.join([first, *others])}: unplug the others, or give --port."
        )
    return first


def stop_firmware(path: str) -> bool:
    """Leave the Pico at MicroPython's prompt. False if our firmware was not running."""
    with contextlib.closing(Port(path)) as port:
        port.send(Message(protocol.QUIT, 0))
        deadline = time.monotonic() + _QUIT_SECONDS
        while (left := deadline - time.monotonic()) > 0:
            port.wait(left)
            if Message(protocol.ACK, 0) in port.receive():
                return True
    return False


def copy_firmware(path: str, settings: Settings) -> bool:
    """Copy and start it, and check its handshake. True if someone's main.py was set aside."""
    sources = sorted(FIRMWARE.glob("[!.]*.py"))  # On some drives, macOS adds a ._ twin of each.
    files = {source.name: source.read_bytes() for source in sources}
    files["settings.json"] = json.dumps(settings._asdict()).encode()
    stop_firmware(path)
    try:
        # mpremote prints what it could not understand.
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.closing(SerialTransport(path, timeout=_PROMPT_SECONDS)) as pico,
        ):
            pico.enter_raw_repl(timeout_overall=_PROMPT_SECONDS)
            was_set_aside = _replace_files(pico, files)
            pico.exit_raw_repl()
            pico.read_until(1, b">>> ", timeout_overall=_PROMPT_SECONDS)
            pico.serial.write(b"\x04")  # Ctrl-D restarts it without dropping off USB.
            pico.read_until(1, b"soft reboot", timeout_overall=_PROMPT_SECONDS)
    except (TransportError, *PORT_ERRORS) as error:
        cause = (str(error).strip().splitlines() or [type(error).__name__])[-1]
        raise DeviceError(
            f"The firmware could not be copied to {path} ({cause}): check that the Pico has "
            "MicroPython, plug it in again, and repeat this command."
        ) from error
    for _ in range(_START_ATTEMPTS):
        with contextlib.suppress(DeviceError):
            if greet(path) == Greeting(path, settings):
                return was_set_aside
    raise DeviceError(
        f"The firmware was copied to {path} but does not start: put the newest MicroPython "
        "on the Pico, and repeat this command."
    )


def _replace_files(pico: SerialTransport, files: dict[str, bytes]) -> bool:
    # Nothing is replaced until all has arrived, so a pulled cable leaves the old firmware whole.
    for name, content in files.items():
        pico.fs_writefile(f"{name}.new", content)
    pico.exec("import os")
    present = pico.eval("os.listdir()")
    is_foreign = "main.py" in present and b"aggravation" not in pico.fs_readfile("main.py")
    for name in files:
        if is_foreign and name in present:
            pico.exec(f"os.rename({name!r}, {name + '.old'!r})")
        pico.exec(f"os.rename({name + '.new'!r}, {name!r})")
    return is_foreign
