"""The signs of an install: that it is alive, how far it has come, and that it has failed."""

import contextlib
import threading
from collections.abc import Iterable
from enum import IntEnum

from companion.config import Config, ConfigError, load_config
from companion.config.reading import buzzer_despite_faults
from companion.devices.host.machine import Machine
from companion.pi.installer import places
from companion.pi.signs import piezo
from companion.pi.signs.green_light import GreenLight
from companion.pi.signs.spi_string import SpiString

_SLOW_BLINK_SECONDS = 1.0
_FAST_BLINK_SECONDS = 0.2  # Under three flashes a second.
_BEGIN_NOTES = ((2093, 0.1), (2637, 0.1), (3136, 0.1))
_STEP_NOTES = ((3136, 0.05),)
_FAILURE_NOTES = ((3136, 0.8), (2637, 0.8), (2093, 1.6))
_FAILURE_SPACING = 3


class InstallStep(IntEnum):
    """The share of the holes, in percent, that is lit while each goes on."""

    WAITING = 10
    PACKAGES = 25
    LIBRARIES = 45
    COMPILING = 70
    SETTING_UP = 100


class Signs:
    """Leaving the `with` takes every sign away, or after an error shows the sign of failure.

    Any of the devices may be missing or refuse, and that never stops an install.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._green_light = GreenLight(machine)
        self._string: SpiString | None = None
        self._buzzer: int | None = None
        self._is_wiring_known = False
        self._step = InstallStep.WAITING
        self._blinker: threading.Thread | None = None
        self._has_ended = threading.Event()

    def __enter__(self) -> "Signs":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if self._blinker is not None:
            self._has_ended.set()
            self._blinker.join()
        if isinstance(error, Exception):
            self._show_failure()
        elif self._blinker is not None:
            self._light([])
            with contextlib.suppress(OSError):
                self._green_light.restore()

    def use(self, config: Config) -> None:
        """Call it before config.txt is edited."""
        self._string, self._buzzer = SpiString.find(self._machine, config), config.sound.buzzer
        self._is_wiring_known = True

    def begin(self) -> None:
        self._blink_green_light(_SLOW_BLINK_SECONDS)
        self._play(_BEGIN_NOTES)
        self._blinker = threading.Thread(target=self._blink_run, name="signs", daemon=True)
        self._blinker.start()

    def reach(self, step: InstallStep) -> None:
        self._step = step
        self._play(_STEP_NOTES)

    def _blink_run(self) -> None:
        """The run's last hole blinks, since one step can take minutes."""
        is_last_lit = True
        while self._string is not None:
            run = self._string.holes[: len(self._string.holes) * self._step // 100]
            self._light(run if is_last_lit else run[:-1])
            is_last_lit = not is_last_lit
            if self._has_ended.wait(_SLOW_BLINK_SECONDS):
                return

    def _show_failure(self) -> None:
        if not self._is_wiring_known:
            self._find_wiring()
        self._blink_green_light(_FAST_BLINK_SECONDS)
        if self._string is not None:
            # The gaps tell it from the run, even if the colour order is not yet the right one.
            self._light(self._string.holes[::_FAILURE_SPACING], "R")
        self._play(_FAILURE_NOTES)

    def _find_wiring(self) -> None:
        """For a failure that came before a config was chosen."""
        path = self._machine.path(places.CONFIG)
        if not path.exists():
            path = self._machine.path(places.on_card(places.CARD_CONFIG))
        try:
            self.use(load_config(path))
        except ConfigError:
            self._buzzer = buzzer_despite_faults(path)

    def _blink_green_light(self, seconds: float) -> None:
        with contextlib.suppress(OSError):
            self._green_light.blink(seconds)

    def _light(self, pixels: Iterable[int], channels: str = "RGB") -> None:
        if self._string is not None:
            with contextlib.suppress(OSError):  # Early in a start, its device may be yet to come.
                self._string.show(pixels, channels)

    def _play(self, notes: Iterable[piezo.Note]) -> None:
        if self._buzzer is not None:
            with contextlib.suppress(OSError):
                piezo.play(self._machine, self._buzzer, notes)
