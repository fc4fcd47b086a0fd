"""What the coach says."""

from collections.abc import Sequence

from companion.coach.advice import WARNINGS, Kind, Reason
from companion.table.view import Coaching
from companion.words.catalogue import Words, joined, later

_REASONS = {
    Kind.WIN: later("This brings the last marble Home!"),
    Kind.HIT: later("Send {who} back to Base!"),
    Kind.HOME: later("Bring this marble Home, where it is safe."),
    Kind.ESCAPE: later("Run! {who} could land on you here."),
    Kind.LEAVE_START: later("Move away! {who} could come out on top of you."),
    Kind.BEST_SHORTCUT: later("This shortcut takes you closest to Home."),
    Kind.CENTRE: later("Go to the middle, and a 1 takes you close to Home."),
    Kind.WAIT_IN_CENTRE: later("Take the shortcut to the middle, and wait there."),
    Kind.STAR: later("Land on a star, ready for a shortcut."),
    Kind.START: later("Bring a new marble out."),
    Kind.SHORTCUT: later("Take a shortcut to get ahead."),
    Kind.SHELTER: later("Nobody is allowed to land on you there."),
    Kind.CLEAR_START: later("Clear your Start, so a new marble can come out."),
    Kind.MAKE_ROOM: later("Move up in Home to make room."),
    Kind.OUT_OF_REACH: later("Nobody can reach you there with one roll."),
    Kind.NEAR_HOME: later("From there, one good roll takes you Home."),
    Kind.CHASE: later("Sneak up, and next time you could land on {who}."),
    Kind.KEEP_SHORTCUT: later("Move this one, and keep your other marble on its star."),
    Kind.KEEP_NEAR_SHORTCUT: later("Move this one, and keep your other marble near a shortcut."),
    Kind.NEAR_SHORTCUT: later("From there, one good roll reaches a shortcut."),
    Kind.KEEP_AIM: later("Move this one, so your other marble can still catch {who}."),
    Kind.FRONT: later("Keep going with the marble that is nearest Home."),
    Kind.POINTS: later("It's the last round, so go as far as you can."),
    Kind.SAFER: later("This keeps your marbles safer."),
    Kind.LESS_AT_STAKE: later("After this, three in a row would cost you less."),
    Kind.LIE_IN_WAIT: later("This gives you more chances to catch someone."),
    Kind.GENERIC: later("Move this marble along."),
    Kind.MISSES_WIN: later("Look again! You can bring your last marble Home."),
    Kind.HIT_PARTNER: later("Oh no, this sends your partner {who} back."),
    Kind.MISSES_HIT: later("This misses a chance to send {who} back."),
    Kind.LONG_WAY: later("This takes you further from Home."),
    Kind.DANGER: later("Careful! {who} could land on you there."),
    Kind.LEAVES_IN_DANGER: later("Careful! {who} could land on your other marble."),
    Kind.MISSES_HOME: later("This misses a chance to bring a marble Home."),
    Kind.WASTED_STAR: later("This leaves the star without using its shortcut."),
    Kind.MISSES_SHORTCUT: later("This misses a shortcut."),
    Kind.SMALL_SHORTCUT: later("Another shortcut takes you further."),
    Kind.MISSES_CENTRE: later("This misses the shortcut through the middle."),
    Kind.MISSES_STAR: later("This misses a chance to land on a star."),
    Kind.PASSES_SHORTCUT: later("This walks right past a shortcut."),
    Kind.MISSES_START: later("This misses a chance to bring a new marble out."),
    Kind.MISSES_POINTS: later("It's the last round, and another move goes further."),
    Kind.BLOCKS_START: later("This leaves your Start blocked, so no marble can come out."),
    Kind.ALREADY_HOME: later("This marble is already safe. Another one needs your help."),
    Kind.MISSES_CHASE: later("Another move could help you catch {who}."),
    Kind.MORE_AT_STAKE: later("Careful! After this, three in a row would cost you more."),
    Kind.RISKY: later("This makes your marbles easier to catch."),
    Kind.SLOWER: later("Another move gets your marbles Home sooner."),
    Kind.WEAKER: later("Another move helps you more."),
}


def reason(words: Words, found: Reason) -> str:
    if found.steps is not None:
        return words.count(
            "Just one move: go {n} step.", "Just one move: go {n} steps.", found.steps
        )
    said = words.say(_REASONS[found.kind], who="" if found.who is None else words.name(found.who))
    if found.earns_a_turn and found.kind in WARNINGS:
        said = joined([said, words.say("That would earn another turn.")])
    elif found.earns_a_turn:
        said = joined([said, words.say("Then you roll again.")])
    return joined([said, words.say("Another move is about as good.")]) if found.is_close else said


def coaching(words: Words, given: Coaching) -> str:
    if given.reason is None:
        return ""
    if given.asks:
        return joined([words.say("Are you sure?"), reason(words, given.reason)])
    return reason(words, given.reason)


def needs(words: Words, seat: int | None, faces: Sequence[int]) -> str:
    """For a roll that allowed no move, given the faces that would have."""
    if seat is None:
        if not faces:
            return words.say("You must wait until the way is clear.")
        return words.say("You need {faces}.", faces=words.any_face(faces))
    name = words.name(seat)
    if not faces:
        return words.say("{name}, you must wait until the way is clear.", name=name)
    return words.say("{name}, you need {faces}.", name=name, faces=words.any_face(faces))
