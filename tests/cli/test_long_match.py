"""A match far too long to finish, as real processes under a cap on memory."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")

MOST_BYTES = 200 * 2**20
ON_TWO_CORES = """
import multiprocessing, os, signal
from companion.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits none.
os.cpu_count = lambda: 2
multiprocessing.set_start_method("fork")  # So that every child is a worker.
main()
"""


@pytest.fixture
def match():
    with subprocess.Popen(
        [sys.executable, "-c", ON_TWO_CORES, "match", "--games=100000000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES)),
    ) as process:
        yield process
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def workers_of(match):
    """Once both are ready, which is when each has started its second thread."""
    for _ in range(3000):
        assert match.poll() is None, match.stderr.read()
        children = Path(f"/proc/{match.pid}/task/{match.pid}/children").read_text().split()
        if [len(list(Path(f"/proc/{pid}/task").iterdir())) for pid in children] == [2, 2]:
            return list(map(int, children))
        time.sleep(0.01)
    raise AssertionError("the workers never started")


@pytest.mark.slow
def test_it_starts_in_little_memory_and_a_killed_worker_ends_it_with_the_cause(match):
    os.kill(workers_of(match)[0], signal.SIGKILL)
    output, errors = match.communicate(timeout=30)
    assert (match.returncode, output, errors.count("\n")) == (1, "", 1)
    assert "one of the match's processes was killed" in errors


@pytest.mark.slow
def test_ctrl_c_ends_it_quietly(match):
    workers_of(match)
    os.killpg(match.pid, signal.SIGINT)
    assert match.communicate(timeout=30) == ("", "\nAborted!\n")


def test_no_worker_outlives_it(match):
    workers_of(match)
    match.kill()
    assert match.communicate(timeout=30) == ("", "")  # A worker would hold the pipes open.
