"""The one loop that owns the state. Other threads only put messages in its inbox."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeAlias

from companion.daemon.reviews.service import ReviewService
from companion.daemon.sensors import Sensors
from companion.devices.leds.reordering import ReorderingStrip
from companion.devices.strip import Frame
from companion.lights.painter import Painter
from companion.messages.announcements import TableUpdate, Trouble
from companion.messages.intents import Intent
from companion.messages.requests import Answer, Request
from companion.messages.restoring import RestoredState
from companion.messages.view import Highlights, InLobby, Rolling, Show, View
from companion.table.table import Table

FRAME_SECONDS = 1 / 40
_IDLE_FRAME_SECONDS = 1 / 16
"""Enough for the slow ripple of a seat that is to roll, once the last tune has had time to end."""
_LIVELY_SECONDS = 1.5
_REFRESH_SECONDS = 1.0
"""An unchanged frame is sent again this often, to mend an LED that caught noise."""
_SWITCH_SECONDS = 0.0005
"""How long another thread, such as the page's, may hold the lights up."""


class Stop:
    """Ends `run`."""


Message: TypeAlias = Intent | Answer | Trouble | RestoredState | Future[View] | Stop
Inbox: TypeAlias = SimpleQueue[Message]


@dataclass
class Daemon:
    inbox: Inbox
    table: Table
    painter: Painter
    strip: ReorderingStrip
    clock: Callable[[], float]
    serve: Callable[[Request], None]
    """Starts work on one of the table's requests; the answer comes to the inbox."""
    review_service: ReviewService
    state_dir: Path
    write_backup: Callable[[Path], None]
    restore_upload: Callable[[], None]
    """Like `write_backup` it waits for the disk, so it is for other threads."""
    sensors: Sensors | None = None
    after_frame: list[Callable[[View], None]] = field(default_factory=list)
    listeners: list[Callable[[TableUpdate], None]] = field(default_factory=list)
    """Each hears every update once, after the lights have shown it."""
    shown: Frame = ()

    _is_stopping: bool = False
    _watchers: list[Future[View]] = field(default_factory=list)
    _shown_at: float = float("-inf")

    def run(self) -> None:
        gc.freeze()  # A full collection over the libraries' objects would cost a frame.
        sys.setswitchinterval(_SWITCH_SECONDS)
        while not self._is_stopping:
            due, now = self.table.due, self.clock()
            rest = self._frame_seconds(now)
            self.step(wait=rest if due is None else max(0.0, min(rest, due - now)))

    def _frame_seconds(self, now: float) -> float:
        if self.table.is_asleep:
            return _REFRESH_SECONDS
        view = self.table.view
        match view.moment:
            case Rolling(highlights=Highlights(show=Show() as show)) if show.is_playing(now):
                return FRAME_SECONDS
        changed_at = view.since if view.pressed is None else max(view.since, view.pressed.latest)
        is_waiting = isinstance(view.moment, Rolling | InLobby)
        return (
            _IDLE_FRAME_SECONDS
            if is_waiting and now > changed_at + _LIVELY_SECONDS
            else FRAME_SECONDS
        )

    def stop(self) -> None:
        """Safe to call from any thread or a signal handler."""
        self.inbox.put(Stop())

    def settled(self) -> Future[View]:
        """Resolves once every press so far has been handled, saved and drawn."""
        future: Future[View] = Future()
        future.set_running_or_notify_cancel()
        self.inbox.put(future)
        return future

    def settle(self) -> View:
        """Step until settled. For use in place of `run`, not beside it."""
        future = self.settled()
        self.step()
        while not future.done():
            self.step(wait=FRAME_SECONDS if self.table.is_waiting else 0)
        return future.result()

    def step(self, wait: float = 0.0) -> None:
        """Wait up to this long for a message, handle all that have come, and draw."""
        try:
            self._handle(self.inbox.get(timeout=wait))
            for _ in range(self.inbox.qsize()):
                self._handle(self.inbox.get_nowait())
        except Empty:
            pass
        self.table.tick()
        now = self.clock()
        self._draw(now)
        for request in self.table.take_requests():
            self.serve(request)
        due = self.table.due
        if not self.table.is_waiting and (due is None or due > now):
            while self._watchers:
                self._watchers.pop().set_result(self.table.view)

    def _handle(self, message: Message) -> None:
        match message:
            case Future():
                self._watchers.append(message)
            case Stop():
                self._is_stopping = True
            case Answer():
                self.table.hear(message)
            case Trouble(problem):
                self.table.report(problem)
            case RestoredState():
                self.table.begin_again(message)
            case _:
                self.table.receive(message)

    def _draw(self, now: float) -> None:
        view = self.table.view
        self.painter.output.use_chain(self.table.chain)
        frame = self.painter.frame(view, now)
        if (order := self.table.colour_order) != self.strip.order:
            self.strip.reorder(order)
            self._shown_at = float("-inf")
        if frame != self.shown or now >= self._shown_at + _REFRESH_SECONDS:
            self.strip.show(frame)
            self.shown, self._shown_at = frame, now
        for update in self.table.take_updates():
            for listener in self.listeners:
                listener(update)
        if self.sensors is not None:
            self.sensors.follow(view, now)
        for hook in self.after_frame:
            hook(view)
