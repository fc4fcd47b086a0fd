"""Getting the next roll: from the board's die or a real one, after any declaration."""

from companion.messages.announcements import Entering, Helping, Refusal
from companion.messages.intents import Button
from companion.messages.requests import ChoosePartner
from companion.messages.view import Highlights, Rolling
from companion.players.seats import STRENGTHS
from companion.rules import Declared, Event, Game, Phase, Rolled
from companion.rules.board import FACES
from companion.table.context import Context
from companion.table.mode import RefusedError


class Roller:
    def __init__(self, context: Context, game: Game) -> None:
        self._context, self._game, self._turn = context, game, game.turn
        self._has_real_die = game.player.real_die and not game.player.computer
        self._is_declaring = game.turn.phase is Phase.DECLARE
        self.mover = game.turn.position.mover
        self._entered = 0 if self._has_real_die and not self._is_declaring else None

    def announce(self) -> None:
        outbox, seat = self._context.outbox, self._turn.player
        if self.mover != seat:
            outbox.announce(Helping(seat, self.mover))
        if self._entered is not None:
            outbox.announce(Entering(seat, self._entered))

    async def press(self, button: Button) -> tuple[Event, ...]:
        """The events to save, once there are any."""
        if self._entered is not None:
            return self._enter_face(button, self._entered)
        if button is Button.GO:
            return await self.roll()
        if not self._is_declaring:
            raise RefusedError(Refusal.ROLL_FIRST)
        if button is Button.NEXT:
            self.mover = next(seat for seat in self._turn.partners_to_help if seat != self.mover)
        else:
            await self._choose_partner(STRENGTHS)
        self.announce()
        return ()

    async def roll(self) -> tuple[Event, ...]:
        game = self._game
        if self._is_declaring and game.player.computer:
            await self._choose_partner(game.player.level)
        if self._has_real_die:  # The partner must be named before the real die is thrown.
            return (Declared(self.mover),)
        face = game.owed_rolls[0] if game.owed_rolls else self._context.equipment.throw_die()
        return (Declared(self.mover), Rolled(face)) if self._is_declaring else (Rolled(face),)

    @property
    def has_face(self) -> bool:
        """Whether a real die's face has been picked, and not yet confirmed."""
        return bool(self._entered)

    def clear_face(self) -> None:
        self._entered = 0
        self.announce()

    def _enter_face(self, button: Button, entered: int) -> tuple[Event, ...]:
        if button is Button.GO and entered:
            return (Rolled(entered, by_hand=True),)
        if button is not Button.NEXT:
            raise RefusedError(Refusal.ENTER_THE_FACE)
        self._entered = entered % len(FACES) + 1
        self._context.outbox.announce(Entering(self._turn.player, self._entered))
        return ()

    async def _choose_partner(self, strength: int) -> None:
        partner = await ChoosePartner(self._turn, self._game.conditions, strength)
        if partner is not None:
            self.mover = partner

    def moment(self, highlights: Highlights) -> Rolling:
        turn = self._turn
        partner = None if self.mover == turn.player else self.mover
        return Rolling(turn.phase, turn.player, partner, self._entered, highlights)
