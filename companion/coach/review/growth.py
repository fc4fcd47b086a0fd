"""Each person's games, and what they show.

Less help is suggested from the latest finished games at the person's level. A test is a roll with a
poor move on offer.

    - A good move passes if they found it alone, even by the brighter lights of Careful.
    - Needing a hint, or changing the move after "Are you sure?", fails.
    - Keeping the board's first selection fails if that move was poor. If it was good, it counts
      only in a game where they were clearly choosing: see docs/reference/coach.md.
    - To go down to Lights, someone who counts alone must also get their recent counts right.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import reduce
from typing import NamedTuple

from companion.messages.review import Choices, SeatStats, Skill, Summary
from companion.players.people import Help, People, Person

OUTGROWN_LEVELS = (Help.COUNT_ALONG, Help.CAREFUL)
"""Those from which less help is suggested. Guide chooses for the player, so it shows nothing."""
QUIET_GAMES = 10
_FEWEST_GAMES = 3
_FEWEST_TESTS = 40
_FEWEST_COUNTS = 40
_GOOD_ENOUGH = 0.9
_GAMES_IN_A_RECORD = 20


class Share(NamedTuple):
    some: int = 0
    of: int = 0


class PlayedGame(NamedTuple):
    """One person's part in one game, in however many seats."""

    number: int
    began: datetime
    is_finished: bool
    wins: Share
    """Out of none if it is unfinished, or if the computer played most of it for them."""
    par: float
    """Their chance to win it, with everyone alike."""
    help: int
    unaided: Choices
    aided: Choices
    accepted: Choices
    counted: Share
    knows_aid: bool

    @property
    def good_choices(self) -> Share:
        return Share(self.unaided.avoided, self.unaided.traps)


class Suggestion(NamedTuple):
    person: int
    offered: int
    """A help level, one below theirs."""
    after_game: int
    games: int
    good: Share
    """What it rests on, in so many games."""


def total(shares: Iterable[Share]) -> Share:
    return reduce(lambda a, b: Share(a.some + b.some, a.of + b.of), shares, Share())


def games_by_person(people: People, summaries: Iterable[Summary]) -> dict[int, list[PlayedGame]]:
    """In the order given. What a computer did counts for nobody, whatever its seat is called."""
    games: dict[int, list[PlayedGame]] = {person.number: [] for person in people.everyone}
    for summary in summaries:
        seats: dict[int, list[SeatStats]] = {}
        for figures in summary.players:
            player = figures.player
            if not player.computer and (person := people.get(player.person)):
                seats.setdefault(person.number, []).append(figures)
        for number, own in seats.items():
            if any(figures.rolls for figures in own):
                games[number].append(_played(summary, own))
    return games


def _played(summary: Summary, own: Sequence[SeatStats]) -> PlayedGame:
    unaided = reduce(Choices.plus, (figures.unaided for figures in own))
    aided = reduce(Choices.plus, (figures.aided for figures in own))
    accepted = reduce(Choices.plus, (figures.accepted for figures in own))
    by_hand = unaided.made + aided.made + accepted.made
    is_theirs = sum(figures.computer.made for figures in own) <= by_hand
    has_won = any(figures.seat in summary.winners for figures in own)
    seats = [figures.seat for figures in summary.players]
    sides = summary.teams or len(seats)
    own_sides = {seats.index(figures.seat) % sides for figures in own}
    return PlayedGame(
        summary.number,
        summary.began,
        summary.is_finished,
        Share(int(has_won), 1) if summary.winners and is_theirs else Share(),
        len(own_sides) / sides,
        max(figures.help for figures in own),
        unaided,
        aided,
        accepted,
        total(Share(figures.counts - figures.miscounts, figures.counts) for figures in own),
        summary.knows_aid,
    )


def skills(people: People, summaries: Iterable[Summary]) -> dict[int, Skill]:
    """By number, for those who have made an unaided choice."""
    found = {}
    for number, games in games_by_person(people, summaries).items():
        chosen = [game.unaided for game in games if game.unaided.made][-_GAMES_IN_A_RECORD:]
        if chosen:
            choices = reduce(Choices.plus, chosen)
            found[number] = Skill(
                choices.lost / choices.made, choices.made, choices.at_stake / choices.made
            )
    return found


def suggestion(person: Person, games: Sequence[PlayedGame]) -> Suggestion | None:
    """The next level down, if their latest games at this one show that they have outgrown it."""
    if person.help not in OUTGROWN_LEVELS:
        return None
    latest = _latest_at(person.help, games)
    evidence: list[Share] = []
    for game in latest:
        evidence.append(_tests_passed(game))
        if len(evidence) >= _FEWEST_GAMES and total(evidence).of >= _FEWEST_TESTS:
            break
    else:
        return None
    good = total(evidence)
    if good.some < _GOOD_ENOUGH * good.of or _still_needs_counting(person, latest):
        return None
    return Suggestion(person.number, person.help - 1, games[-1].number, len(evidence), good)


def _latest_at(level: int, games: Sequence[PlayedGame]) -> list[PlayedGame]:
    """Finished games, the latest first, back to when they last had another level."""
    latest = []
    for game in reversed(games):
        if game.is_finished and game.knows_aid:
            if game.help != level:
                break
            latest.append(game)
    return latest


def _tests_passed(game: PlayedGame) -> Share:
    """A test is a roll with a poor move on offer. Needing help fails it, as does accepting that."""
    failed = game.aided.traps + game.accepted.traps - game.accepted.avoided
    return Share(game.unaided.avoided, game.unaided.traps + failed)


def _still_needs_counting(person: Person, latest: Sequence[PlayedGame]) -> bool:
    """Only the step to Lights takes the counting away."""
    if person.help != Help.COUNT_ALONG or not person.counts_alone:
        return False
    counted = Share()
    for game in latest:
        counted = total((counted, game.counted))
        if counted.of >= _FEWEST_COUNTS:
            return counted.some < _GOOD_ENOUGH * counted.of
    return True


def was_asked_lately(person: Person, games: Sequence[PlayedGame]) -> bool:
    since = sum(game.is_finished and game.number > person.asked_after for game in games)
    return person.asked_at_level == person.help and since < QUIET_GAMES


def standing_suggestion(person: Person, games: Sequence[PlayedGame]) -> Suggestion | None:
    """For the page, which shows it until there is an answer."""
    is_answered = person.has_answered and was_asked_lately(person, games)
    return None if is_answered else suggestion(person, games)
