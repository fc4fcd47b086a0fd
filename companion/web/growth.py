"""What the Players screen shows: each person's games, as bars and sentences."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from companion.coach.review import growth
from companion.coach.review.growth import PlayedGame, Share, total
from companion.messages.preferences import Preferences
from companion.messages.review import History
from companion.players.people import Person
from companion.words import growth as say
from companion.words.catalogue import Words

_MOST_BARS = 12
_FEW = 20
"""Below this many games, choices or counts, a share says little."""
_VERY_FEW = 5


def players_json(words: Words, preferences: Preferences, history: History) -> dict[str, Any]:
    people = preferences.people
    games, done = growth.games_by_person(people, history.summaries), len(history.summaries)
    return {
        "people": [_person_json(words, each, games[each.number]) for each in preferences.humans],
        "reviewed": done,
        "missing": history.missing,
        "progress": say.reviewing(words, done, done + history.missing),
        "is_erased": not people.is_erasing,
    }


def _person_json(words: Words, person: Person, games: Sequence[PlayedGame]) -> dict[str, Any]:
    return {
        "person": person.number,
        "name": person.name,
        "help": person.help,
        "counts_alone": person.counts_alone,
        "games": say.games(words, len(games)),
        "wins": _wins(words, games),
        "good_choices": _good_choices(words, games),
        "counting": _counting(words, games),
        "suggestion": _suggestion(words, person, games),
    }


def _wins(words: Words, games: Sequence[PlayedGame]) -> dict[str, Any]:
    by_chance = sum(game.par for game in games if game.wins.of)
    won = total(game.wins for game in games)
    lines = say.wins(words, *won, by_chance)
    chart = _chart(words, games, lambda game: game.wins, lines, has_trend=False)
    return {**chart, "par": by_chance / won.of if won.of else None}


def _good_choices(words: Words, games: Sequence[PlayedGame]) -> dict[str, Any]:
    good = total(game.good_choices for game in games)
    aided = sum(game.aided.traps for game in games)
    accepted = sum(game.accepted.traps for game in games)
    lines = say.good_choices(words, *good, aided, accepted)
    if any(game.good_choices.of and not game.knows_aid for game in games):
        lines.append(say.hints_unknown(words))
    return _chart(words, games, lambda game: game.good_choices, lines)


def _counting(words: Words, games: Sequence[PlayedGame]) -> dict[str, Any]:
    lines = say.counting(words, *total(game.counted for game in games))
    return _chart(words, games, lambda game: game.counted, lines)


def _chart(
    words: Words,
    games: Sequence[PlayedGame],
    share: Callable[[PlayedGame], Share],
    lines: list[str],
    *,
    has_trend: bool = True,
) -> dict[str, Any]:
    """The first line says the total, and what that total can bear comes next.

    The dice would make a trend in the wins out of nothing.
    """
    games = [game for game in games if share(game).of]
    whole = total(map(share, games))
    half = len(games) // 2
    then, now = total(map(share, games[:half])), total(map(share, games[half:]))
    first, *others = lines
    if 0 < whole.of < _FEW:
        others.insert(0, say.too_few(words))
    elif has_trend and min(then.of, now.of) >= _FEW:
        others.insert(0, say.then_and_now(words, then.some / then.of, now.some / now.of))
    return {
        **whole._asdict(),
        "lines": [first, *others],
        "bars": [_bar(words, run, total(map(share, run))) for run in _runs(games)],
    }


def _runs(games: Sequence[PlayedGame]) -> list[Sequence[PlayedGame]]:
    """As even as can be."""
    bars = min(len(games), _MOST_BARS)
    edges = [len(games) * index // bars for index in range(bars + 1)] if games else []
    return [games[start:end] for start, end in pairwise(edges)]


def _bar(words: Words, run: Sequence[PlayedGame], share: Share) -> dict[str, Any]:
    return {
        **share._asdict(),
        "is_thin": share.of < _VERY_FEW,
        "count": say.some_of(words, *share),
        "from": f"{run[0].began:%Y-%m-%d}",
        "to": f"{run[-1].began:%Y-%m-%d}",
    }


def _suggestion(words: Words, person: Person, games: Sequence[PlayedGame]) -> dict[str, Any] | None:
    found = growth.standing_suggestion(person, games)
    if found is None:
        return None
    lines = say.less_help(words, person.name, found.offered, *found.good, found.games)
    return {"offered": found.offered, "after_game": found.after_game, "lines": lines}
