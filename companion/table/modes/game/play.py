"""A game in progress, from the roll-off to the win: what each press and each timer does."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from companion import rules
from companion.messages.announcements import (
    Again,
    DieRolled,
    GameOver,
    Praised,
    Problem,
    Refusal,
    RollStands,
    Trouble,
    TurnBegan,
    Won,
)
from companion.messages.intents import (
    Button,
    EnterFace,
    Intent,
    MakeMove,
    PointAt,
    Press,
    SelectMove,
)
from companion.messages.requests import Prepare
from companion.messages.view import Highlights, Moment, Over, Rolling, View
from companion.rules import Corrected, Event, Game, Helped, Phase
from companion.table import narration, scene
from companion.table.context import Context
from companion.table.counting import CountingSelection
from companion.table.marble_tracking.move_detector import MoveDetector
from companion.table.marble_tracking.tracker import MarbleTracker, Observation
from companion.table.mode import BaseMode, ForbiddenError, Goto, Next, PendingChange, RefusedError
from companion.table.modes.game import brisk, deadlock, undoing
from companion.table.modes.game.turn_state import Timer, TurnState
from companion.table.modes.recap.after_the_win import Recap
from companion.table.selection import Selection

_Confirm: TypeAlias = Callable[[Selection], Awaitable[Next]]


class Play(BaseMode):
    _has_recap = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.outbox.send(Prepare(self._game.turn))
        self._detector = MoveDetector(context)
        self._praises = 0
        self._help_noted: dict[int, int] = {}
        self._pressed_at = context.now
        self._turn_state = TurnState(context)

    @property
    def _game(self) -> Game:
        return self.context.record.game

    @property
    def undoer(self) -> int | None:
        return undoing.whose(self._game, self._turn_state)

    async def enter(self) -> None:
        game, turn_state, announce = self._game, self._turn_state, self.context.outbox.announce
        turn = game.turn
        turn_state.is_stuck = deadlock.is_stuck(game)
        self._note_help()
        if turn.phase is Phase.WON:
            self._announce_the_end()
        elif turn_state.is_stuck:
            announce(Trouble(Problem.STUCK))
        elif turn.roll is None:
            self._ask_to_roll()
        else:
            if turn_state.selection is None:
                turn_state.selection = self._new_selection(turn.roll)
                await turn_state.selection.open(turn_state.kept)
            await turn_state.selection.reconsider(game)
            if not turn_state.has_announced(DieRolled):
                announce(RollStands(turn.player, turn.roll))
            turn_state.selection.select(turn_state.selection.move)
            self._ask_to_move(turn_state.selection)
        self.sensors_changed()

    def _note_help(self) -> None:
        """A review must know what help each move was made with, whatever it has become since."""
        game, level = self._game, self.context.record.person_up.help
        if game.turn.phase is Phase.WON or game.player.computer:
            return
        if self._help_noted.get(game.turn.player) != level:
            self._help_noted[game.turn.player] = level
            self.context.record.note(Helped(game.turn.player, level), can_wait=True)

    def _announce_the_end(self) -> None:
        if not self._turn_state.has_announced(Won):
            self.context.outbox.announce(GameOver())

    def _ask_to_roll(self) -> None:
        if not self._turn_state.has_announced(Again):
            self.context.outbox.announce(
                TurnBegan(self._game.turn.player, self._game.is_last_round)
            )
        self._turn_state.roller.announce()

    def _new_selection(self, roll: int) -> Selection:
        is_counting = self.context.record.person_up.counts_alone and not self._game.player.computer
        kind = CountingSelection if is_counting else Selection
        return kind(self.context, self._game, roll)

    def _ask_to_move(self, selection: Selection) -> None:
        if self._turn_state.is_for_any_hand:
            self._turn_state.ask_for_a_hand()

    def sensors_changed(self) -> Next:
        self._turn_state.track(self._detector)
        return None

    def cover(self) -> None:
        self._turn_state.cover()

    async def press(self, press: Press) -> Next:
        selection = self._turn_state.selection
        is_go = press.button is Button.GO
        if (
            is_go
            and selection
            and brisk.also_rolls(self.context, self._game, selection, press.seat)
        ):
            return await self._press(Press(Button.GO), self._confirm_and_roll)
        return await self._press(press, self._confirm)

    async def choose(self, intent: SelectMove | MakeMove | PointAt) -> Next:
        return await self._choose(intent, self._confirm)

    async def act_for_phone(
        self, seat: int, act: Press | SelectMove | MakeMove | PointAt | EnterFace
    ) -> Next:
        """A phone acts only for its seat, and cannot lift a real marble."""
        if (why := self._why_forbidden(seat, act)) is not None:
            raise ForbiddenError(why)
        if isinstance(act, EnterFace):
            return await self.enter_face(act)
        confirm = self._hand_over if self.context.equipment.has_real_board else self._confirm
        if isinstance(act, Press):
            is_double = self.context.guard.ignores(act.button)
            return None if is_double else await self._press(act, confirm)
        return await self._choose(act, confirm)

    def _why_forbidden(self, seat: int, act: Intent) -> Refusal | None:
        game, turn_state = self._game, self._turn_state
        if isinstance(act, Press) and act.button is Button.UNDO:
            return None if self.undoer == seat else Refusal.NOT_YOUR_MOVE
        if game.turn.phase is Phase.WON or turn_state.is_stuck:
            return Refusal.ONLY_THE_TABLE
        if game.turn.player != seat:
            return Refusal.NOT_YOUR_TURN
        if game.player.computer:
            return Refusal.COMPUTERS_TURN
        return Refusal.BEING_MOVED if turn_state.is_for_any_hand else None

    async def _press(self, press: Press, confirm: _Confirm) -> Next:
        game, turn_state, button = self._game, self._turn_state, press.button
        self._pressed_at = self.context.now
        if button is Button.UNDO:
            undone = await undoing.undo(self.context, turn_state)
            self.context.guard.hold(Button.UNDO)
            return self._go_on(undone) if isinstance(undone, TurnState) else undone
        if game.turn.phase is Phase.WON:
            return self._press_after_the_win(button)
        if turn_state.is_stuck:
            return deadlock.ways_out(self.context, game)
        is_anyones = turn_state.is_for_any_hand
        if is_anyones and button is Button.HINT and turn_state.selection is not None:
            turn_state.remind()
            return None
        if is_anyones and button is not Button.GO:
            raise RefusedError(
                Refusal.COMPUTERS_TURN if game.player.computer else Refusal.MOVE_IS_CHOSEN
            )
        if not is_anyones and press.seat not in (None, game.turn.player):
            return await self._press_out_of_turn(press)
        if turn_state.selection is None:
            return await self._play(*await turn_state.roller.press(button))
        if await turn_state.selection.press(button):
            return await confirm(turn_state.selection)
        turn_state.highlights = Highlights()
        turn_state.reconsider()
        return None

    async def _press_out_of_turn(self, press: Press) -> Next:
        """The next player need not wait for a marble that is already in its hole to settle."""
        tracker, selection = self._turn_state.tracker, self._turn_state.selection
        made = None if tracker is None else tracker.made
        if made is None or selection is None or press.button is not Button.GO:
            raise RefusedError(Refusal.NOT_YOUR_TURN)
        is_to_roll = brisk.next_roller(self._game, selection) == press.seat
        return await (self._confirm_and_roll if is_to_roll else self._confirm)(selection)

    def _press_after_the_win(self, button: Button) -> Next:
        if self.context.now < self.since + self.context.equipment.delays.celebration:
            return None
        if button is not Button.GO:
            raise RefusedError(Refusal.GAME_IS_OVER)
        return Goto.LOBBY

    async def _choose(self, intent: SelectMove | MakeMove | PointAt, confirm: _Confirm) -> Next:
        selection, self._pressed_at = self._turn_state.selection, self.context.now
        if selection is None:
            raise RefusedError(Refusal.NO_MOVE_NOW)
        if isinstance(intent, PointAt):
            return await confirm(selection) if selection.point_at(intent.hole) else None
        if intent.move not in selection.moves:
            raise RefusedError(Refusal.NOT_A_MOVE)
        if intent.move != selection.move:
            if self._game.player.computer:
                raise RefusedError(Refusal.COMPUTERS_TURN)
            self._turn_state.highlights = Highlights()
        selection.pick(intent.move)
        self._turn_state.reconsider()
        if isinstance(intent, MakeMove) and not self.context.guard.ignores(Button.GO):
            return await confirm(selection)
        return None

    async def enter_face(self, intent: EnterFace) -> Next:
        self._pressed_at, moment = self.context.now, self.moment()
        if not isinstance(moment, Rolling) or moment.entering is None:
            raise RefusedError(Refusal.NO_FACE_NOW)
        return await self._play(rules.Rolled(intent.face, by_hand=True))

    async def _confirm(self, selection: Selection) -> Next:
        if await self._is_decided(selection):
            return await self._play(rules.Moved(selection.move))
        return None

    async def _confirm_and_roll(self, selection: Selection) -> Next:
        if await self._confirm(selection) is None:
            return None
        self._ask_to_roll()
        show = self._turn_state.highlights.show
        step = await self._play(*await self._turn_state.roller.roll())
        # A roll ends a show, but this one has not been seen yet.
        self._turn_state.highlights = replace(self._turn_state.highlights, show=show)
        return step

    async def _hand_over(self, selection: Selection) -> Next:
        if await self._is_decided(selection):
            self._turn_state.hand_over(selection)
        return None

    async def _is_decided(self, selection: Selection) -> bool:
        if not await selection.is_sure():
            self._turn_state.reconsider()
            return False
        praise = await selection.praise(self._praises)
        self._praises += sum(isinstance(each, Praised) for each in praise)
        self.context.outbox.announce(*praise)
        return True

    def _timers(self) -> Iterator[tuple[float, Timer]]:
        return self._turn_state.timers(self.since, self._pressed_at, self._has_recap)

    @property
    def due(self) -> float | None:
        return min((at for at, _ in self._timers()), default=None)

    async def act(self) -> Next:
        turn_state = self._turn_state
        _, timer = min(self._timers(), key=lambda each: each[0])
        if timer is Timer.ROLL:
            return await self._play(*await turn_state.roller.roll())
        if timer is Timer.MOVE and turn_state.selection is not None:
            return await self._confirm(turn_state.selection)
        if timer is Timer.RECAP:
            self.cover()
            return Recap(self.context)
        if timer is Timer.SETTLE and turn_state.tracker is not None:
            return await self._settle(turn_state.tracker)
        if timer is Timer.COUNT and turn_state.selection is not None:
            turn_state.selection.begin_counting()
        else:
            turn_state.is_reminded = True
            turn_state.remind()
        return None

    async def _settle(self, tracker: MarbleTracker) -> Next:
        seen, turn_state = tracker.settle(), self._turn_state
        if seen is Observation.PUT_BACK:
            return self._go_on(await undoing.take_back(self.context, turn_state, is_by_hand=True))
        if seen is not None and turn_state.selection is not None:
            turn_state.selection.narrow([seen])
            return await self._confirm(turn_state.selection)
        return None

    async def _play(self, *events: Event) -> Next:
        if not events:
            return None
        return self._go_on(
            TurnState(self.context, await self.context.record.save_and_announce(*events))
        )

    def _go_on(self, turn_state: TurnState) -> Goto:
        self._turn_state = turn_state
        return Goto.NEXT_MOMENT

    async def make_change(self, change: PendingChange) -> bool:
        """Disturb only what the change touches."""
        context, state, before = self.context, self._turn_state, self._way_of_playing()
        seat = self._game.turn.player
        selected = state.kept if state.selection is None else state.selection.move
        context.outbox.announce(*change.changed)
        outcomes = await context.record.save_and_announce(*change.events, **change.preferences)
        if self._game.turn.phase is Phase.WON and not outcomes:
            return False  # The recap is still to come.
        state.announced = announced = [*change.changed, *outcomes]
        if any(isinstance(event, Corrected) for event in change.events):
            self._turn_state = TurnState(context, announced)
        elif self._way_of_playing() != before:
            # A computer makes its own choice, and a seat that sits out has none.
            is_kept = self._game.turn.player == seat and not self._game.player.computer
            self._turn_state = TurnState(context, announced, selected if is_kept else None)
        return bool(change.events) or self._turn_state is not state

    def _way_of_playing(self) -> tuple[object, ...]:
        """All that the roller and the selection take from whoever is up."""
        record, seat = self.context.record, self._game.turn.player
        occupant = record.preferences.occupant(seat, self._game.player)
        return seat, occupant, record.person_up.counts_alone and not self._game.player.computer

    def moment(self) -> Moment:
        game, highlights = self._game, self._turn_state.highlights
        if game.turn.phase is Phase.WON:
            return Over(game.turn.winners, narration.standings(game), highlights, self._has_recap)
        return self._turn_state.moment()

    def scene(self, moment: Moment, since: float) -> View:
        view = scene.game_view(self.context, self._game, moment, since)
        tracker, mover = self._turn_state.tracker, self._turn_state.roller.mover
        if tracker is not None and (state := self.context.sensors.state) is not None:
            view = replace(view, misplaced=tracker.misplaced(state))
        position = self._game.turn.position
        if mover == position.mover:
            return view
        return replace(view, position=str(position.with_mover(mover)))
