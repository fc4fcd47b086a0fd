"""The chain of LEDs."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from companion.devices.errors import DeviceError
from companion.devices.latest_value import LatestValue

Frame: TypeAlias = Sequence[tuple[int, int, int]]


class Strip(Protocol):
    def show(self, frame: Frame) -> None: ...

    def close(self) -> None:
        """Go dark and let go of the hardware."""


class LibraryStrip:
    """Frames through one of Adafruit's pixel buffers, which knows the colour order."""

    def __init__(self, pixels: Any, length: int, advice: str) -> None:
        self._pixels = pixels
        self._advice = advice
        self._shown: Frame = [(0, 0, 0)] * length
        self._has_failed = False

    def show(self, frame: Frame) -> None:
        if self._has_failed:
            return
        for index, (old, new) in enumerate(zip(self._shown, frame, strict=True)):
            if old != new:
                self._pixels[index] = new
        self._shown = frame
        self._write(self._pixels.show)

    def close(self) -> None:
        # After a failed write, rpi_ws281x crashes the process on the next, and deinit writes.
        if not self._has_failed:
            self._write(self._pixels.deinit)

    def _write(self, write: Callable[[], None]) -> None:
        try:
            write()
        except DeviceError:
            self._has_failed = True
            raise
        except Exception as error:  # An SPI timeout comes as a bare Exception.
            self._has_failed = True
            raise DeviceError(f"The LEDs cannot be driven ({error}); {self._advice}.") from error


class EncodedStrip(LibraryStrip):
    """Gives `send` the bytes of each frame, in the LEDs' colour order."""

    def __init__(
        self, send: Callable[[bytearray], object], length: int, order: str, advice: str
    ) -> None:
        from adafruit_pixelbuf import PixelBuf

        class SentPixels(PixelBuf):  # type: ignore[misc]
            def _transmit(self, buffer: bytearray) -> None:
                send(buffer)

            def deinit(self) -> None:
                self.fill(0)
                self.show()

        super().__init__(SentPixels(length, byteorder=order), length, advice)


class NeoPixelStrip(LibraryStrip):
    """A strip on a Blinka pin. Each write is followed by `settle_seconds` of quiet."""

    def __init__(self, pin: Any, length: int, order: str, settle_seconds: float = 0) -> None:
        import neopixel  # Importing it probes the hardware.

        class SettlingPixels(neopixel.NeoPixel):  # type: ignore[misc]
            # The wait is here because the library's `deinit` writes, then releases the pin.
            def _transmit(self, buffer: bytearray) -> None:
                super()._transmit(buffer)
                if settle_seconds:
                    time.sleep(settle_seconds)

        # Brightness is already in our frames; the library's own would truncate dim colours.
        pixels = SettlingPixels(pin, length, bpp=len(order), pixel_order=order, auto_write=False)
        advice = (
            "on a Pi 5 check access to /dev/pio0, and on an older Pi that the LEDs are on GPIO18"
        )
        super().__init__(pixels, length, advice)


class BackgroundStrip:
    """Writes the newest frame from a thread, since a real strip takes milliseconds over each."""

    def __init__(self, strip: Strip) -> None:
        self._strip = strip
        self._frames: LatestValue[Frame] = LatestValue()
        self._error: DeviceError | None = None
        self._thread = threading.Thread(target=self._write, name="strip", daemon=True)
        self._thread.start()

    def show(self, frame: Frame) -> None:
        if self._error is not None:
            raise self._error
        self._frames.put(frame)

    def _write(self) -> None:
        while self._error is None and (frame := self._frames.take()) is not None:
            try:
                self._strip.show(frame)
            except DeviceError as error:
                self._error = error

    def close(self) -> None:
        self._frames.close()
        self._thread.join()
        self._strip.close()
