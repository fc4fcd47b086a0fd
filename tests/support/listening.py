"""A whole game as it is heard.

`python -m tests.support.listening LEVEL [LANGUAGE]` prints a four-player game's speech, with a star
where a press began the line. With no level, it prints how much is said at each, early and late,
and how many lines the board itself cuts off, as timed with the real espeak-ng.
"""

import math
import subprocess
import sys
import tempfile
import wave
from contextlib import closing
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.audio.timing import seconds_to_say
from companion.players.people import People, Person
from companion.rules import PRESETS, Board, Player, Position, Started
from companion.store.store import Store
from tests.support.table import GO, NEXT, Table

SECONDS_TO_ROLL = 2.0
SECONDS_TO_MOVE = {1: 4.0, 2: 7.0, 3: 7.0, 4: 9.0}
EARLY, LATE = (0, 5 * 60), (10 * 60, math.inf)
_STEP = 0.1


class Line(NamedTuple):
    at: float
    words: str
    is_pressed: bool


@cache
def espeak_seconds(words):
    """Up to the last sound."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(
            ["espeak-ng", "-s", "165", "-z", "-w", file.name], input=words.encode(), check=True
        )
        with wave.open(file.name) as said:
            return said.getnframes() / said.getframerate()


def listen_to_a_game(folder, level, seed, computers=2, rules=PRESETS["quick"], language="en"):
    """People take a fixed time over each press, and make a random move unless they are guided."""
    rng, board = Random(seed), Board.named("cross4")
    players = [Player()] * (4 - computers) + [Player(True, 2)] * computers
    with closing(Table(folder, f'board = "cross4"\nlanguage = "{language}"')) as table:
        table.close()
        with closing(Store(table.state_dir, board)) as store:
            store.save(
                [Started(Position.opening(board, range(4), rules), rules, players=tuple(players))],
                {"people": People(unnamed=dict.fromkeys(range(4), Person(help=level)))},
            )
        table.restart(dice=rng.choices(range(1, 7), k=5000))
        table.press(NEXT)
        began, lines, heard = table.now, [], None

        def note(is_pressed):
            nonlocal heard
            if table.sim.sound is not heard and table.sim.sound[1] is not None:
                lines.append(Line(table.now - began, table.sim.sound[1], is_pressed))
            heard = table.sim.sound

        def wait(seconds):
            for _ in range(round(seconds / _STEP)):
                table.wait(_STEP)
                note(is_pressed=False)

        def press(button):
            table.press(button, after=0.03)
            note(is_pressed=True)

        note(is_pressed=True)
        while table.phase != "won":
            is_computer = table.view.players[table.view.player].computer
            if table.phase == "choose":
                if not is_computer and level < 4 and rng.random() < 0.5:
                    wait(1)
                    press(NEXT)
                wait(SECONDS_TO_MOVE[1 if is_computer else level])
                press(GO)
            elif is_computer:
                wait(_STEP)
            else:
                wait(SECONDS_TO_ROLL)
                press(GO)
        return lines


def cut_off(lines, seconds=espeak_seconds):
    """The lines that the board itself broke into."""
    return [
        line
        for line, following in pairwise(lines)
        if line.words and not following.is_pressed and following.at < line.at + seconds(line.words)
    ]


def spoken_seconds(lines):
    """By the board's own estimate, up to where the next line cuts each one off."""
    ends = [line.at for line in lines[1:]] + [math.inf]
    timed = zip(lines, ends, strict=True)
    return sum(min(seconds_to_say(line.words), end - line.at) for line, end in timed if line.words)


def a_minute(lines, span):
    """The lines and the spoken seconds in each minute of this part of the game."""
    start, end = span[0], min(span[1], lines[-1].at)
    part = [line for line in lines if start <= line.at <= end]
    minutes = (end - start) / 60
    return sum(bool(line.words) for line in part) / minutes, spoken_seconds(part) / minutes


def summary(lines):
    early, late = ("{:.1f} lines and {:.1f} s".format(*a_minute(lines, s)) for s in (EARLY, LATE))
    said = [line.words for line in lines if line.words]
    return (
        f"{lines[-1].at / 60:.1f} minutes, {len(said)} lines, "
        f"{sum(words.isdigit() for words in said)} of them a count, "
        f"{spoken_seconds(lines):.0f} spoken seconds; "
        f"a minute has {early} in the first five, and {late} after the tenth"
    )


def _listen(level, language="en"):
    with tempfile.TemporaryDirectory() as folder:
        return listen_to_a_game(Path(folder), level, 0, 1, PRESETS["standard"], language)


if __name__ == "__main__":
    if sys.argv[1:]:
        heard = _listen(int(sys.argv[1]), *sys.argv[2:])
        for line in heard:
            if line.words:
                print(f"{line.at:6.1f} {'*' if line.is_pressed else ' '} {line.words}")
        print(summary(heard))
    else:
        for level in SECONDS_TO_MOVE:
            heard = _listen(level)
            print(f"level {level}: {summary(heard)}, {len(cut_off(heard))} cut off by the board")
