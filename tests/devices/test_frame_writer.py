"""The process that keeps root, started as systemd starts it, through the real `neopixel`."""

import multiprocessing
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.config import Config
from companion.devices.errors import DeviceError, UnsupportedError
from companion.devices.host.machine import FRAME_SOCKET, MODEL_FILE, Machine
from companion.devices.leds.frame_writer import MOST_BYTES, without_root
from companion.devices.leds.reordering import ReorderingStrip
from companion.devices.pico.scans import Scans
from companion.sim.pi_files import MODELS, put

pytestmark = pytest.mark.slow

FAKE_PI = [sys.executable, Path(__file__).parents[1] / "support/fake_pi.py"]


def start_writer(folder, connection, *oddities):
    command = [*FAKE_PI, folder, "pi4", *oddities, "--", "frame_service"]
    with connection:
        return subprocess.Popen(command, stdin=connection, stdout=subprocess.PIPE, text=True)


@pytest.fixture
def service(tmp_path, monkeypatch):
    """What opens the strip for a daemon with no root, and what then starts its writer."""
    machine = Machine(tmp_path, False, frozenset())
    put(machine, MODEL_FILE, MODELS["pi4"])
    monkeypatch.setattr(Machine, "this_one", lambda: machine)
    machine.path("/run").mkdir()
    writers = []

    def start(*oddities):
        writers.append(start_writer(tmp_path, systemd.accept()[0], *oddities))
        return writers[-1]

    with (
        socket.create_server(str(machine.path(FRAME_SOCKET)), family=socket.AF_UNIX) as systemd,
        without_root(Config().driver, 2, Scans()) as open_strip,
    ):
        yield open_strip, start
    for writer in writers:
        writer.communicate(timeout=60)


def next_lit(writer):
    return next(frame for frame in map(bytes.fromhex, writer.stdout) if any(frame))


def test_frames_reach_the_wire_in_any_colour_order(service):
    open_strip, start = service
    writer = start()
    with closing(ReorderingStrip(open_strip, "GRB")) as strip:
        strip.show([(1, 2, 3), (9, 9, 9)])
        assert next_lit(writer) == bytes([2, 1, 3, 9, 9, 9])
        strip.reorder("GRBW")
        strip.show([(1, 2, 3), (9, 9, 9)])
        assert next_lit(writer) == bytes([2, 1, 3, 0, 0, 0, 0, 9, 0])


@pytest.mark.parametrize(
    ("oddity", "error", "fix"),
    [("new-revision", UnsupportedError, "move the data wire"), ("no-root", DeviceError, "GPIO18")],
)
def test_the_writers_fault_becomes_the_daemons(service, oddity, error, fix):
    open_strip, start = service
    start(oddity)
    with pytest.raises(error, match=fix):
        open_strip("GRB")


def test_a_writer_that_has_gone_is_reported(service):
    open_strip, start = service
    start().kill()
    with pytest.raises(DeviceError, match="has stopped"):
        open_strip("GRB")


@pytest.mark.parametrize("ending", ["daemon goes", "shutdown", 0, 4, MOST_BYTES + 3])
def test_it_ends_dark_and_shows_no_frame_of_a_wrong_length(tmp_path, ending):
    daemon, theirs = multiprocessing.Pipe()
    with start_writer(tmp_path, theirs) as writer, daemon:
        daemon.send_bytes(b"\1\2\3")
        assert next_lit(writer) == b"\1\2\3"
        assert daemon.recv_bytes() == b""
        if ending == "daemon goes":
            daemon.close()
        elif ending == "shutdown":
            writer.terminate()
        else:
            daemon.send_bytes(b"\xff" * ending)
        assert (writer.stdout.read().split(), writer.wait()) == (["000000"], 0)
