"""The daemon's real sensors, on the shipped firmware: what lasts, and what stays as it was."""

import json
from contextlib import closing
from queue import SimpleQueue

import pytest

from companion.board.sensor_wiring import banks
from companion.cli.run import _hardware
from companion.config import Config
from companion.messages.intents import SensorState
from companion.sensors import saved
from companion.sensors.calibration import Levels
from companion.sensors.health import SensorFault
from companion.sensors.scan import Plan
from companion.sim.sensor_model import SensorModel
from tests.support.pico import HUNG, Pico, shine, wire_sensors
from tests.support.sensing_table import BOARD, SensingTable
from tests.support.sensor_calibration import calibrate, measure_empty
from tests.support.table import GO


@pytest.fixture
def table(tmp_path):
    table = SensingTable(tmp_path)
    yield table
    table.close()
    table.cable.unplug()


def start_calibrated(table):
    bare = {hole: each._replace(marble=0) for hole, each in table.model.calibration().items()}
    saved.save(table.state_dir, bare)
    table.restart()
    table.wait(0.3)


def test_until_it_is_calibrated_nothing_is_scanned_detected_or_missed(table):
    table.wait(1)
    assert not table.cable.pico.steps
    table.cable.unplug()
    table.wait(2)
    assert table.states == []
    assert "trouble" not in [event["kind"] for event in table.events]


@pytest.mark.parametrize("cause", ["left off the order", "no Pico"])
def test_calibrating_without_sensors_says_so_and_changes_nothing(table, cause):
    if cause == "no Pico":
        table.cable.unplug()
    table.model.faults = {bank.holes[0]: SensorFault.UNPLUGGED for bank in table.model.plan.banks}
    measure_empty(table, table.model.put)
    table.wait(4)
    assert "No sensor answers" in table.said
    assert table.states == []
    assert not table.scans.are_wanted() or cause == "no Pico"
    assert not (table.state_dir / saved.FILE).exists()


def test_a_calibration_that_cannot_be_saved_is_still_used(table):
    (table.state_dir / f"{saved.FILE}.new").mkdir()
    calibrate(table, table.model.put)
    assert "could not be saved" in table.said
    table.sense(["8"])


def test_what_play_teaches_is_kept(table):
    start_calibrated(table)
    table.sense(["8"])
    table.wait(3.5)
    table.restart()
    kept = saved.load(table.state_dir, BOARD.holes)
    assert [hole for hole, levels in kept.items() if levels.marble] == ["8"]


def test_a_sleeping_board_is_not_scanned_and_detects_what_changed_when_it_wakes(table):
    start_calibrated(table)
    table.now += 60 * table.config.idle_minutes
    table.wait(0.2)
    assert table.phase == "asleep"
    table.cable.pico.steps.clear()
    table.model.put(["8"])
    table.wait(2)
    assert not table.cable.pico.steps
    table.press(GO)
    table.wait(0.5)
    assert table.states == [SensorState(), SensorState(frozenset(["8"]))]


def test_a_damaged_calibration_leaves_the_buttons_to_play(table, caplog):
    (table.state_dir / saved.FILE).write_text("{")
    table.restart()
    table.wait(0.3)
    assert "is damaged" in caplog.text
    assert table.states == []


@pytest.mark.parametrize(
    "holes",
    [
        {},
        [],
        {"C": None},
        {"C": {"empty": "0", "noise": 3}},
        {"C": {"empty": float("nan"), "noise": 3}},
        {"C": {"empty": 0, "noise": -1}},
        {"C": {"empty": 0, "noise": 3, "is_dead": "no"}},
    ],
)
def test_a_damaged_file_is_named_with_the_fix(tmp_path, holes):
    (tmp_path / saved.FILE).write_text(json.dumps({"format": 1, "holes": holes}))
    with pytest.raises(saved.CalibrationError, match=r"sensors\.json is damaged: .* calibrate"):
        saved.load(tmp_path, ["C"])


def test_format_1_opens_and_a_later_one_is_left_alone(tmp_path):
    text = '{"format": 1, "holes": {"C": {"empty": 2, "noise": 4, "marble": 90, "is_dead": false}}}'
    (tmp_path / saved.FILE).write_text(text)
    assert saved.load(tmp_path, ["C"]) == {"C": Levels(2, 4, 90, is_dead=False)}
    (tmp_path / saved.FILE).write_text('{"format": 2}')
    with pytest.raises(saved.CalibrationError, match="another version"):
        saved.load(tmp_path, ["C"])


@pytest.mark.usefixtures("patience_with_the_pico")
def test_run_detects_a_marble_through_the_link_s_own_thread(tmp_path):
    model, pico = SensorModel(Plan(banks(BOARD))), Pico(tmp_path / "tty")
    model.put(["8"])
    wire_sensors(tmp_path, model.plan)
    shine(tmp_path, model, 0)
    saved.save(tmp_path, model.calibration())
    config, inbox = Config(build="circuit", leds={"port": str(pico.path)}), SimpleQueue()
    with (
        _hardware(config, tmp_path) as hardware,
        closing(hardware.open_sensors(inbox.put)),
        closing(hardware.open_strip("GRB")),
    ):
        try:
            assert inbox.get(timeout=HUNG) == SensorState(frozenset(["8"]))
        finally:
            pico.unplug()
        assert inbox.get(timeout=HUNG) == SensorState(is_connected=False)
