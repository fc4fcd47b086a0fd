"""What makes every run alike.

The die and Hypothesis are seeded, and each save has a fixed time. A browser test of anything timed
opens its page with `is_paused=True`, and moves `page.clock` on. A test that talks to a Pico on the
real clock uses `patience_with_the_pico`.
"""

import itertools
import time
from contextlib import closing
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from companion.audio.voice import piper_install
from companion.players.people import UNNAMED, People, Person
from companion.rules import Player, Position, Started
from companion.store.store import Store
from tests.support.people import seating
from tests.support.pico import HUNG
from tests.support.programs import MACHINE_PATH, require
from tests.support.saves import SAVED_AT
from tests.support.table import FIVE_BUTTONS, NEXT, Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis mixes in constants from whichever of our modules are loaded, so its examples would
# depend on which tests a worker had run before. It has no setting for this.
providers.is_local_module_file = lambda _path: False


@pytest.fixture(autouse=True)
def _seed_the_die_and_the_knocks():
    """Rolls beyond those that a test gives are the same in every run."""
    seeded = SimpleNamespace(randbelow=Random(0).randrange)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.daemon.dice.secrets", seeded)
        patch.setattr("companion.sim.marbles.Random", partial(Random, 0))
        yield


@pytest.fixture(scope="session", autouse=True)
def _save_at_a_fixed_time():
    """The time decides each row's checksum, and so its size and what damage to a file will hit.

    A test that replaces `time.time` has its own way.
    """
    real = time.time
    clock = SimpleNamespace(time=lambda: SAVED_AT if time.time is real else time.time())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.store.store.time", clock)
        patch.setattr("companion.daemon.reviews.results.time", clock)
        yield


@pytest.fixture(scope="session", autouse=True)
def _allow_for_a_busy_machine():
    """These limits run on the real clock. A test of one of them sets it for itself."""
    with pytest.MonkeyPatch.context() as patch:
        for limit in (
            "daemon.coach_client.COACH_SECONDS",
            "daemon.reviews.service._STOP_SECONDS",
            "daemon.store_thread.STOP_SECONDS",
            "daemon.store_thread.STORE_SECONDS",
        ):
            patch.setattr(f"companion.{limit}", HUNG)
        yield


@pytest.fixture
def patience_with_the_pico(monkeypatch):
    """For a test on the real clock, where a busy machine must not pass for a silent Pico."""
    for limit in (
        "copying._PROMPT_SECONDS",
        "link.SILENCE_SECONDS",
        "port._WRITE_SECONDS",
        "scans._RETRY_SECONDS",
        "scans._SILENCE_SECONDS",
    ):
        monkeypatch.setattr(f"companion.devices.pico.{limit}", HUNG)


@pytest.fixture(scope="session", autouse=True)
def _hide_outside_programs(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(tmp_path_factory.mktemp("no-programs")))
        patch.setenv("ALSA_CARD", "0")  # Or the voice would turn this computer's speaker up.
        patch.delenv("SUDO_UID", raising=False)  # The board would become them, and lose tmp_path.
        yield


@pytest.fixture(scope="session", autouse=True)
def _never_render_a_voice(tmp_path_factory):
    """It would need the network and minutes, and fill the user's own cache."""
    cache = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(piper_install, "cache", lambda: cache)
        patch.setattr(piper_install, "libraries", lambda _: pytest.fail("Give `card` --no-voice."))
        yield


@pytest.fixture(autouse=True)
def _show_needed_programs(request):
    with pytest.MonkeyPatch.context() as patch:
        for marker in request.node.iter_markers("needs"):
            for name in marker.args:
                require(name)
            patch.setenv("PATH", MACHINE_PATH)
        yield


@pytest.fixture
def board(tmp_path):
    """Makes a running board: `board(position, dice=[...], config="...")`."""
    tables = []
    numbers = itertools.count()

    def make(position=None, **options):
        tables.append(Table(tmp_path / str(next(numbers)), position=position, **options))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


@pytest.fixture(params=["", FIVE_BUTTONS], ids=["15 buttons", "5 buttons"])
def either_build(request, board):
    """As `board`, once for each build."""
    return lambda position=None, config="", **options: board(
        position, config=f"{config}\n{request.param}", **options
    )


@pytest.fixture
def seated(board):
    """As `board`, with this player in the seat that is to move and people in the others."""

    def make(position, occupant, dice=(), teams=0, config="", name="", counts_alone=False):
        start = Position.parse(position)
        players = [Player() if own else None for own in start.marbles]
        person = Person(1 if name else UNNAMED, name, counts_alone=counts_alone, games=1)
        players[start.mover], people = seating(People(), start.mover, occupant, person)
        table = board(config=f'board = "{start.board.name}"\n{config}')
        table.close()
        with closing(Store(table.state_dir, start.board)) as store:
            store.save([Started(start, teams=teams, players=tuple(players))], {"people": people})
        table.restart(dice)
        table.press(NEXT)
        return table

    return make
