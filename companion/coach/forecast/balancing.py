"""Finding the head starts that bring those who are to be helped nearest to par."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from heapq import nsmallest
from itertools import combinations_with_replacement
from typing import TypeAlias

from companion.coach.forecast import model
from companion.coach.forecast.planned_game import PlannedGame
from companion.rules.head_start import NO_HEAD_START, HeadStart, head_starts_under

# How much nearer to par the chances must come to be worth each of these, as a share of par.
_ANY_HEAD_START = 0.04
_ONE_FOR_THE_STRONGEST = 0.08
_EACH_STEP_UP = 0.006

_MOST_TRIED = 2000
"""The lobby waits for the answer. With four marbles there are never more ways than this."""
_SHORT_LIST = 16

_ByRank: TypeAlias = tuple[HeadStart, ...]
"""A head start for each skill among the helped, from the strongest down."""


def made_fair(plan: PlannedGame, helped: Collection[int]) -> PlannedGame:
    """Only the helped seats get head starts.

    Among them, players of one skill get the same, and nobody gets less than a stronger player.
    """
    entrants, sides = plan.entrants, len(plan.sides)
    offered = head_starts_under(plan.board, plan.rules)
    skills = sorted({each.skill for each in entrants if each.seat in helped}, reverse=True)
    strongest = max(each.skill for each in entrants)
    helped_sides = [index for index, side in enumerate(plan.sides) if set(side) & set(helped)]

    @cache
    def odds(index: int, head_start: HeadStart, all_home: int) -> float:
        return model.odds(plan, entrants[index]._replace(head_start=head_start), all_home)

    def dealt(by_rank: _ByRank) -> list[HeadStart]:
        by_skill = dict(zip(skills, by_rank, strict=True))
        return [by_skill[each.skill] if each.seat in helped else NO_HEAD_START for each in entrants]

    def unfairness(tried: list[HeadStart]) -> float:
        """A side that leads on skill alone counts only if all the others can be brought up to it.

        Otherwise the weakest would be pushed far above par, at the cost of those with no help.
        """
        all_home = sum(each.home for each in tried)
        chances = model.shares([odds(*seated, all_home) for seated in enumerate(tried)], sides)
        gaps = [0.0]
        for side in helped_sides:
            above_par = chances[side] * sides - 1
            is_given = set(tried[side::sides]) != {NO_HEAD_START}
            gaps.append(abs(above_par) if is_given or len(helped_sides) == sides else -above_par)
        return max(gaps)

    def cost(by_rank: _ByRank) -> float:
        steps = [offered.index(each) for each in by_rank] or [0]
        least, most = steps[0], steps[-1]
        fuss = _EACH_STEP_UP * (least + most)
        if most:
            fuss += _ANY_HEAD_START
        if least and skills[0] == strongest:
            fuss += _ONE_FOR_THE_STRONGEST
        return unfairness(dealt(by_rank)) + fuss

    best = dealt(min(_worth_trying(offered, len(skills), cost), key=cost))
    given = (each._replace(head_start=own) for each, own in zip(entrants, best, strict=True))
    return plan._replace(entrants=tuple(given))


def _worth_trying(
    offered: Sequence[HeadStart], ranks: int, cost: Callable[[_ByRank], float]
) -> Iterable[_ByRank]:
    """All, or if they are too many, those whose marbles Home are among the best by themselves."""
    every = list(combinations_with_replacement(offered, ranks))
    if len(every) <= _MOST_TRIED:
        return every
    only_home = [each for each in offered if not each.on_start]
    best = nsmallest(_SHORT_LIST, combinations_with_replacement(only_home, ranks), key=cost)
    homes = {tuple(each.home for each in by_rank) for by_rank in best}
    return [by_rank for by_rank in every if tuple(each.home for each in by_rank) in homes]
