"""A session of puzzles, in lights alone. It opens over the lobby or a game, and changes neither."""

from dataclasses import replace
from random import Random

from companion.coach.puzzles.progress import PuzzleProgress, PuzzleResult
from companion.coach.puzzles.solvers import progress_of
from companion.messages.announcements import PuzzleChanged, PuzzlesLeft, Refusal, Selected
from companion.messages.intents import Button, MakeMove, PointAt, Press, SelectMove
from companion.messages.labels import Solver
from companion.messages.puzzle import Puzzle
from companion.messages.stock_puzzle import StockPuzzle
from companion.messages.view import AwaitingPuzzle, InPuzzle, PuzzleStep, View
from companion.players.seats import Occupant
from companion.rules import Move
from companion.table import scene
from companion.table.context import Context
from companion.table.marble_tracking.differences import Expected
from companion.table.mode import Goto, Mode, Next, RefusedError
from companion.table.puzzles.attempt import Attempt
from companion.table.puzzles.own_games import OwnGames
from companion.table.puzzles.supply import PuzzleSupply
from companion.table.puzzles.waiting import PuzzleWait


class PuzzleSession(Mode):
    """There is one child, so every seat's buttons count."""

    is_in_menu = True
    hears_menu = True
    stands_alone = True

    def __init__(self, context: Context, solver: Solver, supply: PuzzleSupply) -> None:
        """It has no puzzle until `go_on`."""
        super().__init__(context)
        self._solver, self._supply = solver, supply
        self._own_games = OwnGames(context, solver)
        self._number = self._stars = 0

    @property
    def _progress(self) -> PuzzleProgress:
        """Read each time, since a page may merge or forget this person meanwhile."""
        return progress_of(self.context.record.preferences, self._solver)

    def go_on(self) -> Mode:
        """To the next puzzle, or to waiting for it."""
        progress = self._progress
        if own := progress.next_own(self._own_games.stocked):
            return self._ask(self._own_games.puzzle(own), is_own=True)
        self._supply.order(progress)
        if self._supply.is_ready and (puzzle := self._supply.puzzle()):
            return self._ask(puzzle, is_own=False)
        awaiting = AwaitingPuzzle(self._solver.seat, self._stars, progress.level)
        return PuzzleWait(self.context, awaiting, self._supply, self.go_on, self._close)

    def _ask(self, puzzle: Puzzle, is_own: bool) -> Mode:
        progress = self._progress
        self._stocked, self._is_own = StockPuzzle.of(puzzle), is_own
        lot = Random(f"{self._stocked.question} {progress.tried}")
        self._attempt = Attempt(puzzle.turned_to(self._solver.seat), lot, self.context.now)
        if progress.has_had_clue(self._stocked.question):
            self._attempt.hint(self.context.now)
        self._is_marked = self._is_promoted = False
        self._number += 1
        self._own_games.top_up(progress)
        # A search can take seconds, so it begins now, as if this one will be solved.
        self._supply.order(progress.after(self._stocked, PuzzleResult.SOLVED, is_own))
        return self

    async def enter(self) -> None:
        self.context.outbox.announce(PuzzleChanged(self._solver.seat, self.moment()))

    async def press(self, press: Press) -> Next:
        attempt, now = self._attempt, self.context.now
        match press.button:
            case Button.MENU:
                return self._close(self)
            case Button.UNDO if attempt.is_over:
                self._attempt = Attempt(attempt.puzzle, Random(self._number), now)
                self._is_promoted = False
            case Button.UNDO:
                attempt.ask_again(now)
            case Button.HINT if attempt.is_over:
                pass  # It is said again.
            case Button.HINT:
                attempt.hint(now)
                await self._mark()
            case Button.GO | Button.NEXT if attempt.is_over:
                return self.go_on()
            case Button.NEXT:
                self._select(attempt.following())
                return None
            case Button.GO:
                if attempt.selected is None or attempt.selected not in attempt.open_moves:
                    raise RefusedError(Refusal.PICK_FIRST)
                await self._answer(attempt.selected)
        return Goto.NEXT_MOMENT

    async def choose(self, intent: SelectMove | MakeMove | PointAt) -> Next:
        if self._attempt.is_over:
            raise RefusedError(Refusal.NO_MOVE_NOW)
        if isinstance(intent, PointAt) or intent.move not in self._attempt.puzzle.turn.legal_moves:
            raise RefusedError(Refusal.NOT_A_MOVE)
        if intent.move not in self._attempt.open_moves:
            raise RefusedError(Refusal.TRY_ANOTHER)
        if isinstance(intent, SelectMove):
            self._select(intent.move)
            return None
        await self._answer(intent.move)
        return Goto.NEXT_MOMENT

    def _select(self, move: Move) -> None:
        self._attempt.select(move, self.context.now)
        if (choosing := self._attempt.choosing) is not None:
            selected = Selected(choosing.player, choosing.selected, choosing.coaching)
            self.context.outbox.announce(selected)

    async def _answer(self, move: Move) -> None:
        self._attempt.answer(move, self.context.now)
        await self._mark()

    async def _mark(self) -> None:
        """Only the first answer counts. It is saved before it shows, and so is a clue."""
        result, before = self._attempt.result, self._progress
        if self._is_marked:
            return
        if result is None:
            await self._save(before.after_a_clue(self._stocked.question))
            return
        after = before.after(self._stocked, result, self._is_own)
        await self._save(after)
        self._supply.order(after)
        self._is_marked, self._is_promoted = True, after.level > before.level
        self._stars += after.solved - before.solved

    async def _save(self, progress: PuzzleProgress) -> None:
        people, solver = self.context.record.preferences.people, self._solver
        person = replace(people.at(solver.seat, solver.person), puzzles=progress.stored())
        await self.context.record.save(people=people.with_person_at(solver.seat, person))

    def _close(self, front: Mode) -> Next:
        """A game's marbles may have been played with, unless the sensors say otherwise."""
        game, sensed = self.context.record.last_game, self.context.sensors.state
        if game is not None:
            front.moves_marbles = sensed is None or bool(
                Expected(game.turn.position).differences(sensed)
            )
        self._own_games.close()
        self._supply.close()
        self.context.outbox.announce(PuzzlesLeft(self._stars))
        return Goto.BACK

    @property
    def due(self) -> float | None:
        return self.since if self._own_games.has_news else None

    async def act(self) -> Next:
        self._own_games.take_news(self._progress)
        return None

    def moment(self) -> InPuzzle:
        attempt = self._attempt
        is_theme_known = attempt.has_had_clue or attempt.step is PuzzleStep.SHOWN or attempt.is_over
        return InPuzzle(
            attempt.throw,
            attempt.step,
            attempt.options,
            attempt.choosing,
            attempt.puzzle.theme if is_theme_known else None,
            self._is_own,
            self._number,
            self._stars,
            self._progress.level,
            self._is_promoted,
        )

    def preview(self, view: View) -> View:
        """The other colours are nobody's, so that no one in the family is sent back to Base."""
        preferences, setup = self.context.record.preferences, self._attempt.puzzle.turn.setup
        position, person = self._attempt.position, preferences.people.get(self._solver.person)
        names = ["" for _ in position.marbles]
        names[self._solver.seat] = "" if person is None else person.name
        return replace(
            scene.of_another_game(self.context, view, setup, position),
            players=tuple(Occupant() if own else None for own in position.marbles),
            names=tuple(names),
        )
