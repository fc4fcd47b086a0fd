"""The command is run small. Times are not judged here, only that every part reports them."""

import re
import subprocess
import sys

import pytest


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="four parts read /proc")
def test_every_part_runs_and_prints_its_figures_beside_their_targets():
    command = [sys.executable, "-m", "companion", "bench", "--quick"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, "Traceback" in result.stderr) == (0, False), result.stderr
    targets = dict(re.findall(r"^(.+?) +-?[0-9,.]+ \S+ +target (.+)$", result.stdout, re.M))
    assert (
        targets.items()
        >= {
            "pin edge to frame, p99": "3",
            "scan to frame, a move, p99": "5",
            "six-player hint, p99": "20",
            "a hint on the largest board, 6x20h6, p99": "40",
            "a six-player win to its review, worst": "1,000",
            "CPU while asleep": "0.2",
            "process start to a resumed game, median": "1",
            "growth over those games": "2",
        }.items()
    )
    is_slowed = targets.get("slowed: a win to its recap, worst") == "2"
    assert is_slowed or "slow-pi was not measured: it " in result.stderr, result.stderr
