"""How often less help is suggested to simulated children of known skill.

    python -m tests.support.outgrowing [GAMES]

GAMES games are played and reviewed for each kind of child at each table. A thousand children of
that kind then draw their own games from those.
"""

import sys
from dataclasses import replace
from functools import cache, reduce
from random import Random
from statistics import median

from companion.coach.computers import STRATEGIES
from companion.coach.review import growth
from companion.messages.review import Choices
from companion.players.people import People, Person
from companion.rules import (
    PRESETS,
    Board,
    Helped,
    Moved,
    Phase,
    Player,
    Position,
    Rolled,
    Started,
    apply,
)
from companion.rules.movegen import by_progress
from tests.support.jobs import review_events

CHILD = Person(1, "Ava", help=2)
ONLY_GO = None
ATTENTION = (ONLY_GO, 0, 0.3, 0.6, 0.9, 1)
"""How often the child makes the coach's move. Her others are random. She never presses NEXT to
come back to the first selection, which is the least that a real chooser shows."""
TABLES = (("standard", 4), ("kids", 2))
CHILDREN, GAMES_EACH = 1000, 20


def game(rng, attention, child=CHILD, preset="kids", players=2):
    """The child has seat 0, and the others play `race`."""
    board, rules = Board.named("cross4"), PRESETS[preset]
    position = Position.opening(board, range(0, board.seats, board.seats // players), rules)
    others = (Player(computer=True) if own else None for own in position.marbles[1:])
    first = Player(person=child.number)
    events = [
        Started(position, rules, roll_off=True, players=(first, *others)),
        Helped(0, child.help),
    ]
    now = apply(None, events[0])
    while now.turn.phase is not Phase.WON:
        if now.turn.roll is None:
            events.append(Rolled(rng.randint(1, 6)))
        elif attention is ONLY_GO and not now.player.computer:
            events.append(Moved(by_progress(now.turn.position, now.turn.legal_moves)[0]))
        else:
            own = "coach" if rng.random() < (attention or 0) else "random"
            strategy = STRATEGIES["race" if now.player.computer else own]
            events.append(Moved(strategy.move(now.turn, rng)))
        now = apply(now, events[-1])
    return events


@cache
def good_game():
    """A short one, at level 3, with a hard choice or two."""
    return game(Random(2), 1, replace(CHILD, help=3))


def reviewed(games, child=CHILD):
    summaries = (review_events(events).summary for events in games)
    return growth.games_by_person(People((child,), child.number), summaries)[child.number]


def games_until_suggested(games, child=CHILD):
    counts = range(1, len(games) + 1)
    return next((count for count in counts if growth.suggestion(child, games[:count])), None)


def main(size):
    print("rules, players, attention: good of all, good of those counted, suggested, median wait")
    for preset, players in TABLES:
        for attention in ATTENTION:
            rng = Random(0)
            pool = reviewed(game(rng, attention, CHILD, preset, players) for _ in range(size))
            good = growth.total(played.good_choices for played in pool)
            every = reduce(Choices.plus, (played.unaided.plus(played.accepted) for played in pool))
            lives = (rng.choices(pool, k=GAMES_EACH) for _ in range(CHILDREN))
            waits = [wait for wait in map(games_until_suggested, lives) if wait]
            print(
                f"{preset}, {players}, {attention}: {every.avoided} of {every.traps}, "
                f"{good.some} of {good.of}, {len(waits) / CHILDREN:.1%}, {waits and median(waits)}",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 60)
