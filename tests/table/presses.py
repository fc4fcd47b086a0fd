"""Prints the presses that a four-player game takes at each pace: python -m tests.table.presses"""

from random import Random
from statistics import mean

from tests.support.bare_table import BareTable
from tests.support.table import GO, NEXT

GAMES = 10


def play(seed, pace, has_seat_buttons):
    """The presses, and the position at the end. Each player picks a move at random."""
    table, chooser = BareTable("cross4", Random(seed), has_seat_buttons), Random(seed)
    table.set_up(seats=[{"player": "person"}] * 4, pace=pace)
    if not has_seat_buttons:
        table.press(*[NEXT] * 4)
    table.press(GO)
    presses = 0
    while table.phase != "won":
        moment, seat = table.moment, None
        if table.phase == "choose":
            steps, seat = chooser.randrange(len(moment.options)), moment.next_roller
            table.press(*[NEXT] * steps)
            presses += steps
        table.press(GO, seat=seat)
        presses += 1
    return presses, table.position


def main():
    for pace, has_seat_buttons in (("steady", True), ("brisk", True), ("brisk", False)):
        presses = mean(play(seed, pace, has_seat_buttons)[0] for seed in range(GAMES))
        print(f"{pace}, {'seat' if has_seat_buttons else 'five'} buttons: {presses:.0f} presses")


if __name__ == "__main__":
    main()
