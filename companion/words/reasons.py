"""What the coach says."""

from collections.abc import Mapping, Sequence

from companion.messages.advice import WARNINGS, Reason, ReasonKind
from companion.messages.view import Coaching
from companion.words.catalogue import Words, joined, later

_REASONS = {
    ReasonKind.ONLY: later("Only this marble can move."),
    ReasonKind.WIN: later("This brings the last marble Home!"),
    ReasonKind.HIT: later("Send {who} back to Base!"),
    ReasonKind.COSTS_PARTNER: later("This sends your partner {who} back."),
    ReasonKind.HOME: later("Bring this marble Home, where it is safe."),
    ReasonKind.ESCAPE: later("Run! {who} could land on you if you stay."),
    ReasonKind.LEAVE_START: later("Move away! {who} could come out on top of you."),
    ReasonKind.CENTRE: later("Go to the middle, and a 1 takes you close to Home."),
    ReasonKind.WAIT_IN_CENTRE: later("Take the shortcut to the middle, and wait there."),
    ReasonKind.STAR: later("Land on a star, ready for a shortcut."),
    ReasonKind.START: later("Bring a new marble out."),
    ReasonKind.SHORTCUT: later("Take the shortcut that ends just past a star."),
    ReasonKind.SHORTCUT_TO_STAR: later("Take the shortcut to another star."),
    ReasonKind.SHORTCUT_NEAR_HOME: later("Take the shortcut that ends near Home."),
    ReasonKind.SHELTER: later("Nobody is allowed to land on you there."),
    ReasonKind.CLEAR_START: later("Clear your Start, so a new marble can come out."),
    ReasonKind.MAKE_ROOM: later("Move up in Home to make room."),
    ReasonKind.MOVE_UP: later("Move up in Home."),
    ReasonKind.OUT_OF_REACH: later("Nobody can reach you there with one roll."),
    ReasonKind.NEAR_HOME: later("From there, one good roll takes you Home."),
    ReasonKind.CHASE: later("Sneak up, and next time you could land on {who}."),
    ReasonKind.KEEP_SHORTCUT: later("Move this one, and keep your other marble on its star."),
    ReasonKind.KEEP_NEAR_SHORTCUT: later(
        "Move this one, and keep your other marble near a shortcut."
    ),
    ReasonKind.NEAR_SHORTCUT: later("From there, one good roll reaches a shortcut."),
    ReasonKind.KEEP_AIM: later("Move this one, so your other marble can still catch {who}."),
    ReasonKind.FRONT: later("Keep going with the marble that is nearest Home."),
    ReasonKind.POINTS: later("It's the last round, so go as far as you can."),
    ReasonKind.SAFER: later("This keeps your marbles safer."),
    ReasonKind.LESS_AT_STAKE: later("After this, three in a row would cost you less."),
    ReasonKind.LIE_IN_WAIT: later("This gives you more chances to catch someone."),
    ReasonKind.GENERIC: later("Move this marble along."),
    ReasonKind.MISSES_WIN: later("Look again! You can bring your last marble Home."),
    ReasonKind.HIT_PARTNER: later("Oh no, this sends your partner {who} back."),
    ReasonKind.MISSES_HIT: later("This misses a chance to send {who} back."),
    ReasonKind.LONG_WAY: later("This takes you further from Home."),
    ReasonKind.DANGER: later("Careful! {who} could land on you there."),
    ReasonKind.LEAVES_IN_DANGER: later("Careful! {who} could land on your other marble."),
    ReasonKind.MISSES_HOME: later("This misses a chance to bring a marble Home."),
    ReasonKind.WASTED_STAR: later("This leaves the star without using its shortcut."),
    ReasonKind.MISSES_SHORTCUT: later("This misses a shortcut."),
    ReasonKind.SMALL_SHORTCUT: later("Another shortcut takes you further."),
    ReasonKind.MISSES_CENTRE: later("This misses the shortcut through the middle."),
    ReasonKind.MISSES_STAR: later("This misses a chance to land on a star."),
    ReasonKind.PASSES_SHORTCUT: later("This walks right past a shortcut."),
    ReasonKind.MISSES_START: later("This misses a chance to bring a new marble out."),
    ReasonKind.MISSES_POINTS: later("It's the last round, and another move goes further."),
    ReasonKind.BLOCKS_START: later("This leaves your Start blocked, so no marble can come out."),
    ReasonKind.ALREADY_HOME: later("This marble is already safe. Another one needs your help."),
    ReasonKind.MISSES_CHASE: later("Another move could help you catch {who}."),
    ReasonKind.MORE_AT_STAKE: later("Careful! After this, three in a row would cost you more."),
    ReasonKind.RISKY: later("This makes your marbles easier to catch."),
    ReasonKind.RISKY_FOR_OTHERS: later("This leaves your other marbles easier to catch."),
    ReasonKind.SLOWER: later("Another move gets your marbles Home sooner."),
    ReasonKind.WEAKER: later("Another move helps you more."),
}
_BEFORE_A_WHY = _REASONS | {
    ReasonKind.HOME: later("Bring this marble Home."),
    ReasonKind.CENTRE: later("Take the shortcut to the middle."),
    ReasonKind.WAIT_IN_CENTRE: later("Take the shortcut to the middle."),
    ReasonKind.STAR: later("Land on a star."),
    ReasonKind.MAKE_ROOM: later("Move up in Home."),
}
"""Without the why that these have of their own."""
_WHYS = _REASONS | {
    ReasonKind.ESCAPE: later("You get away from {who}."),
    ReasonKind.LEAVE_START: later("You get away from {who}."),
    ReasonKind.BEST_SHORTCUT: later("It's a shortcut, too."),
    ReasonKind.SHORTCUT: later("It's a shortcut, too."),
    ReasonKind.CENTRE: later("It's a shortcut, too."),
    ReasonKind.WAIT_IN_CENTRE: later("It's a shortcut, too."),
    ReasonKind.STAR: later("You land on a star, too."),
    ReasonKind.CHASE: later("Then you could catch {who}."),
    ReasonKind.KEEP_AIM: later("Your other marble can still catch {who}."),
    ReasonKind.KEEP_SHORTCUT: later("Your other marble keeps its star."),
    ReasonKind.KEEP_NEAR_SHORTCUT: later("Your other marble stays near a shortcut."),
}


