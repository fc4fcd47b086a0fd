"""One true, kind award for every player, and a different one for each where the facts allow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.messages.awards import Award, AwardKind
from companion.messages.review import Aid, Review, SeatStats, Step
from companion.rules import BASE, CENTRE, HOME, Move, Position
from companion.rules.board import Spot
from companion.rules.teams import deal_teams

_LARGEST_SAID = 100
"""The voice has no clip for a larger number."""
_FEWEST_CHOICES = 3
_OFTEN = 0.7
_FAR_BEHIND = 0.35
"""As a share of an even chance."""
_CLOSE = 0.7
_LONG_LEAP = 12
_LONG_WAIT = 6
_MANY_MOVES = 10


class _MadeMove(NamedTuple):
    step: Step
    move: Move
    before: Position

    @property
    def victim(self) -> int | None:
        return self.before.owner(self.move.target)

    @property
    def leap(self) -> int:
        """How many holes nearer Home. The centre is no distance from anywhere."""
        origin, target, board = self.move.origin, self.move.target, self.before.board
        if origin in (BASE, CENTRE) or target == CENTRE:
            return 0
        return board.progress(self.step.mover, target) - board.progress(self.step.mover, origin)

    @property
    def is_shortcut(self) -> bool:
        return self.move.target == CENTRE or self.leap > (self.step.roll or 0)


def awards(review: Review) -> list[Award]:
    """Round the table, ending with a winner, so that the order ranks nobody."""
    earned = all_earned(review)
    computers = {each.seat for each in review.summary.players if each.player.computer}
    given: dict[AwardKind, Award] = {}

    def give(seat: int, asked_for: set[AwardKind]) -> bool:
        """Their best that is free, or else one whose holder can take another."""
        for award in sorted(earned[seat], key=lambda award: award.kind in given):
            if award.kind not in asked_for:
                asked_for.add(award.kind)
                if award.kind not in given or give(given[award.kind].seat, asked_for):
                    given[award.kind] = award
                    return True
        return False

    # People choose before computers, and those with the least to choose from first.
    for seat in sorted(earned, key=lambda seat: (seat in computers, len(earned[seat]))):
        give(seat, set())
    by_seat = {
        seat: own[0] if own else Award(seat, AwardKind.JOINED) for seat, own in earned.items()
    }
    by_seat |= {award.seat: award for award in given.values()}
    last = max(review.summary.winners, default=max(by_seat))
    return [by_seat[seat] for seat in sorted(by_seat, key=lambda seat: (seat <= last, seat))]


def all_earned(review: Review) -> dict[int, list[Award]]:
    """By seat, the most fitting first: those in which nobody did better, and then the rest."""
    befores = (review.opening, *(step.position for step in review.steps))
    made = [
        _MadeMove(step, step.move, before)
        for step, before in zip(review.steps, befores, strict=False)
        if step.move is not None
    ]
    earned = {
        figures.seat: [
            award
            for award in _SeatFacts(review, figures, made).earned()
            if award.number <= _LARGEST_SAID
        ]
        for figures in review.summary.players
    }
    everyones = [award for own in earned.values() for award in own]

    def rank(award: Award) -> tuple[bool, bool, int]:
        is_outdone = award.kind.value > AwardKind.BEST_ALONE.value and any(
            other.kind is award.kind and other.number > award.number for other in everyones
        )
        return award.kind.value >= AwardKind.FIRST_OUT.value, is_outdone, award.kind.value

    return {seat: sorted(own, key=rank) for seat, own in earned.items()}


class _SeatFacts:
    """A person is credited with nothing that the computer did while it stood in for them."""

    def __init__(self, review: Review, figures: SeatStats, made: Sequence[_MadeMove]) -> None:
        self._review, self._figures, self._everyones = review, figures, made
        self._seat, self._is_person = figures.seat, not figures.player.computer
        self._moves = [each for each in made if self._is_theirs(each.step)]
        self._has_stood_in = any(
            step.seat == self._seat and not self._is_theirs(step) for step in review.steps
        )

    def _is_theirs(self, step: Step) -> bool:
        return step.seat == self._seat and not (self._is_person and step.aid is Aid.COMPUTER)

    def earned(self) -> Iterator[Award]:
        if self._is_person and self._review.summary.knows_aid:
            yield from self._for_thinking()
        yield from self._for_deeds()
        yield from self._for_the_marbles()
        if not self._has_stood_in:
            yield from self._for_the_dice()
        if self._moves and not self._has_stood_in:
            yield from self._for_the_race()

    def _award(self, kind: AwardKind, count: int, least: int = 1) -> Iterator[Award]:
        if count >= least:
            yield Award(self._seat, kind, count)

    def _for_thinking(self) -> Iterator[Award]:
        """A move that was picked by its grade's light is not counted as the child's own."""
        figures = self._figures
        made = figures.unaided.made - figures.graded.made
        best = figures.unaided.best - figures.graded.best
        if made < max(_FEWEST_CHOICES, figures.choices.made) or best < _OFTEN * made:
            yield from self._award(AwardKind.BEST_ALONE, best)
        elif best == made:
            yield Award(self._seat, AwardKind.ALWAYS_BEST)
        elif made <= 10:
            yield Award(self._seat, AwardKind.OFTEN_BEST, best, made)
        else:
            yield Award(self._seat, AwardKind.OFTEN_BEST, 10 * best // made, 10)
        yield from self._award(AwardKind.COUNTED, figures.counts - figures.miscounts)

    def _for_deeds(self) -> Iterator[Award]:
        may_hide_aid = self._figures.graded.made > 0 or not self._review.summary.knows_aid

        def own(moves: Iterable[_MadeMove]) -> int:
            """None of a kind of move is praised if the board may have pointed any of them out."""
            aids = [each.step.aid for each in moves]
            is_aided = may_hide_aid or not set(aids) <= {Aid.NONE}
            return 0 if self._is_person and is_aided else len(aids)

        moves, rivals = self._moves, self._rivals()
        yield from self._award(
            AwardKind.CAUGHT, own(each for each in moves if each.victim in rivals)
        )
        yield from self._award(AwardKind.SHORTCUTS, own(each for each in moves if each.is_shortcut))
        if moves and own([longest := max(moves, key=lambda each: each.leap)]):
            yield from self._award(AwardKind.LEAP, longest.leap, _LONG_LEAP)
        yield from self._award(
            AwardKind.HELPED, sum(each.step.mover != self._seat for each in moves), 2
        )
        yield from self._award(AwardKind.MOVED, len(moves))

    def _rivals(self) -> set[int]:
        summary = self._review.summary
        seats = [each.seat for each in summary.players]
        team = next(team for team in deal_teams(seats, summary.teams) if self._seat in team)
        return set(seats) - set(team)

    def _for_the_marbles(self) -> Iterator[Award]:
        """These say where the marbles went, and not whose idea it was."""
        review, seat, everyones = self._review, self._seat, self._everyones
        if any(each.move.comes_home and each.step.mover == seat for each in everyones):
            at_last = review.steps[-1].position.marbles[seat]
            yield from self._award(AwardKind.HOME, sum(spot in HOME for spot in at_last))
        if self._was_first(lambda spot: spot in HOME):
            yield Award(seat, AwardKind.FIRST_HOME)
        if self._was_first(lambda spot: spot != BASE):
            yield Award(seat, AwardKind.FIRST_OUT)
        hits_taken = [index for index, each in enumerate(everyones) if each.victim == seat]
        are_any_caught = any(each.victim is not None for each in everyones)
        if not hits_taken and are_any_caught and len(self._moves) >= _MANY_MOVES:
            yield Award(seat, AwardKind.NEVER_CAUGHT)
        if hits_taken and self._is_person and not self._figures.player.away:
            played_on = any(self._is_theirs(each.step) for each in everyones[hits_taken[-1] :])
            if played_on and not self._has_stood_in:
                yield from self._award(AwardKind.KEPT_GOING, len(hits_taken), 2)

    def _was_first(self, is_there: Callable[[Spot], bool]) -> bool:
        """By a move, and not by a head start or a correction."""

        def is_anyone_there(position: Position) -> bool:
            return any(is_there(spot) for own in position.marbles for spot in own)

        first = next((each for each in self._everyones if is_there(each.move.target)), None)
        if first is None or is_anyone_there(first.before):
            return False
        return first.step.mover == self._seat

    def _for_the_dice(self) -> Iterator[Award]:
        steps, figures = self._review.steps, self._figures
        yield from self._award(AwardKind.SIXES, figures.sixes)
        yield from self._award(AwardKind.ROLLED, figures.rolls, 2)
        if self._is_person:
            yield from self._award(AwardKind.PATIENT, figures.longest_wait, _LONG_WAIT)
        starters = [step.seat for step in steps if step.roll and not step.is_roll_off]
        if starters[:1] == [self._seat] and any(step.is_roll_off for step in steps):
            yield Award(self._seat, AwardKind.WENT_FIRST)

    def _for_the_race(self) -> Iterator[Award]:
        summary, figures = self._review.summary, self._figures
        even = 1 / (summary.teams or len(summary.players))
        if self._seat not in summary.winners:
            if figures.highest_chance >= _CLOSE:
                yield Award(self._seat, AwardKind.SO_CLOSE)
        elif figures.lowest_chance <= _FAR_BEHIND * even:
            yield Award(self._seat, AwardKind.COMEBACK)
