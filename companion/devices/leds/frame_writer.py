"""The one process that keeps root, for a driver that needs it, and the daemon's end of its link.

A message to it is a frame's bytes in the order of the wire, and can mean nothing else. It answers
each with an empty message, or with the error that ends it.
"""

import math
import multiprocessing
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Client, Connection

from companion.devices.errors import DeviceError, UnsupportedError
from companion.devices.host.findings import REINSTALL
from companion.devices.host.machine import FRAME_SOCKET, Machine
from companion.devices.leds.driver import MOST_PIXELS, Driver
from companion.devices.pico.scans import Scans
from companion.devices.strip import BackgroundStrip, EncodedStrip, Strip

MOST_BYTES = 3 * math.ceil(4 * MOST_PIXELS / 3)
"""The longest chain of RGBW pixels, padded to whole RGB ones."""
_LONGEST_CLOSE_SECONDS = 10
_UNSUPPORTED = b"unsupported: "


def serve(driver: Driver, daemon: Connection) -> None:
    """Write frames until the daemon goes, and then go dark."""
    with suppress(EOFError, OSError):
        try:
            _write_frames(driver, daemon)
        except DeviceError as error:
            kind = _UNSUPPORTED if isinstance(error, UnsupportedError) else b""
            daemon.send_bytes(kind + str(error).encode())


def _write_frames(driver: Driver, daemon: Connection) -> None:
    with ExitStack() as opened:
        length = 0
        while (data := daemon.recv_bytes(MOST_BYTES)) and len(data) % 3 == 0:
            frame = list(zip(data[0::3], data[1::3], data[2::3], strict=True))
            if len(frame) != length:
                opened.close()
                signal.alarm(0)
                length = len(frame)
                strip = opened.enter_context(closing(driver.open(length, "RGB")))
                # If the last write sticks, this process must end and make way for another.
                opened.callback(signal.alarm, _LONGEST_CLOSE_SECONDS)
            strip.show(frame)
            daemon.send_bytes(b"")


@contextmanager
def without_root(driver: Driver, pixels: int, scans: Scans) -> Iterator[Callable[[str], Strip]]:
    """Gives what opens the strip in a colour order, even after this process has given up root."""
    machine = Machine.this_one()
    if machine.generation is None or not driver.needs(machine.generation).root:
        yield lambda order: driver.open_scanning(pixels, order, scans)
        return
    with _forked(driver) if machine.is_root else _from_systemd(machine) as writer:
        yield lambda order: _open(writer, pixels, order)


@contextmanager
def _forked(driver: Driver) -> Iterator[Connection]:
    ours, theirs = multiprocessing.Pipe()

    def run() -> None:
        ours.close()  # Or it would never see the daemon go.
        # A signal to both, such as Ctrl-C, stops the daemon, and that stops this.
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        serve(driver, theirs)

    process = multiprocessing.get_context("fork").Process(target=run, name="frame writer")
    process.start()
    theirs.close()
    try:
        yield ours
    finally:
        ours.close()
        process.join()


def _from_systemd(machine: Machine) -> Connection:
    try:
        return Client(str(machine.path(FRAME_SOCKET)))
    except OSError as error:
        raise DeviceError(
            f"This driver needs root to write its frames: use sudo, or {REINSTALL}."
        ) from error


def _open(writer: Connection, pixels: int, order: str) -> Strip:
    def send(data: bytearray) -> None:
        try:
            # What pads an RGBW frame runs off the end of the chain.
            writer.send_bytes(data + bytes(-len(data) % 3))
            answer = writer.recv_bytes()
        except (EOFError, OSError) as error:
            raise DeviceError(
                "The process that writes to the LEDs has stopped: run `aggravation doctor`, "
                "and see `journalctl -u 'aggravation-leds@*'`."
            ) from error
        if answer.startswith(_UNSUPPORTED):
            raise UnsupportedError(answer.removeprefix(_UNSUPPORTED).decode())
        if answer:
            raise DeviceError(answer.decode())

    strip = EncodedStrip(send, pixels, order, "run `aggravation doctor`")
    strip.show([(0, 0, 0)] * pixels)  # A fault shows at the first write.
    return BackgroundStrip(strip)
