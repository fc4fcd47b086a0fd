"""What the page needs from the board behind it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from companion.board import Layout
from companion.messages.announcements import Announcement, Refused, TableUpdate
from companion.messages.intents import FromSeat, Intent
from companion.messages.preferences import Preferences
from companion.messages.restoring import RestorePreview
from companion.messages.results import Results
from companion.messages.review import GameListing, History, ReviewProgress
from companion.messages.view import View
from companion.rules import Board, Game

Rgb: TypeAlias = tuple[int, int, int]
Leds: TypeAlias = Mapping[str, Rgb]
ButtonId: TypeAlias = tuple[str, int | None]
Heard: TypeAlias = tuple[Sequence[tuple[int, float]], str | None]
"""A tune in hertz and seconds, and any words."""


@dataclass(frozen=True)
class BoardInfo:
    """The board as it was built, which never changes while it runs."""

    layout: Layout
    palettes: Mapping[str, Sequence[Rgb]]
    """By the values of `OutputSettings.colours`."""
    usual_palettes: Mapping[str, Sequence[Rgb]]
    """For a game of another board, whose colours this one's config may not have."""
    buttons: Sequence[ButtonId]
    brightness: float
    gamma: float
    has_die: bool = True
    """Whether the real board has LEDs for one."""
    has_real_board: bool = True
    as_board: bool = False
    """Whether the page copies the hardware."""
    boards: Sequence[str] = ()
    """Those that a simulator offers in its place."""
    own_board: Board | None = None
    """The last that a simulator showed, apart from those."""


class BackupError(Exception):
    """The message names the cause and the fix."""


class BoardSwitchError(Exception):
    """The message names the cause and the fix."""


class NumberedAnnouncement(NamedTuple):
    number: int
    """Counts from 1 at each start of the daemon."""
    view: View
    announcement: Announcement


class Speech(NamedTuple):
    volume: float
    passages: Iterable[tuple[str, bytes | None]]
    """Each part of a line, with its WAV file if it has clips."""


class LooseMarble(NamedTuple):
    seat: int
    hole: str | None
    """None in a hand, or lying on the board or the table."""
    at: tuple[float, float]


class MovableMarbles(Protocol):
    """The marbles of a simulated board with sensors. Each change resolves once it is handled."""

    @property
    def marbles(self) -> tuple[LooseMarble, ...]: ...

    def set_hole(self, hole: str, is_present: bool) -> Future[View]: ...

    def carry(self, number: int, hole: str | None, at: tuple[float, float]) -> Future[View]: ...

    def bump(self) -> Future[View]: ...

    def tidy(self) -> Future[View]: ...


class Archive(Protocol):
    """Past games, for any thread. Each answer comes promptly, and may be a `ReviewError`."""

    def review(self, number: int | None) -> Future[ReviewProgress]:
        """With no number, of the game on the board. Ask again until it is ready."""

    def listings(self, most: int, before: int | None = None) -> Future[list[GameListing]]:
        """The latest first."""

    def history(self, most: int | None = None) -> Future[History]: ...

    def results(self) -> Future[Results]:
        """Ask again while any are missing."""


class Backend(Protocol):
    build: BoardInfo
    view: View
    latest: TableUpdate
    sound: Heard
    movable_marbles: MovableMarbles | None
    archive: Archive
    restores: int
    """How many backups have been restored. With each, the games' numbers mean other games."""
    on_change: Callable[[], None]
    """Set by the server. Called from the daemon's loop, so it must not wait."""

    def leds(self) -> Leds: ...

    def speech(self, words: str) -> Speech: ...

    def announcements_after(self, number: int) -> list[NumberedAnnouncement]: ...

    def press(self, button_id: ButtonId) -> Future[View]: ...

    def submit(self, intent: Intent) -> Future[View]:
        """Resolves once the table has dealt with it."""

    def why_forbidden(self, sent: FromSeat) -> Refused | None:
        """Once the table has dealt with it."""

    def switch_board(self, board: Board) -> None:
        """It returns once that board is running, or raises `BoardSwitchError`."""

    def write_backup(self, to: Path) -> None:
        """It may take long, and raise `BackupError`."""

    def receive_upload(self, chunks: Iterable[bytes]) -> RestorePreview:
        """Check a backup and keep it, in place of any other. Slow, and may raise `RestoreError`."""

    def restore_upload(self) -> Future[View]:
        """Likewise slow. What it returns resolves once the table has taken the backup up."""

    def discard_upload(self) -> None: ...

    @property
    def preferences(self) -> Preferences: ...

    @property
    def game_in_play(self) -> Game | None: ...
