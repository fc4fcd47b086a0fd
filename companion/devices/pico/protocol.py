"""The host's side of the protocol in docs/reference/pico.md. The Pico's is firmware/protocol.py."""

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
