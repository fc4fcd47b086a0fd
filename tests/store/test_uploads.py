"""A backup on its way into a running store."""

import os
from pathlib import Path

import pytest

from companion.board.colour_order import FoundOrder
from companion.board.mending import Mend, MendedChain
from companion.messages.restoring import RestoreError
from companion.players.people import People, Person
from companion.store import files, uploads
from companion.store.backup import restore_backup, write_backup
from tests.support.saves import (
    as_if_killed,
    events_of,
    files_with,
    listed,
    opened,
    save_games,
    short_win,
)

OLD, NEW = {1: short_win(1)}, {1: short_win(2), 2: events_of(3, 20)}


@pytest.fixture
def backup(tmp_path):
    save_games(tmp_path / "other", *NEW.values())
    write_backup(tmp_path / "other", tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def state(tmp_path):
    save_games(tmp_path / "state", *OLD.values())
    return tmp_path / "state"


def test_a_kill_at_any_step_leaves_the_old_or_the_new_and_no_upload(
    state, backup, tmp_path, monkeypatch
):
    killed = []

    def after_a_kill(step):
        def stepping(*arguments):
            step(*arguments)
            killed.append(as_if_killed(state, tmp_path / f"killed-{len(killed)}"))

        return stepping

    with opened(state) as store, monkeypatch.context() as patch:
        patch.setattr(os, "fsync", after_a_kill(lambda _file: None))
        patch.setattr(Path, "rename", after_a_kill(Path.rename))
        uploads.receive(state, [backup.read_bytes()])
        store.restore()
    found = []
    for folder in killed:
        with opened(folder) as store:
            assert (store.take_damage(), list(folder.glob(f"{files.UPLOAD}*"))) == (None, [])
        found.append(listed(folder))
    old = found.count(OLD)
    assert 0 < old < len(found)
    assert found == [OLD] * old + [NEW] * (len(found) - old)


def test_an_upload_is_private_and_a_stop_discards_it(state, backup):
    with opened(state):
        uploads.receive(state, [backup.read_bytes()])
        assert [path.name for path in state.iterdir() if path.stat().st_mode & 0o077] == []
    assert list(state.glob(f"{files.UPLOAD}*")) == []


def test_a_name_that_is_not_yet_erased_is_not_set_aside(state, backup):
    mia = Person(1, "Mia")
    with opened(state) as store:
        store.save([], {"people": People((mia,), 1)})
        uploads.receive(state, [backup.read_bytes()])
        store.save([], {"people": People((mia,), 1).forgetting(mia)})
        with pytest.raises(RestoreError):
            store.restore()
    assert files_with(state, "Mia") == []


@pytest.mark.parametrize("is_running", [False, True])
def test_a_backup_from_before_the_lights_were_put_right_leaves_them_right(
    state, backup, is_running
):
    with opened(state) as store:
        store.save([], {"found_order": FoundOrder("RGB", "GRB")})
        found = store.preferences["found_order"]
        if is_running:
            uploads.receive(state, [backup.read_bytes()])
            store.restore()
    if not is_running:
        restore_backup(state, backup)
    with opened(state) as store:
        assert (listed(state), store.preferences["found_order"]) == (NEW, found)


def test_a_backup_from_just_after_a_mapping_leaves_a_later_mend(state, tmp_path):
    with opened(state) as store:
        store.save([], {"mended_chain": None})
    write_backup(state, tmp_path / "mapped")
    with opened(state) as store:
        store.save([], {"mended_chain": MendedChain((Mend(1, None),), ("C", "-"))})
        mended = store.preferences["mended_chain"]
    restore_backup(state, tmp_path / "mapped")
    with opened(state) as store:
        assert store.preferences["mended_chain"] == mended
