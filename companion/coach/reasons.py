"""Choosing, from all that is true of a move, what it does and what its chance rests on.

A move's reason says what it does, and then why that matters. To find out why, the coach changes one
thing, such as sending a rival to Base, and judges the moves again. That thing is the cause if half
of the lead goes with it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from companion.coach.facts import Facts
from companion.coach.what_if import WhatIf
from companion.messages.advice import WARNINGS, Reason, ReasonKind, grade
from companion.rules import HOME, Move, Turn
from companion.rules.board import Hole
from companion.rules.conditions import Conditions

_ABOUT_AS_GOOD = 0.005
_NOISE = 0.002
"""A smaller change in a chance is no evidence of anything."""

_SAFETY = (ReasonKind.SHELTER, ReasonKind.OUT_OF_REACH)
_HOPES = (ReasonKind.CHASE, ReasonKind.KEEP_AIM)
_WHERE_A_WALK_ENDS = (ReasonKind.SHELTER, ReasonKind.NEAR_HOME)
_SHORTCUTS = (
    ReasonKind.BEST_SHORTCUT,
    ReasonKind.SHORTCUT,
    ReasonKind.CENTRE,
    ReasonKind.WAIT_IN_CENTRE,
    ReasonKind.STAR,
)
_WORTH_ADDING = (
    ReasonKind.ESCAPE,
    ReasonKind.LEAVE_START,
    *_HOPES,
    ReasonKind.KEEP_SHORTCUT,
    ReasonKind.KEEP_NEAR_SHORTCUT,
    ReasonKind.LESS_AT_STAKE,
    ReasonKind.POINTS,
)
"""The causes that are told after a deed. Any other is too vague to be worth the time."""


def explain(turn: Turn, wins: Mapping[Move, float], conditions: Conditions) -> dict[Move, Reason]:
    """A reason for each move, given every move's chance to win, the best first."""
    facts = Facts(turn, conditions)
    best, *others = wins
    if not others:
        only = facts.deed(best) or facts.first((ReasonKind.LONG_WAY, *_WHERE_A_WALK_ENDS), best)
        return {best: _with_reward(facts, only or facts.plain(ReasonKind.ONLY, best), best, best)}

    chooser = _Chooser(turn, wins, conditions, facts)
    reasons = {best: _deed_first(facts, best, chooser.why_best(best, others[0]))}
    for move in others:
        if grade(wins[move], wins[best]).is_poor:
            reasons[move] = chooser.why_poor(move, best)
        else:
            reasons[move] = _deed_first(facts, move, chooser.why_good(move, best))
    close = [move for move in wins if wins[best] - wins[move] < _ABOUT_AS_GOOD]
    if len(close) > 1 and reasons[best].kind is not ReasonKind.WIN:
        reasons |= {move: replace(reasons[move], is_close=True) for move in close}
    return {move: _with_reward(facts, reason, move, best) for move, reason in reasons.items()}


def _deed_first(facts: Facts, move: Move, cause: Reason) -> Reason:
    deed = facts.deed(move)
    if deed is None:
        return cause
    if deed.kind is ReasonKind.HIT_PARTNER:
        deed = replace(deed, kind=ReasonKind.COSTS_PARTNER)
    if cause.kind in _SHORTCUTS:
        is_news = move.aggravates  # Any other deed is that very shortcut.
    else:
        is_about_the_victim = cause.who is not None and cause.holes[0] == deed.holes[0]
        is_news = cause.kind in _WORTH_ADDING and not is_about_the_victim
    # Another turn is told too, and one why is enough.
    return replace(deed, why=cause) if is_news and not facts.earns_a_turn(move) else deed


def _with_reward(facts: Facts, reason: Reason, move: Move, best: Move) -> Reason:
    if reason.kind in WARNINGS:
        is_missed = reason.kind in (ReasonKind.MISSES_HIT, ReasonKind.MISSES_HOME)
        earns = is_missed and facts.earns_a_turn(best) and not facts.earns_a_turn(move)
    else:
        earns = facts.earns_a_turn(move)
    return replace(reason, earns_a_turn=True) if earns else reason


