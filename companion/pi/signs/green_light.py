"""The Pi's own green LED. The kernel blinks it, so it goes on after the installer has ended."""

import re

from companion.devices.host.machine import Machine

FOLDER = "/sys/class/leds/ACT"
_BLINKING = "timer"
_CARD_ACTIVITY = "mmc0"


class GreenLight:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        chosen = re.search(r"\[(.+?)\]", machine.read(f"{FOLDER}/trigger"))
        # If it blinks already, an earlier try has failed since the Pi started.
        self._usual = chosen[1] if chosen and chosen[1] != _BLINKING else _CARD_ACTIVITY

    def blink(self, seconds: float) -> None:
        """On for this long, and then off for as long."""
        self._set("trigger", _BLINKING)
        for name in ("delay_on", "delay_off"):
            self._set(name, str(round(1000 * seconds)))

    def restore(self) -> None:
        self._set("trigger", self._usual)

    def _set(self, name: str, value: str) -> None:
        self._machine.path(f"{FOLDER}/{name}").write_bytes(value.encode())
