"""A guided first game, for a child who cannot read. Its rolls are set, and it is not saved."""

from dataclasses import replace

from msgspec import structs

from companion.messages.announcements import Lesson, Refusal, Taught
from companion.messages.intents import Button, Press
from companion.messages.preferences import Preferences
from companion.messages.requests import Save
from companion.messages.view import View
from companion.players.people import Help
from companion.rules import (
    BASE,
    Game,
    Helped,
    Noted,
    Player,
    Position,
    Started,
)
from companion.rules import apply as apply_event
from companion.table.context import Context
from companion.table.mode import Goto, Next, RefusedError
from companion.table.modes.first_game_script import CHILD, COMPUTER, script
from companion.table.modes.game.play import Play
from companion.table.record import Record
from companion.table.selection import Selection


class _Unsaved(Record):
    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context.outbox, context.record.preferences, game)
        self._real = context.record

    @property
    def preferences(self) -> Preferences:
        """Whoever sits at the child's seat counts along, whatever their own help is."""
        real = self._real.preferences
        child = replace(real.person_at(CHILD), help=Help.COUNT_ALONG, counts_alone=False)
        return replace(real, people=real.people.with_person_at(CHILD, child), is_brisk=False)

    def note(self, noted: Noted | Helped, can_wait: bool = False) -> None:
        pass

    async def _commit(self, save: Save) -> None:
        pass


class FirstGame(Play):
    """It opens over the lobby or a real game, and leaves either as it was."""

    is_in_menu = True
    moves_marbles = True
    _has_recap = False

    def __init__(self, context: Context) -> None:
        board = context.record.preferences.board
        self._steps = script(board, context.record.preferences.rules)
        empty = range(board.seats - 2)
        position = Position.of(board, [[BASE], [BASE], *([] for _ in empty)], CHILD)
        seats = context.record.preferences.seats
        child, computer = (
            Player(person=seats[CHILD].person),
            Player(True, person=seats[COMPUTER].person),
        )
        players = (child, computer, *(None for _ in empty))
        game = apply_event(None, Started(position, players=players))
        equipment = replace(context.equipment, throw_die=lambda: self._steps[self._rolls].face)
        super().__init__(replace(context, record=_Unsaved(context, game), equipment=equipment))

    @property
    def _rolls(self) -> int:
        return sum(map(sum, self._game.tally)) - len(self._game.owed_rolls)

    def _ask_to_roll(self) -> None:
        if self._steps[self._rolls].lesson is not None:
            lesson = Lesson.WELCOME if self._rolls == 0 else Lesson.ROLLING
            self.context.outbox.announce(Taught(CHILD, lesson))

    def _new_selection(self, roll: int) -> Selection:
        step = self._steps[self._rolls - 1]
        by_target = {move.target: move for move in self._game.turn.legal_moves}
        moves = [by_target[target] for target in (step.other, step.target) if target is not None]
        return Selection(self.context, self._game, roll, moves)

    def _ask_to_move(self, selection: Selection) -> None:
        lesson, equipment = self._steps[self._rolls - 1].lesson, self.context.equipment
        if lesson is Lesson.COUNTING and not (equipment.wiring.has_die or equipment.is_on_a_screen):
            lesson = Lesson.COUNTING_WITH_NO_DIE
        if lesson is not None:
            self.context.outbox.announce(Taught(CHILD, lesson))
        else:
            super()._ask_to_move(selection)

    def _announce_the_end(self) -> None:
        self.context.outbox.announce(Taught(CHILD, Lesson.DONE))

    async def press(self, press: Press) -> Next:
        if press.button is Button.UNDO and self._game.last_choice is None:
            raise RefusedError(Refusal.NOTHING_TO_UNDO)
        selection = self._turn_state.selection
        if press.button is Button.HINT and selection is not None:
            selection.select(selection.moves[-1])
            self._ask_to_move(selection)
            return None
        if press.button is Button.HINT and self._game.turn.winners:
            self._announce_the_end()
            return None
        if press.button is Button.HINT and not self._game.player.computer:
            self._ask_to_roll()
            return None
        # A child who cannot read may be at any seat.
        step = await super().press(structs.replace(press, seat=None))
        return Goto.BACK if step is Goto.LOBBY else step

    async def _confirm(self, selection: Selection) -> Next:
        if selection.move == selection.moves[-1]:
            return await super()._confirm(selection)
        self._ask_to_move(selection)
        return None

    def preview(self, view: View) -> View:
        return replace(self.scene(view.moment, view.since), is_another_game=True)
