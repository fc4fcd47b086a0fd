"""Kills a playing daemon again and again: `python -m tests.faults.killer FOLDER KILLS`.

Each daemon is forked from this process, which has its libraries loaded and no threads, so a kill
costs milliseconds rather than a start-up.
"""

import json
import os
import signal
import sys
import time
from collections import Counter
from itertools import accumulate, count
from pathlib import Path
from random import Random

from companion.board import FACE_PIPS, PIPS
from companion.config import load_config
from companion.daemon.assembly import Options
from companion.rules import Board, Helped, Noted, Phase, apply
from companion.rules.board import FACES
from companion.sim.devices import CapturedWire
from companion.sim.simulator import open_simulator
from companion.store.history import past_games

CONFIG = load_config(None, Board.named("cross4"))
OPENING = "cross4 B,B,3,9/B,B,B,20/B,B,30,C/B,B,B,44 0"


class NoCoach:
    def ask(self, turn, strength, conditions, done):
        done(None)

    def work(self, job, done, watch):
        done(None)

    def close(self):
        pass


def play(folder, position, report, rng):
    """Reports each position and roll the moment that it is on the wire."""
    dice = tuple(rng.choices(FACES, k=5000))
    options = Options(folder, position=position, dice=dice, fast=True)
    # Each moment has a time of its own, and no slow disk can miss a deadline.
    clock = count(1000.0, 1e-6).__next__
    with open_simulator(CONFIG, options, open_coach=NoCoach, clock=clock) as sim:
        shown_since = None

        def tell(view):
            nonlocal shown_since
            if view.since != shown_since:
                shown_since = view.since
                pips = tuple(pip for pip in PIPS if any(sim.leds()[pip]))
                is_choosing = view.moment.phase == "choose"
                face = next(f for f in FACE_PIPS if FACE_PIPS[f] == pips) if is_choosing else None
                os.write(report, json.dumps([view.position, face]).encode() + b"\n")

        tell(sim.view)
        sim.daemon.after_frame.append(tell)
        while not sim.view.places:
            button = rng.choices(["go", "next", "undo"], [20, 5, 1])[0]
            sim.presser.tap((button, None if button == "undo" else sim.view.player))
            sim.daemon.settle()
        signal.pause()


def stored(folder):
    """The latest game's number, and its turn after each event but the notes for a review."""
    for past in past_games(folder, most=1):
        events = [event for event in past.events if not isinstance(event, Helped | Noted)]
        return past.number, [game.turn for game in list(accumulate([None, *events], apply))[1:]]
    return 0, []


def kill_once(folder, rng, seen):
    number, before = stored(folder)
    is_new = not before or before[-1].phase is Phase.WON
    reader, writer = os.pipe()
    childs_rng = Random(rng.random())  # Its dice are new, so a roll that was made again would show.
    if (child := os.fork()) == 0:
        try:
            play(folder, OPENING if is_new else None, writer, childs_rng)
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader) as reports:
        # Most kills come during play, and the rest while the store is being opened.
        shown = [reports.readline()] if is_new or rng.random() < 0.85 else []
        time.sleep(rng.uniform(0, 0.03))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        shown = [json.loads(line) for line in shown + reports.readlines()]

    latest, after = stored(folder)
    assert latest == number + is_new
    assert is_new or after[: len(before)] == before
    saved = [[str(turn.position), turn.roll] for turn in after[0 if is_new else len(before) - 1 :]]
    both = f"\nshown: {shown}\nsaved: {saved}"
    assert saved[: len(shown)] == shown, f"something was shown that is not saved{both}"
    assert len(saved) <= max(1, len(shown)) + 1, f"more than one event is saved unseen{both}"
    seen.update(kills=1, shown=len(shown), resumed_rolls=bool(shown and shown[0][1]))


if __name__ == "__main__":
    CapturedWire(1, "GRB")  # Loads the LED libraries.
    seen, rng = Counter(), Random(0)
    for _ in range(int(sys.argv[2])):
        kill_once(Path(sys.argv[1]), rng, seen)
    assert not list(Path(sys.argv[1]).glob("damaged*"))
    print(json.dumps(seen))
