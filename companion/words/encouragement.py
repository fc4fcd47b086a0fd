"""Praise, reminders, and what a child who counts alone is told."""

from companion.messages.announcements import AskedToCount, Reminded
from companion.words import moves, reasons
from companion.words.catalogue import Words, joined, later, stopped

_PRAISE = (
    later("Good choice!"),
    later("That was the best move!"),
    later("Well spotted!"),
    later("Clever move!"),
    later("You thought about that one!"),
    later("I would have done the same!"),
    later("Good thinking!"),
    later("You picked a good one!"),
    later("That was a wise move!"),
    later("Nicely played!"),
)


def praise(words: Words, times_before: int) -> str:
    return words.say(_PRAISE[times_before % len(_PRAISE)])


def reminder(words: Words, announcement: Reminded, has_real_die: bool) -> str:
    waiting = words.say(
        "{name}, it is your turn when you are ready.", name=words.name(announcement.seat)
    )
    if has_real_die:
        return joined([waiting, words.say("Throw your die, then press NEXT.")])
    if announcement.face is None:
        return joined([waiting, words.say("Press GO to roll.")])
    return joined([waiting, words.say("You rolled a {face}.", face=announcement.face)])


def how_to_count(words: Words, is_picking: bool, has_sensors: bool) -> str:
    if has_sensors:
        return words.say("Pick a marble up, and count its holes.")
    if is_picking:
        return words.say("Press NEXT until your marble is bright, then GO.")
    return words.say("Press NEXT for each hole, and GO when you are there.")


def asked_to_count(words: Words, announcement: AskedToCount, has_sensors: bool) -> str:
    marble = stopped(moves.marble(words, announcement.option))
    why = "" if announcement.reason is None else reasons.reason(words, announcement.reason)
    return joined([marble, why, how_to_count(words, announcement.is_picking, has_sensors)])
