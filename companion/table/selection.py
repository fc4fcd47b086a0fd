"""Picking one of a roll's moves, with as much help as the seat has asked for."""

from companion.messages.advice import Advice, Grade, Reason, ReasonKind
from companion.messages.announcements import Outcome, Praised, Problem, Refusal, Selected, Trouble
from companion.messages.intents import Button
from companion.messages.requests import Advise, ChooseMove
from companion.messages.view import COUNT_DELAY, COUNT_STEP, Choosing, Coaching, Highlights, Throw
from companion.players.people import Help
from companion.rules import BASE, CENTRE, Game, Move, Note, Noted
from companion.rules.board import FACES, Hole
from companion.rules.movegen import by_progress
from companion.rules.threats import threats
from companion.table import scene
from companion.table.context import Context
from companion.table.mode import RefusedError


class Selection:
    is_dark = False
    """Whether the destination is hidden, from a child who counts alone."""
    awaits_hand = False
    """Whether the choice has been made on a phone, and only the marble is left to move."""

    def __init__(
        self, context: Context, game: Game, roll: int, moves: list[Move] | None = None
    ) -> None:
        self._context, self._turn, self._player, self._roll = context, game.turn, game.player, roll
        person = context.record.preferences.person_at(game.turn.player, game.player)
        self._help = Help.LIGHTS if game.player.computer else person.help
        self.moves = moves or by_progress(game.turn.position, game.turn.legal_moves)
        self._options = {move: scene.option(game.turn, roll, move) for move in self.moves}
        self.move = self.moves[0]
        self._shown_at = self.selected_at = context.now
        self._conditions = game.conditions
        self._advice: Advice | None = None
        self._is_explaining = self._help >= Help.GUIDE
        self._is_hinted = False
        self._doubted: Move | None = None
        self._lit = self.moves
        self._counts_along = self._help >= Help.COUNT_ALONG
        self._counting_since: float | None = None
        self._is_first_try = True
        self._has_chosen = False
        """Whether the selection has left the first move. Confirming that one, by whatever means,
        is only doing as the lights say."""
        self._noted: set[Note] = set()

    async def open(self, kept: Move | None) -> None:
        """Make the first selection, unless one is being kept."""
        self._is_first_try = kept is None
        if self._help == Help.CAREFUL and len(self.moves) > 1:
            await self._advised()
        if self._is_explaining:
            best = await self._best()
            self.move = kept or best
        elif kept is not None:
            self.move = kept
        elif self._player.computer and len(self.moves) > 1:
            chosen = await ChooseMove(self._turn, self._conditions, self._player.level)
            self.move = chosen or self.move
        self._shown_at = self._context.now

    async def reconsider(self, game: Game) -> None:
        """The menu may have sat somebody out, or called a last round."""
        before, self._conditions = self._conditions, game.conditions
        if self._advice is not None and self._conditions != before:
            self._advice = await Advise(self._turn, self._conditions)

    async def press(self, button: Button) -> bool:
        """Whether the selected move is now to be made."""
        if button is Button.NEXT:
            self.select(self._lit[(self._lit.index(self.move) + 1) % len(self._lit)])
        elif button is Button.HINT:
            self.select(await self._hinted())
        return button is Button.GO

    def pick(self, move: Move) -> None:
        """Its marble or its destination has been clicked."""
        if move != self.move:
            self.select(move)

    def nearest(self, place: Hole | int, moves: list[Move]) -> tuple[Move, int | None]:
        """The move that a marble put here was meant for, and how many holes too far it has gone.

        If none ends within a roll of it, that is the move with the fewest shortcuts, and None.
        """
        position = self._turn.position
        way = position.board.way(position.mover)
        ends = {m: way.index(self._options[m].target) for m in moves if m.target != CENTRE}
        gaps = {move: way.index(place) - end for move, end in ends.items() if place in way}
        near = [move for move, gap in gaps.items() if abs(gap) <= len(FACES)]
        if not near:
            return min(ends, key=lambda move: ends[move], default=moves[0]), None
        move = min(near, key=lambda move: (abs(gaps[move]), ends[move]))
        return move, gaps[move]

    def hand_over(self) -> None:
        """The selected move becomes the only one, as a computer's is."""
        self.awaits_hand, self.is_dark, self._doubted = True, False, None
        self.moves = self._lit = [self.move]
        self._counts_along = False

    def reveal(self) -> None:
        self.is_dark = False

    def point_at(self, hole: Hole) -> bool:
        raise RefusedError(Refusal.NOT_A_MOVE)

    def count_together(self) -> bool:
        """Whether there was a child counting alone, to be helped."""
        return False

    @property
    def has_count(self) -> bool:
        """Whether there is a count to take back."""
        return False

    def start_again(self) -> None:
        self.select(self.move)

    def _take(self, move: Move) -> None:
        self.move, self.selected_at, self._counting_since = move, self._context.now, None
        self._has_chosen |= move != self.moves[0]
        if move not in self._lit:
            self._lit = self.moves

    def select(self, move: Move) -> None:
        self._take(move)
        selected = Selected(self._turn.player, self._options[move], self._coaching())
        self._context.outbox.announce(selected)

    def narrow(self, moves: list[Move]) -> None:
        """Light only these, or with none all again. Only a child who counts along hears of it."""
        self._lit = moves or self.moves
        if self.move in self._lit:
            return
        if self._counts_along:
            self.select(self._lit[0])
        else:
            self._take(self._lit[0])

    @property
    def count_due(self) -> float | None:
        """Counting waits for the roll and the reason to be said."""
        if not self._counts_along or self.move.origin == BASE or self._counting_since is not None:
            return None
        return max(self.selected_at + COUNT_DELAY, self._context.quiet_from)

    @property
    def counted_at(self) -> float:
        """When the board says the last number of its count, if it has begun one."""
        if self._counting_since is None:
            return self.selected_at
        return self._counting_since + COUNT_STEP * (len(self._options[self.move].path) - 1)

    def begin_counting(self) -> None:
        self._counting_since = self.count_due

    async def praise(self, times_before: int) -> list[Outcome]:
        """For a child who chose the best move unaided, when there was a poor one to fall for."""
        is_unaided = not self._is_explaining and self._doubted is None
        is_earned = self._has_chosen and self._is_first_try and is_unaided
        if self._help < Help.COUNT_ALONG or len(self.moves) == 1 or not is_earned:
            return []
        advice = await self._advised()
        if advice is None or advice.of(self.move).grade is not Grade.BEST:
            return []
        is_telling = any(advice.of(move).grade.is_poor for move in self.moves)
        return [Praised(self._turn.player, times_before)] if is_telling else []

    @property
    def is_in_doubt(self) -> bool:
        return self.move == self._doubted

    async def _hinted(self) -> Move:
        self._is_explaining = self._is_hinted = True
        best = await self._best()
        if self._advice is None:
            self._context.outbox.announce(Trouble(Problem.NO_COACH))
        elif len(self.moves) > 1:
            self._note(Note.HINTED, best)
        if best != self.move:
            self._context.guard.hold(Button.GO)
        return best

    async def is_sure(self) -> bool:
        """Yes, unless this is a careful seat's first blunder of the roll."""
        self._note_choice()
        if self._help < Help.CAREFUL or len(self.moves) == 1 or self._doubted is not None:
            return True
        advice = await self._advised()
        if advice is None or not advice.is_blunder(self.move):
            return True
        self._doubted = self.move
        self._note(Note.WARNED, self.move)
        self._context.guard.hold(Button.GO)
        self.select(self.move)
        return False

    def _note_choice(self) -> None:
        """Any move but the first shows by itself that it was chosen."""
        is_back = self._has_chosen and len(self.moves) > 1 and self.move == self.moves[0]
        if is_back and not self._is_explaining:
            self._note(Note.COMPARED, self.move, can_wait=True)  # With the move, or a warning.

    def _note(self, note: Note, move: Move, can_wait: bool = False) -> None:
        if note not in self._noted:
            self._noted.add(note)
            self._context.record.note(Noted(note, move), can_wait)

    async def _advised(self) -> Advice | None:
        if self._advice is None:
            self._advice = await Advise(self._turn, self._conditions)
        return self._advice

    async def _best(self) -> Move:
        advice = await self._advised()
        return self.moves[0] if advice is None else advice.moves[0].move

    def moment(self, highlights: Highlights) -> Choosing:
        turn = self._turn
        return Choosing(
            turn.position.mover,
            Throw(turn.player, self._roll, self._shown_at),
            tuple(self._options[move] for move in self.moves),
            self._options[self.move],
            self.selected_at,
            self._coaching(),
            highlights,
            tuple(self._options[move] for move in self._lit),
            self._counting_since,
            awaits_hand=self.awaits_hand,
        )

    def _coaching(self) -> Coaching:
        turn, move, asks = self._turn, self.move, self.is_in_doubt
        reason = danger = None
        if self._advice is not None and (self._is_explaining or asks):
            reason = self._advice.of(move).reason
        elif (option := self._options[move]).victim_is_partner and not self._player.computer:
            reason = Reason(ReasonKind.HIT_PARTNER, (option.target,), option.victim)
        if self._help >= Help.CAREFUL:
            after, idle = turn.position.after(move), self._conditions.idle(turn)
            danger = next(iter(threats(turn.setup, after, move.target, idle)), None)
        grades = {}
        is_graded = self._is_explaining or self._help >= Help.CAREFUL
        if self._advice is not None and is_graded and len(self.moves) > 1:
            grades = {str(rated.move): rated.grade for rated in self._advice.moves}
        return Coaching(
            reason,
            danger,
            counts=self._counts_along,
            asks=asks,
            grades=grades,
            is_hinted=self._is_hinted,
        )
