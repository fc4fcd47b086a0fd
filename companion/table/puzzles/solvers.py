"""Who may sit down to puzzles, and where their progress is kept."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.table.announcements import Refusal
from companion.table.context import Context
from companion.table.intents import StartPuzzles
from companion.table.labels import Entry, Solver
from companion.table.menu.picker import Offer, Picker
from companion.table.mode import Mode, RefusedError
from companion.table.preferences import Preferences
from companion.table.seats import Role
from companion.table.view import MenuItem


def solvers(preferences: Preferences) -> list[Solver]:
    """Each seat, by its name or else its colour, and then whoever else the board knows."""
    people = preferences.people
    found = []
    for number, seat in enumerate(preferences.seats):
        person = people.get(seat.person)
        found.append(Solver(number, person.number, person.name) if person else Solver(number))
    seated = {solver.person for solver in found}
    others = (person for person in people.everyone if person.number not in seated)
    return [*found, *(Solver(0, person.number, person.name) for person in others)]


def stored_progress(preferences: Preferences, colours: Sequence[str], solver: Solver) -> Any:
    """A child with no name, or one forgotten meanwhile, is known by a colour."""
    person = preferences.people.get(solver.person)
    return preferences.puzzles.get(colours[solver.seat]) if person is None else person.puzzles


async def save_progress(context: Context, solver: Solver, stored: Any) -> None:
    record, colour = context.record, context.equipment.colours[solver.seat]
    people = record.preferences.people
    if people.get(solver.person) is None:
        await record.save(puzzles={**record.preferences.puzzles, colour: stored})
    else:
        await record.save(people=people.changed(solver.person, puzzles=stored))


def who(context: Context) -> Picker:
    """A seat is shown by its Base and Home, and anyone else by a number on the die."""
    preferences = context.record.preferences
    board, offers = preferences.board, []
    for index, solver in enumerate(solvers(preferences)):
        if index < board.seats:
            holes = board.base_holes(index) + board.home_holes(index)
            item = MenuItem(solver, marked=holes, seat=index)
        else:
            item = MenuItem(solver, number=index - board.seats + 1)
        wish = StartPuzzles(solver.seat, solver.person)
        offers.append(Offer(item, partial(begin, context, wish)))
    playing = (number for number, seat in enumerate(preferences.seats) if seat.role is Role.PERSON)
    return Picker(context, Entry.PUZZLES, offers, next(playing, 0))


async def begin(context: Context, wish: StartPuzzles) -> Mode:
    from companion.table.puzzles.sitting import Sitting

    known = solvers(context.record.preferences)
    fitting = (
        solver
        for solver in known
        if wish.seat in (None, solver.seat) and wish.person in (None, solver.person)
    )
    if (solver := next(fitting, None)) is None:
        raise RefusedError(Refusal.MENU_HAS_MOVED_ON)
    return await Sitting.open(context, solver)
