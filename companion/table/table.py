"""The table: intents and answers in; requests, announcements and one `View` out."""

from collections import deque
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias, assert_never

from companion.board.chain import trial_chain
from companion.board.mending import Chain
from companion.messages.announcements import Changed, Problem, Refused, TableUpdate
from companion.messages.check_steps import (
    MappingNotice,
    MappingQuestion,
    Sample,
    Taping,
    TrialPicture,
)
from companion.messages.intents import (
    Button,
    Edit,
    EndRevisit,
    EnterFace,
    Forget,
    FromSeat,
    Hold,
    Intent,
    Learn,
    LessHelpReply,
    MakeItFair,
    MakeMove,
    Merge,
    PickItem,
    PlayComputer,
    PointAt,
    Press,
    Rename,
    Revisit,
    SelectMove,
    SensorState,
    StartGame,
    StartPuzzles,
)
from companion.messages.labels import FixedLabel
from companion.messages.preferences import Preferences
from companion.messages.requests import Answer, Asked, Request, ResumeSaving, Save
from companion.messages.restoring import RestoredState
from companion.messages.tasks import BackgroundTask
from companion.messages.view import Checking, Cue, View
from companion.players.seats import Role
from companion.rules import Game, Phase, Position
from companion.table import editing, people_changes, seat_links
from companion.table.context import Context, DoublePressGuard, Equipment
from companion.table.mode import ForbiddenError, Goto, Next, RefusedError
from companion.table.mode_stack import ModeStack
from companion.table.modes.recap import revisit
from companion.table.modes.sleep import Sleep
from companion.table.outbox import Outbox
from companion.table.puzzles import opening as puzzles
from companion.table.record import Record
from companion.table.sensor_status import SensorStatus

_MOST_HELD_PRESSES = 16
_MOST_FORBIDDEN = 64
_RETRY_SECONDS = 10
_SLOW_SAVE_SECONDS = 1.0

_Task: TypeAlias = Coroutine[Asked, Any, None]


class Opening(NamedTuple):
    """A game of people that begins at once, with no lobby or roll-off."""

    position: Position
    teams: int


class _Wait(NamedTuple):
    task: _Task
    question: Asked
    since: float


