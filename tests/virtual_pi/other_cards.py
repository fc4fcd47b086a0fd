"""Cards that reach `card` in some other state than fresh from Imager with cloud-init."""

import contextlib
from typing import ClassVar

from tests.virtual_pi.card import HOSTNAME, IMAGER_FILES, OLD
from tests.virtual_pi.machine import PoweredOffError
from tests.virtual_pi.scenario import REPORT, Scenario, require, shown


class FirstRunCard(Scenario):
    """cloud-init is off, and Imager's script has a start to itself, as Pi OS rewrites it."""

    imager_files: ClassVar[dict[str, str]] = {
        "config.txt": IMAGER_FILES["config.txt"],
        "cmdline.txt": (
            "root=/dev/vda rootwait resize cloud-init=disabled "
            "systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot "
            "systemd.unit=kernel-command-line.target\n"
        ),
        "firstrun.sh": (
            f"#!/bin/sh\necho {HOSTNAME} >/etc/hostname\nrm /boot/firmware/firstrun.sh\n"
            "sed -i 's| systemd\\.[^ ]*||g' /boot/firmware/cmdline.txt\n"
        ),
    }

    def _tell(self) -> None:
        self._laptop.install(OLD)
        with self._card.in_laptop() as bootfs:
            self._laptop.aggravation("card", bootfs, "--no-voice", "--build=simple")
        with contextlib.suppress(PoweredOffError):  # It may be off before it can answer.
            self._pi.plug_in()
        self._pi.wait_until_off()
        cmdline = self._card.read("cmdline.txt")
        require("systemd" not in cmdline, "firstrun.sh runs, and takes the hook away", cmdline)
        self._pi.plug_in()
        self._wait_for(f"grep -qs Installing /boot/firmware/{REPORT}")
        is_alone = not self._pi.succeeds("test -e /var/lib/cloud/instance")
        require(is_alone, "the next start installs all the same, and cloud-init has never run")


class UsedCard(Scenario):
    """It started a Pi before its first `card`, and names no build, so it gets `neopixel`."""

    def _tell(self) -> None:
        self._start_without_card()
        self._laptop.install(OLD)
        with self._card.in_laptop() as bootfs:
            said = self._laptop.aggravation("card", bootfs, "--no-voice", "--wake-button")
            has_clips = (bootfs / "aggravation/voice").exists()
        require("--build simple" in said, "`card` says which wiring it assumed", said)
        require(not has_clips, "--no-voice leaves the natural voice out")
        self._pi.plug_in()
        self._wait_for_restart()
        lines = self._card.read("config.txt").splitlines()
        is_edited = {"dtparam=audio=off", "dtoverlay=gpio-shutdown"} <= set(lines)
        require(is_edited, "the Pi notices, installs, edits config.txt and restarts", lines)
        self._pi.plug_in()
        self._check_neopixel()

    def _start_without_card(self) -> None:
        self._pi.plug_in()
        self._wait_for("test -e /var/lib/cloud/instance/boot-finished")
        self._pi.shell("sync")
        self._pi.pull_plug()
        shown("a card starts a Pi, and cloud-init finishes, before its first `card`")

    def _check_neopixel(self) -> None:
        self._pi.shell("/opt/aggravation/current/bin/python -c 'import _rpi_ws281x'")
        shown("rpi_ws281x was built with no network, and loads")
        self._wait_for("journalctl -u aggravation | grep -q ws2811_init")
        shown("the board's frame reaches the library, which finds no DMA here and says so")
        user = self._service("User")
        require(user == "aggravation", "the board has its own user, even with this driver", user)
