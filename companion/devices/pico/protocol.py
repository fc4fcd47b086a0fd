"""The host's side of protocol 2. The Pico's is firmware/protocol.py.

The host finds the Pico by its USB id, 2e8a:0005. A message is a newline, some bytes in base64, and
another newline. The bytes are a letter for its kind, a number that the answer repeats, a payload of
up to 4,000, and zlib's CRC-32 of all those. Numbers are big-endian. Frame 1, for one red GRB pixel,
is RgEA/wA6CcDj.

    Host sends  Payload                          Answer
    H, hello                                     I: the version (1 byte), pixels (2), limit in
                                                 mA (2), pin (1) and colour order in ASCII
    F, frame    the LEDs' bytes                  A, once it is shown
    D, dark                                      A
    Q, quit                                      A, and it drops to MicroPython
    S, scan     three select pins; 26, 27, 28;   R: little-endian 16-bit samples
                and each of up to seven banks'
                enable pin, emitter pin and
                count of channels

In R, each bank has a sample of each ADC pin with its pull-up on, and then a dark, a lit and a dark
sweep. A sweep takes each channel in turn, with the three ADC pins in each.

A damaged line gets no answer. The host keeps one frame in flight, repeats it every 0.25 s, and
reconnects after a second of silence. The framing, the version's place and Q never change, so old
firmware can always be replaced.
"""

import base64
import contextlib
import struct
import zlib
from typing import NamedTuple

VERSION = 2
MOST_FRAME_BYTES = 4000
MOST_REPLY_BYTES = 1500
SCAN_SECONDS = 1 / 15

HELLO, FRAME, DARK, QUIT, SCAN = b"H", b"F", b"D", b"Q", b"S"
IDENTITY, ACK, READINGS = b"I", b"A", b"R"

_SETTINGS = struct.Struct(">HHB")


class Message(NamedTuple):
    kind: bytes
    number: int
    payload: bytes = b""

    def encode(self) -> bytes:
        # The leading newline ends whatever junk came before.
        body = b"%b%c%b" % self
        return b"\n%b\n" % base64.b64encode(body + zlib.crc32(body).to_bytes(4))


class Settings(NamedTuple):
    """What a Pico knows of its LEDs before any host speaks."""

    pixels: int
    max_milliamps: int
    pin: int
    order: str

    @staticmethod
    def from_identity(payload: bytes) -> "Settings | None":
        """None if the Pico speaks another version of the protocol."""
        fixed, order = payload[1 : 1 + _SETTINGS.size], payload[1 + _SETTINGS.size :]
        if not order or payload[0] != VERSION:
            return None
        pixels, max_milliamps, pin = _SETTINGS.unpack(fixed)
        return Settings(pixels, max_milliamps, pin, order.decode("ascii", errors="replace"))


class Greeting(NamedTuple):
    path: str
    settings: Settings


class MessageReader:
    """Finds the whole, undamaged messages in bytes that come in any pieces."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Message]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[:MOST_REPLY_BYTES]
        messages = []
        for line in lines:
            with contextlib.suppress(ValueError):
                raw = base64.b64decode(line, validate=True)
                body, checksum = raw[:-4], int.from_bytes(raw[-4:])
                if len(body) >= 2 and zlib.crc32(body) == checksum:
                    messages.append(Message(body[:1], body[1], body[2:]))
        return messages
