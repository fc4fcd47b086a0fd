"""Random presses, with bounce, chords, a stuck button and jumps of both clocks."""

import time
from collections import Counter
from random import Random

import pytest

from companion.messages.intents import Learn
from companion.rules import Position
from tests.faults.size import sized
from tests.support.table import FIVE_BUTTONS, GO, HINT, MENU, NEXT, UNDO

WEIGHTS = {GO: 10, NEXT: 7, HINT: 1, UNDO: 1.5, MENU: 1}
BUILDS = {
    "15 buttons": '[rules]\npreset = "quick"\nplay_for_places = true',
    "5 buttons": f'board = "cross4"\n[rules]\nmarbles = 1\n{FIVE_BUTTONS}',
}


def storm(table, rng, stuck):
    """One press or chord. Says how many buttons it was."""
    chord = []
    for button in rng.choices(list(WEIGHTS), WEIGHTS.values(), k=rng.choice([1] * 9 + [3])):
        seat = None if rng.random() < 0.7 else rng.randrange(table.config.board.seats)
        chord += {table.pin(button, seat)} - {stuck}
    for pin in chord:
        for _ in range(rng.choice([0, 0, 0, 2, 5])):
            pin.drive_low()
            table.now += 0.001
            pin.drive_high()
        pin.drive_low()
    table.sim.daemon.step()
    table.wait_for_threads()
    table.now += rng.choice([0.004, 0.08])
    for pin in chord:
        pin.drive_high()
        pin.clear_states()
    table.wait(0)  # Or the jump would take a commit past its deadline, as the threads fell.
    table.wait(rng.choices([0.03, 0.5, 1.2, 4, 700, 10**6], [200, 600, 150, 30, 2, 0.2])[0])
    return len(chord)


def leave_the_lobby(table):
    """One step: seat another player, or start."""
    empty = [seat for seat, player in enumerate(table.view.players) if player is None]
    wanted = empty[0] if len(table.view.players) - len(empty) < 2 else None
    while table.moment.cursor and table.moment.seat != wanted:
        table.press(NEXT)
    table.press(GO, seat=table.view.seated[0] if wanted is None else wanted)


def find_the_way_back(table):
    """With the buttons alone, from wherever the storm ended, to a roll or a move."""
    table.wait(5)
    for _ in range(50):
        if table.phase == "lobby":
            leave_the_lobby(table)
        elif table.phase == "won":
            table.press(GO, after=4)
        elif table.view.player is None:
            table.press(MENU if table.phase in ("menu", "puzzle") else NEXT)
    assert table.view.player is not None, table.moment
    before = table.view.since
    if table.phase == "choose":
        # GO alone is not enough for a child who counts alone, or in the lesson that teaches NEXT.
        table.press(HINT, GO)
    elif table.moment.entering is not None:
        table.press(NEXT)
    if table.view.since == before:  # GO has not been pressed, or it was asked "are you sure?".
        table.press(GO)
    assert table.view.since > before


@pytest.mark.parametrize("presses", [(), (GO,), (GO, NEXT), (GO, NEXT, NEXT), (HINT,), (NEXT,)])
@pytest.mark.parametrize("config", ["", FIVE_BUTTONS])
def test_there_is_a_way_back_from_counting_alone(board, config, presses):
    table = board("cross4 3,20/B,8/-/- 0", dice=[2, 2], config=f'board = "cross4"\n{config}')
    table.set_up(seats=[{"counts_alone": True}, {}, {}, {}])
    table.press(GO)
    assert table.moment.counting is not None
    for button in presses:
        table.press(button)
    find_the_way_back(table)


def test_there_is_a_way_on_from_every_lesson_of_a_first_game(either_build):
    table = either_build()
    table.offer(Learn())
    while table.phase != "won":
        find_the_way_back(table)
    find_the_way_back(table)


@pytest.mark.parametrize("build", ["15 buttons", pytest.param("5 buttons", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_no_crash_no_illegal_position_and_always_a_way_back(board, build, monkeypatch, caplog):
    rng, moments, presses = Random(0), Counter(), 0
    table = board(config=BUILDS[build], dice=rng.choices(range(1, 7), k=sized(4000, 500_000)))
    pins = [table.sim.presser.pin_factory.pin(pin) for pin in table.config.button_pins.values()]
    while presses < sized(4000, 500_000):
        jump = rng.uniform(-(10**9), 10**9)
        monkeypatch.setattr(time, "time", lambda jump=jump: 2 * 10**9 + jump)
        (stuck := rng.choice(pins)).drive_low()
        for _ in range(200):
            presses += storm(table, rng, stuck)
            moments[table.phase] += 1
            if table.position is not None:
                assert Position.parse(table.position).holes() == table.view.marbles
        stuck.drive_high()
        find_the_way_back(table)
        if rng.random() < 0.1:
            seats = table.config.board.seats
            roles = rng.choices(["person", "computer"], [7, 3], k=seats)
            table.set_up(
                seats=[
                    {"player": role, "help": rng.randint(1, 4), "strength": rng.randint(1, 3)}
                    for role in roles
                ],
                teams=2,
            )
    print(presses, dict(moments))
    assert {"lobby", "rolloff", "roll", "choose", "menu", "asleep"} <= set(moments)
    assert caplog.records == []

    find_the_way_back(table)
    position = table.position
    table.restart()
    assert table.sim.daemon.table.preferences.found_order is None
    assert table.position == position or table.phase == "lobby"
