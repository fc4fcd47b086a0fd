"""Erasing a name can be stopped at any step."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

from companion.rules import Player
from tests.support import saves


def test_a_kill_at_any_step_leaves_every_game_with_the_name_or_without(tmp_path, monkeypatch):
    started, *moves = saves.short_win()
    started = replace(started, players=(Player(name="Avalon"), Player(), None, None))
    running, snapshots = tmp_path / "running", []
    saves.save_games(running, [started, *moves])

    def photographing(step):
        def photographed(*arguments, **options):
            snapshots.append(shutil.copytree(running, tmp_path / str(len(snapshots))))
            return step(*arguments, **options)

        return photographed

    with saves.opened(running) as store:
        store.save([started, *moves[:2]], {})
        whole = saves.listed(running)
        with monkeypatch.context() as patch:
            for owner, step in (
                (Path, "rename"),
                (Path, "replace"),
                (Path, "unlink"),
                (os, "fsync"),
            ):
                patch.setattr(owner, step, photographing(getattr(owner, step)))
            assert store.erase(saves.NAMELESS)

    outcomes = set()
    for folder in (*snapshots, running):
        with saves.opened(folder) as store:
            assert (store.take_damage(), store.preferences) == (None, saves.CHOICES)
        games = saves.listed(folder)
        assert games == whole
        [name] = {events[0].players[0].name for events in games.values()}
        assert any(b"Avalon" in path.read_bytes() for path in folder.iterdir()) == bool(name)
        outcomes.add(name)
    assert outcomes == {"Avalon", ""}