def reason(words: Words, found: Reason, is_asked: bool = False) -> str:
    """Only someone who has asked for a hint is told that the choice is close."""
    if found.why is None:
        said = [_sentence(words, _REASONS, found)]
    else:
        said = [_sentence(words, _BEFORE_A_WHY, found), _sentence(words, _WHYS, found.why)]
    if found.earns_a_turn and found.kind in WARNINGS:
        said.append(words.say("That would earn another turn."))
    elif found.earns_a_turn:
        said.append(words.say("Then you roll again."))
    if found.is_close and is_asked:
        said.append(words.say("Another move is about as good."))
    return joined(said)


def _sentence(words: Words, sentences: Mapping[ReasonKind, str], found: Reason) -> str:
    return words.say(sentences[found.kind], who="" if found.who is None else words.name(found.who))


def coaching(words: Words, given: Coaching) -> str:
    if given.reason is None:
        return ""
    said = reason(words, given.reason, given.is_hinted)
    return joined([words.say("Are you sure?"), said]) if given.asks else said


def needs(words: Words, seat: int | None, faces: Sequence[int], partner: int | None = None) -> str:
    """For a roll that allowed no move, given the faces that would have."""
    if partner is not None:
        name = words.name(partner)
        if not faces:
            return words.say("{name}'s marble must wait until the way is clear.", name=name)
        return words.say("{name}'s marble needs {faces}.", name=name, faces=words.any_face(faces))
    if seat is None:
        if not faces:
            return words.say("You must wait until the way is clear.")
        return words.say("You need {faces}.", faces=words.any_face(faces))
    name = words.name(seat)
    if not faces:
        return words.say("{name}, you must wait until the way is clear.", name=name)
    return words.say("{name}, you need {faces}.", name=name, faces=words.any_face(faces))
