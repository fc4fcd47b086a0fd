"""What the table holds between one event of a game and the next, and what it does by the clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from companion.rules import Game, Move, Phase
from companion.table import traces
from companion.table.announcements import Announcement, NeedsAHand, Reminded, RollStands
from companion.table.context import Context
from companion.table.feeling.follower import Follower
from companion.table.feeling.watch import Watch
from companion.table.recap.after_the_win import recap_due
from companion.table.roller import Roller
from companion.table.selection import Selection
from companion.table.view import Moment

_FORGOTTEN_SECONDS = 45


class Timer(Enum):
    SETTLE = auto()
    COUNT = auto()
    REMIND = auto()
    ROLL = auto()
    RECAP = auto()


class Pending:
    """None of it is saved, and all of it is dropped when the game moves on."""

    def __init__(
        self, context: Context, told: Sequence[Announcement] = (), kept: Move | None = None
    ) -> None:
        self._context = context
        self.told = told
        """What the last event brought."""
        self.kept = kept
        """The move to begin the selection with."""
        self.traces = traces.left_by(told, self._game, context.now)
        self.roller = Roller(context, self._game)
        self.selection: Selection | None = None
        self.watch: Watch | None = None
        self.is_stuck = self.is_reminded = False

    @property
    def _game(self) -> Game:
        return self._context.record.game

    def has_told(self, kind: type[Announcement]) -> bool:
        return any(isinstance(told, kind) for told in self.told)

    def cover(self) -> None:
        self.told, self.traces = (), replace(self.traces, throw=None)

    def feel(self, follower: Follower) -> None:
        has_sensors = self._context.senses.felt is not None
        if self.watch is None and has_sensors:
            self.watch = follower.watch(self._game, self.selection, self.told)
        if self.watch is not None:
            self.watch.feel()
            if self.watch.is_in_order and has_sensors:
                self.traces = replace(self.traces, put_back=())

    def remind(self) -> None:
        turn, announce = self._game.turn, self._context.outbox.announce
        if not self._game.player.computer:
            announce(Reminded(turn.player, turn.roll))
        elif turn.roll is not None:
            announce(RollStands(turn.player, turn.roll))
            announce(NeedsAHand(turn.player, turn.position.mover, is_asked=True))

    def timers(
        self, since: float, pressed_at: float, has_recap: bool
    ) -> Iterator[tuple[float, Timer]]:
        context, game, watch = self._context, self._game, self.watch
        if watch is not None and watch.due is not None:
            yield watch.due, Timer.SETTLE
            return
        if self.selection is not None and (due := self.selection.count_due) is not None:
            yield due, Timer.COUNT
        if has_recap and (due := recap_due(context, self.told, since)) is not None:
            yield due, Timer.RECAP
        if game.turn.phase is Phase.WON or self.is_stuck:
            return
        touched_at = max(since, context.senses.changed_at)
        if not game.player.computer or self.selection is not None:
            if not self.is_reminded:
                yield max(touched_at, pressed_at) + _FORGOTTEN_SECONDS, Timer.REMIND
        elif watch is None or watch.is_in_order:
            pace = context.equipment.pace
            seen_at = since + (traces.seconds_for(self.told) if pace.waits_for_lights else 0)
            yield max(touched_at + pace.computer_roll, seen_at, context.quiet_from), Timer.ROLL

    def moment(self) -> Moment:
        """While the game is not won."""
        if self.is_stuck:
            return replace(self.roller.moment(self.traces), entering=None, is_stuck=True)
        return (self.selection or self.roller).moment(self.traces)
