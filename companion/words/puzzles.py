"""What the board says during puzzles."""

from companion.messages.advice import ReasonKind
from companion.messages.puzzle import Theme
from companion.messages.view import InPuzzle, PuzzleStep, View
from companion.words import reasons
from companion.words.catalogue import Words, joined, later

_TIMES_TO_LEARN = 3
_CLUES = {
    Theme.HOME: later("Can one of your marbles get Home?"),
    Theme.AGGRAVATE: later("Can you send a marble back to Base?"),
    Theme.SHORTCUT: later("Can you find a good shortcut?"),
    Theme.ESCAPE: later("Could somebody land on one of your marbles?"),
}
_ESCAPED = {
    ReasonKind.ESCAPE: later("You got away! {who} could have landed on you."),
    ReasonKind.LEAVE_START: later("You got away! {who} could have come out on top of you."),
}
"""Once the marble has moved, it is too late to be told to run."""
_CHEERS = (
    later("That was the best move!"),
    later("Well spotted!"),
    later("Good thinking!"),
    later("You found it all by yourself!"),
    later("Clever move!"),
)


def announced(view: View, puzzle: InPuzzle) -> str:
    """The buttons are named for the first few puzzles, and whenever the way on has changed."""
    words, step = Words.of(view), puzzle.step
    sentences = [_verdict(words, puzzle)]
    if step is PuzzleStep.ASKED:
        if puzzle.number == 1:
            sentences.append(words.say("You need no marbles. Just look at the lights."))
            sentences.append(_who(words, puzzle))
        sentences.append(_question(words, view, puzzle))
    if puzzle.number <= _TIMES_TO_LEARN or step in (PuzzleStep.MISSED, PuzzleStep.SHOWN):
        sentences.append(_way_on(words, puzzle))
    elif step.is_over:
        sentences.append(words.say("Press GO for another."))
    if step is PuzzleStep.ASKED and puzzle.number == 1:
        sentences.append(words.say("MENU stops the puzzles."))
    return joined(sentences)


def coaching(words: Words, puzzle: InPuzzle) -> str:
    """For the page, where a clue stays up until it is answered."""
    if puzzle.step is PuzzleStep.ASKED and puzzle.theme is not None:
        return words.say(_CLUES[puzzle.theme])
    return _verdict(words, puzzle)


def instruction(words: Words, view: View, puzzle: InPuzzle) -> str:
    if puzzle.step not in (PuzzleStep.ASKED, PuzzleStep.CLUED):
        return _way_on(words, puzzle)
    question = _question(words, view, puzzle)
    return joined([_who(words, puzzle), question, _way_on(words, puzzle)])


def awaited(words: Words) -> str:
    return words.say("I am looking for a puzzle.")


def farewell(words: Words, stars: int) -> str:
    if not stars:
        return words.say("No more puzzles for now.")
    return words.count(
        "You solved {n} puzzle by yourself!", "You solved {n} puzzles by yourself!", stars
    )


def _who(words: Words, puzzle: InPuzzle) -> str:
    return words.say("You are {colour}.", colour=words.colour(puzzle.throw.seat))


def _question(words: Words, view: View, puzzle: InPuzzle) -> str:
    seat, sentences = puzzle.throw.seat, []
    if puzzle.is_own:
        sentences.append(words.say("Here is a tricky one from a game that you played."))
    for partner in next((team for team in view.teams if seat in team), ()):
        if partner != seat:
            sentences.append(words.say("{colour} is your partner.", colour=words.colour(partner)))
    sentences.append(words.say("You rolled a {face}. Which move is best?", face=puzzle.throw.face))
    return joined(sentences)


def _reason(words: Words, puzzle: InPuzzle) -> str:
    reason = None if puzzle.choosing is None else puzzle.choosing.coaching.reason
    if reason is None:
        return ""
    if puzzle.step.is_over and reason.kind in _ESCAPED and reason.who is not None:
        return words.say(_ESCAPED[reason.kind], who=words.name(reason.who))
    return reasons.reason(words, reason)


def _verdict(words: Words, puzzle: InPuzzle) -> str:
    reason = _reason(words, puzzle)
    match puzzle.step:
        case PuzzleStep.ASKED:
            return ""
        case PuzzleStep.CLUED:
            return "" if puzzle.theme is None else words.say(_CLUES[puzzle.theme])
        case PuzzleStep.MISSED:
            return joined([words.say("Good try, but there is a better move."), reason])
        case PuzzleStep.SHOWN:
            return joined([words.say("Let's look at the best move together."), reason])
        case PuzzleStep.FOLLOWED:
            return words.say("That's the one!")
        case PuzzleStep.FOUND:
            return joined([words.say("That's the one!"), reason])
        case PuzzleStep.SOLVED:
            cheer = words.say(_CHEERS[(puzzle.number - 1) % len(_CHEERS)])
            harder = words.say("You are ready for harder puzzles!") if puzzle.is_promoted else ""
            return joined([cheer, reason, harder])


def _way_on(words: Words, puzzle: InPuzzle) -> str:
    if puzzle.step.is_over:
        return words.say("Press GO for another, or MENU to stop.")
    if puzzle.step is PuzzleStep.MISSED:
        return words.say("Press NEXT, and try again.")
    if puzzle.step is PuzzleStep.SHOWN:
        return words.say("Press GO to make it.")
    return words.say("NEXT shows each move, and GO picks it.")
