import os
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
import serial

from companion.devices.errors import DeviceError
from companion.devices.pico.link import Link
from companion.devices.pico.port import Port
from companion.devices.pico.protocol import FRAME, IDENTITY, Message, MessageReader
from companion.devices.pico.strip import PicoStrip, greet
from tests.support.pico import SETTINGS, open_pty


def is_pattern(frame):
    """The Pico's own patterns are one dim colour."""
    return frame == frame[:3] * 140 and max(frame) < 16


def harm(rng, kind):
    def carry(data):
        at = rng.randrange(len(data))
        if kind == "split":
            return [data[:at], data[at:]]
        if rng.random() < 0.5:
            return [data]
        flipped = bytes([data[at] ^ 1 << rng.randrange(8)])
        return {
            "dropped": [data[:at], data[at + rng.choice([1, 4, 64]) :]],
            "flipped": [data[:at], flipped, data[at + 1 :]],
            "junk": [data[:at], rng.randbytes(rng.randrange(1, 300)), data[at:]],
        }[kind]

    return carry


def test_sixty_frames_a_second_all_arrive_in_order(cable):
    cable.run(0.2)
    frames = [Random(number).randbytes(420) for number in range(300)]
    cable.pico.shown.clear()
    for frame in frames:
        cable.show(frame)
        cable.run(1 / 60, step=1 / 60)
    assert cable.pico.shown == frames


@pytest.mark.parametrize("kind", ["dropped", "flipped", "split", "junk"])
def test_no_corrupt_frame_shows_and_the_right_one_is_back_within_a_second(cable, kind):
    rng, sent = Random(kind), set()
    for _ in range(10):
        cable.to_pico = cable.to_host = harm(rng, kind)
        for _ in range(rng.randrange(10, 50)):
            sent.add(frame := rng.randbytes(420))
            cable.show(frame)
            cable.run(0.05)
        cable.to_pico = cable.to_host = lambda data: [data]
        cable.run(1)
        assert cable.pico.shown[-1] == frame
    assert all(shown in sent or is_pattern(shown) for shown in cable.pico.shown)


def test_an_unchanged_frame_is_kept_up_by_the_heartbeat(cable):
    cable.show(frame := Random(1).randbytes(420))
    cable.run(0.2)
    cable.pico.shown.clear()
    cable.run(10)
    assert set(cable.pico.shown) == {frame}


def test_a_killed_pico_has_the_newest_frame_within_a_second_of_its_return(cable):
    rng = Random(2)
    for away in (0, 0.05, 0.3, 5):
        cable.show(rng.randbytes(420))
        cable.run(0.05)
        cable.unplug()
        cable.show(newest := rng.randbytes(420))
        cable.run(away)
        assert not away or cable.link.trouble
        cable.plug_in()
        cable.run(1)
        assert {shown for shown in cable.pico.shown if not is_pattern(shown)} == {newest}
        assert cable.link.trouble is None


def test_a_killed_host_leaves_the_waiting_pattern_and_a_new_one_takes_over(cable):
    cable.show(frame := Random(3).randbytes(420))
    cable.run(0.5)
    cable.link.close()
    cable.pico.wait(3)
    assert is_pattern(cable.pico.shown[-1])
    cable.link = Link(str(cable.folder / "tty"), lambda: cable.now)
    cable.show(frame)
    cable.run(1)
    assert cable.pico.shown[-1] == frame


def test_a_stalled_pico_gathers_few_frames_and_is_reported(cable):
    cable.run(0.2)
    held = []
    cable.to_pico = lambda data: held.append(data) or []
    for number in range(180):
        cable.show(bytes([number]) * 420)
        cable.run(1 / 60, step=1 / 60)
    assert len([data for data in held if len(data) > 420]) <= 5
    assert "does not answer" in str(cable.link.trouble)


@pytest.mark.parametrize(("size", "seconds"), [(420, 0.017), (4000, 0.104), (4000, 0.165)])
def test_a_frame_is_not_sent_again_while_the_pico_is_working_on_it(cable, size, seconds):
    cable.run(0.2)
    held = []
    cable.to_pico = lambda data: held.append(data) or []
    cable.show(frame := bytes([1]) * size)
    cable.run(seconds + 0.02, step=0.01)
    assert [message.payload for message in MessageReader().feed(b"".join(held))] == [frame]


def test_another_protocol_version_is_refused_with_the_fix(cable):
    cable.to_host = lambda _data: [Message(IDENTITY, 1, b"\x03 anything at all").encode()]
    cable.show(bytes([99]) * 420)
    cable.run(0.1)
    assert "run `aggravation firmware`" in str(cable.link.trouble)
    assert all(map(is_pattern, cable.pico.shown))


@pytest.mark.usefixtures("patience_with_the_pico")
def test_the_pico_is_found_by_usb_id_and_followed_to_a_new_port(plug_in, monkeypatch, caplog):
    def on_usb(*picos):
        ports = [SimpleNamespace(device=str(pico.path), vid=0x2E8A, pid=5) for pico in picos]
        modem = SimpleNamespace(device=str(first.path.with_name("modem")), vid=0x12D1, pid=5)
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [modem, *ports])

    first = plug_in()
    on_usb(first)
    assert greet(None) == (str(first.path), SETTINGS)
    with closing(PicoStrip(None, 1, "RGB")) as strip:
        strip.show([(1, 2, 3)])
        assert first.next_frame()[:3] == b"\1\2\3"
        first.unplug()
        strip.show([(4, 5, 6)])
        on_usb(second := plug_in(name="ttyACM1"))
        assert second.next_frame()[:3] == b"\4\5\6"
    assert "has gone: check its USB cable" in caplog.text
    assert caplog.messages[-1] == "The Pico is back."


def test_show_returns_while_the_port_is_stuck(tmp_path):
    device, port = open_pty(tmp_path / "tty")  # Nothing ever reads the far end.
    with closing(Port(str(tmp_path / "tty"))) as stuck, pytest.raises(DeviceError, match="gone"):
        stuck.send(Message(FRAME, 0, bytes(1_000_000)))
    with closing(PicoStrip(str(tmp_path / "tty"), 1, "RGB")) as strip:
        for level in range(5000):
            strip.show([(level % 256, 0, 0)])
        os.close(device)
    os.close(port)


def test_each_way_that_a_port_will_not_open_has_its_fix(plug_in, tmp_path, monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    pico = plug_in()
    with closing(Port(str(pico.path))):
        for named, fix in [
            (None, "No Pico .* data cable"),
            (str(tmp_path / "absent"), "No such file.*plug the Pico in"),
            (str(pico.flash / "main.py"), "not a serial port"),
            (str(pico.path), "systemctl stop aggravation"),
        ]:
            with pytest.raises(DeviceError, match=fix):
                greet(named)


@pytest.mark.parametrize(
    ("cause", "fix"),
    [
        ("PermissionError(13, 'Access is denied.', None, 5)", "Another program holds"),
        ("FileNotFoundError(2, 'File not found.', None, 2)", "plug the Pico in.*--port"),
    ],
)
def test_on_windows_the_cause_is_read_from_pyserials_words(monkeypatch, cause, fix):
    def refuse(path, *_, **__):
        raise serial.SerialException(f"could not open port {path!r}: {cause}")

    monkeypatch.setattr(serial, "Serial", refuse)
    monkeypatch.setattr("companion.devices.pico.port.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(DeviceError, match=fix):
        Port("COM3")
