"""Seating people by name, as the page does."""

import shutil
from pathlib import Path

from tests.support import saves
from tests.support.table import GO

CROSS = 'board = "cross4"'


def only(seat, seats=4, **fields):
    return [fields if number == seat else {} for number in range(seats)]


def sit(table, seat, name, **fields):
    table.set_up(seats=only(seat, len(table.view.players), name=name, **fields))


def people_of(table):
    return table.sim.daemon.table.preferences.people


def known(table):
    """Each person's help level, and whether they count alone."""
    return {each.name: (each.help, each.counts_alone) for each in people_of(table).everyone}


def from_format_1(board):
    """Zoë has a seat. Game 2 has her, Grandma, and a nameless player written down as Yellow."""
    table = board()
    table.close()
    shutil.rmtree(table.state_dir)
    table.state_dir.mkdir()
    sample = Path(__file__).parents[1] / "data" / "format-1.sqlite3"
    shutil.copy(sample, table.state_dir / saves.DATABASE)
    for statement in (
        "UPDATE events SET data = json_set(data, '$.players[1].name', 'Grandma', "
        "'$.players[2].name', 'Yellow') WHERE game = 2 AND kind = 'start'",
        "UPDATE events SET data = json_set(data, '$.name', 'Grandma', '$.level', 2) "
        "WHERE game = 2 AND kind = 'seat'",
    ):
        saves.sql(table.state_dir, [saves.DATABASE], statement)
    table.restart()
    return table


def play_a_little(table):
    """From the lobby to the end of the roll-off."""
    table.start()
    while table.phase == "rolloff":
        table.press(GO)
