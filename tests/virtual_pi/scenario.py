"""What every scenario has: its own card and Pi, and ways to wait for them."""

import contextlib
from pathlib import Path
from typing import ClassVar

from tests.virtual_pi.card import IMAGER_FILES, Card, Laptop
from tests.virtual_pi.host import ProofError
from tests.virtual_pi.machine import Pi, PoweredOffError

REPORT = "aggravation/report.txt"
_INSTALL_SECONDS = 1800
_HAS_FAILED = f"grep -qs 'could not' /boot/firmware/{REPORT}"


def require(is_so: object, claim: str, evidence: object = "") -> None:
    if not is_so:
        raise ProofError(f"not so: {claim}\n{evidence}")
    shown(claim)


def shown(claim: str) -> None:
    print(f"ok: {claim}", flush=True)


class Scenario:
    imager_files: ClassVar[dict[str, str]] = IMAGER_FILES

    def __init__(self, laptop: Laptop, system: Path, folder: Path) -> None:
        folder.mkdir()
        self._laptop = laptop
        self._card = Card(system / "lite.img", folder, self.imager_files)
        self._pi = Pi(system / "kernel", self._card, folder)

    def run(self) -> None:
        try:
            self._tell()
        finally:
            self._pi.pull_plug()

    def _tell(self) -> None:
        raise NotImplementedError

    def _cut_power_when(self, condition: str) -> None:
        self._pi.plug_in()
        self._wait_for(condition)
        self._pi.pull_plug()

    def _wait_for(self, condition: str) -> None:
        loop = f"until {condition} || {_HAS_FAILED}; do sleep 1; done"
        self._pi.shell(f'timeout {_INSTALL_SECONDS} sh -c "{loop}" >/dev/null 2>&1')
        if self._pi.succeeds(_HAS_FAILED):
            raise ProofError(self._pi.shell(f"cat /boot/firmware/{REPORT}"))

    def _wait_for_restart(self) -> None:
        with contextlib.suppress(PoweredOffError):  # It may be off before it can answer.
            self._wait_for(f"grep -qs 'is installed' /boot/firmware/{REPORT}")
        self._pi.wait_until_off()

    def _report(self) -> str:
        """Once this start's is written."""
        self._pi.shell("systemctl is-system-running --wait; true")
        self._wait_for("! systemctl is-active --quiet aggravation-card")
        return self._pi.shell(f"cat /boot/firmware/{REPORT}")

    def _service(self, name: str) -> str:
        return self._pi.shell(f"systemctl show aggravation --value --property={name}")
