"""Mapping the string. A hole is named by where it is, and never by its number."""

from companion.board.string_map import Region, Stop
from companion.messages.check_steps import MappingNotice, MappingQuestion, MappingStage
from companion.words.catalogue import Words, joined, later

CONTROLS = later("GO is yes, and NEXT is no. UNDO takes back an answer, and HINT asks again.")

_NOTICES = {
    MappingStage.OPENING: later(
        "Lay the board face up, with no marbles. The board will ask about each hole. Many may "
        "flash, so watch only that one. Those that are done will turn green."
    ),
    MappingStage.UNFINISHED: later("A map has been begun. The holes that are done are glowing."),
    MappingStage.LOST: later(
        "No pixel was found for that hole. If it has none, or a dead one, put a spare under it."
    ),
    MappingStage.REVIEW: later(
        "That was the last hole. Does one light walk round the track, and then visit every other "
        "hole?"
    ),
}
_WITH_BUTTONS = {
    MappingStage.OPENING: later("To begin, press GO."),
    MappingStage.UNFINISHED: later("To carry on, press GO. To begin again, NEXT and then GO."),
    MappingStage.LOST: later("To look again, press GO. To leave it dark, NEXT and then GO."),
    MappingStage.REVIEW: later("To keep the map, press NEXT and then GO."),
}
_FIRST_HOLES = {
    Region.TRACK: later("Look at {colour}'s Start."),
    Region.HOME: later("Look at the first hole of {colour}'s Home."),
    Region.BASE: later("Look at {colour}'s Base."),
    Region.CENTRE: later("Look at the centre hole."),
    Region.DIE: later("Look at the die from {colour}'s seat, at its top left dot."),
}
_LATER_HOLES = {
    Region.TRACK: later("Next hole, clockwise."),
    Region.HOME: later("Next hole in that Home."),
    Region.BASE: _FIRST_HOLES[Region.BASE],
    Region.DIE: later("Next dot, from left to right and row by row."),
}


def instruction(words: Words, step: MappingNotice | MappingQuestion) -> str:
    if isinstance(step, MappingNotice):
        return words.say(_NOTICES[step.stage])
    return joined([_where(words, step.stop), _question(words, step)])


def progress(words: Words, step: MappingQuestion) -> str:
    """For the page, where one question can otherwise look just like the last."""
    return words.say(
        "This is question {number}, for hole {hole} of {holes}.",
        number=step.number,
        hole=len(step.done) + 1,
        holes=step.holes,
    )


def announced(words: Words, step: MappingNotice | MappingQuestion) -> str:
    """For someone who has only the buttons."""
    if isinstance(step, MappingNotice):
        controls = words.say(CONTROLS) if step.stage is MappingStage.OPENING else ""
        return joined([instruction(words, step), controls, words.say(_WITH_BUTTONS[step.stage])])
    if not step.is_same_hole:
        return instruction(words, step)
    is_base = step.stop.region is Region.BASE
    return _question(words, step) if is_base else words.say("Is it flashing now?")


def _where(words: Words, stop: Stop) -> str:
    sentences = _LATER_HOLES if stop.before else _FIRST_HOLES
    return words.say(sentences[stop.region], colour=words.colour(stop.seat))


def _question(words: Words, step: MappingQuestion) -> str:
    """The holes of a Base are alike, so they may come in any order."""
    is_base, count = step.stop.region is Region.BASE, len(step.lit)
    if step.is_run and is_base:
        return words.say("Do {count} of its holes light up in turn?", count=count)
    if step.is_run:
        return words.say("From there, do {count} holes light up in order?", count=count)
    if is_base:
        return words.say("Is any of its holes flashing?")
    return words.say("Is it flashing?")
