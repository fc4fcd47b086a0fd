import subprocess
import sys
from itertools import permutations
from random import Random

import pytest

from companion.board import leds
from companion.config import Config, ConfigError, load_config
from companion.config.writing import write_wiring
from companion.devices.errors import DeviceError
from companion.pi.bringup import screen
from companion.sim.led_chain import miswired
from tests.support.calibrator import Calibrator, wirings
from tests.support.shapes import EXTREMES

CLASSIC, CROSS = Config(), Config(board="cross4")
KEYS = {
    "enter": "\n",
    "space": " ",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1bOC",
    "left": "\x1bOD",
}


@pytest.mark.parametrize("spares", [0, 1, 2, 3])
def test_every_colour_order_is_found_whichever_pixels_are_hidden(spares):
    chain = [led for hole in CLASSIC.chain for led in (*"-" * spares, hole)]
    for order in map("".join, [*permutations("RGB"), *permutations("RGBW")]):
        assert Calibrator(CLASSIC, chain, order).calibration.find_order() == order


@pytest.mark.parametrize(("config", "order"), [(CLASSIC, "BRG"), (CROSS, "GRBW")])
@pytest.mark.parametrize("kind", wirings(CLASSIC.board, 0))
def test_a_chain_wired_any_way_is_mapped(config, order, kind):
    chain = wirings(config.board, 0)[kind]
    person = Calibrator(config, chain, order)
    assert person.run() == (chain, order)
    assert len(person.typed) < len(chain) * (10 if kind == "random" else 1.7)


def test_a_board_of_another_shape_with_no_die_is_mapped_and_written(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text('build = "simple"\nboard = "3x12h5g1"\n[leds]\ndie = false\n')
    config = load_config(path)
    chain, order = miswired(config.board, Random(1), has_die=False)
    assert Calibrator(config, chain, order).run() == (chain, order)
    write_wiring(path, config.board, order, chain)
    assert load_config(path).chain == (*chain, *"-" * (200 - len(chain)))


def test_slips_can_be_put_right():
    slips = {0: "b", 20: "x", 21: "backspace", 40: "?"}
    assert Calibrator(CROSS, CROSS.chain, "GRB", slips).run() == (list(CROSS.chain), "GRB")


@pytest.mark.parametrize(
    ("chain", "order", "fix"),
    [
        ([], "GRB", "check their power"),
        (CLASSIC.chain, "GRBW", "would split"),
        (CLASSIC.chain[1:], "GRB", "150 pixels .* is under C: mend"),
    ],
)
def test_a_chain_that_cannot_work_is_refused_with_the_reason(chain, order, fix):
    with pytest.raises(DeviceError, match=fix):
        Calibrator(Config(leds={"driver": "spi", "spi_short_zero": True}), chain, order).run()


@pytest.mark.parametrize("config", [CLASSIC, CROSS, *(Config(board=name) for name in EXTREMES)])
@pytest.mark.parametrize("rows", [30, 50])
def test_the_screen_has_a_place_for_every_led(config, rows):
    is_usual = config in (CLASSIC, CROSS)
    whole = screen.draw(config.board, {}, None, (), rows if is_usual else 100)
    assert "".join(whole).count("o") == len(config.chain)
    for hole in leds(config.board)[:: 1 if is_usual else 7]:
        assert "[" in "".join(screen.draw(config.board, {}, hole, (), 12)).replace("\x1b[", "")


def test_a_short_terminal_says_where_the_light_is():
    lines = screen.draw(CLASSIC.board, {"0": (9, 9, 9)}, "42", (), 12)
    assert (len(lines), "light below" in lines[-1]) == (13, True)


MINE = """\
# Oma's board
board = "cross4"  # the small one

[LEDs]
# bought in May
Order = "RGB"  # a guess
brightness = "40%"

[buttons]  # shared
go = 4
next = 13
"""


def test_the_command_writes_the_config_and_keeps_the_comments(tmp_path):
    chain, order = miswired(CROSS.board, Random(1))
    person = Calibrator(CROSS, chain, order)
    person.run()
    typed = "".join(KEYS.get(key, key) for key in person.typed)
    path = tmp_path / "config.toml"
    path.write_text(MINE)
    command = [sys.executable, "-m", "companion", "calibrate", "--sim", f"--config={path}"]

    stopped = subprocess.run(command, input=typed[:30] + "q", capture_output=True, text=True)
    assert (stopped.returncode, path.read_text()) == (1, MINE)
    assert "nothing was changed" in stopped.stderr

    assert subprocess.run(command, input=typed, capture_output=True, text=True).stderr == ""
    assert (list(load_config(path).chain), load_config(path).leds.order) == (chain, order)
    assert set(MINE.replace("RGB", order).split("\n")) <= set(path.read_text().split("\n"))
    assert path.with_name("config.toml.bak").read_text() == MINE


def test_the_colour_order_can_be_found_on_three_pixels_and_saved_alone(tmp_path):
    for order in ("BRG", "GRBW"):
        assert Calibrator(CROSS, CROSS.chain[:3], order).calibration.find_order() == order
    path = tmp_path / "config.toml"
    path.write_text(mine := MINE.replace("# bought in May", f"chain = {list(CROSS.chain[::-1])}"))
    command = [sys.executable, "-m", "companion", "calibrate", "--sim", "--order-only"]
    subprocess.run([*command, f"--config={path}"], input=b"brg", capture_output=True, check=True)
    assert path.read_text() == mine.replace("RGB", "BRG")


@pytest.mark.parametrize(
    "written",
    [
        b"# mine",
        b"[sound]\nspeech = False  # mine",
        b"leds.brightness = 0.3  # mine\n[buttons]\nhint = 2",
        b"leds = { brightness = 0.3 }  # mine",
        "[leds]\r\norder = \u201cRGB\u201d  # mine, f\u00fcr Oma\r\n".encode("utf-16"),
        f"[leds]\nchain = [  # mine\n{str(list(CLASSIC.chain))[1:]}".encode(),
    ],
)
def test_any_way_of_writing_the_config_survives(tmp_path, written):
    path, target = tmp_path / "link.toml", tmp_path / "config.toml"
    target.write_bytes(written)
    target.chmod(0o640)
    path.symlink_to(target)
    before = load_config(path)
    for chain in (CLASSIC.chain[::-1], CLASSIC.chain):
        write_wiring(path, CLASSIC.board, "BGR", chain)
        after = load_config(path)
        assert (after.chain, after.leds.order) == (chain, "BGR")
        assert (after.leds.brightness, after.buttons) == (before.leds.brightness, before.buttons)
        assert "# mine" in target.read_text()
    assert (tmp_path / "config.toml.bak").read_bytes() == written
    assert load_config(tmp_path / "config.toml.bak2").chain == CLASSIC.chain[::-1]
    assert (path.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)


def test_a_config_is_never_replaced_by_one_that_would_not_load(tmp_path):
    (tmp_path / "c.toml").write_text(MINE)
    with pytest.raises(ConfigError, match="cross4 has no hole"):
        write_wiring(tmp_path / "c.toml", CLASSIC.board, "GRB", CLASSIC.chain[::-1])
    assert [path.read_text() for path in tmp_path.iterdir()] == [MINE]
