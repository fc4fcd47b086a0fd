"""Lighting each pixel of the string as it is taped to its hole, and mending the chain."""

from functools import partial

from companion.board import SPARE
from companion.board.mending import Mend, MendedChain, can_mend, mended, next_spare
from companion.messages.check_steps import Check, CheckFault, CheckReply, Taping
from companion.messages.intents import Button, MakeMove, PointAt, Press, SelectMove
from companion.table.checks.check_mode import CheckMode, Replies
from companion.table.context import Context
from companion.table.mode import Goto, Next

_LONG_STEP = 10


class TapingCheck(CheckMode):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Check.TAPING)
        self._wired = context.wired_chain
        self._holes = tuple(hole for hole in self._wired if hole != SPARE)
        self._go_to(0)

    def _go_to(self, place: int) -> Goto:
        self._place = place
        if place == len(self._holes):
            return self.conclude()
        step = self._taping(self.context.mends)
        taped: Replies = {CheckReply.TAPED: partial(self._go_to, place + 1)}
        return self.ask(step, {**taped, **self._ways_to_mend(step)})

    def _taping(self, mends: tuple[Mend, ...]) -> Taping:
        hole = self._holes[self._place]
        return Taping(
            mended(self._wired, mends),
            hole,
            number_on_map=self._wired.index(hole) + 1,
            taped=self._holes[: self._place],
            is_trying=mends != self.context.mends,
        )

    def _ways_to_mend(self, step: Taping) -> Replies:
        mends = self.context.mends
        ways = {
            CheckReply.SKIP_PIXEL: (*mends, Mend(step.pixel)),
            CheckReply.USE_SPARE: (*mends, Mend(step.pixel, next_spare(step.chain))),
            CheckReply.UNDO_MEND: mends[:-1],
        }
        return {
            reply: partial(self._try, tried)
            for reply, tried in ways.items()
            if tried != mends and can_mend(self._wired, tried)
        }

    def _try(self, mends: tuple[Mend, ...]) -> Goto:
        """It shows the first hole to change, and opens on the reply that changes nothing."""
        before, after = self.context.chain, mended(self._wired, mends)
        changed = (before.index(hole) != after.index(hole) for hole in self._holes)
        self._place = next((place for place, is_so in enumerate(changed) if is_so), self._place)
        replies: Replies = {
            CheckReply.NO: partial(self._go_to, self._place),
            CheckReply.YES: partial(self._keep, mends),
            CheckReply.STILL_DARK: partial(self.conclude, CheckFault.BROKEN_STRING),
        }
        return self.ask(self._taping(mends), replies)

    async def _keep(self, mends: tuple[Mend, ...]) -> Goto:
        await self.context.record.save(mended_chain=MendedChain(mends, self._wired))
        return self._go_to(self._place)

    async def press(self, press: Press) -> Next:
        if press.button is Button.UNDO:
            return self._go_to(max(self._place - 1, 0))
        if press.button is Button.HINT:
            return self._go_to(min(self._place + _LONG_STEP, len(self._holes) - 1))
        return await super().press(press)

    async def choose(self, intent: SelectMove | MakeMove | PointAt) -> Next:
        if isinstance(intent, PointAt) and intent.hole in self._holes:
            return self._go_to(self._holes.index(intent.hole))
        return await super().choose(intent)
