"""Finding and opening the Pico's serial port."""

import contextlib
import errno
import os
import select
import sys
import time
from collections.abc import Iterator

import serial
from serial.tools import list_ports

from companion.devices.errors import DeviceError
from companion.devices.pico.protocol import Message, MessageReader

if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)

USB_ID = (0x2E8A, 0x0005)
"""Any Pico that runs MicroPython."""

# With a timeout of 0, pyserial spins for ever on a full buffer.
_WRITE_SECONDS = 0.2
_MOST_READ_BYTES = 4096
_POLL_SECONDS = 0.005


def find_ports(named: str | None) -> list[str]:
    """Where a Pico may be. A replug can move it, so this is asked at each attempt."""
    if named is not None:
        return [named]
    try:
        found = sorted(
            port.device for port in list_ports.comports() if (port.vid, port.pid) == USB_ID
        )
    except (OSError, TypeError):  # pyserial trips over a device that goes while it is listed.
        found = []
    if not found:
        raise DeviceError(
            "No Pico with MicroPython is on USB: plug it in with a data cable, and if it is new, "
            "hold BOOTSEL as you do and copy the .uf2 from micropython.org to its drive."
        )
    return found


class Port:
    def __init__(self, path: str) -> None:
        self.path = path
        self._reader = MessageReader()
        try:
            self._serial = serial.Serial(
                path, 115200, timeout=0, write_timeout=_WRITE_SECONDS, exclusive=True
            )
        except PORT_ERRORS as error:
            raise DeviceError(_why_it_will_not_open(path, error)) from error

    def fileno(self) -> int:
        return self._serial.fileno()

    def wait(self, seconds: float) -> None:
        """Until something may have come, and no longer than this."""
        if sys.platform == "win32":  # There, select takes only sockets.
            time.sleep(min(seconds, _POLL_SECONDS))
        else:
            select.select([self], [], [], seconds)

    def send(self, message: Message) -> None:
        with self._noticing_loss():
            self._serial.write(message.encode())

    def receive(self) -> list[Message]:
        """Whatever has come, without waiting."""
        with self._noticing_loss():
            return self._reader.feed(self._serial.read(_MOST_READ_BYTES))

    def close(self) -> None:
        # The kernel would wait half a minute for a stalled Pico to take what is unsent.
        with contextlib.suppress(*PORT_ERRORS):
            self._serial.reset_output_buffer()
        with contextlib.suppress(OSError):
            self._serial.close()

    @contextlib.contextmanager
    def _noticing_loss(self) -> Iterator[None]:
        try:
            yield
        except PORT_ERRORS as error:
            raise DeviceError(f"The Pico at {self.path} has gone: check its USB cable.") from error


def _error_number(error: Exception) -> int | None:
    if sys.platform == "win32":
        # There, pyserial keeps the cause only as text, and a port that is in use is "denied".
        return errno.EBUSY if "PermissionError" in str(error) else errno.ENODEV
    return error.errno if isinstance(error, OSError) else None


def _why_it_will_not_open(path: str, error: Exception) -> str:
    number = _error_number(error)
    if number == errno.EACCES:
        return f"{path} is closed to you: run `sudo usermod -aG dialout $USER` and log in again."
    if number in (errno.EAGAIN, errno.EBUSY):
        return (
            f"Another program holds the Pico at {path}: close it, or if it is the board's service "
            "run `sudo systemctl stop aggravation`."
        )
    cause = os.strerror(number) if number else "not a serial port"
    return (
        f"{path} cannot be opened ({cause}): plug the Pico in, or correct port under [leds] "
        "or the one given to --port."
    )
