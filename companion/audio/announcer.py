"""What to play and say for each update, and counting along between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.audio import tunes
from companion.audio.thinning import Detail, Thinning
from companion.messages.announcements import (
    Aggravated,
    Announcement,
    Awarded,
    CameHome,
    Changed,
    CheckReached,
    DieRolled,
    GoesFirst,
    MarbleMoved,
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
    TurnBegan,
    Won,
)
from companion.messages.check_steps import Check, CheckVerdict, Crossed, Listening, Unheard
from companion.messages.view import Checking, Choosing, PuzzleStep, View
from companion.words.catalogue import joined
from companion.words.speech import spoken, with_colours_for
from companion.words.wordings import Wordings

_LATE_SECONDS = 4.0

# Of all that one press brings about, the first in this list is heard.
_TUNES: dict[type[Announcement], tunes.Tune] = {
    Won: tunes.VICTORY,
    Placed: tunes.VICTORY,
    Trouble: tunes.QUESTION,
    Refused: tunes.REFUSED,
    CameHome: tunes.HOME,
    Awarded: tunes.CHEER,
    Aggravated: tunes.AGGRAVATED,
    ThreeInARow: tunes.SENT_BACK,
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


class _LateCall(NamedTuple):
    due: float
    turn: TurnBegan


class Announcer:
    def __init__(
        self, seconds_to_say: Callable[[str], float], lacks_clips: Callable[[str], bool]
    ) -> None:
        self._seconds_to_say, self._lacks_clips = seconds_to_say, lacks_clips
        self._counted = 0
        self._counts_aloud = True
        self._thinning, self._wordings = Thinning(), Wordings()
        self._late: _LateCall | None = None
        self.speech_ends = float("-inf")

    def announce(self, update: TableUpdate, now: float) -> Sound:
        view, announcements = update
        if any(isinstance(announcement, GoesFirst | Taught) for announcement in announcements):
            self._thinning = Thinning()  # There may be a newcomer.
        lines, late = [], None
        for announcement in announcements:
            detail = self._thinning.detail(update, announcement)
            if detail is Detail.LATE and isinstance(announcement, TurnBegan):
                late = announcement
            elif detail is not Detail.NONE:
                lines.append(self._line(view, announcement, detail))
        self._counts_aloud = self._thinning.counts_aloud(update)
        sound = self._begun(_sound(update, joined(lines)), now)
        due = max(now + _LATE_SECONDS, self.speech_ends)
        self._late = None if late is None else _LateCall(due, late)
        return sound

    def keep_time(self, view: View, now: float) -> Sound | None:
        """What is due between updates: a late call, or the next step of a count."""
        if self._late is not None and now >= self._late.due:
            turn, self._late = self._late.turn, None
            self._thinning.note_late_call(view, turn.seat)
            words = self._line(view, turn, Detail.FULL)
            return self._begun(_as_wanted(view, Sound((), words)), now)
        moment = view.moment
        if not isinstance(moment, Choosing):
            self._counted = 0
            return None
        before, self._counted = self._counted, moment.counted(now)
        if self._counted <= before:
            return None
        is_spoken = self._counts_aloud and len(moment.selected.path) > 1
        number = str(self._counted) if is_spoken else None
        return _as_wanted(view, Sound(tunes.count(self._counted), number))

    def _line(self, view: View, announcement: Announcement, detail: Detail) -> str:
        named = with_colours_for(view, announcement, self._lacks_clips)
        return spoken(named, announcement, detail is Detail.BRIEF, self._wordings)

    def _begun(self, sound: Sound, now: float) -> Sound:
        self.speech_ends = now + self._seconds_to_say(sound.words or "")
        return sound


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
        for announcement in announcements:
            if isinstance(announcement, kind):
                is_shortcut = isinstance(announcement, MarbleMoved) and announcement.is_shortcut
                return tunes.SHORTCUT if is_shortcut else tune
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
