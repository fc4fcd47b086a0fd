"""What to play and say for each bulletin, and counting along between them."""

from collections import Counter
from collections.abc import Callable

from companion.sound import tunes
from companion.table.announcements import (
    Aggravated,
    Announcement,
    AskedToCount,
    Bulletin,
    CameHome,
    Changed,
    CheckReached,
    Entering,
    GoesFirst,
    Moved,
    NeedsAHand,
    NoMove,
    Placed,
    Puzzled,
    Refused,
    Rolled,
    Selected,
    Slept,
    Taught,
    ThreeInARow,
    Trouble,
    Won,
)
from companion.table.check_steps import Check, Crossed, Listening, Unheard, Verdict
from companion.table.recap.values import Awarded
from companion.table.view import Checking, Choosing, PuzzleStep, View
from companion.values import value
from companion.words.catalogue import joined
from companion.words.speech import spoken

_TIMES_TO_LEARN = 3

# Of all that one press brings about, the first in this list is heard.
_TUNES: dict[type[Announcement], tunes.Tune] = {
    Won: tunes.WON,
    Placed: tunes.WON,
    Trouble: tunes.QUESTION,
    Refused: tunes.REFUSED,
    CameHome: tunes.CHEER,
    Awarded: tunes.CHEER,
    Aggravated: tunes.AGGRAVATED,
    ThreeInARow: tunes.AGGRAVATED,
    NoMove: tunes.NO_MOVE,
    Moved: tunes.MOVED,
    Rolled: tunes.ROLLED,
    Slept: (),
}
_PUZZLE_TUNES = {
    PuzzleStep.ASKED: tunes.ROLLED,
    PuzzleStep.MISSED: tunes.QUESTION,
    PuzzleStep.SOLVED: tunes.WON,
    PuzzleStep.FOUND: tunes.CHEER,
    PuzzleStep.FOLLOWED: tunes.MOVED,
}


@value
class Sound:
    tune: tunes.Tune = ()
    words: str | None = None
    """These replace whatever is being said; empty words just stop it, and None leaves it."""


class Announcer:
    def __init__(self, seconds_to_say: Callable[[str], float]) -> None:
        self._seconds_to_say = seconds_to_say
        self._counted = 0
        self._heard: Counter[object] = Counter()
        self.speech_ends = float("-inf")

    def announce(self, bulletin: Bulletin, now: float) -> Sound:
        view, announcements = bulletin
        if any(isinstance(told, GoesFirst | Taught) for told in announcements):
            self._heard.clear()  # There may be a newcomer.
        words = joined(spoken(view, told, self._is_learned(told)) for told in announcements)
        sound = _sound(bulletin, words)
        self.speech_ends = now + self._seconds_to_say(sound.words or "")
        return sound

    def _is_learned(self, told: Announcement) -> bool:
        """Each person learns for themselves, and all together learn to help the computer."""
        match told:
            case NeedsAHand():
                instruction: object = NeedsAHand
            case AskedToCount(seat, is_picking=is_picking):
                instruction = seat, is_picking
            case NoMove(seat, needs=needs):
                instruction = seat, needs
            case Entering(face=0):
                instruction = told
            case _:
                return False
        self._heard[instruction] += 1
        return self._heard[instruction] > _TIMES_TO_LEARN

    def count(self, view: View, now: float) -> Sound | None:
        moment = view.moment
        before = self._counted
        counted = self._counted = moment.counted(now) if isinstance(moment, Choosing) else 0
        if counted <= before:
            return None
        return _as_wanted(view, Sound(tunes.count(counted), str(counted)))


def _sound(bulletin: Bulletin, words: str) -> Sound:
    view, announcements = bulletin
    match announcements:
        # A muted board must not fail the check of its own sound.
        case (*_, CheckReached(Checking(step=Listening(Check.BUZZER)))):
            return Sound(tunes.SCALE, words if view.comfort.sound == "on" else "")
        case (*_, CheckReached(Checking(step=Listening(Check.VOICE)))):
            return Sound((), words)
    return _as_wanted(view, Sound(_tune(announcements), words))


def _tune(announcements: tuple[Announcement, ...]) -> tunes.Tune:
    for kind, tune in _TUNES.items():
        if any(isinstance(told, kind) for told in announcements):
            return tune
    match announcements:
        case (CheckReached(Checking(step=Verdict(findings=findings), index=0)),):
            return tunes.NO_MOVE if findings else tunes.WON
        case (Puzzled(moment=puzzling),):
            return _PUZZLE_TUNES.get(puzzling.step, tunes.CLICK)
        case (Changed(Crossed() | Unheard()), *_):
            return tunes.REFUSED
    asks = any(isinstance(told, Selected) and told.coaching.asks for told in announcements)
    return tunes.QUESTION if asks else tunes.CLICK


def _as_wanted(view: View, sound: Sound) -> Sound:
    if view.comfort.sound == "on":
        return sound
    return Sound(sound.tune if view.comfort.sound == "tones" else (), "")
