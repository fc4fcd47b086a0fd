"""The lines of `aggravation hint`."""

from collections.abc import Iterable, Sequence

from companion.messages.advice import RatedMove
from companion.words import reasons
from companion.words.catalogue import Words, joined


def finished(words: Words, seat: int, has_teams: bool) -> str:
    name = words.name(seat)
    if has_teams:
        return words.say(
            "{name} is Home. To ask for a helper, end the position with the partner's seat.",
            name=name,
        )
    return words.say("{name} is Home, and has no marble left to move.", name=name)


def stuck(words: Words, seat: int, face: int, faces: Sequence[int]) -> str:
    cannot = words.say("{name} cannot move with a {face}.", name=words.name(seat), face=face)
    return joined([cannot, reasons.needs(words, None, faces)])


def ranking(words: Words, seat: int, face: int, moves: Iterable[RatedMove]) -> str:
    rolled = words.say("{name} rolled {face}.", name=words.name(seat), face=face)
    lines = [joined([rolled, words.say("The best move is first, with its chance to win.")])]
    for rated in moves:
        reason = reasons.reason(words, rated.reason, is_asked=True)
        lines.append(f"  {rated.move!s:<7}{words.percent(rated.win):>6}  {reason}")
    return "\n".join(lines)
