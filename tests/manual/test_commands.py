"""Every command in the README and the manual is run as it is written, or listed in not_run.py.

They run in a temporary home, and the simulator on a free port with no browser. For a listed one,
the test is only that its arguments parse, or that its target or script exists.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path

import click
import pytest

from companion.cli import main
from companion.cli.common import SERVICE_STATE, SYSTEM_CONFIG, simulator_state_dir
from tests.manual.not_run import PATTERNS, is_run
from tests.manual.pages import PAGES, ROOT, Command, examples, read
from tests.support.programs import require
from tests.support.sim_process import SimProcess

EXAMPLES = sorted({example for page in PAGES for example in examples(read(page))})
LINES = sorted({command.line for example in EXAMPLES for command in example})
RUN = sorted({tuple(each for each in example if is_run(each.line)) for example in EXAMPLES} - {()})

TYPED = {
    "aggravation calibrate --sim --order-only": "brg",
    "aggravation coupon --sim": "\nred\n\n",
    "aggravation selftest --sim --piece": "y" * 20,
}
"""The answers to the commands that ask questions."""


@pytest.fixture
def _readers_computer(tmp_path, monkeypatch):
    """A home of its own, whose simulator has some saved games."""
    if SERVICE_STATE.exists() or SYSTEM_CONFIG.exists():
        pytest.skip("the examples would use this computer's real board")
    for name in list(os.environ):
        if name.startswith("XDG_") or name == "STATE_DIRECTORY":
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.chdir(tmp_path)
    games = simulator_state_dir()
    assert games.is_relative_to(tmp_path)
    games.mkdir(parents=True)
    shutil.copy(ROOT / "tests/data/format-3.sqlite3", games / "games.sqlite3")


def recipe(arguments):
    """What make would run for these, given the environment that the tests are running in."""
    installed = ["--old-file=.venv/installed", "--old-file=.venv/installed-dev"]
    command = [require("make"), "--dry-run", f"--file={ROOT / 'Makefile'}", *installed, *arguments]
    # An outer make would pass its own ARGS on through the environment.
    printed = subprocess.run(command, env={}, capture_output=True, text=True, check=True).stdout
    return printed.replace(".venv/bin/", "").splitlines()


def run(command):
    match shlex.split(command.line):
        case ["make", *arguments]:
            for line in recipe(arguments):
                run(Command(line))
        case ["aggravation", "sim", *flags]:
            with SimProcess(simulator_state_dir(), *flags, command=["aggravation"]) as sim:
                assert sim.request("api/state")[0] == 200
        case _:
            done = subprocess.run(
                command.line,
                shell=True,
                input=TYPED.get(command.line, ""),
                capture_output=True,
                encoding="utf-8",
            )
            assert done.returncode == 0, f"{command.line}\n{done.stdout}{done.stderr}"
            shown = ".*".join(map(re.escape, (command.shown or "…\n").split("…\n")))
            assert re.fullmatch(shown, done.stdout, re.S), f"{command.line}\n{done.stdout}"


@pytest.mark.slow
@pytest.mark.usefixtures("_readers_computer")
@pytest.mark.parametrize("example", RUN, ids=lambda example: example[0].line)
def test_the_example_runs(example):
    for command in example:
        run(command)


@pytest.mark.parametrize("line", [line for line in LINES if not is_run(line)])
def test_a_command_that_is_not_run_names_what_exists(line):
    words = shlex.split(re.sub(r"^sudo ", "", line))
    match words:
        case ["aggravation", name, *arguments]:
            main.get_command(click.Context(main), name).make_context(name, arguments)
        case ["make", *arguments]:
            assert recipe(arguments)
        case ["python" | "python3", "-m", module, *_]:
            assert find_spec(module)
        case ["pip", "install", wanted]:
            project = tomllib.loads(read(ROOT / "pyproject.toml"))["project"]
            assert wanted in [".", *(f".[{extra}]" for extra in project["optional-dependencies"])]
        case ["systemctl" | "journalctl", _, unit]:
            assert (ROOT / f"systemd/{unit}.service").is_file()
        case [program, *_]:
            assert program in ("apt", "git") or os.access(ROOT / program, os.X_OK)


def test_every_listed_command_is_still_in_the_manual():
    unused = [each for each in PATTERNS if not any(fnmatchcase(line, each) for line in LINES)]
    assert unused + [line for line in TYPED if line not in LINES] == []


def test_commands_are_found_in_blocks_and_in_sentences():
    page = (
        "Run `make\nplay` with `--fast`.\n"
        "1. Then:\n\n   ```sh\n   .venv/bin/pip install \\\n     .   # slow\n   ls\n   ```\n"
        "```console\n$ echo 1\n1\n```\n"
    )
    assert list(examples(page)) == [
        (Command("pip install ."), Command("ls")),
        (Command("echo 1", shown="1\n"),),
        (Command("make play"),),
    ]
