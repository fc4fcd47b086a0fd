import shutil

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.devices.errors import DeviceError
from companion.devices.pico.protocol import Settings
from companion.devices.pico.strip import greet
from tests.support.pico import HUNG, ROOT

pytestmark = pytest.mark.usefixtures("patience_with_the_pico")


def firmware(pico, *flags, config=""):
    path = pico.path.with_name("config.toml")
    path.write_text(config)
    return CliRunner().invoke(main, ["firmware", f"--port={pico.path}", f"--config={path}", *flags])


def test_one_command_fills_a_pico_and_keeps_the_program_that_was_on_it(plug_in, tmp_path):
    (tmp_path / "ttyACM0-flash").mkdir()
    (tmp_path / "ttyACM0-flash/main.py").write_text("mine = 1")
    pico = plug_in(None)
    result = firmware(pico, config='board = "cross4"\n[leds]\norder = "GRBW"\npico_pin = "GP2"')
    assert (result.exit_code, "96 GRBW pixels on GP2" in result.output) == (0, True), result.output
    assert greet(str(pico.path))[1] == Settings(96, 2500, 2, "GRBW")
    assert (pico.flash / "main.py.old").read_text() == "mine = 1"
    for source in (ROOT / "firmware").glob("*.py"):
        assert (pico.flash / source.name).read_bytes() == source.read_bytes()


def test_running_firmware_lets_itself_be_replaced(plug_in, monkeypatch):
    monkeypatch.setattr("companion.devices.pico.copying._QUIT_SECONDS", HUNG)
    pico = plug_in()
    assert firmware(pico, config="[leds]\nmax_milliamps = 900").exit_code == 0
    assert greet(str(pico.path))[1].max_milliamps == 900
    assert not [*pico.flash.glob("*.old"), *pico.flash.glob("*.new")]
    assert "has stopped" in firmware(pico, "--stop").output


def test_a_copy_that_fails_leaves_the_old_firmware_whole(plug_in):
    pico = plug_in()
    (pico.flash / "link.py").write_text("# The old one.")
    (pico.flash / "main.py.new").mkdir()
    result = firmware(pico)
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert "could not be copied" in result.output
    assert (pico.flash / "link.py").read_text() == "# The old one."


def test_older_firmware_is_replaced(plug_in):
    pico = plug_in()
    source = pico.flash / "protocol.py"
    source.write_text(source.read_text().replace("VERSION = 2", "VERSION = 1"))
    pico.unplug()
    old = plug_in(None)
    with pytest.raises(DeviceError, match="another version's firmware"):
        greet(str(old.path))
    assert firmware(old).exit_code == 0
    assert greet(str(old.path)).settings.pixels == 140


def test_the_twins_that_macos_adds_are_not_copied(plug_in, tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    (folder / "._main.py").write_bytes(b"\0\5\x16\7")
    monkeypatch.setattr("companion.devices.pico.copying.FIRMWARE", folder)
    pico = plug_in(None)
    assert (firmware(pico).exit_code, list(pico.flash.glob("._*"))) == (0, [])
