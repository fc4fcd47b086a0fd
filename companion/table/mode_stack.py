"""The modes that are open, and the ways between them."""

from typing import assert_never

from companion.messages.announcements import Refusal
from companion.messages.intents import Button, Edit
from companion.messages.view import View
from companion.rules import Game, Phase
from companion.table.checks.buttons import ButtonCheck
from companion.table.context import Context
from companion.table.menu import fair_game
from companion.table.menu.entries import first_list
from companion.table.mode import BaseMode, Goto, Mode, Next, PendingChange, RefusedError
from companion.table.modes.first_game import FirstGame
from companion.table.modes.game.play import Play
from companion.table.modes.lobby import Lobby
from companion.table.modes.recap.after_the_win import Recap
from companion.table.modes.set_marbles import SetMarbles
from companion.table.modes.sleep import Sleep
from companion.table.picker import Picker
from companion.table.starting import start_game


class ModeStack:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._base: BaseMode = Lobby(context)
        self._over: list[Mode] = []

    @property
    def front(self) -> Mode:
        return self._over[-1] if self._over else self._base

    @property
    def is_covered(self) -> bool:
        """Whether anything is open over the lobby or the game."""
        return bool(self._over)

    @property
    def game_shown(self) -> Game | None:
        """The game on the board, finished or not. There is none in the lobby."""
        return self._context.record.game if isinstance(self._base, Play) else None

    @property
    def game_in_play(self) -> Game | None:
        game = self.game_shown
        return None if game is None or game.turn.phase is Phase.WON else game

    @property
    def undoer(self) -> int | None:
        return self._base.undoer if isinstance(self._base, Play) and not self.is_covered else None

    @property
    def _has_marbles_to_set(self) -> bool:
        return self.game_in_play is not None and not self._context.equipment.is_on_a_screen

    def view(self) -> View:
        front = self.front
        return front.preview(self._base.scene(front.moment(), front.since))

    def toggle_menu(self) -> Next:
        if self.front.is_in_menu:
            return Goto.BACK
        return first_list(self._context, self.game_shown)

    async def make_it_fair(self) -> Next:
        if self.game_in_play is not None:
            raise RefusedError(Refusal.NOT_IN_LOBBY)
        question = await fair_game.who_gets_a_hand(self._context)
        self._go(Goto.LOBBY)
        return question

    async def start_game(self, edit: Edit) -> Next:
        if self.game_in_play is not None:
            raise RefusedError(Refusal.NOT_IN_LOBBY)
        return await start_game(self._context, edit)

    def answer_hold(self) -> Next:
        """A way to the check that needs no one button to work. It closes once a game is played."""
        is_new_board = self._context.record.last_game is None
        if is_new_board and isinstance(self.front, Lobby | Picker):
            return ButtonCheck(self._context)
        return None

    def dismiss(self) -> Mode:
        """Close the passing mode that is in front, and return the one beneath."""
        self._over.pop()
        return self.front

    async def act(self) -> None:
        await self.follow(await self.front.act())

    async def follow(self, step: Next) -> None:
        if step is None:
            return
        if isinstance(step, PendingChange):
            is_disturbed = await self._base.make_change(step)
            if self.front.is_passing and not is_disturbed:
                return
        if self.front.is_passing:
            beneath = self.dismiss()
            if step is Goto.BACK:
                await self.follow(beneath.sensors_changed())
                return
        if isinstance(step, Mode) and step.is_passing:
            self._over.append(step)
            await step.enter()
            return
        if isinstance(step, Mode):
            self._open(step)
        elif isinstance(step, PendingChange):
            self._close(Sleep)
            self._close(Picker)
        else:
            self._go(step)
        await self.front.enter()
        self.front.since = self._context.now
        self._context.guard.hold(Button.GO)

    def _go(self, where: Goto) -> None:
        context, is_in_menu = self._context, self.front.is_in_menu
        match where:
            case Goto.NEXT_MOMENT:
                pass
            case Goto.BACK if self.front.moves_marbles and self._has_marbles_to_set:
                self._go(Goto.SET_MARBLES)
            case Goto.BACK:
                self._close(Picker if isinstance(self.front, Picker) else type(self.front))
            case Goto.LOBBY:
                self._base, self._over = Lobby(context), []
            case Goto.PLAY:
                self._base, self._over = Play(context), []
            case Goto.RESUME:
                self._base, self._over = Play(context), []
                if (
                    context.equipment.delays.waits_for_lights
                    and not context.equipment.is_on_a_screen
                ):
                    self._open(SetMarbles(context, is_in_menu))
            case Goto.SET_MARBLES:
                self._over = []
                self._open(SetMarbles(context, is_in_menu))
            case Goto.LEARN:
                self._over = []
                self._open(FirstGame(context))
            case Goto.RECAP:
                self._close(Picker)
                self._open(Recap(context, is_over_lobby=self.game_shown is None))
            case Goto.SLEEP:
                self._close(Picker)
                self._open(Sleep(context))
            case _:
                assert_never(where)

    def _open(self, mode: Mode) -> None:
        self._base.cover()
        if mode.stands_alone:
            self._over = []
        self._over.append(mode)

    def _close(self, kind: type[Mode]) -> None:
        while self._over and isinstance(self._over[-1], kind):
            self._over.pop()
