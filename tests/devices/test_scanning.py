"""The shipped firmware's scans. Its fake pins fail any test in which an emitter is left on."""

from itertools import pairwise

import pytest

from companion.board.sensor_wiring import banks
from companion.devices.pico import scans
from companion.devices.pico.link import Link
from companion.devices.pico.protocol import ACK, FRAME, READINGS, SCAN, Message, MessageReader
from companion.devices.pico.scans import Scans
from companion.pi.bringup.coupon import PLAN as COUPON
from companion.rules import Board
from companion.sensors.health import SensorFault
from companion.sensors.scan import Plan
from companion.sim.sensor_model import BRIGHTEST, SensorModel
from tests.support.pico import shine, wire_sensors

PLAN = Plan(banks(Board.named("classic6")))


def fit(folder, plan=PLAN):
    model = SensorModel(plan)
    wire_sensors(folder, plan)
    shine(folder, model, 0)
    return model


def scan(pico, plan=PLAN):
    [reply] = MessageReader().feed(pico.exchange(Message(SCAN, 9, plan.request).encode()))
    assert reply[:2] == (READINGS, 9)
    return plan.decode(reply.payload)


@pytest.mark.parametrize("plan", [PLAN, COUPON])
def test_each_hole_is_read_from_its_own_sensor(plug_in, tmp_path, plan):
    pico, model = plug_in(), fit(tmp_path, plan)
    model.lamp = 0
    for bit in range(8):
        model.put([hole for at, hole in enumerate(plan.holes, 1) if at >> bit & 1], BRIGHTEST)
        shine(tmp_path, model, 0)
        assert scan(pico, plan).signal == pytest.approx(model.light(0).reflected, rel=0.03, abs=15)


def test_a_board_with_no_sensors_on_it_is_told_from_one_in_the_sun(plug_in, tmp_path):
    pico, model = plug_in(), fit(tmp_path)
    model.faults = dict.fromkeys(PLAN.banks[1].holes, SensorFault.DAZZLED) | {
        "2H1": SensorFault.UNPLUGGED
    }
    model.faults |= dict.fromkeys(PLAN.banks[1].holes[:1], SensorFault.STUCK)
    model.daylight = 1
    shine(tmp_path, model, 0)
    assert PLAN.among(~scan(pico).is_joined) == set(PLAN.banks[2].holes)


def test_a_frame_does_not_wait_for_the_rest_of_a_scan(plug_in, tmp_path):
    pico, _ = plug_in(), fit(tmp_path)
    sent = Message(SCAN, 1, PLAN.request).encode() + Message(FRAME, 2, bytes(420)).encode()
    replies = MessageReader().feed(pico.exchange(sent))
    assert [reply[:2] for reply in replies] == [(ACK, 2), (READINGS, 1)]
    assert pico.steps[0].frames < pico.steps[-1].frames


def test_the_documented_budget_is_what_a_scan_takes(plug_in, tmp_path):
    pico, _ = plug_in(), fit(tmp_path)
    scan(pico)
    pico.steps.clear()
    scan(pico)
    first, last = pico.steps[0], pico.steps[-1]
    longest = max(after.microseconds - step.microseconds for step, after in pairwise(pico.steps))
    figures = [
        f"{(last.waited - first.waited) / 1000:.1f} ms",
        f"{last.calls - first.calls:,} calls",
        f"{longest / 1000:.1f} ms",
    ]
    assert [each for each in figures if each not in " ".join(scans.__doc__.split())] == []


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"",
        PLAN.request[:-1],
        PLAN.request + bytes([10, 11, 8]),
        PLAN.request[:6] + bytes([0, 9, 4]),
        PLAN.request[:6] + bytes([8, 8, 4]),
        PLAN.request[:6] + bytes([8, 25, 4]),
        PLAN.request[:6] + bytes([8, 9, 9]),
        bytes([1, 2, 3, 4, 5, 6, 8, 9, 4]),
    ],
)
def test_a_request_that_makes_no_sense_is_ignored(plug_in, tmp_path, request_bytes):
    pico, _ = plug_in(), fit(tmp_path)
    assert pico.exchange(Message(SCAN, 1, request_bytes).encode()) == b""
    assert scan(pico).is_joined.all()


@pytest.fixture
def scanning(cable):
    fit(cable.folder)
    cable.heard, cable.losses = [], []
    cable.scans = Scans(
        PLAN.request,
        are_wanted=lambda: True,
        hear=lambda _readings, now: cable.heard.append(now),
        lose=lambda: cable.losses.append(cable.now),
    )
    cable.link = Link(str(cable.folder / "tty"), lambda: cable.now, cable.scans)
    cable.show(bytes(420))
    cable.run(0.2)
    return cable


def test_fifteen_scans_a_second_come_and_no_frame_is_skipped(scanning):
    frames = [bytes([number]) * 420 for number in range(1, 81)]
    scanning.heard.clear()
    scanning.pico.shown.clear()
    for frame in frames:
        scanning.show(frame)
        scanning.run(1 / 40, step=1 / 40)
    assert (len(scanning.heard), scanning.losses) == (30, [])
    assert scanning.pico.shown == frames


def test_lost_answers_are_asked_for_again_and_a_lasting_silence_is_reported(scanning):
    def without_readings(data):
        return [reply.encode() for reply in MessageReader().feed(data) if reply.kind != READINGS]

    scanning.to_host = without_readings
    scanning.run(0.9)
    assert not scanning.losses
    scanning.run(0.3)
    assert scanning.losses
    scanning.to_host = lambda data: [data]
    scanning.heard.clear()
    scanning.run(0.5)
    assert scanning.heard
    assert scanning.link.trouble is None
