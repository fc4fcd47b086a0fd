"""A review as text for a terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.board.colours import COLOUR_NAMES
from companion.messages.review import (
    Aid,
    Choices,
    DieVerdict,
    Fairness,
    Mistake,
    Review,
    SeatStats,
    Step,
)
from companion.players.names import printable
from companion.players.people import People
from companion.words.catalogue import Words
from companion.words.reasons import reason

_DIGITS = 5
_AIDS = {
    Aid.NONE: "",
    Aid.ACCEPTED: ", taking the first move",
    Aid.WARNED: ", after a warning",
    Aid.HINTED: ", after a hint",
    Aid.GUIDED: ", with the guide on",
    Aid.COMPUTER: ", as the computer",
}
_HEADINGS = ("Place", "Luck", "Lost", "Skill", "Unaided", "Aided", "Accepted", "Computer")
_KEY = (
    "Luck is what a player's own rolls added to their chance, and Lost what their choices gave",
    "away, in points. Skill is 100% for always the best move, and near 50% for any move at all.",
    "The last columns say how many choices were the best. Accepted moves were the board's own",
    "selection, taken by a player who seldom chose another.",
)


class Report:
    def __init__(self, review: Review, people: People, is_cut_short: bool) -> None:
        self._review, self._summary, self._is_cut_short = review, review.summary, is_cut_short
        names, colours = ["" for _ in review.first_chances], list(Words("en").colours)
        for seat, player, *_ in self._summary.players:
            names[seat] = printable(people.name_of(player.person))
            colours[seat] = player.colour if player.colour in COLOUR_NAMES else colours[seat]
        self._words = Words("en", colours, names)

    def lines(self) -> Iterator[str]:
        summary, name = self._summary, self._words.name
        winners = " and ".join(map(name, summary.winners))
        result = f"won by {winners}" if summary.is_finished else "unfinished"
        yield f"Game {summary.number}, {summary.began:%Y-%m-%d %H:%M}, {summary.board}: {result}"
        if self._is_cut_short:
            yield "It is damaged, and is reviewed as far as it can be read."
        yield ""
        yield from self._table()
        yield ""
        yield from _KEY
        if not summary.knows_aid:
            yield "It was saved before hints were noted, so a hinted move passes for unaided."
        for figures in summary.players:
            if figures.counts:
                right = figures.counts - figures.miscounts
                moves = "1 move" if figures.counts == 1 else f"{figures.counts} moves"
                yield f"{name(figures.seat)} counted {right} of {moves} alone."
        yield ""
        yield "Turning points" if self._review.turning_points else "No choice gave much away."
        for mistake in self._review.turning_points:
            yield from self._turning_point(mistake)
        for die in self._review.dice:
            yield ""
            yield from _die(die)

    def _table(self) -> Iterator[str]:
        rows = [(_cells(each), self._words.name(each.seat)) for each in self._summary.players]
        for cells, name in [(_HEADINGS, "Player"), *rows]:
            yield f"{_columns(cells)}  {name}"  # A name's width is unknown, so it is last.

    def _turning_point(self, mistake: Mistake) -> Iterator[str]:
        words, played, better = self._words, mistake.played, mistake.better
        who = f"{words.name(mistake.seat)} rolled {mistake.turn.roll}{_AIDS[mistake.aid]}"
        yield f'  Step {mistake.step + 1}: {who}, in "{mistake.turn.position}"'
        for label, rated in (("played", played), ("better", better)):
            chance = words.percent(rated.win)
            yield f"    {label}  {rated.move!s:<7}{chance:>6}  {reason(words, rated.reason)}"

    def as_json(self) -> dict[str, Any]:
        review, summary = self._review, self._summary
        return {
            "number": summary.number,
            "began": summary.began.isoformat(),
            "board": summary.board,
            "finished": summary.is_finished,
            "damaged": self._is_cut_short,
            "winners": summary.winners,
            "knows_aid": summary.knows_aid,
            "players": list(map(self._player_json, summary.players)),
            "turning_points": list(map(self._mistake_json, review.turning_points)),
            "dice": list(map(_die_json, review.dice)),
            "opening": str(review.opening),
            "steps": list(map(_step_json, review.steps)),
        }

    def _player_json(self, figures: SeatStats) -> dict[str, Any]:
        review, seat = self._review, figures.seat
        terms = {term: _round(by_seat[seat]) for term, by_seat in review.ledger._asdict().items()}
        skill = figures.choices.skill
        return {
            "seat": seat,
            "name": self._words.name(seat),
            "place": figures.place,
            "luck": _round(figures.luck),
            "lost": _round(figures.lost),
            "skill": None if skill is None else _round(skill),
            "rolls": figures.rolls,
            "unaided": _choices_json(figures.unaided),
            "aided": _choices_json(figures.aided),
            "accepted": _choices_json(figures.accepted),
            "computer": _choices_json(figures.computer),
            "counts": figures.counts,
            "miscounts": figures.miscounts,
            "ledger": {
                "first": _round(review.first_chances[seat]),
                **terms,
                "last": _round(review.last_chances[seat]),
            },
        }

    def _mistake_json(self, mistake: Mistake) -> dict[str, Any]:
        return {
            "step": mistake.step,
            "seat": mistake.seat,
            "position": str(mistake.turn.position),
            "roll": mistake.turn.roll,
            "move": str(mistake.played.move),
            "better": str(mistake.better.move),
            "lost": _round(mistake.lost),
            "reason": reason(self._words, mistake.better.reason),
            "aid": mistake.aid,
        }


def _round(fraction: float) -> float:
    return round(fraction, _DIGITS) + 0.0  # Never -0.0.


def _columns(cells: Sequence[str]) -> str:
    widths = (5, 8, 7, 7, 12, 12, 12, 12)
    return "".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True))


def _cells(figures: SeatStats) -> tuple[str, ...]:
    skill = figures.choices.skill
    tallies = figures.unaided, figures.aided, figures.accepted, figures.computer
    return (
        str(figures.place or "-"),
        f"{100 * figures.luck:+z.1f}",
        f"{100 * figures.lost:.1f}",
        "-" if skill is None else f"{skill:.0%}",
        *(f"{tally.best} of {tally.made}" if tally.made else "-" for tally in tallies),
    )


def _die(die: Fairness) -> Iterator[str]:
    which = "The real dice" if die.by_hand else "The board's die"
    yield f"{which}, from 1 to 6: {', '.join(map(str, die.counts))}."
    if die.verdict is DieVerdict.TOO_FEW:
        yield "That is too few rolls to judge."
    elif die.verdict is DieVerdict.FAIR:
        yield f"That looks fair: a fair die is at least as uneven in {die.p_value:.1%} of games."
    else:
        yield "That is unusual: a fair die is as uneven in under one game of a thousand."


def _die_json(die: Fairness) -> dict[str, Any]:
    return {"real": die.by_hand, "counts": die.counts, "p": die.p_value, "verdict": die.verdict}


def _choices_json(choices: Choices) -> dict[str, Any]:
    return {
        "choices": choices.made,
        "best": choices.best,
        "good": choices.good,
        "lost": _round(choices.lost),
    }


def _step_json(step: Step) -> dict[str, Any]:
    return {
        "seat": step.seat,
        "roll": step.roll,
        "move": None if step.move is None else str(step.move),
        "position": str(step.position),
        "chances": list(map(_round, step.chances)),
        "luck": _round(step.luck),
        "lost": _round(step.lost),
        "grade": step.grade,
        "aid": step.aid,
    }
