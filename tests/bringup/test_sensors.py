"""What doctor and coupon make of the sensors."""

import re
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from companion.board.sensor_wiring import banks
from companion.cli import main
from companion.config import Config
from companion.devices.errors import DeviceError
from companion.devices.host.findings import DoctorContext
from companion.devices.host.machine import Machine
from companion.pi.bringup import scanning
from companion.pi.bringup.coupon import PLAN as COUPON
from companion.pi.bringup.coupon import CouponTrial
from companion.pi.bringup.sensor_checks import check_sensors
from companion.sensors import saved
from companion.sensors.health import SensorFault
from companion.sensors.scan import Plan
from companion.sim.sensor_model import BRIGHTEST, SensorModel
from tests.support.pico import SETTINGS, Pico, shine, wire_sensors

CONFIG = Config(build="circuit")


@pytest.fixture
def model(monkeypatch):
    model = SensorModel(Plan(banks(CONFIG.board)))
    monkeypatch.setattr(scanning, "from_pico", lambda *_, **__: model.take_scans)
    return model


def examine(folder, **options):
    findings = check_sensors(CONFIG, folder, **options)
    return [(finding.verdict, click.unstyle(finding.text)) for finding in findings]


def marks(text):
    return "".join("".join(text.splitlines()[1:-2]).split())


def test_the_picture_has_every_hole_and_each_fault_has_its_fix(model, tmp_path):
    known = model.calibration()
    saved.save(tmp_path, {**known, "9": known["9"]._replace(marble=0)})
    model.faults = {
        "3": SensorFault.STUCK,
        "4": SensorFault.DAZZLED,
        "6": SensorFault.DEAD,
        "2H1": SensorFault.UNPLUGGED,
    }
    (verdict, picture), *faults = examine(tmp_path)
    assert (verdict, len(marks(picture))) == ("ok", 133)
    assert sorted(re.sub("[2-9+]", "", marks(picture))) == sorted(".SZX" + "U" * 22)
    assert [verdict for verdict, _ in faults] == ["fault"] * 4
    assert re.search(
        "and 14 more: .*ribbon.*Stuck at 3: .*Dazzled at 4: .*sun.*Dead at 6: ", str(faults)
    )


def test_sensors_that_were_left_off_or_are_not_calibrated_are_no_fault(model, tmp_path):
    assert [verdict for verdict, _ in examine(tmp_path)] == ["ok", "unchecked"]
    model.faults = {bank.holes[0]: SensorFault.UNPLUGGED for bank in model.plan.banks}
    assert examine(tmp_path) == [("ok", "none is fitted, so the buttons do everything")]


def test_while_the_service_runs_the_saved_margins_are_shown(model, tmp_path):
    saved.save(tmp_path, model.calibration())
    (verdict, _), (_, picture) = examine(tmp_path, is_service_on=True)
    assert (verdict, len(marks(picture))) == ("unchecked", 133)


def test_doctor_draws_them_for_the_circuit_build_alone(tmp_path):
    (config := tmp_path / "config.toml").write_text('build = "circuit"')
    assert "133 of 133" in CliRunner().invoke(main, f"doctor --sim zero2 --config {config}").output
    assert "sensors" not in CliRunner().invoke(main, "doctor --sim").output


@pytest.fixture
def pico(tmp_path, patience_with_the_pico):
    pico = Pico(tmp_path / "tty")
    yield pico
    pico.unplug()


def test_a_pico_with_older_firmware_is_told_to_update(tmp_path, pico):
    source = pico.flash / "protocol.py"
    source.write_text(source.read_text().replace("VERSION = 2", "VERSION = 1"))
    pico.unplug()
    old = Pico(pico.path, settings=None)
    config = Config(build="circuit", leds={"port": str(old.path), "max_milliamps": 20000})
    context = DoctorContext(Machine(tmp_path, False, frozenset()), lambda _: True, list)
    try:
        findings = [
            *config.driver.check(context, SETTINGS.pixels),
            *check_sensors(config, tmp_path),
        ]
    finally:
        old.unplug()
    assert [finding.verdict for finding in findings] == ["fault", "fault"]
    assert all("run `aggravation firmware`" in finding.text for finding in findings)


def test_scans_are_taken_by_hand_from_the_firmware_which_is_left_dark(tmp_path, pico):
    model = SensorModel(COUPON)
    model.put(["2"], BRIGHTEST)
    wire_sensors(tmp_path, COUPON)
    shine(tmp_path, model, 0)
    scans = scanning.from_pico(str(pico.path), COUPON, frame=b"\xff" * 9)(2)
    assert [COUPON.among(scan.signal > 100) for scan in scans] == [{"2"}] * 2
    while pico.next_frame()[:9] != b"\xff" * 9:
        pass
    while any(pico.next_frame()):
        pass


@pytest.mark.parametrize(
    ("typed", "code", "verdict"),
    [
        ("\nred\nblue\n\n", 0, "GO: in this light, the sensors detect red, blue."),
        ("\nred\nclear\n\n", 1, "NO GO\nThe clear marbles are too faint"),
        ("\n\n", 2, "No marbles were tried"),
    ],
)
def test_the_coupon_s_verdict(typed, code, verdict):
    result = CliRunner().invoke(main, "coupon --sim", input=typed)
    assert result.exit_code == code
    assert verdict in result.output


def test_the_coupon_objects_to_sun_to_a_mixed_set_and_to_no_coupon():
    model = SensorModel(COUPON)
    trial = CouponTrial(take := model.take_scans)
    model.gains *= 2
    for name, shade in {"white": 0.3, "green": 0.08}.items():
        model.put(())
        model.put(COUPON.holes, shade)
        assert len(list(trial.try_marbles(name))) == 3
    assert "green marbles are far duller" in "".join(trial.marble_objections())
    model.put(())
    model.faults["2"] = SensorFault.DAZZLED
    assert "Hole 2 is dazzled" in "".join(CouponTrial(take).room_objections())
    model.faults["2"] = SensorFault.UNPLUGGED
    with pytest.raises(DeviceError, match="No sensor answers"):
        CouponTrial(take)


def test_the_coupon_needs_nothing_that_windows_lacks():
    program = """if True:
        import sys, click, mpremote.transport_serial, numpy, serial.tools.list_ports, companion.cli
        sys.platform = "win32"
        sys.modules.update(termios=None, tty=None, fcntl=None)
        import companion.pi.bringup.coupon, companion.devices.pico.copying
    """
    subprocess.run([sys.executable, "-c", program], check=True)
