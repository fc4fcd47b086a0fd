"""Choosing for a child who counts alone: the destination stays dark until it has been found."""

from dataclasses import replace

from companion.messages.announcements import (
    AskedToCount,
    CountedRight,
    Miscounted,
    Outcome,
    Refusal,
    Stepped,
)
from companion.messages.intents import Button
from companion.messages.view import Choosing, Coaching, Counting, Highlights
from companion.players.people import Help
from companion.rules import BASE, Game, Move, Note
from companion.rules.board import Hole, is_base_hole
from companion.table.context import Context
from companion.table.mode import RefusedError
from companion.table.selection import Selection

_MOST_TOO_FAR = 2


class CountingSelection(Selection):
    """First NEXT picks the marble and GO takes it up. Then NEXT steps, and GO says "here"."""

    def __init__(self, context: Context, game: Game, roll: int) -> None:
        super().__init__(context, game, roll)
        self.is_dark = True
        self._steps = self._first_step()
        self._is_picked = False
        """Whether the selected marble has been clicked or lifted, and is not just the first one."""
        self._is_counted_together = False

    def _first_step(self) -> int | None:
        """With only one marble to count there is nothing to pick."""
        return 0 if len(self.moves) == 1 and self.move.origin != BASE else None

    def select(self, move: Move) -> None:
        if not self.is_dark:
            super().select(move)
            return
        self._take(move)
        self._steps = self._first_step()
        self._ask()

    def pick(self, move: Move) -> None:
        super().pick(move)
        self._is_picked = True

    def narrow(self, moves: list[Move]) -> None:
        self._is_picked = bool(moves)
        if self.is_dark and moves and self.move not in moves:
            self._take(moves[0])
            self._steps = self._first_step()
        super().narrow(moves)

    @property
    def _has_marble(self) -> bool:
        return self._is_picked or self._steps is not None

    async def press(self, button: Button) -> bool:
        if not self.is_dark:
            return await super().press(button)
        if button is Button.HINT:
            if not self._has_marble:
                self._take(await self._hinted())
            self.count_together()
            return False
        if self._steps is not None:
            return self._count(button, self._steps)
        if button is Button.GO and self.move.origin != BASE:
            self._steps = 0
            self._context.guard.hold(Button.GO)
            self._ask()
            return False
        return await super().press(button)

    def _count(self, button: Button, steps: int) -> bool:
        if button is Button.NEXT and steps < len(self._way()):
            self._steps = steps + 1
            self._context.outbox.announce(Stepped(self._turn.player, self._steps))
        elif button is Button.GO and steps == 0:
            raise RefusedError(Refusal.COUNT_FIRST)
        elif button is Button.GO and steps == len(self._options[self.move].path):
            return True
        else:
            self.count_together()
        return False

    def point_at(self, hole: Hole) -> bool:
        """Until a marble is picked, the hole says which one the child was counting for."""
        moves = [m for m in self.moves if m.origin == self.move.origin or not self._has_marble]
        exact = [move for move in moves if self._options[move].target == hole]
        if len(exact) > 1:
            raise RefusedError(Refusal.WHICH_MARBLE)
        if exact:
            self._take(exact[0])
            return True
        meant, too_far = self.nearest(hole, moves)
        position = self._turn.position
        owner = position.holes().get(hole)
        is_movable = any(option.origin == hole for option in self._options.values())
        if owner is not None and not is_movable and (owner == position.mover or too_far is None):
            raise RefusedError(Refusal.CANNOT_MOVE)
        if too_far is None and len({move.origin for move in moves}) > 1:
            raise RefusedError(Refusal.WHICH_MARBLE)
        if not self.is_dark:
            raise RefusedError(Refusal.NOT_A_MOVE)
        self._take(meant)
        self.count_together()
        return False

    def count_together(self) -> bool:
        if not self.is_dark:
            return False
        self.is_dark, self._counts_along, self._is_counted_together = False, True, True
        if self.move.origin != BASE:
            self._note(Note.MISCOUNTED, self.move)
        self._context.guard.hold(Button.GO)
        self._context.outbox.announce(Miscounted(self._turn.player))
        self.select(self.move)
        return True

    @property
    def has_count(self) -> bool:
        is_counting = self.is_dark and self._steps != self._first_step()
        return is_counting or self._is_counted_together

    def start_again(self) -> None:
        self.is_dark, self._is_counted_together = True, False
        self._counts_along = self._help >= Help.COUNT_ALONG
        super().start_again()

    async def is_sure(self) -> bool:
        was_dark, self.is_dark = self.is_dark, False
        if was_dark and self.move.origin != BASE and Note.MISCOUNTED not in self._noted:
            self._note(Note.COUNTED, self.move, can_wait=True)  # The move is saved, or a warning.
        is_sure = await super().is_sure()
        self.is_dark = was_dark and is_sure  # The question needs the destination to show.
        return is_sure

    async def praise(self, times_before: int) -> list[Outcome]:
        if self.is_dark and self.move.origin != BASE:
            return [CountedRight(self._turn.player)]
        return await super().praise(times_before)

    @property
    def count_due(self) -> float | None:
        return None if self.is_dark else super().count_due

    def _ask(self) -> None:
        option, reason = self._options[self.move], self._coaching().reason
        self._context.outbox.announce(
            AskedToCount(self._turn.player, option, self._steps is None, reason)
        )

    def _way(self) -> tuple[Hole, ...]:
        """The move's path, and on past its end, so that the lights do not say where to stop."""
        position, path = self._turn.position, self._options[self.move].path
        lap = position.board.way(position.mover)
        beyond = lap[lap.index(path[-1]) + 1 :] if path[-1] in lap else ()
        return path + beyond[:_MOST_TOO_FAR]

    def moment(self, highlights: Highlights) -> Choosing:
        choosing = super().moment(highlights)
        if not self.is_dark:
            return choosing
        stars = {*map(str, self._turn.position.board.stars), "C"}
        has_routes = sum(move.origin == self.move.origin for move in self.moves) > 1
        counting = Counting(
            None if self._steps is None else self._way()[: self._steps],
            tuple(hole for hole in choosing.selected.path if has_routes and hole in stars),
        )
        exits = tuple(option for option in choosing.lit if is_base_hole(option.origin))
        coaching = Coaching(choosing.coaching.reason)
        return replace(choosing, lit=exits, coaching=coaching, counting=counting)
