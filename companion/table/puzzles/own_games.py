"""Puzzles from a solver's own mistakes, found and confirmed while other puzzles are played."""

from collections.abc import Iterator, Sequence

from companion.coach.jobs import Job, Urgency
from companion.puzzles.progress import Progress
from companion.puzzles.puzzle import Puzzle
from companion.puzzles.shelf import Shelved, question_of
from companion.review.findings import PastMistake
from companion.table.context import Context
from companion.table.errands import RecallMistakes, Think
from companion.table.labels import Solver

_AT_A_TIME = 4


class OwnGames:
    def __init__(self, context: Context, solver: Solver) -> None:
        self._context, self._solver = context, solver
        self._errand: RecallMistakes | Think | None = None
        self._asked: list[PastMistake] = []
        self._judged: set[str] = set()
        self._puzzles: dict[str, Puzzle] = {}

    @property
    def shelved(self) -> list[Shelved]:
        return list(map(Shelved.of, self._puzzles.values()))

    def puzzle(self, shelved: Shelved) -> Puzzle:
        return self._puzzles[shelved.question]

    def top_up(self, progress: Progress) -> None:
        """Older games are reviewed as time goes on, so it is worth asking again."""
        if self._errand is None and all(map(progress.is_resting, self._puzzles)):
            self._send(RecallMistakes())

    @property
    def has_news(self) -> bool:
        return self._errand is not None and self._errand.is_done

    def take_news(self, progress: Progress) -> None:
        errand, self._errand = self._errand, None
        if isinstance(errand, RecallMistakes):
            self._asked = list(self._unjudged(errand.result or (), progress))
            if turns := [mistake.turn for mistake in self._asked]:
                function = "companion.puzzles.confirming:confirm_some"
                self._send(Think(Job(function, (turns, _AT_A_TIME), Urgency.AHEAD)))
        elif errand is not None:
            for mistake, puzzle in zip(self._asked, errand.result or (), strict=False):
                question = question_of(mistake.turn)
                self._judged.add(question)
                if puzzle is not None:
                    self._puzzles[question] = puzzle

    def close(self) -> None:
        if self._errand is not None:
            self._errand.cancel()

    def _send(self, errand: RecallMistakes | Think) -> None:
        self._errand = errand
        self._context.outbox.send(errand)

    def _unjudged(
        self, mistakes: Sequence[PastMistake], progress: Progress
    ) -> Iterator[PastMistake]:
        board = self._context.record.preferences.board
        for mistake in mistakes:
            question = question_of(mistake.turn)
            is_new = question not in self._judged and not progress.is_resting(question)
            if is_new and mistake.turn.setup.board == board and self._is_solvers(mistake):
                yield mistake

    def _is_solvers(self, mistake: PastMistake) -> bool:
        """A child with no name has the games of whoever played that colour with no name."""
        people, solver = self._context.record.preferences.people, self._solver
        person = people.get(solver.person)
        is_theirs = people.who(mistake.player) == person
        return is_theirs and (person is not None or mistake.seat == solver.seat)