class Table:
    """While it waits for the store or the coach, the view stands still and intents are held.

    That one rule is why nothing shows before it is saved.
    """

    def __init__(
        self,
        equipment: Equipment,
        preferences: Preferences,
        game: Game | None,
        is_saving: bool = True,
        opening: Opening | None = None,
    ) -> None:
        self._outbox = Outbox()
        self._record = Record(self._outbox, preferences, game)
        sensors = SensorStatus(self._outbox, equipment.clock)
        self._context = Context(
            equipment, self._record, self._outbox, DoublePressGuard(equipment), sensors
        )
        self._modes = ModeStack(self._context)
        self._wait: _Wait | None = None
        self._held: deque[Intent] = deque()
        self._updates: list[TableUpdate] = []
        self.forbidden: deque[Refused] = deque(maxlen=_MOST_FORBIDDEN)
        """The latest. They are not announced, since only the phone that asked need know."""
        self._has_had_a_press = False
        self._pressed: Cue | None = None
        self._refused: Cue | None = None
        self._touched_at = self._retried_at = self._context.now
        self.view: View = self._modes.view()
        self._record.note_saving(is_saving)
        self._run(self._power_on(opening))

    @property
    def preferences(self) -> Preferences:
        return self._record.preferences

    @property
    def game_shown(self) -> Game | None:
        return self._modes.game_shown

    @property
    def game_in_play(self) -> Game | None:
        return self._modes.game_in_play

    @property
    def colour_order(self) -> str:
        """The order in which this view's colours are to be sent."""
        match self.view.moment:
            case Checking(step=Sample(order=order)):
                return order
        return self._context.colour_order

    @property
    def chain(self) -> Chain:
        """The hole that each pixel is to show in this view."""
        match self.view.moment:
            case Checking(step=Taping() | MappingNotice() | MappingQuestion() as step):
                return step.chain
            case Checking(step=TrialPicture()):
                return trial_chain(len(self._context.chain))
        return self._context.chain

    @property
    def is_waiting(self) -> bool:
        return self._wait is not None

    @property
    def is_asleep(self) -> bool:
        return isinstance(self._modes.front, Sleep)

    @property
    def due(self) -> float | None:
        """When the game next goes on by itself."""
        return None if self.is_waiting else self._modes.front.due

    def take_requests(self) -> list[Request]:
        return self._outbox.take_requests()

    def take_updates(self) -> list[TableUpdate]:
        updates, self._updates = self._updates, []
        return updates

    def receive(self, intent: Intent) -> None:
        self._touched_at = self._context.now
        if not self._has_had_a_press and not isinstance(intent, SensorState):
            self._context.guard.release()  # The very first press cannot be half of a double one.
        if isinstance(intent.intent if isinstance(intent, FromSeat) else intent, Press):
            self._has_had_a_press = True
        if isinstance(intent, Press):
            self._pressed = Cue(intent.seat, self._touched_at)
        if self._wait is None:
            self._run(self._handle(intent))
        elif len(self._held) < _MOST_HELD_PRESSES or not isinstance(intent, Press | FromSeat):
            self._held.append(intent)
        if self.view.pressed is not self._pressed:
            self.view = replace(self.view, pressed=self._pressed)

    def hear(self, answer: Answer) -> None:
        if self._wait is not None and answer.question is self._wait.question:
            self._run(self._wait.task, answer.result)
        elif isinstance(answer.question, BackgroundTask):
            answer.question.finish(answer.result)
        elif isinstance(answer.question, Save):
            self._record.answered(answer.question, bool(answer.result))
            if self._wait is None:
                self._publish()

    def report(self, problem: Problem) -> None:
        """Trouble that the store has met unasked."""
        self._record.note_problem(problem)
        if self._wait is None:
            self._publish()

    def begin_again(self, restored: RestoredState) -> None:
        """As at a start. Whatever was under way or held was meant for the games that are gone."""
        if self._wait is not None:
            self._wait.task.close()
        self._held = deque(intent for intent in self._held if isinstance(intent, SensorState))
        self._outbox.take_announcements()
        self._outbox.send(ResumeSaving())
        self._outbox.announce(Changed(FixedLabel.RESTORED))
        self._record = Record(self._outbox, restored.preferences, restored.game)
        equipment = replace(self._context.equipment, games_elsewhere=())
        self._context = replace(self._context, equipment=equipment, record=self._record)
        self._modes = ModeStack(self._context)
        self._touched_at = self._context.now
        self._record.note_saving(restored.is_saving)
        self._run(self._power_on(None))

    def tick(self) -> None:
        now, due = self._context.now, self.due
        if self._wait is not None:
            self._check_deadline(self._wait, now)
            return
        if now >= self._retried_at + _RETRY_SECONDS:
            self._retried_at = now
            self._record.try_again()
        if now >= self._touched_at + self._context.equipment.idle_seconds and not self.is_asleep:
            self._run(self._modes.follow(Sleep(self._context)))
        elif due is not None and now >= due:
            self._run(self._modes.act())

    def _check_deadline(self, wait: _Wait, now: float) -> None:
        is_slow_save = isinstance(wait.question, Save) and now >= wait.since + _SLOW_SAVE_SECONDS
        if now >= wait.since + wait.question.deadline:
            self._run(wait.task, None)
        elif is_slow_save and self.view.saving:
            self.view = replace(self.view, saving=False)

    def _run(self, task: _Task, answer: object = None) -> None:
        """Run this task, and then the held intents, until one has a question."""
        self._wait = None
        while True:
            try:
                question = task.send(answer)
            except StopIteration:
                self._publish()
                if not self._held:
                    return
                task, answer = self._handle(self._held.popleft()), None
            else:
                self._outbox.send(question)
                self._wait = _Wait(task, question, self._context.now)
                return

    def _publish(self) -> None:
        self.view = replace(
            self._modes.view(),
            is_on_a_screen=self._context.equipment.is_on_a_screen,
            undoer=self._modes.undoer,
            pressed=self._pressed,
            refused=self._refused,
            saving=self._record.is_saving,
            damaged=self._record.was_damaged,
        )
        if announcements := self._outbox.take_announcements():
            self._updates.append(TableUpdate(self.view, announcements))

    async def _power_on(self, opening: Opening | None) -> None:
        await people_changes.erase_the_forgotten(self._context)
        game = self._record.last_game
        if opening is not None:
            await self._start(opening)
            await self._modes.follow(Goto.PLAY)
        elif game is None or game.turn.phase is Phase.WON:
            await self._modes.follow(Goto.LOBBY)
        else:
            await self._modes.follow(Goto.RESUME)

    async def _start(self, opening: Opening) -> None:
        seated = zip(self.preferences.seats, opening.position.marbles, strict=True)
        players = tuple(
            replace(seat, role=Role.PERSON).player if own else None for seat, own in seated
        )
        colours = self._context.equipment.colours
        await self._record.start(opening.position, opening.teams, players, colours, roll_off=False)

    async def _handle(self, intent: Intent) -> None:
        try:
            await self._modes.follow(await self._dispatch(intent))
        except RefusedError as refusal:
            refused = Refused(refusal.why, self.view.player, intent)
            if isinstance(refusal, ForbiddenError):
                self.forbidden.append(refused)
            else:
                self._refused = Cue(self.view.player, self._context.now)
                self._outbox.announce(refused)

    async def _dispatch(self, intent: Intent) -> Next:
        front = self._modes.front
        match intent:
            case Press() if self.is_asleep:
                return await front.press(intent)
            case Press(button) if self._context.guard.ignores(button):
                return None
            case Press(button) if button in front.passes_on:
                return await self._modes.dismiss().press(intent)
            case Press(Button.MENU) if not front.hears_menu:
                return self._modes.toggle_menu()
            case Press():
                return await front.press(intent)
            case FromSeat():
                return await seat_links.answer(self._context, self._modes, intent)
            case Hold():
                return self._modes.answer_hold()
            case Learn():
                return Goto.LEARN
            case StartPuzzles():
                return await puzzles.begin(self._context, intent)
            case SelectMove() | MakeMove() | PointAt():
                return await front.choose(intent)
            case EnterFace():
                return await front.enter_face(intent)
            case PickItem():
                return await front.pick(intent)
            case PlayComputer():
                return await front.play_computer(intent)
            case MakeItFair():
                return await self._modes.make_it_fair()
            case Edit():
                return editing.change_for(self._context, self.game_in_play, intent)
            case StartGame(edit):
                return await self._modes.start_game(edit)
            case Rename() | Merge() | Forget() | LessHelpReply():
                await self._modes.follow(people_changes.change_for(self._context, intent))
                await people_changes.erase_the_forgotten(self._context)
                return None
            case Revisit() | EndRevisit():
                return revisit.answer(self._context, front, intent)
            case SensorState():
                self._context.sensors.note(intent)
                return front.sensors_changed()
            case _:
                assert_never(intent)
