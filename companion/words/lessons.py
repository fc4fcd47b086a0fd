"""The guided first game."""

from companion.messages.announcements import Lesson
from companion.words.catalogue import Words, joined, later

_BEFORE_A_ROLL = {
    Lesson.WELCOME: (
        later("Let's learn to play!"),
        later("This is practice, so I choose the rolls."),
        later("Put one marble on each coloured light."),
        later("You are {name}."),
        later("Press GO to roll."),
    ),
    Lesson.ROLLING: (later("Press GO to roll."),),
    Lesson.HOPPING: (
        later("From a star, you can hop to the next star."),
        later("Press NEXT until the far star is bright, then press GO."),
    ),
    Lesson.DONE: (later("Now you know how to play!"), later("Press GO to finish.")),
}
_BEFORE_A_MOVE = {
    Lesson.COMING_OUT: (later("A 6 brings your marble out!"),),
    Lesson.COUNTING: (later("Each dot on the die is one hole."), later("Count with me.")),
    Lesson.COUNTING_WITH_NO_DIE: (
        later("The blinking row shows how many holes to go."),
        later("Count with me."),
    ),
    Lesson.STAR: (later("You will land on a star."), later("Stars are shortcuts.")),
    Lesson.AGGRAVATING: (
        later("Land on the other marble, and send it back to its Base."),
        later("That is called aggravating!"),
    ),
    Lesson.SIX: (later("After a 6, you always roll again."),),
    Lesson.MIDDLE: (later("One step past a star is the middle, the biggest shortcut."),),
    Lesson.LEAVING_THE_MIDDLE: (later("A 1 takes you out of the middle, close to Home."),),
    Lesson.ONWARD: (later("Keep going round the board."),),
    Lesson.NEARLY_HOME: (later("You are nearly Home."),),
    Lesson.HOME: (later("Turn into Home, where nobody can land on you."),),
}


def lesson(words: Words, taught: Lesson, seat: int, has_sensors: bool) -> str:
    if taught in _BEFORE_A_ROLL:
        return joined(words.say(each, name=words.name(seat)) for each in _BEFORE_A_ROLL[taught])
    if has_sensors:
        action = words.say("Move a marble to a white light.")
    else:
        action = words.say("Move your marble to the white light, then press GO.")
    return joined([*map(words.say, _BEFORE_A_MOVE[taught]), action])
