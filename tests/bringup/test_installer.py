"""The installer on folders. No command of its own is run: .ci/check-service does that."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from companion.cli.common import BOARD_VOICE
from companion.devices.host import boot
from companion.devices.host.machine import FRAME_SOCKET_UNIT, MODEL_FILE, Machine
from companion.pi.installer.clone import main
from companion.pi.installer.places import WIFI_AWAKE
from companion.sim.pi_files import MODELS, put
from tests.support.recording import record

STOCK = "# f\u00fcr Oma\r\ndtparam=audio=on\r\ndtoverlay=vc4-kms-v3d\r\n[cm4]\r\notg_mode=1\r\n"
CONFIG, GAMES = "/etc/aggravation/config.toml", "/var/lib/aggravation/games.sqlite3"
DROP_IN = "/etc/systemd/system/aggravation.service.d/root.conf"


class Pi:
    def __init__(self, folder, model):
        self.machine = Machine(folder, True, frozenset())
        self.commands, self.failing = [], None
        put(self.machine, MODEL_FILE, MODELS.get(model, model))
        put(self.machine, boot.FILE, STOCK)

    def _execute(self, command, capture):
        if not capture:
            self.commands.append(" ".join(command))
        if "venv" in command:
            put(self.machine, f"{command[-1]}/bin/python")
        return subprocess.CompletedProcess(command, capture or self.failing in command, "", "")

    def install(self, *flags):
        return main(flags, self.machine, self._execute)

    @property
    def files(self):
        root = self.machine.root
        return {f"/{p.relative_to(root)}": p.read_bytes() for p in root.rglob("*") if p.is_file()}


@pytest.fixture
def pi(tmp_path):
    return lambda model: Pi(tmp_path, model)


@pytest.mark.parametrize(
    ("model", "driver", "is_root", "lines"),
    [
        ("zero2", "neopixel", True, "dtparam=audio=off"),
        ("pi4", "neopixel", True, "dtparam=audio=off"),
        ("pi5", "neopixel", False, ""),
        ("pi3", "spi", False, "dtparam=spi=on core_freq=250 core_freq_min=250"),
        ("pi4", "spi", False, "dtparam=spi=on core_freq=500 core_freq_min=500"),
        ("pi5", "spi", False, "dtparam=spi=on"),
        ("pi3", "serial", False, ""),
    ],
)
def test_each_pi_gets_what_its_driver_needs_and_no_more(pi, capsys, model, driver, is_root, lines):
    pi = pi(model)
    assert pi.install("--leds", driver) == 0
    assert (FRAME_SOCKET_UNIT in pi.files) == is_root
    assert not [name for name, data in pi.files.items() if b"User=root" in data]
    added = pi.files[boot.FILE].decode().removeprefix(STOCK).split("\n")
    assert added[1:-2] == (["[all]", "dtoverlay=", *lines.split()] if lines else [])
    assert pi.files.get(f"{boot.FILE}.before-aggravation-1") == (STOCK.encode() if lines else None)
    assert ("sudo reboot" in capsys.readouterr().out) == bool(lines)
    extra = {"pi5": "[pi5]"}.get(model, "[pi]") if driver == "neopixel" else "[pins]"
    assert any(line.endswith(extra) for line in pi.commands)
    assert any(" gcc " in line for line in pi.commands) == (extra == "[pi]")


def test_a_dry_run_lists_the_changes_and_makes_none(pi, capsys):
    pi = pi("pi4")
    pi.machine = replace(pi.machine, is_root=False)
    before = pi.files
    assert (pi.install("--dry-run"), pi.install("--dry-run", "--uninstall")) == (0, 0)
    assert f"Would write {boot.FILE}\n" in capsys.readouterr().out
    assert (pi.install(), "sudo" in capsys.readouterr().err) == (2, True)
    assert (pi.files, pi.commands) == (before, [])


def test_again_upgrade_and_uninstall_leave_games_and_config_alone(pi):
    pi = pi("pi4")
    pi.install()
    put(pi.machine, GAMES, "precious")
    first = pi.files
    pi.install()
    assert {name.replace("/b/", "/a/"): data for name, data in pi.files.items()} == first

    put(pi.machine, CONFIG, mine := '[LEDS]\nDriver = " SPI "  # mine')
    assert pi.install() == 0
    assert not [name for name in pi.files if "aggravation-leds" in name]
    assert "systemctl stop aggravation-leds.socket" in pi.commands
    assert b"audio=off" not in pi.files[boot.FILE]

    assert pi.install("--uninstall") == pi.install("--uninstall") == 0
    left = {name: data.decode() for name, data in pi.files.items() if ".before-" not in name}
    assert left == {MODEL_FILE: MODELS["pi4"], boot.FILE: STOCK, CONFIG: mine, GAMES: "precious"}


@pytest.mark.parametrize(
    ("failing", "config", "flags", "fix"),
    [
        ("--quiet", "", [], "check the network"),
        (None, "[leds]\npin = 99", [], "line 2"),
        (None, "", ["--leds=spi"], "change it there"),
    ],
)
def test_a_failed_upgrade_leaves_the_old_version_running(pi, capsys, failing, config, flags, fix):
    pi = pi("pi5")
    pi.install()
    put(pi.machine, CONFIG, config)
    before, pi.commands, pi.failing = pi.files, [], failing
    assert (pi.install(*flags), fix in capsys.readouterr().err) == (2, True)
    assert before.items() <= pi.files.items()
    assert pi.machine.path("/opt/aggravation/current").readlink() == Path("a")
    assert not [line for line in pi.commands if line.startswith("systemctl")]


def test_an_upgrade_takes_root_from_the_service_and_hands_it_the_games(pi):
    pi = pi("pi4")
    put(pi.machine, DROP_IN, "[Service]\nUser=root")
    put(pi.machine, GAMES, "precious")
    assert pi.install() == 0
    assert not pi.machine.path(DROP_IN).parent.exists()
    handed = pi.commands.index("chown --recursive aggravation:aggravation /var/lib/aggravation")
    assert pi.commands[handed - 1] == "systemctl stop aggravation"


def test_wifi_stays_awake_for_the_page_until_an_uninstall(pi):
    pi = pi("zero2")
    put(pi.machine, CONFIG, "phone.enabled = true")
    assert pi.install() == 0
    assert b"wifi.powersave=2" in pi.files[WIFI_AWAKE]
    assert pi.install("--uninstall") == 0
    assert WIFI_AWAKE not in pi.files


def test_any_other_computer_is_refused(pi):
    pi = pi("Some Laptop")
    assert (pi.install(), pi.commands) == (2, [])


def test_the_wake_button_stays_until_it_is_taken_away(pi):
    pi = pi("pi4")
    assert pi.install("--leds=spi", "--wake-button") == pi.install() == 0
    assert pi.files[boot.FILE].endswith(b"=500\ndtoverlay=gpio-shutdown\n# aggravation: end\n")
    assert pi.install("--no-wake-button") == pi.install() == 0
    assert b"gpio-shutdown" not in pi.files[boot.FILE]


@pytest.mark.parametrize(
    ("config", "user"),
    [("buttons.hint = 3", "buttons.hint"), ("sound.buzzer = 3", "sound.buzzer")],
)
def test_the_wake_button_is_refused_when_its_pin_is_taken(pi, capsys, config, user):
    pi = pi("pi4")
    put(pi.machine, CONFIG, config)
    assert (pi.install("--wake-button"), pi.commands) == (2, [])
    assert user in capsys.readouterr().err


def test_a_pi_5_is_sent_to_its_own_power_button(pi, capsys):
    pi = pi("pi5")
    assert pi.install("--wake-button") == 0
    assert ("J2" in capsys.readouterr().out, pi.files[boot.FILE]) == (True, STOCK.encode())


def test_the_documented_command_needs_only_the_standard_library():
    script = Path(__file__).parents[2] / "systemd/install.py"
    answer = subprocess.run([sys.executable, "-IS", script, "--help"], capture_output=True)
    assert (answer.returncode, b"--wake-button" in answer.stdout) == (0, True)


def test_clips_are_installed_with_their_player_and_stay_until_an_uninstall(pi, tmp_path_factory):
    pi, clips = pi("pi4"), record(tmp_path_factory.mktemp("voice"), "Go.")
    assert (pi.install("--voice", str(clips.parent / "nowhere")), pi.commands) == (2, [])
    assert pi.install("--voice", str(clips.parent)) == pi.install() == 0
    assert pi.files[str(BOARD_VOICE / "en.clips")] == clips.read_bytes()
    assert any(" alsa-utils" in line for line in pi.commands)
    pi.install("--uninstall")
    assert str(BOARD_VOICE / "en.clips") not in pi.files
