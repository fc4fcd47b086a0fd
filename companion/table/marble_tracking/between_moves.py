"""Between moves: the board is bumped, or the last move is put back."""

from companion.messages.intents import SensorState
from companion.messages.marble_advice import OutOfPlace
from companion.messages.view import Misplaced
from companion.rules import Game, Phase
from companion.table.context import Context
from companion.table.marble_tracking.differences import Differences, extra, is_early_move
from companion.table.marble_tracking.last_move import LastMove
from companion.table.marble_tracking.tracker import MarbleTracker, Observation

_MOST_IN_HAND = 2


class BetweenMoves(MarbleTracker):
    def __init__(
        self, context: Context, game: Game, tolerated: Differences, last: LastMove | None
    ) -> None:
        super().__init__(context, game.turn.position, tolerated, last)
        self._game, self._is_over = game, game.turn.phase is Phase.WON

    @property
    def _needs_tidying(self) -> bool:
        if self.is_in_order or self._is_over:
            return False
        return not is_early_move(self._game, self._new_differences)

    def misplaced(self, state: SensorState) -> Misplaced:
        advice = OutOfPlace() if self._needs_tidying else None
        return self._expected.misplaced(state, not self._is_over, advice)

    def _examine(self, state: SensorState | None) -> float | None:
        delays, new = self._context.equipment.delays, self._new_differences
        if self._is_put_back:
            return delays.settle
        is_bumped = bool(extra(new)) or len(new) > _MOST_IN_HAND
        return delays.rest if is_bumped and self._needs_tidying else None

    def settle(self) -> Observation | None:
        self.due = None
        if self._is_put_back:
            return Observation.PUT_BACK
        context = self._context
        if context.now < context.quiet_from:  # It may be saying which marble to move.
            self.due = context.quiet_from + context.equipment.delays.rest
        elif self._last_move is None or self._last_move.has_been_seen:
            self._say(OutOfPlace())
        return None
