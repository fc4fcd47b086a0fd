"""What a computer's files say of it."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

MODEL_FILE = "/sys/firmware/devicetree/base/model"
SERVICE_FOLDER = "/run/aggravation"
UNIT = "/etc/systemd/system/aggravation.service"
FRAME_SOCKET_UNIT = "/etc/systemd/system/aggravation-leds.socket"
FRAME_SOCKET = "/run/aggravation-leds.socket"
DEVICE_GROUPS = ("gpio", "spi", "dialout", "audio")
UDEV_RULES = "/etc/udev/rules.d/70-aggravation.rules"
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_GENERATIONS = {"Zero 2": 3, "3": 3, "4": 4, "400": 4, "5": 5, "500": 5}


@dataclass(frozen=True)
class Machine:
    root: Path
    is_root: bool
    groups: frozenset[str]
    """The groups of the user who is asking."""
    is_64_bit: bool = True

    @staticmethod
    def this_one() -> "Machine":
        if sys.platform == "win32":
            return Machine(Path("/"), is_root=False, groups=frozenset())
        import grp

        mine = {os.getegid(), *os.getgroups()}
        groups = frozenset(group.gr_name for group in grp.getgrall() if group.gr_gid in mine)
        # A 32-bit Pi OS runs a 64-bit kernel, so uname would mislead.
        return Machine(Path("/"), os.geteuid() == 0, groups, sys.maxsize > 2**32)

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> str:
        """A file's text, or nothing if it cannot be read."""
        try:
            return self.path(name).read_text(errors="replace").strip("\0\n")
        except OSError:
            return ""

    @property
    def model(self) -> str:
        return self.read(MODEL_FILE)

    @property
    def knows_the_time(self) -> bool:
        """A Pi has no clock, and goes on from where it stopped until a network sets the time."""
        return self.generation is None or self.path("/run/systemd/timesync/synchronized").exists()

    @property
    def generation(self) -> int | None:
        """3 (which includes the Zero 2 W), 4 or 5; None for any other computer."""
        name = re.match(r"Raspberry Pi (?:Compute Module )?(Zero 2|\d+)", self.model)
        return _GENERATIONS.get(name[1]) if name else None

    @property
    def is_service_on(self) -> bool:
        return self.path(SERVICE_FOLDER).exists()

    def group_id(self, name: str) -> int | None:
        entry = re.search(rf"^{re.escape(name)}:[^:]*:(\d+):", self.read("/etc/group"), re.M)
        return int(entry[1]) if entry else None
