"""A Pi's starts, on folders. No command is really run: `make virtual-pi` does that."""

import itertools
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from companion.audio.voice.clips import Clips
from companion.audio.voice.pack import NAMES_TO_ERASE, Pack, PackInfo, PackWriter
from companion.pi.installer import clone
from companion.pi.installer.places import CARD_UNIT, CONFIG, GAMES, WIFI_AWAKE
from companion.sim.pi_files import put
from companion.store.secret import make_secret, read_secret
from tests.support.card import files_in
from tests.support.starting_pi import PowerCut


@pytest.fixture
def used(pi, card):
    card.prepare("--leds=spi")
    assert pi.start() == pi.start() == 0
    return pi


def test_the_first_start_lets_cloud_init_finish_and_installs_from_the_card_alone(pi, card):
    card.prepare("--leds=spi", "--wake-button")
    assert (pi.start(), pi.version) == (0, "1.0")
    assert pi.ran("pip install") == pi.ran("--no-index") != []
    assert pi.ran("apt-get") == pi.ran("Dir::Etc::SourceList") != []
    assert b"\ndtparam=spi=on\n" in card.files["config.txt"]
    assert b"\ndtoverlay=gpio-shutdown\n" in card.files["config.txt"]
    steps = ["--ready", "cloud-init", "pip install", "--ready"]
    assert pi.order_of(*steps[:3], "reboot") == steps
    pi.start()
    assert "is installed" in pi.report
    assert f"Doctor:\n{pi.doctor}" in pi.report


def test_the_simple_build_alone_turns_spi_on(pi, card):
    card.prepare("--build=simple", "--pair")
    assert pi.start() == 0
    assert b"\ndtparam=spi=on\n" in card.files["config.txt"]
    assert card.prepare("--leds=serial").exit_code == 0
    assert pi.start() == 0
    assert b"spi=on" not in card.files["config.txt"]


def test_a_start_with_nothing_new_writes_nothing_and_does_not_hold_the_board_up(used, card):
    written = {path: path.lstat().st_mtime_ns for path in card.root.rglob("*")}
    used.start()
    assert used.commands[0] == "systemd-notify --ready"
    assert {path: path.lstat().st_mtime_ns for path in card.root.rglob("*")} == written


def test_after_a_fault_doctor_gets_the_pins_first(used):
    used.doctor = "ok        model\nfault     buttons"
    used.start()
    used.start()
    assert used.order_of("doctor", "--ready") == ["doctor", "--ready"]


@pytest.mark.parametrize("is_upgrade", [False, True])
def test_a_power_cut_at_any_step_is_made_good_at_the_next_start(
    pi, card, tmp_path, monkeypatch, is_upgrade
):
    if is_upgrade:
        card.prepare("--leds=serial")
        pi.start()
        put(pi.machine, f"{GAMES}/games.sqlite3", "precious")
        card.version = "1.1"
    card.prepare("--leds=spi", "--pair")
    before = shutil.copytree(card.root, tmp_path / "before", symlinks=True)

    def outcome():
        pi.steps_left = None
        assert pi.start() == pi.start() == 0
        files = files_in(card.root).items()
        slots = [path.name for path in pi.machine.path("/opt/aggravation").glob("?")]
        passing = ("opt/", "run/", "boot/firmware/config.txt.before")
        return pi.version, len(slots), {n: data for n, data in files if not n.startswith(passing)}

    uncut, replace = outcome(), Path.replace
    assert uncut[:2] == (card.version, 1)
    assert pi.machine.read(f"{GAMES}/games.sqlite3") == ("precious" if is_upgrade else "")
    monkeypatch.setattr(Path, "replace", lambda *paths: pi.step() or replace(*paths))
    for steps in itertools.count():
        shutil.rmtree(card.root)
        shutil.copytree(before, card.root, symlinks=True)
        pi.steps_left = steps
        try:
            pi.start()
            break
        except PowerCut:
            assert pi.version or not is_upgrade, steps
            assert outcome() == uncut, steps
    assert steps > 25


@pytest.mark.parametrize("name", ["manifest.json", "wheels/pip-1-py3-none-any.whl"])
def test_a_card_that_was_pulled_early_leaves_the_old_version_playing(used, card, name):
    card.version = "1.1"
    card.prepare()
    (card.boot / "aggravation/software" / name).write_text("{")
    assert (used.start(), used.version) == (2, "1.0")
    assert "run `aggravation card` on it again" in used.report


def test_a_driver_that_must_be_compiled_is_built_from_the_card_alone(pi, card):
    card.prepare()
    assert (pi.start(), pi.version, "runs without" in pi.report) == (0, "1.0", False)
    assert pi.ran("pip install") == pi.ran("--no-index") == pi.ran("CPATH=") != []
    assert pi.ran("apt-get") == pi.ran("Dir::Etc::SourceList") != []
    assert pi.order_of("--extract", "pip install") == ["--extract", "pip install"]


def test_a_system_with_no_compiler_is_told_so(pi, card):
    card.prepare()
    pi.failing = "gcc"
    assert (pi.start(), "built with gcc" in pi.report) == (2, True)


def test_a_voice_that_will_not_install_stops_nothing(pi, card):
    card.prepare("--leds=serial")
    pi.failing = "--fix-broken"
    assert (pi.start(), "runs without espeak-ng" in pi.report) == (0, True)


