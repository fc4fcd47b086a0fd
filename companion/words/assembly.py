"""Building the simple board: trying its string, and taping each pixel to its hole."""

from companion.messages.check_steps import Taping, TrialPicture
from companion.words.catalogue import Words, joined, later

TRIAL_QUESTIONS = {
    TrialPicture.INPUT_END: later("Are three pixels lit, at one end of the string?"),
    TrialPicture.MARBLES: later(
        "Put the three lit pixels under your trial holes, with a marble on each. From your "
        "chair, can you name each colour as it comes?"
    ),
    TrialPicture.ONE_BRIGHT: later("Is the middle hole much brighter than the two beside it?"),
}


def instruction(words: Words, step: Taping) -> str:
    if step.is_trying:
        task = words.say("Pixel {pixel} would take this hole.", pixel=step.pixel)
        return joined([task, *_place_on_map(words, step), words.say("Keep the change?")])
    task = words.say("Tape pixel {pixel}, which is pulsing, to the ringed hole.", pixel=step.pixel)
    return joined([task, *_place_on_map(words, step)])


def announced(words: Words, step: Taping) -> str:
    """For someone who has only the buttons and the printed map."""
    if step.is_trying:
        return joined([instruction(words, step), words.say("To keep it, press NEXT and then GO.")])
    pixel = [words.say("Pixel {pixel}.", pixel=step.pixel), *_place_on_map(words, step)]
    if step.taped:
        return joined(pixel)
    opening = words.say(
        "Lay the board face down, with its front edge nearest to you. Tape the pulsing pixel to "
        "its hole on the map, and press GO. If it is dark, press NEXT."
    )
    return joined([opening, *pixel])


def _place_on_map(words: Words, step: Taping) -> list[str]:
    if step.pixel == step.number_on_map:
        return []
    return [words.say("On the map, its hole is number {number}.", number=step.number_on_map)]
