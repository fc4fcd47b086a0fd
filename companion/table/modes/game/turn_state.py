"""What the table holds between one event of a game and the next, and what it does by the clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from companion.messages.announcements import (
    Announcement,
    MarbleMoved,
    NeedsAHand,
    Reminded,
    RollStands,
)
from companion.messages.view import Moment
from companion.rules import Game, Move, Phase
from companion.table import highlights
from companion.table.context import Context
from companion.table.marble_tracking.during_a_move import DuringAMove
from companion.table.marble_tracking.move_detector import MoveDetector
from companion.table.marble_tracking.tracker import MarbleTracker
from companion.table.modes.game import brisk
from companion.table.modes.game.roller import Roller
from companion.table.modes.recap.after_the_win import recap_due
from companion.table.selection import Selection

_FORGOTTEN_SECONDS = 45


class Timer(Enum):
    SETTLE = auto()
    COUNT = auto()
    REMIND = auto()
    ROLL = auto()
    MOVE = auto()
    RECAP = auto()


class TurnState:
    """None of it is saved, and all of it is dropped when the game moves on."""

    def __init__(
        self, context: Context, announced: Sequence[Announcement] = (), kept: Move | None = None
    ) -> None:
        self._context = context
        self.announced = announced
        """What the last event brought."""
        self.kept = kept
        """The move to begin the selection with."""
        self.highlights = highlights.left_by(announced, self._game, context.now)
        self.roller = Roller(context, self._game)
        self.selection: Selection | None = None
        self.tracker: MarbleTracker | None = None
        self.is_stuck = self.is_reminded = False

    @property
    def _game(self) -> Game:
        return self._context.record.game

    def has_announced(self, kind: type[Announcement]) -> bool:
        return any(isinstance(each, kind) for each in self.announced)

    def cover(self) -> None:
        self.announced, self.highlights = (), replace(self.highlights, throw=None, show=None)

    def track(self, detector: MoveDetector) -> None:
        has_sensors = self._context.sensors.state is not None
        if self.tracker is None and has_sensors:
            self.tracker = detector.tracker(self._game, self.selection, self.announced)
        if self.tracker is not None:
            self.tracker.update()
            if self.tracker.is_in_order and has_sensors:
                self.highlights = replace(self.highlights, put_back=())

    @property
    def move_tracker(self) -> DuringAMove | None:
        return self.tracker if isinstance(self.tracker, DuringAMove) else None

    def reconsider(self) -> None:
        """The selection has been touched, and the marbles may no longer be what is wanted."""
        if self.move_tracker is not None:
            self.move_tracker.reconsider()

    @property
    def is_for_any_hand(self) -> bool:
        """Whether the marble is moved by whoever is at the table, and not by its player."""
        return self._game.player.computer or bool(self.selection and self.selection.awaits_hand)

    def hand_over(self, selection: Selection) -> None:
        selection.hand_over()
        self.is_reminded = False
        self.ask_for_a_hand()
        if self.move_tracker is not None:
            self.move_tracker.expect_only(selection.move)

    def remind(self) -> None:
        turn, announce = self._game.turn, self._context.outbox.announce
        if not self.is_for_any_hand:
            announce(Reminded(turn.player, turn.roll))
        elif turn.roll is not None:
            announce(RollStands(turn.player, turn.roll))
            self.ask_for_a_hand(is_asked=True)

    def ask_for_a_hand(self, is_asked: bool = False) -> None:
        """A person's marble is always named, since it is not plain that they are on a phone."""
        if self._context.equipment.is_on_a_screen:
            return
        turn, is_asked = self._game.turn, is_asked or not self._game.player.computer
        self._context.outbox.announce(NeedsAHand(turn.player, turn.position.mover, is_asked))

    def timers(
        self, since: float, pressed_at: float, has_recap: bool
    ) -> Iterator[tuple[float, Timer]]:
        context, game, tracker = self._context, self._game, self.tracker
        is_made = tracker is not None and tracker.made is not None
        if self.selection and not is_made and (due := self.selection.count_due) is not None:
            yield due, Timer.COUNT
        if tracker is not None and tracker.due is not None:
            yield tracker.due, Timer.SETTLE
            return
        if has_recap and (due := recap_due(context, self.announced, since)) is not None:
            yield due, Timer.RECAP
        if game.turn.phase is Phase.WON or self.is_stuck:
            return
        touched_at, delays = max(since, context.sensors.changed_at), context.equipment.delays
        if game.player.computer and self.selection is None:
            if tracker is None or tracker.is_in_order:
                seen_at = since + self._seconds_to_see()
                yield (
                    max(touched_at + delays.computer_roll, seen_at, context.quiet_from),
                    Timer.ROLL,
                )
        elif self.selection is not None and self._moves_by_itself(self.selection):
            if self.selection.count_due is None:
                shown_until = max(since, self.selection.counted_at) + delays.computer_move
                yield max(shown_until, context.quiet_from), Timer.MOVE
        elif not self.is_reminded:
            yield max(touched_at, pressed_at) + _FORGOTTEN_SECONDS, Timer.REMIND

    def _moves_by_itself(self, selection: Selection) -> bool:
        """A move that has just been taken back does not, or UNDO could never go further."""
        context, game = self._context, self._game
        is_settled = self.kept is None and brisk.needs_no_confirming(context, game, selection)
        return context.equipment.is_on_a_screen and (game.player.computer or is_settled)

    def _seconds_to_see(self) -> float:
        """How long a computer lets the last event be seen before it rolls."""
        equipment = self._context.equipment
        if not equipment.delays.waits_for_lights:
            return 0
        seconds = highlights.seconds_for(self.announced)
        if equipment.is_on_a_screen and self.has_announced(MarbleMoved):
            seconds += equipment.delays.slide
        show = self.highlights.show
        return seconds if show is None else max(seconds, show.seconds)

    def moment(self) -> Moment:
        """While the game is not won."""
        if self.is_stuck:
            return replace(self.roller.moment(self.highlights), entering=None, is_stuck=True)
        if self.selection is None:
            return self.roller.moment(self.highlights)
        choosing = self.selection.moment(self.highlights)
        if self._moves_by_itself(self.selection):
            return replace(choosing, moves_by_itself=True)
        if brisk.needs_no_confirming(self._context, self._game, self.selection):
            return replace(choosing, next_roller=brisk.next_roller(self._game, self.selection))
        return choosing
