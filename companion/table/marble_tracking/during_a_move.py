"""After a roll: which marble is in the hand, which move has been made, and what is left to do."""

from collections import Counter
from dataclasses import replace

from companion.messages.intents import SensorState
from companion.messages.marble_advice import (
    InHand,
    MarbleAdvice,
    OutOfPlace,
    VictimToBase,
    WhichMove,
    WrongHole,
)
from companion.messages.view import Misplaced
from companion.rules import Game, Move
from companion.rules.board import Hole
from companion.table.context import Context
from companion.table.marble_tracking.differences import (
    Differences,
    Expected,
    Place,
    extra,
    missing,
    place_of,
)
from companion.table.marble_tracking.last_move import LastMove
from companion.table.marble_tracking.tracker import MarbleTracker, Observation
from companion.table.selection import Selection

_TO_THINK_AGAIN_SECONDS = 5.0


class DuringAMove(MarbleTracker):
    def __init__(
        self,
        context: Context,
        game: Game,
        tolerated: Differences,
        last: LastMove | None,
        selection: Selection,
    ) -> None:
        position = game.turn.position
        super().__init__(context, position, tolerated, last)
        self._seat, self._selection = game.turn.player, selection
        self._moves = [selection.move] if game.player.computer else selection.moves
        self._origins = {
            move: place_of(position, position.mover, move.origin) for move in self._moves
        }
        self._targets = {
            move: position.board.hole(position.mover, move.target) for move in self._moves
        }
        self._results: dict[Move, Expected] = {}
        self._were_empty: frozenset[Hole] = frozenset()
        self._exchanged: set[Move] = set()
        """Aggravations whose hole was filled again while the mover's marble was in the air."""
        self._withdrawn: set[Move] = set()
        """Moves that were on the board when the player asked for something else."""
        self._allowed_early: set[Hole] | None = None
        self._in_hand: Place | None = None
        self._made: list[Move] = []
        self._diagnosis: MarbleAdvice | None = None
        self._has_rested = False

    @property
    def made(self) -> Move | None:
        return self._made[0] if len(self._made) == 1 else None

    def wait_for_order(self, unless_moved_to: set[Hole]) -> None:
        """After an undo or a restart, marbles that are not back in place are no move."""
        self._allowed_early = unless_moved_to

    def expect_only(self, move: Move) -> None:
        self._moves = [move]
        self._withdrawn.discard(move)
        self.update()

    def withdraw(self) -> None:
        """Take no move that is on the board now, until it is made afresh."""
        if self._made:
            self._withdrawn.update(self._made)
            self.update()

    def reconsider(self) -> None:
        """Something other than the marbles may have changed the selection."""
        if self._selection.move not in self._made:
            self.withdraw()
        elif self._selection.is_in_doubt:
            self.update()

    def misplaced(self, state: SensorState) -> Misplaced:
        is_shown = self._has_rested or self._allowed_early is not None or bool(self._withdrawn)
        is_progress = isinstance(self._diagnosis, InHand | VictimToBase)
        advice = self._advice() if is_shown or is_progress else None
        misplaced = self._expected.misplaced(state, is_shown, advice)
        return replace(misplaced, shows_a_move=bool(self._made))

    def _examine(self, state: SensorState | None) -> float | None:
        delays = self._context.equipment.delays
        # The lights stay on while the marbles are being tidied.
        self._has_rested &= self._diagnosis == OutOfPlace()
        self._made, self._diagnosis = [], None
        if state is None:
            self._exchanged, self._were_empty = set(), frozenset()
            self._selection.narrow([])
            return None
        if self.is_in_order:
            self._allowed_early = None
        self._note_landings(state)
        self._made = self._moves_shown(state)
        if self._made:
            self._allowed_early = None
        self._selection.narrow(self._made or self._moves_in_hand())
        self._diagnosis = self._diagnose(state)
        if self._is_begun():
            self._is_put_back = False  # It is the computer's move that is being made.
        if self._is_put_back:
            return delays.settle
        if not self._made:
            return (
                None if self._diagnosis is None or self._allowed_early is not None else delays.rest
            )
        # Until the victim is in its Base, it may have gone back with the mover still held.
        wait = delays.rest if any(map(self._awaits_victim, self._made)) else delays.settle
        if self._selection.is_in_doubt:
            answer_due = self._selection.selected_at + _TO_THINK_AGAIN_SECONDS
            return max(wait, answer_due - self._context.now)
        return wait

    def settle(self) -> Move | Observation | None:
        self.due, context = None, self._context
        if self._is_put_back:
            return Observation.PUT_BACK
        if self.made is not None:
            return self.made
        self._has_rested = True
        match self._diagnosis:
            case WrongHole():
                self._selection.narrow([self._meant()[0]])
                if self._selection.count_together():
                    return None
            case WhichMove():
                self._selection.reveal()
            case InHand() if not self._said:
                return None  # Holding a marble needs no words, unless they replace some others.
            case _ if context.now < context.quiet_from:
                self.due = context.quiet_from
                return None
        if (advice := self._advice()) is not None:
            self._say(advice)
        return None

    def _is_lifted(self, move: Move) -> bool:
        """A Base with spare marbles in it shows a lift as one spare fewer."""
        origin = self._origins[move]
        gone = self._tolerated - self._differences
        return origin in missing(self._new_differences) or (
            isinstance(origin, int) and origin in extra(gone)
        )

    def _note_landings(self, state: SensorState) -> None:
        for move, target in self._targets.items():
            if not self._is_lifted(move):
                self._exchanged.discard(move)
                self._withdrawn.discard(move)
            elif target in self._were_empty and target in state.full:
                self._withdrawn.discard(move)
                if move.aggravates:
                    self._exchanged.add(move)
        self._were_empty = frozenset(self._targets.values()) - state.full - state.faulty

    def _victim(self, move: Move) -> int | None:
        return self._position.owner(move.target)

    def _awaits_victim(self, move: Move) -> bool:
        return move.aggravates and self._victim(move) not in extra(self._new_differences)

    def _moves_shown(self, state: SensorState) -> list[Move]:
        shown = [move for move in self._moves if self._shows(state, move)]
        if self._selection.is_in_doubt and self._selection.move in shown:
            return [self._selection.move]  # It has been named, by the marbles or by GO.
        return [move for move in shown if move in self._exchanged] or shown

    def _shows(self, state: SensorState, move: Move) -> bool:
        target, allowed = self._targets[move], self._allowed_early
        if target not in state.full or move in self._withdrawn:
            return False
        if allowed is not None and (target not in allowed or self._awaits_victim(move)):
            return False
        # An aggravation's hole is full before and after, so a lifted marble alone looks like one.
        if self._awaits_victim(move) and move not in self._exchanged:
            return False
        if move not in self._results:
            self._results[move] = Expected(self._position.after(move))
        amiss = self._results[move].differences(state) - self._tolerated
        return not amiss or (len(amiss) == 1 and missing(amiss) == [self._victim(move)])

    def _moves_in_hand(self) -> list[Move]:
        if self._allowed_early is not None or self._withdrawn:
            return []
        lifted = [self._origins[move] for move in self._moves if self._is_lifted(move)]
        if self._in_hand not in lifted:
            self._in_hand = next(iter(lifted), None)
        return [move for move in self._moves if self._origins[move] == self._in_hand]

    def _is_begun(self) -> bool:
        # A victim that comes out to a wrong hole can leave the board as it was before the hit.
        last = self._last_move
        if isinstance(self._diagnosis, WrongHole) and last and not last.has_been_lifted:
            return True
        return not self.is_in_order and bool(self._made or self._moves_under_way())

    def _moves_under_way(self) -> list[Move]:
        """Those that account for all that has changed: marbles in the air, and a victim in Base."""
        up, down = Counter(missing(self._new_differences)), extra(self._new_differences)
        return [
            move
            for move in self._moves
            if (self._is_lifted(move) or self._targets[move] in up)
            and up <= Counter([self._origins[move], self._targets[move]])
            and (not down or (down == [self._victim(move)] and self._targets[move] in up))
        ]

    def _diagnose(self, state: SensorState) -> MarbleAdvice | None:
        if len(self._made) > 1:
            return WhichMove(self._seat)
        if self._allowed_early is not None or (self._withdrawn and not self._made):
            return OutOfPlace()
        moves = self._made or self._moves_under_way()
        for move in moves:
            if self._awaits_victim(move) and (victim := self._victim(move)) is not None:
                free = set(self._position.board.base_holes(victim)) - state.full
                return VictimToBase(self._seat, victim, min(free, default=None))
        if moves:
            return InHand(self._seat) if not self._made and self._is_lifted(moves[0]) else None
        new = self._new_differences
        is_one_marble = len(extra(new)) == 1 and len(missing(new)) <= 1 and not self._exchanged
        if is_one_marble and self._moves_in_hand():
            return WrongHole(self._seat, self._meant()[1])
        return OutOfPlace() if new else None

    def _meant(self) -> tuple[Move, int | None]:
        [place] = extra(self._new_differences)
        return self._selection.nearest(place, self._moves_in_hand())

    def _advice(self) -> MarbleAdvice | None:
        """The diagnosis, less whatever would do the counting for a child who counts alone."""
        if self._selection.is_dark:
            match self._diagnosis:
                case InHand():
                    return None
                case VictimToBase():
                    return VictimToBase(self._seat)
                case WrongHole():
                    return OutOfPlace()
        return self._diagnosis
