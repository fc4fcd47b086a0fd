"""The config line that names a build."""

import re
from pathlib import Path

import pytest

from companion.board import circuit_chain, leds, reference_chain
from companion.board.sensor_wiring import ADC_PINS, SELECT_PINS, banks
from companion.config import Config, ConfigError, load_config
from companion.config.builds import BUILDS
from companion.rules import Board

MANUAL = Path(__file__).parents[1] / "docs/building/configuration.md"
CLASSIC = Board.named("classic6")


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "config.toml").write_text(text)
        return load_config(tmp_path / "config.toml")

    return load


@pytest.mark.parametrize("line", ['build = "circuit"', 'Build = " Circuit "'])
def test_one_line_stands_for_the_keys_that_the_manual_lists(load, line):
    keys = re.search(r"## The circuit-board build.*?```toml\n(.*?)```", MANUAL.read_text(), re.S)[1]
    named, spelt = load(line), load(keys)
    assert (named.leds, named.buttons, named.sound) == (spelt.leds, spelt.buttons, spelt.sound)
    assert named.chain == circuit_chain(CLASSIC)
    assert named.boot_lines == ("dtoverlay=max98357a", "dtoverlay=gpio-shutdown")


def test_the_simple_build_stands_for_the_keys_that_the_manual_lists(load):
    keys = re.search(r"## The simple board.*?```toml\n(.*?)```", MANUAL.read_text(), re.S)[1]
    named, spelt = load('build = "simple"'), load(keys)
    assert (named.leds, named.buttons, named.sound) == (spelt.leds, spelt.buttons, spelt.sound)
    assert len(named.button_pins) == 5
    assert named.leds.max_milliamps <= 0.75 * BUILDS["simple"].fuse_milliamps


@pytest.mark.parametrize(("board", "left_over"), [("classic6", 57), ("cross4", 101)])
def test_the_simple_chain_is_the_whole_string_on_either_board(load, board, left_over):
    config = load(f'build = "simple"\nboard = "{board}"')
    assert config.chain == ("-",) * 3 + reference_chain(config.board) + ("-",) * left_over
    assert len(config.chain) == 200


def test_a_chain_that_is_written_for_the_simple_board_still_covers_its_whole_string(load):
    config = load('build = "simple"\n[leds]\nchain = "reference"')
    assert config.chain == reference_chain(CLASSIC) + ("-",) * 60


def test_the_plywood_build_is_the_default(load):
    assert load('build = "plywood"') == Config()
    assert Config().boot_lines == ()


def test_a_written_key_wins_and_leaves_the_rest_of_the_build(load):
    config = load('build = "circuit"\n[leds]\nmax_milliamps = 900')
    assert (config.leds.max_milliamps, config.leds.driver) == (900, "serial")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('build = "circut"', "line 1: build: .*circuit"),
        ("build = [1]", "line 1: build: "),
        ('board = "cross4"\nbuild = "circuit"', "line 2: build: .* classic6 board, not cross4"),
        ('build = "circuit"\n[sound]\nbuzzer = 18', "line 3: .*GPIO18 .* amplifier's bit clock"),
        ('build = "circuit"\n[sound]\nbuzzer = 17', "line 3: sound.buzzer: GPIO17 is used twice"),
        ('build = "circuit"\nleds = 3', "line 2: leds: is a section"),
    ],
)
def test_what_does_not_fit_the_build_is_refused_with_its_line(load, text, message):
    with pytest.raises(ConfigError, match=message):
        load(text)


def test_the_circuit_chain_is_what_boards_were_made_to():
    chain = circuit_chain(CLASSIC)
    assert sorted(chain) == sorted(leds(CLASSIC))
    assert " ".join(chain[:33]) == (
        "C D1 D2 D5 D4 D3 D6 D7 0H3 0H4 76 77 78 79 80 81 82 83 0 0B4 0B3 0B2 0B1 5 4 3 2 1 "
        "0H1 0H2 1H3 1H4 6"
    )


def test_each_hole_has_one_sensor_and_each_of_the_picos_pins_one_job():
    assert sorted(hole for bank in banks(CLASSIC) for hole in bank.holes) == sorted(CLASSIC.holes)
    pins = [Config(build="circuit").leds.pico_pin, *SELECT_PINS, *ADC_PINS]
    pins += [pin for bank in banks(CLASSIC) for pin in (bank.enable_pin, bank.emitter_pin)]
    assert len(set(pins)) == len(pins) == 21
