"""Reviewing a game, all at once or as it goes."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from companion.coach.coach import advise
from companion.coach.review.appraisal import Appraiser, chances_in
from companion.coach.review.evaluation_cache import Comparison, EvaluationCache
from companion.coach.review.fairness import fairness
from companion.coach.review.line import Act, LineOfPlay
from companion.coach.review.scoring import GameScore, Loss
from companion.messages.jobs import Work
from companion.messages.review import (
    Aid,
    Fairness,
    Ledger,
    Mistake,
    PastMistake,
    Review,
    Summary,
)
from companion.rules import Event, Moved, Phase, Rolled, Started
from companion.rules.conditions import USUAL

_TURNING_POINTS = 3
_LEAST_TURN = 0.005
"""The coach calls a move that loses less "about as good"."""
_CLEAREST_OF_A_SEAT = 5


class Analysis:
    """Add to its line, and let it `catch_up` before asking what it has found."""

    def __init__(self, line: LineOfPlay, known: EvaluationCache | None = None) -> None:
        """What is `known` must be of this very line."""
        self.line = line
        self._appraiser = Appraiser()
        self._first, appraisals, self._comparisons = known or (chances_in(line.first), [], {})
        self._appraised = list(zip(line.acts, appraisals, strict=False))
        self._score, self._acts_scored = GameScore(self._first), 0

    def catch_up(self, explains: bool = True) -> Work[None]:
        """Reasons that are not found now are found when they are asked for."""
        acts = self.line.acts
        self._drop_undone()
        for index in range(self._acts_scored, len(acts)):
            if index == len(self._appraised):
                appraisal = yield from self._appraiser.appraise(acts[index], index / len(acts))
                self._appraised.append((acts[index], appraisal))
            self._score.add(index, *self._appraised[index])
            self._acts_scored += 1
            grade = self._score.steps[-1].grade
            if explains and grade is not None and grade.is_poor:
                yield index / len(acts)
                self._comparison(index)
            yield (index + 1) / len(acts)

    def _drop_undone(self) -> None:
        acts, appraised = self.line.acts, self._appraised
        standing = min(len(acts), len(appraised))
        while standing and appraised[standing - 1][0] is not acts[standing - 1]:
            standing -= 1
        if standing < len(appraised):
            del appraised[standing:]
            self._comparisons = {i: both for i, both in self._comparisons.items() if i < standing}
            self._score, self._acts_scored = GameScore(self._first), 0

    def _comparison(self, index: int) -> Comparison:
        if index not in self._comparisons:
            act = self.line.acts[index]
            assert isinstance(act.event, Moved)
            advice = advise(*act.before)
            self._comparisons[index] = Comparison(advice.of(act.event.move), advice.moves[0])
        return self._comparisons[index]

    @property
    def evaluations(self) -> EvaluationCache:
        appraisals = [appraisal for _, appraisal in self._appraised]
        return EvaluationCache(self._first, appraisals, self._comparisons)

    @property
    def ledger(self) -> Ledger:
        return self._score.ledger

    def summary(self, number: int, began: datetime) -> Summary:
        start, game = self.line.start, self.line.game
        return Summary(
            number,
            began,
            start.position.board.name,
            start.rules,
            start.teams,
            game.turn.winners,
            game.turn.phase is Phase.WON,
            start.has_notes,
            self._score.figures(game),
        )

    def review(self, number: int, began: datetime) -> Review:
        losses = self._score.losses
        telling = [loss for loss in losses if not loss.step.placed and loss.lost >= _LEAST_TURN]
        return Review(
            self.summary(number, began),
            self.line.start.position,
            self._first,
            tuple(step._replace(aid=self._score.aid(step)) for step in self._score.steps),
            tuple(self._mistake(loss) for loss in losses if loss.is_poor),
            tuple(map(self._mistake, sorted(_worst(telling, _TURNING_POINTS)))),
            tuple(self._dice()),
            self.ledger,
        )

    def _mistake(self, loss: Loss) -> Mistake:
        act = self.line.acts[loss.act_index]
        assert act.player is not None
        aid, compared = self._score.aid(loss.step), self._comparison(loss.act_index)
        return Mistake(loss.step_index, act.seat, act.player, act.before.turn, aid, *compared)

    def clearest_mistakes(self, number: int) -> Iterator[PastMistake]:
        """For puzzles, which need one move to stand out. The costliest often had two good ones."""
        acts = self.line.acts
        plain = [
            each for each in self._score.losses if each.is_poor and _is_plain(acts[each.act_index])
        ]
        plain.sort(key=lambda loss: loss.lead, reverse=True)
        for seat in self.line.start.position.seats:
            for loss in [each for each in plain if each.step.seat == seat][:_CLEAREST_OF_A_SEAT]:
                act = acts[loss.act_index]
                assert act.player is not None
                assert loss.step.move is not None
                turn = act.before.turn
                yield PastMistake(
                    number, seat, act.player, turn, loss.step.move, loss.better, loss.lost
                )

    def _dice(self) -> Iterator[Fairness]:
        rolls = [act.event for act in self.line.acts if isinstance(act.event, Rolled)]
        for by_hand in (False, True):
            if faces := [roll.face for roll in rolls if roll.by_hand == by_hand]:
                yield fairness(faces, by_hand)


def _worst(losses: list[Loss], most: int) -> list[Loss]:
    return sorted(losses, key=lambda loss: loss.lost, reverse=True)[:most]


def _is_plain(act: Act) -> bool:
    """Whether it had no help, and its position and roll are enough to set it again."""
    turn, conditions = act.before
    is_own = turn.player == turn.position.mover
    is_usual = conditions == USUAL and not turn.places and not turn.run
    return act.aid in (Aid.NONE, Aid.ACCEPTED) and is_own and is_usual


def line_of(events: Sequence[Event]) -> LineOfPlay:
    start, *rest = events
    assert isinstance(start, Started)
    line = LineOfPlay(start)
    for event in rest:
        line.add(event)
    return line
