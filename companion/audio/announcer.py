"""What to play and say for each update, and counting along between them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from companion.audio import tunes
from companion.messages.announcements import (
    Aggravated,
    Announcement,
    AskedToCount,
    Awarded,
    CameHome,
    Changed,
    CheckReached,
    DieRolled,
    Entering,
    GoesFirst,
    MarbleMoved,
    NeedsAHand,
    NoMove,
    Placed,
    PuzzleChanged,
    Refused,
    Selected,
    Slept,
    TableUpdate,
    Taught,
    ThreeInARow,
    Trouble,
    Won,
)
from companion.messages.check_steps import Check, CheckVerdict, Crossed, Listening, Unheard
from companion.messages.view import Checking, Choosing, PuzzleStep, View
from companion.words.catalogue import joined
from companion.words.speech import spoken, with_colours_for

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
    MarbleMoved: tunes.MOVED,
    DieRolled: tunes.ROLLED,
    Slept: (),
}
_PUZZLE_TUNES = {
    PuzzleStep.ASKED: tunes.ROLLED,
    PuzzleStep.MISSED: tunes.QUESTION,
    PuzzleStep.SOLVED: tunes.WON,
    PuzzleStep.FOUND: tunes.CHEER,
    PuzzleStep.FOLLOWED: tunes.MOVED,
}


@dataclass(frozen=True)
class Sound:
    tune: tunes.Tune = ()
    words: str | None = None
    """These replace whatever is being said; empty words just stop it, and None leaves it."""


class Announcer:
    def __init__(
        self, seconds_to_say: Callable[[str], float], lacks_clips: Callable[[str], bool]
    ) -> None:
        self._seconds_to_say, self._lacks_clips = seconds_to_say, lacks_clips
        self._counted = 0
        self._heard: Counter[object] = Counter()
        self.speech_ends = float("-inf")

    def announce(self, update: TableUpdate, now: float) -> Sound:
        view, announcements = update
        if any(isinstance(announcement, GoesFirst | Taught) for announcement in announcements):
            self._heard.clear()  # There may be a newcomer.
        words = joined(
            spoken(
                with_colours_for(view, announcement, self._lacks_clips),
                announcement,
                self._is_learned(announcement),
            )
            for announcement in announcements
        )
        sound = _sound(update, words)
        self.speech_ends = now + self._seconds_to_say(sound.words or "")
        return sound

    def _is_learned(self, announcement: Announcement) -> bool:
        """Each person learns for themselves, and all together learn to help the computer."""
        match announcement:
            case NeedsAHand():
                instruction: object = NeedsAHand
            case AskedToCount(seat, is_picking=is_picking):
                instruction = seat, is_picking
            case NoMove(seat, needs=needs, partner=partner):
                instruction = seat, needs, partner
            case Entering(face=0):
                instruction = announcement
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


def _sound(update: TableUpdate, words: str) -> Sound:
    view, announcements = update
    match announcements:
        # A muted board must not fail the check of its own sound.
        case (*_, CheckReached(Checking(step=Listening(Check.BUZZER)))):
            return Sound(tunes.SCALE, words if view.output.sound == "on" else "")
        case (*_, CheckReached(Checking(step=Listening(Check.VOICE)))):
            return Sound((), words)
    return _as_wanted(view, Sound(_tune(announcements), words))


def _tune(announcements: tuple[Announcement, ...]) -> tunes.Tune:
    for kind, tune in _TUNES.items():
        if any(isinstance(announcement, kind) for announcement in announcements):
            return tune
    match announcements:
        case (CheckReached(Checking(step=CheckVerdict(findings=findings), index=0)),):
            return tunes.NO_MOVE if findings else tunes.WON
        case (PuzzleChanged(moment=puzzle),):
            return _PUZZLE_TUNES.get(puzzle.step, tunes.CLICK)
        case (Changed(Crossed() | Unheard()), *_):
            return tunes.REFUSED
    asks = any(
        isinstance(announcement, Selected) and announcement.coaching.asks
        for announcement in announcements
    )
    return tunes.QUESTION if asks else tunes.CLICK


def _as_wanted(view: View, sound: Sound) -> Sound:
    if view.output.sound == "on":
        return sound
    return Sound(sound.tune if view.output.sound == "tones" else (), "")
