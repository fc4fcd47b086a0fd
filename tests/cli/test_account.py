"""Who serves the page, as the kernel tells it. It needs root, which .ci/run gives it."""

import os
import pwd
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion.cli.account import own_state_dir
from companion.web.listening import PortError, listen_unattended
from tests.support.sim_process import Api

pytestmark = [
    pytest.mark.slow,
    pytest.mark.needs("setpriv"),
    pytest.mark.skipif(os.geteuid() != 0 and not os.environ.get("CI"), reason="it needs root"),
]

FAKE_PI = [sys.executable, "-B", Path(__file__).parents[1] / "support/fake_pi.py"]
# Python and tmp_path may be in folders that only root can enter, so file modes are set aside.
ANY_FILE = [
    *("setpriv", "--securebits=+no_setuid_fixup"),
    *("--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
]
MAKER, SERVICE = pwd.getpwnam("nobody"), pwd.getpwnam("daemon")


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def sudo(*command):
    environment = os.environ | {"SUDO_UID": str(MAKER.pw_uid)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*ANY_FILE, *command], env=environment, text=True, **pipes) as process:
        try:
            assert any(re.search("is running|Play at", line) for line in process.stdout)
            yield process
        finally:
            process.terminate()
            process.communicate()


def listeners(port):
    """The socket's owner, and the real, effective and saved users of each process that has it."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    [(owner, inode)] = [
        (int(user), inode)
        for _, local, _, state, _, _, _, user, _, inode, *_ in rows
        if (local, state) == (f"0100007F:{port:04X}", "0A")
    ]
    find = ["find", "/proc", "-maxdepth", "3", "-lname", f"socket:?{inode}?", "-printf", "%h\n"]
    holders = subprocess.run(find, capture_output=True, text=True).stdout.split()
    assert holders
    statuses = "".join(Path(folder).with_name("status").read_text() for folder in holders)
    return {owner, *map(int, " ".join(re.findall("Uid:(.*)", statuses)).split())}


def run(folder, model, driver, port):
    (folder / "config.toml").write_text(
        f'leds = {{driver = "{driver}", port = "{folder}/tty"}}\n'
        f'phone = {{enabled = true, address = "127.0.0.1", port = {port}}}'
    )
    flags = [f"--state-dir={folder / 'state'}", f"--config={folder / 'config.toml'}"]
    return sudo(*FAKE_PI, folder, model, "--", "run", *flags)


@pytest.mark.parametrize(
    ("model", "driver"),
    [("zero2", "neopixel"), ("pi5", "neopixel"), ("pi4", "spi"), ("pi4", "serial")],
)
def test_under_sudo_each_driver_serves_the_page_as_whoever_typed_it(tmp_path, port, model, driver):
    with run(tmp_path, model, driver, port):
        assert Api(f"http://127.0.0.1:{port}/").request("api/state")[0] == 401
        assert listeners(port) == {MAKER.pw_uid}
    assert {path.owner() for path in (tmp_path / "state").iterdir()} == {MAKER.pw_name}


def test_the_services_games_are_played_as_the_service(tmp_path, port):
    (tmp_path / "state").mkdir()
    os.chown(tmp_path / "state", SERVICE.pw_uid, SERVICE.pw_gid)
    with run(tmp_path, "pi4", "neopixel", port):
        assert listeners(port) == {SERVICE.pw_uid}


def test_the_simulator_gives_up_root_too(tmp_path, port):
    flags = ["--no-browser", f"--port={port}", f"--state-dir={tmp_path / 'state'}"]
    with sudo(sys.executable, "-B", "-m", "companion", "sim", *flags):
        assert listeners(port) == {MAKER.pw_uid}


def test_a_board_under_roots_own_login_is_kept_off_the_network(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda address: address)
    assert listen_unattended(80, "127.0.0.1") == ("127.0.0.1", 80)
    with pytest.raises(PortError, match="root never serves a network"):
        listen_unattended(80, "0.0.0.0")


def test_under_sudo_games_are_kept_in_the_home_of_whoever_typed_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SUDO_UID", str(MAKER.pw_uid))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.setattr(pwd, "getpwuid", lambda _: pwd.struct_passwd([*MAKER[:5], tmp_path, ""]))
    assert own_state_dir("board") == tmp_path / ".local/state/aggravation/board"
