"""A game in progress, from the roll-off to the win."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from companion import rules
from companion.rules import Corrected, Event, Game, LastRound, Move, Phase, SeatChanged, apply
from companion.table import deadlock, earlier, narration, scene, traces
from companion.table.announcements import (
    Again,
    Announcement,
    GameOver,
    NeedsAHand,
    Praised,
    Problem,
    Refusal,
    Reminded,
    Rolled,
    RollStands,
    TakenBack,
    Trouble,
    TurnBegan,
    Undone,
    Won,
)
from companion.table.context import Context
from companion.table.counting import CountingSelection
from companion.table.feeling.during_a_move import DuringAMove
from companion.table.feeling.follower import Follower
from companion.table.feeling.watch import Seen, Watch
from companion.table.intents import Button, MakeMove, PointAt, Press, SelectMove
from companion.table.mode import Amendment, Goto, Next, RefusedError, Stage
from companion.table.recap.after_the_win import Recap, recap_due
from companion.table.requests import Prepare
from companion.table.roller import Roller
from companion.table.selection import Selection
from companion.table.view import Moment, Over, Traces, View

_FORGOTTEN_SECONDS = 45


class _Timer(Enum):
    SETTLE = auto()
    COUNT = auto()
    REMIND = auto()
    ROLL = auto()
    RECAP = auto()


class Play(Stage):
    _has_recap = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.outbox.send(Prepare(self._game.turn))
        self._follower = Follower(context)
        self._praises = 0
        self._touched_at = context.now
        self._start_afresh(())

    @property
    def _game(self) -> Game:
        return self.context.record.game

    def _start_afresh(self, told: Sequence[Announcement], kept: Move | None = None) -> None:
        """Forget what was being done about the turn, since the game has moved on."""
        self._told, self._kept = told, kept
        self._traces = traces.left_by(told, self._game, self.context.now)
        self._roller = Roller(self.context, self._game)
        self._selection: Selection | None = None
        self._is_stuck = self._is_reminded = False
        self._watch: Watch | None = None

    async def enter(self) -> None:
        game, announce = self._game, self.context.outbox.announce
        turn = game.turn
        self._is_stuck = deadlock.is_stuck(game)
        if turn.phase is Phase.WON:
            self._call_after_the_win()
        elif self._is_stuck:
            announce(Trouble(Problem.STUCK))
        elif turn.roll is None:
            self._call_to_roll()
        else:
            if self._selection is None:
                self._selection = self._new_selection(turn.roll)
                await self._selection.open(self._kept)
            await self._selection.reconsider(game)
            if not self._has_told(Rolled):
                announce(RollStands(turn.player, turn.roll))
            self._selection.select(self._selection.move)
            self._call_to_move(self._selection)
        self.feel()

    def _has_told(self, kind: type[Announcement]) -> bool:
        return any(isinstance(told, kind) for told in self._told)

    def _call_after_the_win(self) -> None:
        if not self._has_told(Won):
            self.context.outbox.announce(GameOver())

    def _call_to_roll(self) -> None:
        if not self._has_told(Again):
            self.context.outbox.announce(
                TurnBegan(self._game.turn.player, self._game.is_last_round)
            )
        self._roller.announce()

    def _new_selection(self, roll: int) -> Selection:
        player = self._game.player
        kind = CountingSelection if player.counts_alone and not player.computer else Selection
        return kind(self.context, self._game, roll)

    def _call_to_move(self, selection: Selection) -> None:
        turn = self._game.turn
        if self._game.player.computer:
            self.context.outbox.announce(NeedsAHand(turn.player, turn.position.mover))

    def _remind(self) -> None:
        turn, announce = self._game.turn, self.context.outbox.announce
        if not self._game.player.computer:
            announce(Reminded(turn.player, turn.roll))
        elif turn.roll is not None:
            announce(RollStands(turn.player, turn.roll))
            announce(NeedsAHand(turn.player, turn.position.mover, is_asked=True))

    def feel(self) -> Next:
        if self._watch is None and self.context.senses.felt is not None:
            self._watch = self._follower.watch(self._game, self._selection, self._told)
        if self._watch is not None:
            self._watch.feel()
            if self._watch.is_in_order and self.context.senses.felt is not None:
                self._traces = replace(self._traces, put_back=())
        return None

    def cover(self) -> None:
        self._told, self._traces = (), replace(self._traces, throw=None)

    async def press(self, press: Press) -> Next:
        game, button = self._game, press.button
        self._touched_at = self.context.now
        if button is Button.UNDO:
            return await self._undo()
        if game.turn.phase is Phase.WON:
            return self._press_after_the_win(button)
        if self._is_stuck:
            return deadlock.ways_out(self.context, game)
        if game.player.computer and button is Button.HINT and self._selection is not None:
            self._remind()
            return None
        if game.player.computer and button is not Button.GO:
            raise RefusedError(Refusal.COMPUTERS_TURN)
        if not game.player.computer and press.seat not in (None, game.turn.player):
            return await self._press_out_of_turn(press)
        if self._selection is None:
            return await self._play(*await self._roller.press(button))
        if await self._selection.press(button):
            return await self._confirm(self._selection)
        self._traces = Traces()
        return None

    async def _press_out_of_turn(self, press: Press) -> Next:
        """The next player need not wait for a marble that is already in its hole to settle."""
        made = self._watch.made if isinstance(self._watch, DuringAMove) else None
        if made is None or self._selection is None or press.button is not Button.GO:
            raise RefusedError(Refusal.NOT_YOUR_TURN)
        step, game = await self._confirm(self._selection), self._game
        is_to_roll = game.turn.phase is Phase.ROLL and game.turn.player == press.seat
        if is_to_roll and not game.player.real_die:
            return await self._play(*await self._roller.roll())
        return step

    def _press_after_the_win(self, button: Button) -> Next:
        if self.context.now < self.since + self.context.equipment.pace.celebration:
            return None
        if button is not Button.GO:
            raise RefusedError(Refusal.GAME_IS_OVER)
        return Goto.LOBBY

    async def choose(self, intent: SelectMove | MakeMove | PointAt) -> Next:
        selection, self._touched_at = self._selection, self.context.now
        if selection is None:
            raise RefusedError(Refusal.NO_MOVE_NOW)
        if isinstance(intent, PointAt):
            return await self._confirm(selection) if selection.point_at(intent.hole) else None
        if intent.move not in selection.moves:
            raise RefusedError(Refusal.NOT_A_MOVE)
        if intent.move != selection.move:
            if self._game.player.computer:
                raise RefusedError(Refusal.COMPUTERS_TURN)
            self._traces = Traces()
            selection.select(intent.move)
        if isinstance(intent, MakeMove) and not self.context.guard.ignores(Button.GO):
            return await self._confirm(selection)
        return None

    async def _confirm(self, selection: Selection) -> Next:
        if await selection.is_sure():
            praise = await selection.praise(self._praises)
            self._praises += sum(isinstance(told, Praised) for told in praise)
            self.context.outbox.announce(*praise)
            return await self._play(rules.Moved(selection.move))
        if isinstance(self._watch, DuringAMove):
            self._watch.wait_for_an_answer()
        return None

    def _timers(self) -> Iterator[tuple[float, _Timer]]:
        context, game, watch = self.context, self._game, self._watch
        if watch is not None and watch.due is not None:
            yield watch.due, _Timer.SETTLE
            return
        if self._selection is not None and (due := self._selection.count_due) is not None:
            yield due, _Timer.COUNT
        if self._has_recap and (due := recap_due(context, self._told, self.since)) is not None:
            yield due, _Timer.RECAP
        if game.turn.phase is Phase.WON or self._is_stuck:
            return
        touched_at = max(self.since, context.senses.changed_at)
        if not game.player.computer or self._selection is not None:
            if not self._is_reminded:
                yield max(touched_at, self._touched_at) + _FORGOTTEN_SECONDS, _Timer.REMIND
        elif watch is None or watch.is_in_order:
            pace = context.equipment.pace
            seen_at = self.since + (traces.seconds_for(self._told) if pace.waits_for_lights else 0)
            yield max(touched_at + pace.computer_roll, seen_at, context.quiet_from), _Timer.ROLL

    @property
    def due(self) -> float | None:
        return min((at for at, _ in self._timers()), default=None)

    async def act(self) -> Next:
        _, timer = min(self._timers(), key=lambda each: each[0])
        if timer is _Timer.ROLL:
            return await self._play(*await self._roller.roll())
        if timer is _Timer.RECAP:
            self.cover()
            return Recap(self.context)
        if timer is _Timer.SETTLE and self._watch is not None:
            return await self._settle(self._watch)
        if timer is _Timer.COUNT and self._selection is not None:
            self._selection.begin_counting()
        else:
            self._is_reminded = True
            self._remind()
        return None

    async def _settle(self, watch: Watch) -> Next:
        seen = watch.settle()
        if seen is Seen.PUT_BACK:
            return await self._take_back(is_by_hand=True)
        if seen is not None and self._selection is not None:
            self._selection.narrow([seen])
            return await self._confirm(self._selection)
        return None

    async def _play(self, *events: Event) -> Next:
        if not events:
            return None
        self._start_afresh(await self._save(events, {}))
        return Goto.NEXT_MOMENT

    async def _save(
        self, events: Sequence[Event], preferences: Mapping[str, Any]
    ) -> list[Announcement]:
        game = self._game
        told: list[Announcement] = []
        for event in events:
            met, game = game, apply(game, event)
            told.extend(narration.narrate(met, event, game))
        self.context.outbox.announce(*told)
        await self.context.record.save(*events, **preferences)
        return told

    async def amend(self, amendment: Amendment) -> None:
        """Disturb only what the change touches."""
        seat, player = self._game.turn.player, self._game.player
        selected = self._kept if self._selection is None else self._selection.move
        self.context.outbox.announce(*amendment.changed)
        told = [*amendment.changed, *await self._save(amendment.events, amendment.preferences)]
        self._told = told
        for event in amendment.events:
            match event:
                case Corrected():
                    self._start_afresh(told)
                case SeatChanged(player=new) if event.seat == seat and new != player:
                    # A computer makes its own choice, and a seat that sits out has none.
                    self._start_afresh(told, None if new.computer or new.away else selected)

    async def _undo(self) -> Next:
        """Take back the last thing that a person did, however small or large."""
        game, record = self._game, self.context.record
        if self._roller.clear_face() or (self._selection and self._selection.start_again()):
            step = None
        elif game.is_call_the_last_act:
            await record.save(LastRound(is_called=False))
            kept = None if self._selection is None else self._selection.move
            step = self._undone(Undone(self._game.turn.player, TakenBack.LAST_ROUND), kept)
        elif game.last_choice is not None:
            step = await self._take_back(is_by_hand=False)
        else:
            step = await earlier.undo_new_game(self.context)
        self.context.guard.hold(Button.UNDO)
        return step

    async def _take_back(self, is_by_hand: bool) -> Next:
        game = self._game
        await self.context.record.save(rules.Undone())
        undone = narration.undoing(game, self._game, self._traces.put_back)
        if is_by_hand:
            undone = replace(undone, put_back=(), is_by_hand=True)
        return self._undone(undone, None if game.last_choice is None else game.last_choice.move)

    def _undone(self, undone: Undone, kept: Move | None) -> Next:
        self.context.outbox.announce(undone)
        self._start_afresh([undone], kept)
        return Goto.NEXT_MOMENT

    def moment(self) -> Moment:
        game = self._game
        if game.turn.phase is Phase.WON:
            return Over(game.turn.winners, narration.standings(game), self._traces, self._has_recap)
        if self._is_stuck:
            return replace(self._roller.moment(self._traces), entering=None, is_stuck=True)
        return (self._selection or self._roller).moment(self._traces)

    def scene(self, moment: Moment, since: float) -> View:
        view = scene.game_view(self.context, self._game, moment, since)
        if self._watch is not None:
            view = replace(view, misplaced=self._watch.misplaced())
        position = self._game.turn.position
        if self._roller.mover == position.mover:
            return view
        return replace(view, position=str(position.with_mover(self._roller.mover)))
