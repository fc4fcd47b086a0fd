"""What each act did to everyone's chances, judged exactly as a hint is."""

from collections.abc import Sequence
from math import comb
from operator import itemgetter
from typing import NamedTuple

from companion.coach.evaluator import evaluate_seats
from companion.coach.review.line import Act, Standing
from companion.messages.jobs import Work
from companion.messages.review import Chances
from companion.rules import Declared, Moved, Phase, Rolled, Turn
from companion.rules.board import FACES
from companion.rules.conditions import Conditions

_OUTCOMES_IN_A_STEP = 3
"""A roll may have dozens, and a hint must wait for the step that is under way."""


class Appraisal(NamedTuple):
    expected: Chances
    """Before a roll, the mean over its faces. Before a choice, after the best of them."""
    after: Chances
    options: tuple[float, ...] = ()
    """For a choice: the chooser's chance after each thing that could have been chosen."""
    renewed: Chances = ()
    """If the next place is now being played for, the chances of taking that."""


class Appraiser:
    def __init__(self) -> None:
        self._rolled: tuple[Standing, list[Chances]] | None = None
        """The latest roll's outcomes, which its move would otherwise work out again."""

    def appraise(self, act: Act, progress: float) -> Work[Appraisal]:
        """It yields the `progress` of the whole review between its steps."""
        before, after = act.before, act.after
        placed = len(before.turn.places)
        match act.event:
            case Rolled(face) if before.turn.phase is Phase.ROLLOFF:
                appraisal = _roll_off(before, face)
            case Rolled(face):
                appraisal = yield from self._roll(before, face, progress)
            case Moved(move):
                options = yield from self._moves(before, progress)
                appraisal = _choice(act, options, before.turn.legal_moves.index(move))
            case Declared(partner):
                turn, conditions = before
                partners = turn.partners_to_help
                options = evaluate_seats(turn, list(map(turn.declared, partners)), conditions)
                appraisal = _choice(act, options, partners.index(partner))
            case None:
                return Appraisal((), chances_in(after, placed))
        if after.turn.phase is Phase.WON:
            return appraisal._replace(after=chances_in(after, placed))
        has_begun = before.turn.phase is Phase.ROLLOFF and after.turn.phase is not Phase.ROLLOFF
        if len(after.turn.places) > placed or (has_begun and after.conditions.is_last_round):
            return appraisal._replace(renewed=chances_in(after))
        return appraisal

    def _roll(self, before: Standing, face: int, progress: float) -> Work[Appraisal]:
        turn, conditions = before
        rolled = {each: turn.rolled(each) for each in FACES}
        outcomes = {each: _outcomes(rolled[each]) for each in FACES}
        # Most faces that allow no move come to the same thing.
        distinct = {_identity(after): after for own in outcomes.values() for after in own}
        values = yield from _evaluate(before, list(distinct.values()), progress)
        value_of = dict(zip(distinct, values, strict=True))
        by_face = {each: [value_of[_identity(after)] for after in outcomes[each]] for each in FACES}
        best = {each: max(by_face[each], key=itemgetter(turn.player)) for each in FACES}
        self._rolled = Standing(rolled[face], conditions), by_face[face]
        return Appraisal(_mean(list(best.values())), best[face])

    def _moves(self, before: Standing, progress: float) -> Work[list[Chances]]:
        if self._rolled is not None and self._rolled[0] == before:
            return self._rolled[1]
        return (yield from _evaluate(before, _outcomes(before.turn), progress))


def _evaluate(before: Standing, outcomes: list[Turn], progress: float) -> Work[list[Chances]]:
    values: list[Chances] = []
    for first in range(0, len(outcomes), _OUTCOMES_IN_A_STEP):
        yield progress
        some = outcomes[first : first + _OUTCOMES_IN_A_STEP]
        values += evaluate_seats(before.turn, some, before.conditions)
    return values


def chances_in(standing: Standing, placed: int = 0) -> Chances:
    """In a game that is over, they say who took the place after the first `placed`."""
    turn, conditions = standing
    if turn.phase is Phase.WON:
        takers = turn.places[min(placed, len(turn.places) - 1)]
        return tuple(float(seat in takers) for seat in range(turn.position.board.seats))
    if turn.phase is Phase.ROLLOFF:
        return _before_the_start(standing, [turn])[0]
    return max(evaluate_seats(turn, _outcomes(turn), conditions), key=itemgetter(turn.player))


def _outcomes(turn: Turn) -> list[Turn]:
    return list(map(turn.moved, turn.legal_moves)) or [turn]


def _identity(turn: Turn) -> tuple[object, ...]:
    """Without the set-up, which is the same for all and slow to hash."""
    return turn[1:]


def _mean(chances: Sequence[Chances]) -> Chances:
    return tuple(sum(seat) / len(chances) for seat in zip(*chances, strict=True))


def _choice(act: Act, options: list[Chances], chosen: int) -> Appraisal:
    own = itemgetter(act.seat)
    return Appraisal(max(options, key=own), options[chosen], tuple(map(own, options)))


def _roll_off(before: Standing, face: int) -> Appraisal:
    after = _before_the_start(before, [before.turn.rolled(each) for each in FACES])
    return Appraisal(_mean(after), after[FACES.index(face)])


def _before_the_start(standing: Standing, turns: list[Turn]) -> list[Chances]:
    """Each seat's chance of going first, times the chances if it does."""
    now, away = standing.turn, standing.conditions.away
    conditions = Conditions(away)  # A last round is allowed for once it is known who starts.
    if_first: dict[int, Chances] = {}
    for seat in now.contenders:
        opening = now._replace(
            position=now.position.with_mover(seat), phase=Phase.ROLL, player=seat
        )
        if_first[seat] = chances_in(Standing(conditions.go_on(seat, opening), conditions))
    return [
        tuple(
            sum(share * if_first[first][seat] for first, share in _starters(turn, away).items())
            for seat in range(now.position.board.seats)
        )
        for turn in turns
    ]


def _starters(turn: Turn, away: frozenset[int]) -> dict[int, float]:
    """Those who tie for the highest roll are equally likely to win the rounds after it."""
    if turn.phase is not Phase.ROLLOFF:
        return {turn.player: 1.0}
    scores = dict(zip(turn.contenders, turn.scores, strict=False))
    to_roll = [seat for seat in turn.contenders if seat not in scores and seat not in away]
    shares = dict.fromkeys((*scores, *to_roll), 0.0)
    for highest in range(max(scores.values(), default=1), len(FACES) + 1):
        level = [seat for seat, score in scores.items() if score == highest]
        for joining in range(0 if level else 1, len(to_roll) + 1):
            ways = comb(len(to_roll), joining) * (highest - 1) ** (len(to_roll) - joining)
            share = ways / len(FACES) ** len(to_roll) / (len(level) + joining)
            for seat in level:
                shares[seat] += share
            for seat in to_roll:
                shares[seat] += share * joining / len(to_roll)
    return shares or {turn.player: 1.0}
