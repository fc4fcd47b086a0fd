"""Adding appraised acts up into steps, a ledger and each seat's figures.

The ledger's residual is worked out at each roll, and not as what is left over: it is the mean
chance over the six faces, less the chance that the evaluator had just stated. A correction, a
change of seat and a last round are steps of their own, and nobody's luck or choice.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from companion.coach.review.appraisal import Appraisal
from companion.coach.review.line import Act
from companion.messages.advice import Grade, grade
from companion.messages.review import Aid, Chances, Choices, Ledger, SeatStats, Step
from companion.players.people import Help
from companion.rules import Game, Move, Moved, Phase, Player, Rolled

_ROUNDING = 1e-5
"""The same position's chance differs by up to this share of itself, from batch to batch."""
_TALLIES = {Aid.NONE: "unaided", Aid.ACCEPTED: "accepted", Aid.COMPUTER: "computer"}
_FEWEST_CHOSEN = 2
"""One may be a slip of the finger."""


class Loss(NamedTuple):
    """A move that was not the best."""

    act_index: int
    step_index: int
    step: Step
    better: Move
    lead: float
    """That of the better move over the next best."""

    @property
    def lost(self) -> float:
        return self.step.lost

    @property
    def is_poor(self) -> bool:
        return self.step.grade is not None and self.step.grade.is_poor


class _SeatTotals:
    def __init__(self, chance: float) -> None:
        self.luck = self.lost = 0.0
        self.lowest = self.highest = chance
        self.counts: Counter[str] = Counter()
        """By the names of the fields of `SeatStats`."""
        self._choices: dict[tuple[Aid, bool], Choices] = {}
        """By their aid, and by whether the grades were lit."""
        self.with_a_better_move: Counter[Aid] = Counter()
        """The rolls in which the first selection was not the best."""
        self.waiting = 0
        self.help: int | None = None
        """None while only a computer has played the seat."""

    def count_roll(self, face: int, can_move: bool) -> None:
        self.counts["rolls"] += 1
        if face == 6:
            self.counts["sixes"] += 1
        self.waiting = 0 if can_move else self.waiting + 1
        self.counts["longest_wait"] = max(self.counts["longest_wait"], self.waiting)

    def count_counting(self, is_right: bool) -> None:
        self.counts["counts"] += 1
        if not is_right:
            self.counts["miscounts"] += 1

    def count_choice(self, aid: Aid, is_graded: bool, choice: Choices) -> None:
        key = aid, is_graded
        self._choices[key] = self._choices.get(key, Choices()).plus(choice)

    def judged(self, aid: Aid) -> Aid:
        """Whoever mostly chooses when the first selection is not the best is choosing when they
        keep it too. Without those moves, a good player would lose most of their right answers."""
        chosen, accepted = self.with_a_better_move[Aid.NONE], self.with_a_better_move[Aid.ACCEPTED]
        is_choosing = chosen >= max(_FEWEST_CHOSEN, accepted)
        return Aid.NONE if aid is Aid.ACCEPTED and is_choosing else aid

    def tallies(self) -> dict[str, Choices]:
        """By the names of the fields of `SeatStats`."""
        tallies = defaultdict[str, Choices](Choices)
        for (aid, is_graded), choices in self._choices.items():
            name = _TALLIES.get(self.judged(aid), "aided")
            tallies[name] = tallies[name].plus(choices)
            if name == "unaided" and is_graded:
                tallies["graded"] = tallies["graded"].plus(choices)
        return tallies


