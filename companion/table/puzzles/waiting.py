"""Waiting while the coach looks for a puzzle."""

from collections.abc import Callable
from dataclasses import replace

from companion.messages.announcements import Problem, PuzzleAwaited, Trouble
from companion.messages.intents import Button, Press
from companion.messages.view import AwaitingPuzzle, View
from companion.table.context import Context
from companion.table.mode import Goto, Mode, Next
from companion.table.puzzles.supply import PuzzleSupply


class PuzzleWait(Mode):
    """It takes the session's place. It needs no deadline, since the search ends by itself."""

    is_in_menu = True
    hears_menu = True
    stands_alone = True

    def __init__(
        self,
        context: Context,
        awaiting: AwaitingPuzzle,
        supply: PuzzleSupply,
        go_on: Callable[[], Mode],
        close: Callable[[Mode], Next],
    ) -> None:
        super().__init__(context)
        self._awaiting, self._supply = awaiting, supply
        self._go_on, self._close = go_on, close

    async def enter(self) -> None:
        self.context.outbox.announce(PuzzleAwaited(self._awaiting.seat))

    async def press(self, press: Press) -> Next:
        return self._close(self) if press.button is Button.MENU else Goto.NEXT_MOMENT

    @property
    def due(self) -> float | None:
        return self.since if self._supply.is_ready else None

    async def act(self) -> Next:
        if self._supply.puzzle() is not None:
            return self._go_on()
        self.context.outbox.announce(Trouble(Problem.NO_PUZZLE_FOUND))
        return self._close(self)

    def moment(self) -> AwaitingPuzzle:
        return self._awaiting

    def preview(self, view: View) -> View:
        return replace(view, marbles={}, position=None, misplaced=None, is_another_game=True)
