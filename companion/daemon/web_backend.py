"""The running daemon, as the page sees it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from pathlib import Path

from companion.audio.voice.clips import Clips
from companion.board import PIPS, layout
from companion.board.colours import SEAT_COLOURS
from companion.config import Config
from companion.config.colours import parse_colours
from companion.daemon.loop import Daemon
from companion.devices.strip import Frame
from companion.lights.output import GAMMA
from companion.lights.palettes import palettes
from companion.messages.announcements import Changed, Refused, TableUpdate
from companion.messages.check_steps import Sample
from companion.messages.intents import Button, FromSeat, Intent, Press
from companion.messages.labels import FixedLabel
from companion.messages.preferences import Preferences
from companion.messages.restoring import RestorePreview
from companion.messages.view import Checking, View
from companion.rules import Board, Game
from companion.rules.board import Hole
from companion.store import uploads
from companion.store.errors import StoreError
from companion.web.backend import (
    Archive,
    BackupError,
    BoardInfo,
    BoardSwitchError,
    ButtonId,
    Heard,
    Leds,
    MovableMarbles,
    NumberedAnnouncement,
    Speech,
)

MOST_ANNOUNCEMENTS = 200


class WebBackend:
    """The page's source of frames and announcements, and its sink for intents."""

    def __init__(self, config: Config, daemon: Daemon) -> None:
        self.sound: Heard = (), None
        self.restores = 0
        self.clips = Clips()
        self.movable_marbles: MovableMarbles | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._announced: deque[NumberedAnnouncement] = deque(maxlen=MOST_ANNOUNCEMENTS)
        self._follow(config, daemon)

    def _follow(self, config: Config, daemon: Daemon) -> None:
        self.daemon = daemon
        self.archive: Archive = daemon.review_service
        self.build = BoardInfo(
            layout(config.board),
            palettes(config.seat_colours),
            palettes(parse_colours(SEAT_COLOURS)),
            tuple(config.button_pins),
            config.leds.brightness,
            GAMMA,
            config.leds.die,
        )
        self.view = daemon.table.view
        self.latest = TableUpdate(self.view, ())
        self._volume = config.sound.volume
        self._published: Frame = ()
        self._has_news = self._was_waiting = False
        daemon.listeners.append(self._hear)
        daemon.after_frame.append(self._publish)

    def _hear(self, update: TableUpdate) -> None:
        self.latest = update
        for announcement in update.announcements:
            number = self._announced[-1].number + 1 if self._announced else 1
            if announcement in (Changed(FixedLabel.FORGOTTEN), Changed(FixedLabel.RESTORED)):
                self._announced.clear()  # What was told before names people who are gone.
            if announcement == Changed(FixedLabel.RESTORED):
                self.restores += 1
            self._announced.append(NumberedAnnouncement(number, update.view, announcement))

    def _publish(self, view: View) -> None:
        if view is not self.view or self.daemon.shown is not self._published:
            self.view, self._published, self._has_news = view, self.daemon.shown, True
        # A save is mostly done before the next frame, and the page's thread would hold it up.
        was_waiting, self._was_waiting = self._was_waiting, self.daemon.table.is_waiting
        if self._has_news and (was_waiting or not self._was_waiting):
            self._has_news = False
            self.on_change()

    def frame(self) -> Frame:
        match self.view.moment:
            # Only the LEDs know what colour a sample is, and the page must not suggest one.
            case Checking(step=Sample()):
                return [(0, 0, 0)] * len(self.daemon.shown)
        return self.daemon.shown

    def chain(self) -> Sequence[Hole]:
        """The hole that each pixel of the frame is under."""
        return self.daemon.painter.output.chain

    def leds(self) -> Leds:
        pixels = zip(self.chain(), self.frame(), strict=False)  # There is none before the first.
        on_the_board = self.build.layout.holes.keys() | PIPS
        return {led: rgb for led, rgb in pixels if led in on_the_board}

    def speech(self, words: str) -> Speech:
        volume = self.view.output.volume or self._volume
        return Speech(volume, self.clips.passages(words, self.view.language, volume))

    def announcements_after(self, number: int) -> list[NumberedAnnouncement]:
        latest = self._announced.copy()  # The loop may add one.
        return [each for each in latest if each.number > number]

    def press(self, button_id: ButtonId) -> Future[View]:
        return self.submit(Press(Button(button_id[0]), button_id[1], is_from_page=True))

    def submit(self, intent: Intent) -> Future[View]:
        self.daemon.inbox.put(intent)
        return self.daemon.settled()

    def why_forbidden(self, sent: FromSeat) -> Refused | None:
        latest = self.daemon.table.forbidden.copy()  # The loop may add one.
        return next((each for each in latest if each.intent is sent), None)

    def switch_board(self, board: Board) -> None:
        raise BoardSwitchError(
            "only a simulator that is started without --as-board can change its board"
        )

    def write_backup(self, to: Path) -> None:
        try:
            self.daemon.write_backup(to)
        except StoreError as error:
            raise BackupError(str(error)) from None

    def receive_upload(self, chunks: Iterable[bytes]) -> RestorePreview:
        return uploads.receive(self.daemon.state_dir, chunks)

    def restore_upload(self) -> Future[View]:
        try:
            self.daemon.restore_upload()
        finally:
            self.discard_upload()
        return self.daemon.settled()

    def discard_upload(self) -> None:
        uploads.discard(self.daemon.state_dir)

    @property
    def preferences(self) -> Preferences:
        return self.daemon.table.preferences

    @property
    def game_in_play(self) -> Game | None:
        return self.daemon.table.game_in_play
