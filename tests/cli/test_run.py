import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion.board import reference_chain
from companion.daemon.watchdog import Watchdog
from companion.devices.errors import DeviceError
from companion.devices.power import power_off
from companion.pi.bringup.beeps import BeepCode, is_news
from companion.rules import Board
from companion.store.errors import StoreError
from companion.store.secret import make_secret
from tests.support.sim_process import Api

FAKE_PI = [sys.executable, Path(__file__).parent.parent / "support" / "fake_pi.py"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def run_command(folder, *oddities, config=""):
    (folder / "config.toml").write_text(config)
    flags = [f"--state-dir={folder / 'state'}", f"--config={folder / 'config.toml'}"]
    return [*FAKE_PI, folder, "pi4", *oddities, "--", "run", *flags]


@contextmanager
def running(command):
    with subprocess.Popen(command, text=True, process_group=0, **PIPES) as pi:
        try:
            assert any("is running" in line for line in pi.stdout), pi.stderr.read()
            yield pi
        finally:
            pi.kill()


@pytest.fixture
def systemd(monkeypatch):
    """The socket on which systemd hears from a service."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        listener.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + listener.getsockname()[1:].decode())
        yield listener


def test_run_takes_a_press_through_gpiod_to_the_leds_and_ends_dark(tmp_path, systemd):
    base = 3 * reference_chain(Board.named("classic6")).index("1B1")
    with running(run_command(tmp_path)) as pi:
        assert systemd.recv(99) == b"READY=1"
        print(17, file=pi.stdin, flush=True)
        frames = map(bytes.fromhex, pi.stdout)
        joined = next(pixel for frame in frames if any(pixel := frame[base : base + 3]))
        assert joined[1:] == b"\0\0", "seat 1 is green, which a GRB strip takes first"
        os.killpg(pi.pid, signal.SIGTERM)  # The frame writer gets it too.
        assert not any([*frames][-1])
        assert (pi.wait(), pi.stderr.read()) == (0, "")


@pytest.mark.slow
def test_the_leds_go_dark_even_if_the_daemon_is_killed(tmp_path):
    with running(run_command(tmp_path)) as pi:
        frames = map(bytes.fromhex, pi.stdout)
        assert any(map(any, frames))
        pi.kill()
        assert not any([*frames][-1])


def test_run_without_root_says_so_and_writes_no_frame(tmp_path):
    result = subprocess.run(
        run_command(tmp_path, "no-root"), input="", capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "needs root to write its frames: use sudo" in result.stderr
    assert not (tmp_path / "tones-12").exists(), "only the service beeps"
    assert result.stderr.count("\n") == 1


def test_leds_that_fail_mid_game_give_one_sentence_and_harm_no_game(board):
    table = board("cross4 B,B,7,30/B,B,B,20/-/- 0", dice=[2])
    table.press("go", "go")
    position = table.position
    table.close()
    config = 'board = "cross4"\n[leds]\ndriver = "spi"'
    with running(run_command(table.state_dir.parent, config=config)) as pi:
        errors = pi.communicate("break\n", timeout=60)[1]
    assert (pi.returncode, errors.count("\n")) == (2, 1)
    assert "run `aggravation doctor`" in errors
    table.restart()
    assert table.position == position


def test_run_does_not_wait_for_a_missing_pico(tmp_path, systemd):
    config = f'[leds]\ndriver = "serial"\nport = "{tmp_path}/tty"'
    with running(run_command(tmp_path, config=config)) as pi:
        assert systemd.recv(99) == b"READY=1"
        assert "plug the Pico in" in pi.stderr.readline()
        pi.terminate()
        assert (pi.wait(), pi.stderr.read()) == (0, "")


@pytest.fixture
def beeps(tmp_path, monkeypatch):
    """Makes `run` the service. Returns a count of the beeps in each round since it was asked."""
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))

    def heard(pin=12):
        (tones := tmp_path / f"tones-{pin}").touch()
        rounds = tones.read_text().split("pause\n")[:-1]
        tones.unlink()
        return [changes.split().count("0") for changes in rounds]

    return heard


@pytest.mark.parametrize(
    ("oddity", "config", "pin", "code", "status"),
    [
        ("", "[sound]\nbuzzer = 2\n[leds", 2, 2, 2),
        ("new-revision", "", 12, 3, 78),
        ("busy-pin", "", 12, 4, 2),
    ],
)
def test_the_service_beeps_a_fault_that_stops_the_lights(
    tmp_path, beeps, oddity, config, pin, code, status
):
    command = run_command(tmp_path, oddity, config=config)
    result = subprocess.run(command, input="", capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n"), beeps(pin)) == (status, 1, [code] * 3)


def test_the_service_beeps_for_a_missing_pico_and_goes_on(tmp_path, beeps):
    config = f'[leds]\ndriver = "serial"\nport = "{tmp_path}/tty"'
    with running(run_command(tmp_path, config=config)):
        assert beeps() == [3, 3, 3]


def test_a_fault_is_beeped_once_while_it_lasts(tmp_path):
    codes = [BeepCode.of(error) for error in (StoreError(), StoreError(), KeyError())]
    assert [code for code in codes if is_news(code, tmp_path)] == [5, 6]
    os.utime(tmp_path / "fault-5", (0, 0))
    assert is_news(BeepCode.GAMES, tmp_path)


@pytest.fixture
def port():
    """It is bound but not listening, so it can be asked for but is given to nobody by chance."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def test_run_serves_a_paired_phone_and_plays_on_if_the_port_is_taken(tmp_path, port):
    with socket.create_server(("127.0.0.1", port)):
        config = f'[phone]\nenabled = true\naddress = "127.0.0.1"\nport = {port}'
        with running(run_command(tmp_path, config=config)) as pi:
            assert "no phone page" in pi.stderr.readline()
    with running(run_command(tmp_path, config=config)):
        page, key = Api(f"http://127.0.0.1:{port}/"), make_secret(tmp_path / "state")
        assert page.request("api/state")[0] == 401
        assert page.request(f"api/state?key={key}")[1]["phase"] == "lobby"


def test_the_watchdog_is_fed_once_a_second_and_only_by_the_loop(systemd):
    times = [step / 40 for step in range(100)]
    watchdog = Watchdog(iter(times).__next__)
    for _ in times:
        watchdog.feed()
    watchdog.close()
    heard = [systemd.recv(99) for _ in range(4)]
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_power_off_asks_systemd_and_only_on_a_pi(tmp_path, monkeypatch):
    def stand_in(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    monkeypatch.setenv("PATH", os.fspath(tmp_path))  # The real systemctl is out of reach.
    monkeypatch.setattr("companion.devices.pi.MODEL_FILE", tmp_path / "model")
    stand_in('echo "$@" > "$0.asked"')
    with pytest.raises(DeviceError, match="not a Raspberry Pi"):
        power_off()
    assert not (tmp_path / "systemctl.asked").exists()

    (tmp_path / "model").write_text("Raspberry Pi 4 Model B")
    power_off()
    assert (tmp_path / "systemctl.asked").read_text().split()[-1] == "poweroff"
    stand_in("echo Access denied >&2; exit 1")
    with pytest.raises(DeviceError, match=r"Access denied.*install\.py"):
        power_off()
