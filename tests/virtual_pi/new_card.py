"""A board's life, from an empty card to an upgrade. Each step prints what it has shown."""

import re
from collections.abc import Callable
from typing import Any

from companion.board import SPARE
from tests.virtual_pi.board import SIMPLE, SPI_HERTZ, Board, lights
from tests.virtual_pi.card import HOSTNAME, IMAGER_FILES, NEW, OLD
from tests.virtual_pi.scenario import REPORT, Scenario, require, shown

_UNPACKING = "grep -qs 'half-installed libpulse0' /var/log/dpkg.log"
_COPYING_WHEELS = "ls -d /opt/aggravation/{slot}/lib/*/site-packages/numpy"


class NewCard(Scenario):
    def _tell(self) -> None:
        board = Board(self._pi, self._prepare_card())
        self._install_through_power_cuts(board)
        self._check_first_start()
        self._play_on_spi(board)
        self._check_speech(board)
        self._check_page()
        self._check_device_list()
        self._kill(board)
        self._upgrade(board)
        self._play_on_pico(board)
        self._mistype_config(board)

    def _prepare_card(self) -> str:
        self._laptop.install(OLD)
        with self._card.in_laptop() as bootfs:
            said = self._laptop.aggravation("card", bootfs, "--build=simple", "--pair")
        changed = [name for name, text in IMAGER_FILES.items() if self._card.read(name) != text]
        is_kept = changed == ["config.txt", "cmdline.txt"]
        require(is_kept, "an installed wheel prepares the card, beside Imager's settings", changed)
        require("has no Wi-Fi" in said, "it says that the card has no Wi-Fi", said)
        link = re.search(rf"http://{HOSTNAME}\.local:8642/\?key=(\S+)", said)
        require(link, "it prints a pairing link to the name given to Imager", said)
        assert link
        return link[1]

    def _install_through_power_cuts(self, board: Board) -> None:
        self._cut_power_when(_UNPACKING)
        said = self._card.read(REPORT)
        require("Installing" in said, "the hook starts the install; power cut inside dpkg", said)
        self._pi.plug_in()
        self._wait_for(_COPYING_WHEELS.format(slot="a"))
        run = [hole for hole, shade in lights(board.spi_frame()).items() if any(shade)]
        require(50 < len(run) < 100, "it begins again, and a run of lit holes shows how far", run)
        self._pi.pull_plug()
        shown("power cut inside pip")

    def _check_first_start(self) -> None:
        self._pi.plug_in()
        report = self._report()
        print(re.sub(r"(?m)^", "    ", report))
        require("is installed" in report, "it finishes, and needs no restart")
        is_clean = re.search(r"(?m)^ok +buttons", report) and "\nfault" not in report
        require(is_clean, "doctor's report is on the card, and finds no fault")
        require(re.search(r"(?m)^ok +fuse", report), "it is the simple board, within its fuse")
        require(re.search(r"(?m)^ok +clips", report), "it has the natural voice")
        require(self._pi.shell("ls /sys/class/net") == "lo", "there has been no network")
        imager = self._pi.shell("hostname; id -un maker; ls /etc/imager-ran").split()
        require(imager[0] == HOSTNAME, "Imager's name, user and command took effect", imager)
        audit = self._pi.shell("dpkg --audit")
        require(not audit, "no package is left half installed", audit)
        user = self._pi.shell(f"stat -c %U /proc/{self._service('MainPID')}")
        require(user == "aggravation", "the board runs as its own user", user)

    def _play_on_spi(self, board: Board) -> None:
        require(board.state()["phase"] == "lobby", "the printed code opens the phone page")
        edges = board.buzzer_edges_after("go")
        require(edges > 2, "a press on the gpiochip sounds the buzzer's pin", edges)
        board.step_to(1)
        board.press("go")
        board.step_to(None)
        board.play_turns(3, board.spi_frame)
        shown("three turns are played on five buttons, and spidev carries each roll to the die")
        self._check_string(board.spi_frame())
        self._require_seat_0("red", board.spi_frame)

    def _check_speech(self, board: Board) -> None:
        self._pi.eventually("speech is heard", lambda: board.loud_samples() > 10_000)
        cards = self._pi.shell("ls /proc/asound/card*/usbid")
        require(cards == "/proc/asound/card1/usbid", "it speaks on USB, which is card 1", cards)
        mixer = self._pi.shell("amixer --card 1")
        require(set(re.findall(r"\[(\d+)%\]", mixer)) == {"100"}, "its mixer is open", mixer)

    def _check_page(self) -> None:
        listening = self._pi.shell("ss --no-header --listening --tcp --numeric --extended")
        owners = re.findall(r"uid:(\d+)", listening)  # ss leaves root's out.
        is_own = len(listening.splitlines()) == 1 and owners == [
            self._pi.shell("id -u aggravation")
        ]
        require(is_own, "the only listening socket belongs to the board's own user", listening)
        setting = self._pi.shell("cat /etc/NetworkManager/conf.d/aggravation.conf")
        require("wifi.powersave=2" in setting, "Wi-Fi's power saving is set to off", setting)

    def _check_string(self, frame: bytes) -> None:
        hertz = int(self._pi.shell("cat /sys/kernel/debug/spi_wire/hertz"))
        is_whole = hertz == SPI_HERTZ and len(frame) == 3 * 200
        require(is_whole, "one transfer has all 200 pixels, at their speed", (hertz, len(frame)))
        spares = [level for at, level in enumerate(frame) if SIMPLE.chain[at // 3] == SPARE]
        require(not any(spares), "the spare pixels are dark", frame.hex())

    def _require_seat_0(self, colour: str, wire: Callable[[], bytes]) -> None:
        channel = ("red", "green", "blue").index(colour)

        def has_colour() -> bool:
            base = [shade for hole, shade in lights(wire()).items() if hole.startswith("0B")]
            return any(shade[channel] > sum(shade) * 0.7 for shade in base)

        self._pi.eventually(f"seat 0's Base is {colour}", has_colour, 30)
        shown(f"seat 0's Base is {colour} on the wire")

    def _check_device_list(self) -> None:
        join = "echo $$ >/sys/fs/cgroup/system.slice/aggravation.service/cgroup.procs"
        self._pi.shell(f"true </dev/kmsg && {join} && true </dev/spidev0.0")
        is_open = self._pi.succeeds(f"{join} && true </dev/kmsg")
        require(not is_open, "the unit is refused a device that is not on its list")

    def _kill(self, board: Board) -> None:
        before = board.play_until_a_choice()
        self._pi.shell(f"kill -KILL {self._service('MainPID')}")
        self._require_resumed(board, before, "killed, it comes back to the same position and roll")
        board.play_turns(1, board.spi_frame)
        require(self._service("NRestarts") == "1", "and that was its only restart")
        self._pi.shell("systemctl stop aggravation")
        frame = board.spi_frame()
        require(lights(frame) and not any(frame), "the LEDs go dark at a stop", frame.hex())
        self._pi.shell("systemctl start aggravation")

    def _require_resumed(self, board: Board, before: dict[str, Any], claim: str) -> None:
        self._pi.eventually("it resumes", lambda: board.state()["phase"] == "set_marbles")
        board.press("next")  # It skips setting the marbles.
        after = board.state()
        is_same = all(after[key] == before[key] for key in ("position", "roll", "moves"))
        require(is_same, claim, (before, after))

    def _upgrade(self, board: Board) -> None:
        before = board.play_until_a_choice()
        self._pi.pull_plug()
        self._laptop.install(NEW)
        with self._card.in_laptop() as bootfs:
            config = bootfs / "aggravation/config.toml"
            colours = 'colours = ["blue", "green", "yellow", "red", "orange", "purple"]\r\n'
            config.write_text(colours + config.read_text())
            self._laptop.aggravation("card", bootfs, "--leds=serial")
        self._cut_power_when(_COPYING_WHEELS.format(slot="b"))
        self._pi.plug_in()
        version = self._pi.shell("aggravation --version")
        require(version.endswith(OLD), "power cut inside an upgrade: the old version is whole")
        self._wait_for_restart()
        self._pi.plug_in()
        self._pi.ask("plug")
        report = self._report()
        print(re.sub(r"(?m)^", "    ", report))
        require(re.search(r"(?m)^ok +Pico", report), "doctor shakes hands with the Pico")
        version = self._pi.shell("aggravation --version")
        require(version.endswith(NEW), "the upgrade finishes at the next start", version)
        self._require_resumed(board, before, "it keeps the game, and the phone's pairing")

    def _play_on_pico(self, board: Board) -> None:
        board.play_turns(1, board.pico_frame)
        shown("the Pi gave a blank Pico its firmware, which carries the roll to the die")
        self._require_seat_0("blue", board.pico_frame)
        marks = self._pi.shell("udevadm info --query=property /dev/ttyACM0").splitlines()
        require("ID_MM_DEVICE_IGNORE=1" in marks, "udev keeps ModemManager off the Pico", marks)
        self._pi.ask("unplug")
        state = board.play_until_a_choice()
        self._pi.ask("plug")
        board.wait_for_die(state["roll"], board.pico_frame)
        is_same_run = self._service("NRestarts") == "0"
        require(is_same_run, "play goes on without the Pico, and it catches up when replugged")

    def _mistype_config(self, board: Board) -> None:
        before = board.play_until_a_choice()
        self._pi.shell("sync")  # The Pico's flash is on the Pi's disk.
        self._pi.pull_plug()
        with self._card.in_laptop() as bootfs:
            config = bootfs / "aggravation/config.toml"
            config.write_text(f"idle_minutes = soon\n{config.read_text()}")
        self._pi.plug_in()
        report = self._report()
        require("config.toml, line 1" in report, "a slip in the config is reported", report)
        self._require_resumed(board, before, "and the board plays on, with its last good config")
        self._pi.ask("plug")
        board.wait_for_die(before["roll"], board.pico_frame)
        shown("a Pico that is first plugged in after the start gets past the unit's device list")