def test_the_picos_firmware_is_copied_once_it_is_there_and_after_each_change(pi, card):
    card.prepare("--leds=serial")
    pi.failing = "aggravation firmware"
    pi.start()
    assert "tried again at the next start. It is not there." in pi.report
    pi.failing, copies = None, []
    for order in ("GRB", "GRB", "RGB"):
        card.config.write_text(f'leds = {{driver = "serial", order = "{order}"}}')
        pi.start()
        copies.append(len(pi.ran("aggravation firmware")))
    assert copies == [1, 0, 1]


def test_the_config_follows_whichever_side_was_edited(used, card):
    card.config.write_text(on_card := 'leds.driver = "serial"')
    used.start()
    assert (used.machine.read(CONFIG), used.ran("pip install")) == (on_card, [])
    assert b"spi=on" not in card.files["config.txt"]

    put(used.machine, CONFIG, on_pi := f"{on_card} # calibrated")
    used.start()
    assert card.config.read_text() == on_pi

    put(used.machine, CONFIG, on_pi := f"{on_card} # again")
    card.config.write_text(on_card)
    used.start()
    kept = next(card.config.parent.glob("config-replaced-*"))
    assert (used.machine.read(CONFIG), kept.read_text()) == (on_card, on_pi)
    assert kept.name in used.report


@pytest.mark.parametrize(
    ("slip", "said"), [("\nboard = 7", "line 2"), ("buttons.menu = 3", "needs GPIO3")]
)
def test_a_slip_in_the_cards_config_is_reported_and_the_last_good_one_stays(used, card, slip, said):
    card.prepare("--wake-button")
    good = used.machine.read(CONFIG)
    card.config.write_text(slip)
    assert (used.start(), said in used.report) == (0, True)
    assert (used.machine.read(CONFIG), card.config.read_text()) == (good, slip)


def test_a_slip_before_the_first_start_is_reported(pi, card):
    card.prepare()
    card.config.write_text("board = 7")
    assert (pi.start(), pi.version, "line 1" in pi.report) == (2, "", True)


@pytest.mark.parametrize("flags", [[], ["--leds=spi"]])
def test_a_pi_that_was_set_up_from_a_clone_keeps_its_config(pi, card, flags):
    put(pi.machine, CONFIG, mine := 'leds = {driver = "spi", order = "RGB"}')
    card.prepare(*flags)
    pi.start()
    assert pi.machine.read(CONFIG) == card.config.read_text() == mine


def test_wifi_stays_awake_while_the_page_is_on(used, card):
    put(used.machine, "/sys/class/net/wlan0/wireless/empty")
    put(used.machine, "/usr/sbin/iw")
    assert not used.machine.path(WIFI_AWAKE).exists()
    card.prepare("--pair")
    used.start()
    assert "\n[connection]\nwifi.powersave=2" in used.machine.read(WIFI_AWAKE)
    assert used.ran("iw dev wlan0 set power_save off")
    used.start()
    assert not used.ran("NetworkManager")
    card.config.write_text('leds.driver = "spi"')
    used.start()
    assert not used.machine.path(WIFI_AWAKE).exists()


def test_the_printed_code_works_until_the_pi_makes_a_new_one(used, card):
    said, games = card.prepare("--pair").output, used.machine.path(GAMES)
    used.start()
    assert f"key={read_secret(games)}\n" in said
    newer = make_secret(games)
    used.start()
    assert (read_secret(games), "aggravation/phone-secret" in card.files) == (newer, False)


@pytest.mark.parametrize("flags", [[], ["--uninstall"]])
def test_the_installer_of_a_clone_takes_over_from_the_card(used, card, flags):
    put(used.machine, CARD_UNIT)
    assert clone.main(flags, used.machine, used.execute) == 0
    assert not used.machine.path(CARD_UNIT).exists()
    assert not (card.boot / "aggravation/software").exists()


def test_what_runs_from_the_card_needs_only_the_standard_library():
    command = [sys.executable, "-S", "-c", "import companion.pi.card.on_pi.startup"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)


@pytest.mark.parametrize("flags", [[], ["--wake-button"]])
def test_the_circuit_boards_get_their_amplifier_and_one_wake_button(pi, card, flags):
    card.prepare("--build=circuit", *flags)
    assert (pi.start(), len(pi.ran("aggravation firmware"))) == (0, 1)
    lines = b"dtoverlay=\ndtoverlay=max98357a\ndtoverlay=gpio-shutdown\n# aggravation: end\n"
    assert card.files["config.txt"].endswith(lines)


def test_a_forgotten_name_leaves_the_cards_clips_at_the_next_start(pi, card, monkeypatch):
    card.prepare("--leds=spi")
    path, games = card.boot / "aggravation/voice/en.clips", pi.machine.path(GAMES)
    path.parent.mkdir()
    with closing(PackWriter(path, PackInfo("voice", "", "", 8000, ["Avalon", "Ben"]))) as writer:
        for words in ("avalon", "ben", "wins"):
            writer.add(words, b"sound")
    pi.start()
    games.mkdir(parents=True, exist_ok=True)
    with monkeypatch.context() as patch:
        patch.setattr(PackWriter, "__init__", Mock(side_effect=OSError("Read-only file system")))
        Clips(path.parent, games).forget(["AVALON"])
    assert not any(b"avalon" in each.read_bytes().lower() for each in games.iterdir())

    pi.start()
    assert b"avalon" not in path.read_bytes().lower()
    assert (Pack(path).about.names, set(Pack(path).lengths)) == (["Ben"], {"ben", "wins"})
    assert not (games / NAMES_TO_ERASE).exists()
