"""What each release saved opens whole. Never regenerate these samples."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.messages.view import OutputSettings
from companion.players.seats import Role, Seat
from companion.rules import Helped, Player, Rules, replay
from companion.store.database import FORMAT
from companion.store.files import DATABASE
from tests.support.saves import files_with, listed
from tests.support.table import GO

DATA = Path(__file__).parent.parent / "data"


def opened(board, sample, name):
    table = board(config=f'board = "{name}"')
    table.close()
    shutil.rmtree(table.state_dir)
    if sample.is_dir():
        shutil.copytree(sample, table.state_dir)
    else:
        table.state_dir.mkdir()
        shutil.copy(sample, table.state_dir / DATABASE)
    table.restart()
    return table


def games(table, *arguments):
    arguments = ["games", f"--state-dir={table.state_dir}", *arguments]
    return CliRunner().invoke(main, arguments, catch_exceptions=False).stdout.splitlines()


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("evening", ["1", "2", "3"])
def test_an_evening_in_format_1_opens_as_its_own_release_opened_it(board, evening):
    then = json.loads((DATA / f"evenings/{evening}.json").read_text(encoding="utf-8"))
    table = opened(board, DATA / f"evenings/{evening}.sqlite3", then["board"])
    preferences, lines = table.sim.daemon.table.preferences, games(table)
    for player, name in zip(then["state"]["players"], then["state"]["names"], strict=True):
        if player is not None:
            player["name"] = name  # That release left it empty in the lobby.
    assert as_json({key: table.state[key] for key in then["state"]}) == then["state"]
    assert preferences.output == OutputSettings(**then["comfort"])
    assert (preferences.rules, preferences.teams) == (
        Rules(**then["next_rules"]),
        then["next_teams"],
    )
    summaries = [line.replace(" 1 rolls", " 1 roll") for line in then["games"]]
    assert [line.split(maxsplit=3)[-1] for line in lines] == summaries
    assert [games(table, line.split()[0])[-1] for line in lines] == then["ends"]
    with closing(sqlite3.connect(table.state_dir / DATABASE)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_format_2_opens_with_every_kind_of_event(board):
    table = opened(board, DATA / "format-2.sqlite3", "classic6")
    preferences, game = table.sim.daemon.table.preferences, table.sim.daemon.table.game_in_play
    assert (table.position, game.turn.roll) == ("classic6 H1/60/32/46/20/73 2", 4)
    assert (game.benched, game.is_last_round) == ({1: Player()}, False)
    assert preferences.person_at(1, game.players[1]).help == 4
    assert table.state["names"][:2] == ["Zoë", "Vert"]
    assert preferences.seats[0] == Seat(Role.PERSON, 1, strength=2, real_die=True)
    assert (preferences.person_at(0).name, preferences.person_at(0).help) == ("Zoë", 3)
    assert (preferences.rules, preferences.teams) == (Rules(marbles=1), 2)
    assert preferences.output == OutputSettings(0.2, "tones", "calm", "distinct")
    assert "  A marble of Green changes places with another: 20-60" in games(table, "1")
    table.press(*[GO] * 8)
    assert table.state["roll"] == 5, "the undone roll comes again"


def undo_points(game):
    point = game and game.last_choice
    while point:
        yield [str(point.turn.position), point.turn.roll]
        point = point.previous


def shown_on(table, then):
    """The same facts as `then`, which are what the format 2 release showed of one board."""
    preferences = table.sim.preferences

    def like(now, old):
        return old and {key: now[key] for key in old}

    return {
        "state": like(table.state, then["state"]),
        "players": list(map(like, table.state["players"], then["players"])),
        "seats": list(map(like, table.form["seats"], then["seats"])),
        "undo": list(undo_points(table.sim.daemon.table.game_in_play)),
        "puzzles": [preferences.people.at(seat, 0).puzzles for seat in range(len(then["seats"]))],
    }


@pytest.mark.parametrize(
    ("sample", "name"),
    [
        ("format-2-directories/upgraded", "upgraded"),
        ("format-2-directories/half-forgotten", "half-forgotten"),
        ("format-3.sqlite3", "upgraded"),
    ],
)
def test_a_directory_opens_as_the_format_2_release_opened_it(board, sample, name):
    """The first was begun by format 1, and the sample of format 3 is a backup of it."""
    then = json.loads((DATA / f"format-2-directories/{name}.json").read_text(encoding="utf-8"))
    for size in ("cross4", "classic6"):
        table = opened(board, DATA / sample, size)
        assert as_json(shown_on(table, then[size])) == then[size]
        assert "trouble" not in [event["kind"] for event in table.events]
    people = table.sim.preferences.people.everyone
    assert [[each.name, each.help, each.counts_alone, each.puzzles] for each in people] == then[
        "people"
    ]
    assert [line.split(maxsplit=3)[-1] for line in games(table)] == then["games"]
    with closing(sqlite3.connect(table.state_dir / DATABASE)) as db:
        events = str(db.execute("SELECT data FROM events").fetchall())
    assert [person.name for person in people if person.name in events] == []


def test_reviews_of_old_games_know_the_help_that_was_given():
    folder = DATA / "format-2-directories/half-forgotten"
    then = json.loads(folder.with_suffix(".json").read_text(encoding="utf-8"))
    aid = []
    for number in listed(folder):
        arguments = ["review", str(number), "--json", f"--state-dir={folder}"]
        steps = json.loads(CliRunner().invoke(main, arguments).stdout)["steps"]
        aid.append("".join(step["aid"][0] for step in steps))
    # A move that was only accepted had no help either, and that release did not tell them apart.
    assert [letters.replace("a", "n") for letters in aid] == then["aid"]


def test_someone_who_was_half_forgotten_is_erased_by_the_upgrade(board):
    sample = DATA / "format-2-directories/half-forgotten"
    assert files_with(sample, r"Zo\u00eb")
    table = opened(board, sample, "cross4")
    table.wait(0)
    assert not table.sim.preferences.people.is_erasing
    for spelling in (r"Zo\u00eb", "Zo\u00eb", "zoe\u0308"):
        assert files_with(table.state_dir, spelling) == []


def test_format_1s_undo_of_a_correction_brings_back_a_player_who_had_left(tmp_path):
    shutil.copy(DATA / "format-1.sqlite3", tmp_path / DATABASE)
    person = {"computer": False, "level": 3, "away": False, "real_die": False, "name": "Red"}
    start = {"position": "cross4 3/20/30/- 0", "rules": {}, "teams": 0, "roll_off": False}
    rows = [
        ("start", json.dumps({**start, "players": [person, person, person, None]})),
        ("correction", "0 3-4"),
        ("seat", json.dumps({"seat": 0, **person, "level": 1, "away": True})),
        ("undo", ""),
    ]
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute("INSERT INTO games VALUES (4, 'cross4', 0, 99)")
        db.executemany("INSERT INTO events (game, kind, data) VALUES (4, ?, ?)", rows)
    events = listed(tmp_path)[4]
    game = replay(events)
    assert (str(game.turn.position), game.players[0]) == (start["position"], Player())
    assert [each.level for each in events if isinstance(each, Helped) and each.seat == 0] == [
        3,
        1,
        3,
    ]
