"""The socket that pushes frames, states and announcements to each open page."""

import asyncio
import contextlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from companion.messages.view import View
from companion.web import payloads, seat_view
from companion.web.backend import Backend, LooseMarble
from companion.web.guard import refusal
from companion.web.links import LINK, Link, Links
from companion.web.presence import Presence
from companion.words.catalogue import Words
from companion.words.page import page_words

MOST_VIEWERS = 16
_MOST_MESSAGE_BYTES = 4096
_HEARTBEAT_SECONDS = 0.5
"""A page gets a frame at least this often, so it can tell a still board from a lost one."""
_MOST_LAG_SECONDS = _HEARTBEAT_SECONDS + 1
_PING_SECONDS = 20
_SEAT_PING_SECONDS = 4
"""A phone that loses Wi-Fi closes nothing, and the others are waiting for it."""
_GATHER_SECONDS = 0.008
"""A press, its save and its outcome come in a burst. The lights get it first, and pages as one."""


@dataclass
class _Viewer:
    socket: web.WebSocketResponse
    link: Link
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    is_hidden: bool = False
    """A phone may keep its socket open while its screen is off."""


def _names(backend: Backend) -> dict[int, str]:
    return {person.number: person.name for person in backend.preferences.people.everyone}


class _Updates:
    """Remembers what one page has been sent, to send it only what it lacks."""

    def __init__(self, backend: Backend, seat: int | None, presence: Presence) -> None:
        self._backend, self._seat, self._presence = backend, seat, presence
        self._present: Sequence[str | None] = ()
        self._view: View | None = None
        self._look: tuple[object, ...] | None = None
        self._marbles: tuple[LooseMarble, ...] | None = None
        self._names = _names(backend)
        self._restores = backend.restores
        self._sound = backend.sound
        self._last_number = max((each.number for each in backend.announcements_after(0)), default=0)

    def next(self) -> dict[str, Any]:
        backend, view = self._backend, self._backend.view
        message: dict[str, Any] = {
            "at": time.monotonic(),
            "lit": {led: rgb for led, rgb in backend.leds().items() if any(rgb)},
        }
        if self._view is None:
            message["link"] = {"seat": self._seat}
        present = [self._presence.of(seat, message["at"]) for seat in range(len(view.players))]
        if present != self._present:
            message["presence"] = self._present = present
        has_stars = payloads.shows_stars(view.board, view.rules)
        look = view.board, has_stars, view.language, view.output.colours
        if look != self._look:
            self._look = look
            message["words"] = page_words(Words.of(view))
            message["build"] = payloads.build_json(backend.build, view)
        if backend.restores != self._restores:
            self._restores, message["restored"] = backend.restores, True
        if view is not self._view:
            self._view = view
            message["state"] = seat_view.state_json(
                view, backend.latest, self._seat, backend.build.as_board
            )
            if (names := _names(backend)) != self._names:
                self._names, message["renamed"] = names, True
            if news := backend.announcements_after(self._last_number):
                self._last_number = news[-1].number
                told = seat_view.announcements(news, view, self._seat)
                message["events"] = list(map(payloads.event_json, told))
        if (
            backend.movable_marbles is not None
            and backend.movable_marbles.marbles is not self._marbles
        ):
            self._marbles = backend.movable_marbles.marbles
            message["simulated_marbles"] = [marble._asdict() for marble in self._marbles]
        if self._seat is None and backend.sound is not self._sound:
            message["sound"] = self._sound = backend.sound
            _tune, words = self._sound
            message["speech"] = payloads.speech_json(backend.speech(words or ""))
        return message


class Viewers:
    def __init__(self, backend: Backend, links: Links, presence: Presence) -> None:
        self._backend, self._links, self._presence = backend, links, presence
        self._viewers: dict[asyncio.BaseTransport | None, _Viewer] = {}
        self._is_gathering = False
        self._view, self._changed_at = backend.view, time.monotonic()

    def __contains__(self, transport: asyncio.BaseTransport) -> bool:
        return transport in self._viewers

    def note_change(self, loop: asyncio.AbstractEventLoop) -> None:
        """Safe to call from the daemon's loop."""
        if self._backend.view is not self._view:
            self._view, self._changed_at = self._backend.view, time.monotonic()
        if self._viewers and not self._is_gathering:
            self._is_gathering = True
            loop.call_soon_threadsafe(loop.call_later, _GATHER_SECONDS, self._wake)

    def _wake(self) -> None:
        self._is_gathering = False
        for viewer in self._viewers.values():
            viewer.changed.set()

    @web.middleware
    async def refuse_stale(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A page says which frame it was showing. A program says nothing, and is never stale.

        A little lag is allowed, or one of two people who tap together would be refused.
        """
        try:
            seen_at = float(request.headers.get("Frame-Seen", "inf"))
        except ValueError:
            return refusal(400, 'Frame-Seen is the "at" of a frame from /live; leave it out')
        if seen_at < min(self._changed_at, time.monotonic() - _MOST_LAG_SECONDS):
            return refusal(412, "the board has changed since that frame")
        return await handler(request)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            return refusal(503, f"{MOST_VIEWERS} pages are open already; close one")
        link = request[LINK]
        socket = web.WebSocketResponse(
            heartbeat=_PING_SECONDS if link.seat is None else _SEAT_PING_SECONDS,
            max_msg_size=_MOST_MESSAGE_BYTES,
            compress=False,
        )
        try:
            await socket.prepare(request)
        except ConnectionError:  # A phone on poor Wi-Fi gave up on this try before it arrived.
            return refusal(400, "the connection was lost")
        transport = request.transport
        viewer = self._viewers[transport] = _Viewer(socket, link)
        pushing = asyncio.create_task(self._push(viewer))
        try:
            async for message in socket:
                viewer.is_hidden = message.data == "hidden"
                viewer.changed.set()  # The page asks whether the board is still there.
        finally:
            pushing.cancel()
            self._viewers.pop(transport, None)
        return socket

    async def _push(self, viewer: _Viewer) -> None:
        """Send the newest frame whenever the viewer can take one, so a slow viewer skips."""
        seat = viewer.link.seat
        updates = _Updates(self._backend, seat, self._presence)
        with contextlib.suppress(ConnectionError):
            while self._links.is_current(viewer.link):
                if seat is not None and not viewer.is_hidden:
                    self._presence.note(seat, time.monotonic())
                viewer.changed.clear()
                await viewer.socket.send_json(updates.next())
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await viewer.changed.wait()
            await viewer.socket.close(code=WSCloseCode.POLICY_VIOLATION)

    async def close(self, _app: web.Application) -> None:
        closing = [
            each.socket.close(code=WSCloseCode.GOING_AWAY) for each in self._viewers.values()
        ]
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing), timeout=1)
