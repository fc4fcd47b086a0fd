"""Mapping a string that lies under the holes in any order. No light need be in its right place."""

from functools import partial

from companion.board.pixel_search import PixelSearch
from companion.board.string_map import StringMap, chain_of, pixels_in_force, stops
from companion.messages.check_steps import (
    Check,
    CheckFault,
    CheckLabel,
    CheckReply,
    MappingNotice,
    MappingQuestion,
    MappingStage,
)
from companion.messages.intents import Button, Press
from companion.table.checks.check_mode import CheckMode, Reply
from companion.table.context import Context
from companion.table.mode import Goto, Next


class MappingCheck(CheckMode):
    """Each hole is saved as it is found, in a draft. The lights change only once that is kept."""

    moves_marbles = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, Check.MAPPING)
        preferences = context.record.preferences
        self._board, self._configured = preferences.board, context.equipment.wiring.chain
        self._fresh = PixelSearch(self._board, self._configured)
        found = pixels_in_force(preferences.string_map_draft, self._board, self._configured)
        self._search = PixelSearch(self._board, self._configured, found)
        self._earlier: list[PixelSearch] = []
        self._open()

    def _open(self) -> None:
        replies: dict[CheckLabel, Reply] = {}
        if self._search.found:
            replies[CheckReply.CARRY_ON] = partial(self._go_to, self._search)
        replies[CheckReply.BEGIN] = partial(self._go_to, self._fresh)
        if self.context.wired_chain != self._configured:
            replies[CheckReply.FORGET_MAP] = self._forget
        stage = MappingStage.UNFINISHED if self._search.found else MappingStage.OPENING
        self.ask(self._notice(stage), replies)

    def _notice(self, stage: MappingStage) -> MappingNotice:
        return MappingNotice(stage, chain_of(self._search.found, self._board, self._configured))

    async def _go_to(self, search: PixelSearch, is_same_hole: bool = False) -> Goto:
        if search.found != self._search.found:
            draft = StringMap(search.found, self._configured)
            await self.context.record.save(string_map_draft=draft)
        self._search = search
        if search.is_done:
            # It opens on the reply that changes nothing, so that idle GOs cannot scramble a board.
            unkept = partial(self.conclude, CheckFault.WRONG_MAP)
            review = self._notice(MappingStage.REVIEW)
            return self.ask(review, {CheckReply.NO: unkept, CheckReply.YES: self._keep})
        if search.is_lost:
            again = PixelSearch(
                self._board, self._configured, search.found, runs_from=len(search.found) + 1
            )
            return self.ask(
                self._notice(MappingStage.LOST),
                {
                    CheckReply.LOOK_AGAIN: partial(self._advance, again),
                    CheckReply.LEAVE_DARK: partial(self._advance, search.settled(None)),
                },
            )
        yes, no = partial(self._answer, True), partial(self._answer, False)
        return self.ask(self._question(is_same_hole), {CheckReply.YES: yes, CheckReply.NO: no})

    def _question(self, is_same_hole: bool) -> MappingQuestion:
        search, order = self._search, stops(self._board, self._configured)
        pixels = search.run or search.candidates
        chain = list(
            chain_of(search.found + (search.run or pixels[:1]), self._board, self._configured)
        )
        # A chain has each hole once, so the other candidates go by their numbers.
        for pixel in () if search.run else pixels[1:]:
            chain[pixel - 1] = f"pixel {pixel}"
        return MappingQuestion(
            tuple(chain),
            search.stop,
            done=tuple(stop.hole for stop in order[: len(search.found)]),
            lit=tuple(chain[pixel - 1] for pixel in pixels),
            is_run=bool(search.run),
            is_same_hole=is_same_hole,
            number=len(self._earlier) + 1,
            holes=len(order),
        )

    async def _answer(self, is_yes: bool) -> Goto:
        after = self._search.answer(is_yes)
        return await self._advance(after, is_same_hole=after.found == self._search.found)

    async def _advance(self, search: PixelSearch, is_same_hole: bool = False) -> Goto:
        self._earlier.append(self._search)
        return await self._go_to(search, is_same_hole)

    async def _undo(self) -> Goto:
        """Answers from before a restart are gone, so those go back a hole at a time."""
        if self._earlier:
            return await self._go_to(self._earlier.pop())
        return await self._go_to(
            PixelSearch(self._board, self._configured, self._search.found[:-1])
        )

    async def _keep(self) -> Goto:
        whole = StringMap(self._search.found, self._configured)
        await self.context.record.save(string_map=whole, string_map_draft=None, mended_chain=None)
        return self.conclude()

    async def _forget(self) -> Goto:
        await self.context.record.save(string_map=None)
        return Goto.BACK

    async def press(self, press: Press) -> Next:
        match self.step, press.button:
            case MappingQuestion(), Button.NEXT:
                self.context.guard.hold(Button.NEXT)
                return await self._answer(False)
            case MappingQuestion(), Button.HINT:
                return await self._go_to(self._search)
            case (
                MappingQuestion() | MappingNotice(MappingStage.LOST | MappingStage.REVIEW),
                Button.UNDO,
            ):
                return await self._undo()
        return await super().press(press)