class GameScore:
    def __init__(self, first: Chances) -> None:
        self.steps: list[Step] = []
        self.losses: list[Loss] = []
        self._chances = first
        self._renewed: Chances = ()
        self._ledger = {term: [0.0 for _ in first] for term in Ledger._fields}
        self._seats = [_SeatTotals(chance) for chance in first]

    def add(self, index: int, act: Act, appraisal: Appraisal) -> None:
        turn, seat = act.before.turn, self._seats[act.seat]
        if self._renewed:  # Only now, so that the ledger always ends where the steps do.
            self._enter("changes", self._renewed)
            self._renewed = ()
        step = Step(
            act.seat,
            turn.position.mover,
            None,
            None,
            act.after.turn.position,
            appraisal.after,
            aid=act.aid,
            placed=len(turn.places),
        )
        if act.event is None:
            self._enter("changes", appraisal.after)
            self.steps.append(step._replace(placed=self._placed_after_change(act)))
            return
        self._enter("residual", appraisal.expected)
        gain = appraisal.after[act.seat] - appraisal.expected[act.seat]
        if isinstance(act.event, Rolled):
            self._enter("dice", appraisal.after)
            seat.luck += gain
            is_roll_off = turn.phase is Phase.ROLLOFF
            if not is_roll_off:
                seat.count_roll(act.event.face, act.after.turn.phase is Phase.CHOOSE)
            step = step._replace(roll=act.event.face, luck=gain, is_roll_off=is_roll_off)
        else:
            self._enter("choices", appraisal.after)
            step = step._replace(lost=_loss(appraisal.after[act.seat], max(appraisal.options)))
            seat.lost += step.lost
            if isinstance(act.event, Moved):
                step = self._moved(act, act.event.move, appraisal, step)
                if step.lost:
                    *_, second, best = sorted(appraisal.options)
                    better = turn.legal_moves[appraisal.options.index(best)]
                    self.losses.append(Loss(index, len(self.steps), step, better, best - second))
        self.steps.append(step)
        if act.player is not None and not act.player.computer:
            seat.help = act.help
        # A roll's chance if played best is in no step, and so is on no chart.
        if not act.after.turn.places and act.after.turn.phase is not Phase.CHOOSE:
            for each, chance in zip(self._seats, appraisal.after, strict=True):
                each.lowest, each.highest = min(each.lowest, chance), max(each.highest, chance)
        self._renewed = appraisal.renewed

    @staticmethod
    def _placed_after_change(act: Act) -> int:
        """A correction may place a side, and calling off a last round takes the places back."""
        after = act.after.turn
        if after.phase is Phase.WON:
            return min(len(act.before.turn.places), len(after.places) - 1)
        return len(after.places)

    def _enter(self, term: str, chances: Chances) -> None:
        if chances != self._chances:
            sums = zip(self._ledger[term], self._chances, chances, strict=True)
            self._ledger[term] = [total + new - old for total, old, new in sums]
            self._chances = chances

    def _moved(self, act: Act, move: Move, appraisal: Appraisal, step: Step) -> Step:
        seat, latest = self._seats[act.seat], self.steps[-1]
        step = step._replace(roll=act.before.turn.roll, move=move)
        if latest.roll is not None:  # Nothing came between the roll and its move.
            step = step._replace(luck=self.steps.pop().luck)
        if act.help_shown.counted_right is not None:
            seat.count_counting(act.help_shown.counted_right)
        if len(appraisal.options) == 1:
            return step
        best = max(appraisal.options)
        step = step._replace(grade=grade(best - step.lost, best))
        seat.count_choice(step.aid, act.help_shown.is_graded, _choice(step, appraisal.options))
        first = appraisal.options[act.before.turn.legal_moves.index(act.first_selected)]
        if grade(best - _loss(first, best), best) is not Grade.BEST:
            seat.with_a_better_move[step.aid] += 1
        return step

    def aid(self, step: Step) -> Aid:
        """In the light of all that its seat has done so far."""
        return self._seats[step.seat].judged(step.aid)

    @property
    def ledger(self) -> Ledger:
        return Ledger(**{term: tuple(sums) for term, sums in self._ledger.items()})

    def figures(self, game: Game) -> tuple[SeatStats, ...]:
        places = {seat: place for place, team in enumerate(game.turn.places, 1) for seat in team}
        seated = ((seat, player) for seat, player in enumerate(game.players) if player is not None)
        return tuple(self._figures(seat, player, places.get(seat)) for seat, player in seated)

    def _figures(self, seat: int, player: Player, place: int | None) -> SeatStats:
        own = self._seats[seat]
        if player.computer and own.help is not None:
            player = replace(player, computer=False)
        tallies: dict[str, Any] = {**own.tallies(), **own.counts}
        return SeatStats(
            seat,
            player,
            own.help or Help.LIGHTS,
            place,
            own.luck,
            own.lost,
            lowest_chance=own.lowest,
            highest_chance=own.highest,
            **tallies,
        )


def _loss(chance: float, best: float) -> float:
    return best - chance if best - chance > _ROUNDING * best else 0.0


def _choice(step: Step, options: tuple[float, ...]) -> Choices:
    assert step.grade is not None
    best, worst = max(options), min(options)
    is_good, is_trap = not step.grade.is_poor, grade(worst, best).is_poor
    return Choices(
        made=1,
        best=int(step.grade is Grade.BEST),
        good=int(is_good),
        traps=int(is_trap),
        avoided=int(is_trap and is_good),
        lost=step.lost,
        kept=1 - step.lost / (best - worst) if step.lost else 1.0,
        at_stake=best - sum(options) / len(options),
    )