class _Chooser:
    """A thing is the cause of a lead if at least half of the lead goes with it."""

    def __init__(
        self, turn: Turn, wins: Mapping[Move, float], conditions: Conditions, facts: Facts
    ) -> None:
        self._wins, self._facts, self._what_if = wins, facts, WhatIf(turn, wins, conditions)
        self._board, self._is_last_round = turn.position.board, conditions.is_last_round
        self._team = frozenset(turn.setup.team_of[turn.player])
        self._everyone = frozenset(turn.position.seats)
        self._opponents = self._everyone - self._team

    def why_best(self, move: Move, second: Move) -> Reason:
        virtues, plain = self._virtues(move), self._facts.plain
        if virtues and virtues[0].kind is ReasonKind.WIN:
            return virtues[0]
        half = self._half_the_lead(move, second)
        if self._stake_behind(move, second, half):
            return plain(ReasonKind.LESS_AT_STAKE, move)
        own = [fact for fact in virtues if fact.who is None and not self._has(second, fact.kind)]
        travel = [fact for fact in own if fact.kind not in (*_SAFETY, ReasonKind.FRONT)]
        is_quicker = bool(travel) and self._what_if.harmless(self._everyone, move, second) < half
        # Sending a rival to Base changes any race, so a far-off hope may pass for the cause.
        marbles = [fact for fact in virtues if not (is_quicker and fact.kind in _HOPES)]
        # Looking ahead is costly, so only the likeliest marble is tried that way.
        suspect = self._marble(marbles, move, second, half / 2, self._what_if.in_base)
        if suspect and self._marble([suspect], move, second, half, self._what_if.in_base_with_care):
            return suspect
        if is_quicker:
            return travel[0]
        if not move.aggravates and self._wins[move] - self._wins[second] >= _ABOUT_AS_GOOD:
            # The lights show any danger at the destination, and "safer" would contradict them.
            looks_safe = not self._has(move, ReasonKind.DANGER)
            if looks_safe and self._what_if.harmless(self._opponents, move, second) >= half:
                safety = (fact for fact in own if fact.kind in (ReasonKind.HOME, *_SAFETY))
                return next(safety, plain(ReasonKind.SAFER, move))
            if self._what_if.harmless(self._team, move, second) >= half:
                return plain(ReasonKind.LIE_IN_WAIT, move)
        return self._described(move, second)

    def why_good(self, move: Move, best: Move) -> Reason:
        helps = self._marble(self._virtues(move), move, best, _ABOUT_AS_GOOD, self._what_if.in_base)
        return helps or self._described(move, best)

    def why_poor(self, move: Move, best: Move) -> Reason:
        faults = [fact for fact in self._facts.about[move] if fact.kind in WARNINGS]
        faults = [fact for fact in faults if fact.who is not None or not self._has(best, fact.kind)]
        costs = sorted([*faults, *self._facts.missed(move, best)], key=lambda f: f.kind.value)
        if costs and costs[0].kind in (ReasonKind.MISSES_WIN, ReasonKind.HIT_PARTNER):
            return costs[0]
        half, plain = self._half_the_lead(best, move), self._facts.plain
        if stake := self._stake_behind(best, move, half):
            return stake
        if cause := self._marble(costs, best, move, half, self._what_if.in_base):
            return cause
        travel = [fact for fact in costs if fact.who is None]
        is_slower = self._what_if.harmless(self._everyone, best, move) < half
        if is_slower and travel:
            return travel[0]
        # No one thing is half of it, so the largest part that a child can see is told.
        if part := self._marble(costs, best, move, half / 2, self._what_if.in_base):
            return part
        if self._what_if.harmless(self._opponents, best, move) >= half:
            ends_home = move.target in HOME
            return plain(ReasonKind.RISKY_FOR_OTHERS if ends_home else ReasonKind.RISKY, move)
        if travel:
            return travel[0]
        return plain(
            ReasonKind.SLOWER if is_slower and not self._is_last_round else ReasonKind.WEAKER, best
        )

    def _stake_behind(self, move: Move, rival: Move, least: float) -> Reason | None:
        """What the rival leaves open to three in a row, if that is enough of the lead."""
        stake = self._facts.at_stake(ReasonKind.MORE_AT_STAKE, rival)
        return stake if stake and self._what_if.with_no_run(move, rival) >= least else None

    def _half_the_lead(self, move: Move, rival: Move) -> float:
        return max((self._wins[move] - self._wins[rival]) / 2, _NOISE)

    def _has(self, move: Move, kind: ReasonKind) -> bool:
        return any(fact.kind is kind for fact in self._facts.about[move])

    def _virtues(self, move: Move) -> list[Reason]:
        return [fact for fact in self._facts.about[move] if fact.kind not in WARNINGS]

    def _marble(
        self,
        facts: Iterable[Reason],
        move: Move,
        rival: Move,
        least: float,
        in_base: Callable[[Hole, Move, Move], float],
    ) -> Reason | None:
        """The fact about the marble that most of the lead rests on, if that is enough."""
        weights: dict[Hole, tuple[float, Reason]] = {}
        for fact in facts:
            marble = fact.holes[0]
            if fact.who is None or marble in weights:
                continue
            if marble in self._board.base_holes(fact.who):
                weights[marble] = self._what_if.harmless(frozenset({fact.who}), move, rival), fact
            else:
                weights[marble] = in_base(marble, move, rival), fact
        weight, cause = max(weights.values(), key=lambda pair: pair[0], default=(0.0, None))
        return cause if weight >= least else None

    def _described(self, move: Move, rival: Move) -> Reason:
        """With no cause to give: what the move plainly does, and best what its rival does not."""
        others = [other for other in self._wins if other != move]
        telling = [
            fact
            for fact in self._virtues(move)
            if (fact.who is None or fact.kind is ReasonKind.HIT)
            and not all(self._has(other, fact.kind) for other in others)
        ]
        telling.sort(key=lambda fact: (fact.kind is ReasonKind.FRONT, self._has(rival, fact.kind)))
        if telling:
            return telling[0]
        ending = self._facts.first(_WHERE_A_WALK_ENDS, move)
        return ending or self._facts.plain(ReasonKind.GENERIC, move)
