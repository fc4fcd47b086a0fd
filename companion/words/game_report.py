"""A game's review in plain words, for a parent to read at a glance."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.messages.advice import WARNINGS
from companion.messages.review import (
    Aid,
    Choices,
    DieVerdict,
    Fairness,
    Mistake,
    Review,
    SeatStats,
    Step,
    Summary,
)
from companion.rules import BASE, Position
from companion.rules.teams import Team, deal_teams
from companion.words import games_page, reasons
from companion.words.announcements import winners
from companion.words.catalogue import Words, joined, later

_LUCK = (
    (31, later("Very lucky")),
    (11, later("Lucky")),
    (-10, later("Ordinary luck")),
    (-30, later("Unlucky")),
    (float("-inf"), later("Very unlucky")),
)
"""By the least number of points, as they are shown."""
_SKILL = (
    (0.9, later("Played very well")),
    (0.75, later("Played well")),
    (0.6, later("Some good choices")),
    (float("-inf"), later("Room to grow")),
)
_FEWEST_TO_JUDGE = 5
_AIDS = {
    Aid.ACCEPTED: later("The board had selected this move."),
    Aid.HINTED: later("This was after a hint."),
    Aid.GUIDED: later("The board was guiding."),
    Aid.WARNED: later("This was after a warning."),
    Aid.COMPUTER: later("The computer chose."),
}
_VERDICTS = {
    DieVerdict.TOO_FEW: later("There were too few rolls to tell."),
    DieVerdict.FAIR: later("Yes. A fair die gives counts as uneven as these."),
    DieVerdict.UNUSUAL: later(
        "These counts are unusual: a fair die is this uneven in about one game of a thousand."
    ),
}


class Gauge(NamedTuple):
    verdict: str
    level: float | None
    """For its bar: luck from -1 to 1, or skill from 0 to 1."""
    lines: list[str]


def sides(summary: Summary) -> tuple[Team, ...]:
    return deal_teams([each.seat for each in summary.players], summary.teams)


def result(words: Words, is_finished: bool, summary: Summary | None) -> str:
    if not is_finished:
        return words.say("Not finished")
    return words.say("Finished") if summary is None else winners(words, summary.winners)


def notes(words: Words, review: Review, is_this_board: bool) -> Iterator[str]:
    if not review.summary.is_finished:
        yield words.say("This is the game so far. Awards come at the end.")
    if not is_this_board:
        yield words.say(games_page.OTHER_BOARD)
    if not review.summary.knows_aid:
        yield words.say(
            "This game is from before hints were recorded, so they count as own choices."
        )
    if any(step.placed for step in review.steps):
        yield words.say("The chart stands still after the win, while other places were played for.")


def captions(words: Words, review: Review) -> Iterator[str]:
    """For the opening, and then for each step."""
    yield words.say("The game begins.")
    before = review.opening
    for step in review.steps:
        yield _caption(words, step, before)
        before = step.position


def _caption(words: Words, step: Step, before: Position) -> str:
    name = words.name(step.seat)
    if step.roll is None:
        return words.say("A partner was picked, or something was changed at the table.")
    if step.is_roll_off:
        return words.say("{name} rolled {face}, to see who goes first.", name=name, face=step.roll)
    happened = words.say("{name} rolled {face}.", name=name, face=step.roll)
    blows = [
        words.say("{name} goes back to Base.", name=words.name(seat))
        for seat in before.seats
        if step.position.marbles[seat].count(BASE) > before.marbles[seat].count(BASE)
    ]
    return joined([happened, *blows])


def turning(words: Words, mistake: Mistake) -> list[str]:
    """What was played, what was better, and what it cost."""
    turn, played, better = mistake.turn, mistake.played, mistake.better
    rolled = words.say("{name} rolled {face}.", name=words.name(mistake.seat), face=turn.roll)
    what = joined([rolled, words.say("The dotted arrow was played.")])
    flaw = reasons.reason(words, played.reason) if played.reason.kind in WARNINGS else ""
    aid = words.say(_AIDS[mistake.aid]) if mistake.aid in _AIDS else ""
    instead = words.say("The gold arrow was better.")
    cost = words.say(
        "The chance to win was {played}, and could have been {better}.",
        played=words.percent(played.win),
        better=words.percent(better.win),
    )
    return [
        joined([what, flaw, aid]),
        joined([instead, reasons.reason(words, better.reason)]),
        cost,
    ]


def luck(words: Words, figures: SeatStats) -> Gauge:
    points = round(100 * figures.luck)
    if points > 0:
        line = words.count("The rolls added {n} point.", "The rolls added {n} points.", points)
    elif points < 0:
        line = words.count("The rolls cost {n} point.", "The rolls cost {n} points.", -points)
    else:
        line = words.say("Good and bad rolls evened out.")
    verdict = next(english for least, english in _LUCK if points >= least)
    return Gauge(words.say(verdict), max(-1.0, min(1.0, figures.luck)), [line])


def skill(words: Words, figures: SeatStats) -> Gauge:
    """The verdict rests on a person's own choices alone."""
    alone = Choices._make(a - b for a, b in zip(figures.unaided, figures.graded, strict=True))
    judged = figures.computer if figures.player.computer else alone
    tallies = (
        (later("On their own: the best move in {best} of {made}."), alone),
        (later("With the grades lit: the best move in {best} of {made}."), figures.graded),
        (later("With help: the best move in {best} of {made}."), figures.aided),
        (later("The computer: the best move in {best} of {made}."), figures.computer),
    )
    lines = [words.say(line, best=each.best, made=each.made) for line, each in tallies if each.made]
    if accepted := figures.accepted.made:
        lines.append(
            words.count(
                "Took the move that the board had selected {n} time.",
                "Took the move that the board had selected {n} times.",
                accepted,
            )
        )
    if points := round(100 * figures.lost):
        lines.append(words.count("Choices cost {n} point.", "Choices cost {n} points.", points))
    if judged.skill is not None and judged.made >= max(_FEWEST_TO_JUDGE, accepted):
        verdict = next(english for least, english in _SKILL if judged.skill >= least)
        return Gauge(words.say(verdict), judged.skill, lines)
    if figures.aided.made + figures.graded.made > judged.made + accepted:
        return Gauge(words.say("Played with help"), None, lines)
    return Gauge(words.say("Too few choices to judge"), None, lines)


def fairness(words: Words, die: Fairness) -> str:
    rolls = sum(die.counts)
    if die.by_hand:
        which = words.count(
            "Real dice were rolled {n} time.", "Real dice were rolled {n} times.", rolls
        )
    else:
        which = words.count(
            "The board's die was rolled {n} time.", "The board's die was rolled {n} times.", rolls
        )
    return joined([words.say(_VERDICTS[die.verdict]), which])
