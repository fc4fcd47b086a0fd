"""Head starts, the proposal that makes a game fair, and how long a game takes."""

from collections.abc import Iterable, Sequence

from companion.messages.view import LONGEST_MINUTES, SeatForecast, View
from companion.players.people import Help
from companion.rules.head_start import NO_HEAD_START, HeadStart
from companion.words.catalogue import Words, joined, later, stopped

WHO_GETS_A_HAND = later("Who should get a hand?")
_NEAR_PAR = 0.1


def starts_with(words: Words, seat: int, head_start: HeadStart) -> str:
    name = words.name(seat)
    if head_start == NO_HEAD_START:
        return words.say("{name} has no head start", name=name)
    if not head_start.home:
        return words.say("{name} begins with a marble on Start", name=name)
    if head_start.on_start:
        return words.count(
            "{name} begins with {n} marble Home and one on Start",
            "{name} begins with {n} marbles Home and one on Start",
            head_start.home,
            name=name,
        )
    return words.count(
        "{name} begins with {n} marble Home",
        "{name} begins with {n} marbles Home",
        head_start.home,
        name=name,
    )


def given(words: Words, head_starts: Iterable[tuple[int, HeadStart]]) -> str:
    return joined(
        stopped(starts_with(words, seat, each))
        for seat, each in head_starts
        if each != NO_HEAD_START
    )


def gets_a_hand(words: Words, seat: int, is_ticked: bool) -> str:
    if is_ticked:
        return words.say("{name} gets a hand", name=words.name(seat))
    return words.say("{name} does not get a hand", name=words.name(seat))


def question(words: Words, ticked: Sequence[int]) -> str:
    so_far = [stopped(gets_a_hand(words, seat, True)) for seat in ticked]
    return joined(
        [
            words.say(WHO_GETS_A_HAND),
            *(so_far or [words.say("Nobody is picked yet.")]),
            words.say("To change that, press NEXT for a player, then GO."),
        ]
    )


def percent(chance: float) -> int:
    """Never 0 or 100, since anyone can win."""
    return min(99, max(1, round(100 * chance)))


def _fair_range(view: View) -> tuple[float, float]:
    """The least and the most chance that is near enough to par."""
    par = 1 / len(view.teams or view.seated)
    margin = min(_NEAR_PAR, par / 2)
    return par - margin, par + margin


def why_none(words: Words, view: View, forecast: SeatForecast) -> str:
    """For a player who was to get a hand, and has no head start."""
    if not forecast.gets_a_hand or forecast.head_start != NO_HEAD_START:
        return ""
    name, player = words.name(forecast.seat), view.players[forecast.seat]
    least, _ = _fair_range(view)
    if forecast.chance < least:
        return words.say("These rules have no head start of the right size for {name}.", name=name)
    if player is not None and not player.computer and player.level == Help.GUIDE:
        return words.say("{name} needs no head start, because Guide picks good moves.", name=name)
    return words.say("{name} has a fair chance already, and needs no head start.", name=name)


def verdict(words: Words, view: View, forecasts: Sequence[SeatForecast]) -> str:
    least, most = _fair_range(view)
    if not all(least <= each.chance <= most for each in forecasts):
        if any(each.chance < least and not each.gets_a_hand for each in forecasts):
            return words.say("Head starts are only for the players that you picked.")
        return words.say("This is as fair as head starts can make it.")
    if all(each.head_start == NO_HEAD_START for each in forecasts):
        return words.say("This game is fair with no head starts.")
    return words.say("Here is a fair game.")


def proposal(view: View, forecasts: Sequence[SeatForecast]) -> str:
    words, chances = Words.of(view), {each.seat: each.chance for each in forecasts}
    sentences = [
        verdict(words, view, forecasts),
        given(words, ((each.seat, each.head_start) for each in forecasts)),
        *(why_none(words, view, each) for each in forecasts),
        words.say("These are the chances to win."),
    ]
    for side in view.teams or [(seat,) for seat in chances]:
        share = percent(chances[side[0]])
        sentences.append(
            words.say("{names}: {share} percent.", names=words.team(side), share=share)
        )
    if any(each.chance != each.chance_before for each in forecasts):
        sentences.append(words.say("NEXT shows more, and GO picks."))
    else:
        sentences.append(words.say("GO picks this."))
    return joined(sentences)


def length(words: Words, minutes: int) -> str:
    if minutes >= LONGEST_MINUTES:
        return words.say("This game could take many hours.")
    return words.count(
        "This game takes about {n} minute.", "This game takes about {n} minutes.", minutes
    )
