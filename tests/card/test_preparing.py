"""`aggravation card`, on the maker's own computer."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.common import BOARD_VOICE
from companion.config import Config, load_config
from companion.pi.card import CardError
from companion.pi.card.laptop import drives, wheels
from companion.pi.card.manifest import Manifest
from tests.support.card import IMAGER_FILES
from tests.support.recording import record


def test_it_adds_its_own_files_and_leaves_imagers_settings_alone(card):
    assert card.prepare("--leds", "SPI").exit_code == 0
    backup = "config.txt.before-aggravation-1"
    changed = {name.split("/")[0] for name, _ in card.files.items() - IMAGER_FILES.items()}
    assert changed == {"aggravation", "cmdline.txt", "config.txt", backup}
    assert card.files[backup] == IMAGER_FILES["config.txt"]
    assert load_config(card.config).leds.driver == "spi"
    software = card.boot / "aggravation/software"
    Manifest.read(software).require_whole(software)


@pytest.mark.parametrize("board", ["classic6", "cross4", "6x20h6"])
def test_a_build_is_the_whole_command(card, board):
    result = card.prepare("--build=Simple", f"--board={board}")
    assert (result.exit_code, "assumes" in result.output) == (0, False)
    assert load_config(card.config) == Config(build="simple", board=board)


def test_a_card_that_assumed_its_wiring_says_so_and_its_advice_works(card):
    assert re.search("assumes LEDs on GPIO18.*--build simple", card.prepare().output)
    assert load_config(card.config) == Config()
    card.prepare("--build=simple")
    assert load_config(card.config) == Config(build="simple")
    assert "assumes" not in card.prepare().output


def test_a_driver_that_was_asked_for_wins_over_the_builds(card, tmp_path):
    (tmp_path / "mine.toml").write_text('leds.driver = "serial"')
    card.prepare("--build=simple", "--config", tmp_path / "mine.toml")
    card.prepare("--build=simple")
    assert load_config(card.config) == Config(build="simple", leds={"driver": "serial"})
    card.prepare("--build=plywood")
    card.prepare("--build=simple", "--leds=serial")
    assert load_config(card.config) == Config(build="simple", leds={"driver": "serial"})


def test_the_only_card_that_is_plugged_in_needs_no_name(card, monkeypatch):
    def prepare():
        return CliRunner().invoke(main, ["card", "--build=simple", "--no-voice"])

    monkeypatch.setattr(drives, "MOUNT_POINTS", [str(card.root / "*/*")])
    other = shutil.copytree(card.boot, card.root / "boot/bootfs 1")
    result = prepare()
    assert (result.exit_code, f"{other} and {card.boot} each hold" in result.stderr) == (2, True)
    assert card.files == IMAGER_FILES

    (other / "cmdline.txt").unlink()
    assert f"Preparing the card in {card.boot}." in prepare().output
    assert load_config(card.config).build == "simple"

    (card.boot / "config.txt").unlink()
    result = prepare()
    assert (result.exit_code, "No Pi's card was found" in result.stderr) == (2, True)


def test_a_second_run_writes_nothing_and_forgets_nothing(card):
    first = card.prepare("--leds=serial", "--pair", "--wake-button")
    written = {path: path.stat().st_mtime_ns for path in card.boot.rglob("*")}
    assert card.prepare().exit_code == 0
    assert card.prepare("--pair").output == first.output
    assert {path: path.stat().st_mtime_ns for path in card.boot.rglob("*")} == written


def test_an_upgrade_clears_the_old_version_and_mends_a_damaged_file(card):
    card.prepare()
    voice = card.boot / "aggravation/software/debs/espeak-ng_1+b1_arm64.deb"
    voice.write_text("damaged")
    card.version = "1.1"
    card.prepare()
    assert re.findall(r"companion-([\d.]+)-", " ".join(card.files)) == ["1.1"]
    assert voice.read_text() == "espeak-ng"


@pytest.mark.parametrize(
    ("changes", "fix"),
    [
        ({"config.txt": None}, "not a Pi's boot partition"),
        ({"cmdline.txt": None}, "not a Pi's boot partition"),
        ({"kernel7.img": "32 bits"}, "32-bit"),
        ({"user-data": None, "meta-data": None, "cmdline.txt": "rootwait"}, "older than Trixie"),
        ({"aggravation": "a file in the way"}, "yours to write to"),
    ],
)
def test_a_folder_that_would_not_work_is_refused_untouched(card, changes, fix):
    for name, text in changes.items():
        (card.boot / name).unlink(missing_ok=True)
        if text:
            (card.boot / name).write_text(text)
    before, result = card.files, card.prepare()
    assert (result.exit_code, fix in result.stderr, card.files) == (2, True, before)


@pytest.mark.parametrize(
    ("config", "flags", "fix"),
    [
        ("\nidle_minutes = 0", [], "mine.toml, line 2"),
        ("buttons.hint = 10", ["--leds=spi"], "mine.toml, line 1"),
        ("buttons.undo = 3", ["--wake-button"], "buttons.undo"),
        ("", ["--build=circuit", "--board=cross4"], "is a classic6 board"),
        ("", ["--host=marbles"], "add --pair"),
        ("", ["--pair", "--host=a/b"], "a name or an address"),
    ],
)
def test_settings_that_would_not_work_are_refused_untouched(card, tmp_path, config, flags, fix):
    (tmp_path / "mine.toml").write_text(config)
    result = card.prepare("--config", tmp_path / "mine.toml", *flags)
    assert (result.exit_code, fix in result.stderr, card.files) == (2, True, IMAGER_FILES)


def test_a_full_card_or_a_failed_download_leaves_it_untouched(card, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    assert "too full: free 2 MB" in card.prepare().stderr

    def fail(*_):
        raise CardError("no network")

    monkeypatch.setattr(wheels, "fetch", fail)
    assert (card.prepare().exit_code, card.files) == (2, IMAGER_FILES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_change_only_their_own_keys_of_the_cards_config(card, encoding):
    card.prepare()
    card.config.write_text("# für Oma\r\n[LEDS]\r\nOrder = \u201cRGB\u201d\r\n", encoding=encoding)
    assert card.prepare("--leds=spi", "--pair").exit_code == 0
    config = load_config(card.config)
    assert (config.leds.order, config.leds.driver, config.phone.enabled) == ("RGB", "spi", True)
    assert "# für Oma" in card.config.read_text("utf-8")


def test_a_given_config_is_copied_as_it_is_and_the_old_one_is_kept(card, tmp_path):
    card.prepare()
    card.config.write_text(old := 'leds.order = "BRG"')
    (tmp_path / "mine.toml").write_bytes(mine := b'board = "cross4"\r\n')
    kept = re.search(r"kept as (.*)\.\n", card.prepare("--config", tmp_path / "mine.toml").output)
    assert (card.config.read_bytes(), Path(kept[1]).read_text()) == (mine, old)


def test_the_code_leads_to_the_name_that_imager_gave(card):
    said = card.prepare("--pair").output
    secret = card.files["aggravation/phone-secret"].decode()
    assert f"http://marbles.local:8642/?key={secret}\n" in said
    assert f"//10.0.0.7:8642/?key={secret}" in card.prepare("--pair", "--host=10.0.0.7").output


def test_debians_packages_come_with_what_they_need_beyond_any_debian(card):
    card.prepare()
    index = card.files["aggravation/software/debs/Packages"].decode()
    names = [
        f"{name}_1+b1_arm64.deb" for name in ("alsa-utils", "espeak-ng", "libsonic0", "polkitd")
    ]
    assert re.findall(r"Filename: \./(.*)", index) == names
    assert [name.split("/")[-1] for name in sorted(card.files) if "arm64" in name] == names
    assert card.files["aggravation/software/python-headers.deb"] == b"libpython3.13-dev"


@pytest.mark.parametrize("spoilt", ["pool/libsonic0*", "dists/*/*/*/Packages.xz"])
def test_a_bad_mirror_stops_only_a_driver_that_must_be_compiled(card, spoilt):
    next(card.mirror.glob(spoilt)).write_text("something else")
    assert ("cannot be built" in card.prepare().stderr, card.files) == (True, IMAGER_FILES)
    result = card.prepare("--leds=spi")
    assert (result.exit_code, "will not speak" in result.stderr) == (0, True)
    assert not [name for name in card.files if "debs" in name]


def test_it_needs_no_module_that_windows_lacks():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(sys.argv[1:])); "
        "import companion.cli, companion.pi.card.laptop.settings, companion.pi.card.laptop.software"
    )
    lacking = ["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"]
    subprocess.run([sys.executable, "-c", script, *lacking], check=True)


def test_clips_go_on_the_card_with_their_player_and_outlast_an_upgrade(card, tmp_path):
    clips = record(tmp_path / "voice", "Go.")
    assert card.prepare("--voice", clips.parent).exit_code == 0
    card.version = "1.1"
    card.prepare()
    on_the_pi = card.root / BOARD_VOICE.relative_to("/") / "en.clips"
    assert on_the_pi.read_bytes() == clips.read_bytes()
    assert "aggravation/software/debs/alsa-utils_1+b1_arm64.deb" in card.files


def test_missing_or_damaged_clips_leave_the_card_alone(card, tmp_path):
    before = card.files
    assert "holds no clips" in card.prepare("--voice", tmp_path).output
    (tmp_path / "en.clips").write_text("damaged")
    assert "run `aggravation voice` again" in card.prepare("--voice", tmp_path).output
    assert card.files == before
