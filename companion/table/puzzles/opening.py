"""Choosing who does puzzles, and opening their session."""

from functools import partial

from companion.coach.puzzles.solvers import solvers
from companion.messages.announcements import Refusal
from companion.messages.intents import StartPuzzles
from companion.messages.labels import Entry
from companion.messages.view import MenuItem
from companion.players.seats import Role
from companion.table.context import Context
from companion.table.mode import Mode, RefusedError
from companion.table.picker import Offer, Picker, seat_item
from companion.table.puzzles.session import PuzzleSession
from companion.table.puzzles.supply import open_supply


def who(context: Context) -> Picker:
    """A seat is shown by its Base and Home, and anyone else by a number on the die."""
    preferences = context.record.preferences
    board, offers = preferences.board, []
    for index, solver in enumerate(solvers(preferences)):
        if index < board.seats:
            item = seat_item(board, index, solver)
        else:
            item = MenuItem(solver, number=index - board.seats + 1)
        wish = StartPuzzles(solver.seat, solver.person)
        offers.append(Offer(item, partial(begin, context, wish)))
    playing = (number for number, seat in enumerate(preferences.seats) if seat.role is Role.PERSON)
    return Picker(context, Entry.PUZZLES, offers, next(playing, 0))


async def begin(context: Context, wish: StartPuzzles) -> Mode:
    known = solvers(context.record.preferences)
    fitting = (
        solver
        for solver in known
        if wish.seat in (None, solver.seat) and wish.person in (None, solver.person)
    )
    if (solver := next(fitting, None)) is None:
        raise RefusedError(Refusal.MENU_HAS_MOVED_ON)
    return PuzzleSession(context, solver, await open_supply(context)).go_on()
