"""The routes."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.messages.intents import (
    Edit,
    EnterFace,
    Intent,
    Learn,
    MakeItFair,
    MakeMove,
    PickItem,
    PlayComputer,
    PointAt,
    SelectMove,
    StartGame,
)
from companion.rules import Move
from companion.rules.board import FACES
from companion.web import (
    answers,
    boards,
    buttons,
    form,
    games,
    home_screen,
    marbles,
    pages,
    payloads,
    players,
    puzzles,
    restore,
    scoreboard,
    seat_view,
)
from companion.web.backend import Backend
from companion.web.bodies import MOST_BODY_BYTES, Body, bad_body
from companion.web.download import Download
from companion.web.guard import Guard, refusal
from companion.web.guest_port import GuestPort
from companion.web.invitations import Invitations
from companion.web.links import LINK, Keys, Links
from companion.web.live import Viewers
from companion.web.presence import Presence
from companion.words.catalogue import Words

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True)
class _MoveBody:
    move: str


def _on_a_die(entered: EnterFace) -> EnterFace:
    if entered.face not in FACES:
        raise bad_body(f'"face" must be a whole number from 1 to {len(FACES)}')
    return entered


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


class Site:
    def __init__(
        self,
        backend: Backend,
        keys: Keys,
        port: GuestPort | tuple[str, int],
        is_own_computer: Callable[[web.Request], bool],
    ) -> None:
        self._backend = backend
        links, presence = Links(backend, keys), Presence()
        self.viewers = Viewers(backend, links, presence)
        guard = Guard(backend, links, is_own_computer)
        self.app = web.Application(
            middlewares=[guard.check, self.viewers.refuse_stale], client_max_size=MOST_BODY_BYTES
        )
        self.app.on_response_prepare.append(_add_headers)
        self.app.on_shutdown.append(self.viewers.close)
        one_backup_at_a_time = asyncio.Lock()
        download = Download(backend.write_backup, one_backup_at_a_time)
        self.app.add_routes(
            [
                web.get("/", self._page),
                web.get("/api/state", self._state),
                web.get("/api/leds", self._leds),
                web.post("/api/press", partial(buttons.press, backend)),
                web.post("/api/select", self._submitting(_MoveBody, self._select)),
                web.post("/api/move", self._submitting(_MoveBody, self._move)),
                web.post("/api/pick", self._submitting(PickItem, lambda pick: pick)),
                web.post("/api/point", self._submitting(PointAt, lambda point: point)),
                web.post("/api/face", self._submitting(EnterFace, _on_a_die)),
                web.post("/api/learn", self._submitting(object, lambda _: Learn())),
                web.post("/api/fair", self._submitting(object, lambda _: MakeItFair())),
                web.post("/api/play-computer", self._submitting(object, lambda _: PlayComputer())),
                web.get("/api/events", self._events),
                web.get("/api/setup", self._form),
                web.post("/api/setup", self._submitting(object, self._edit)),
                web.post("/api/start", self._submitting(object, self._start)),
                web.get("/api/backup", download.serve, allow_head=False),
                *restore.routes(backend, one_backup_at_a_time),
                *Invitations(backend, keys, presence, port).routes(),
                *boards.routes(backend),
                *home_screen.routes(),
                *marbles.routes(backend),
                *players.routes(backend),
                *scoreboard.routes(backend),
                *games.routes(backend),
                *puzzles.routes(backend),
                web.get("/live", self.viewers.serve),
                web.static("/static", pages.STATIC),
            ]
        )

    async def _page(self, request: web.Request) -> web.Response:
        return pages.index(Words.of(self._backend.view), request[LINK].seat)

    async def _state(self, request: web.Request) -> web.Response:
        backend, seat = self._backend, request[LINK].seat
        return answers.state(backend, backend.view, seat)

    async def _leds(self, _request: web.Request) -> web.Response:
        return web.json_response(payloads.leds_json(self._backend.leds()))

    async def _events(self, request: web.Request) -> web.Response:
        after = request.query.get("after", "0")
        if not re.fullmatch(r"-?[0-9]{1,18}", after):
            return refusal(400, '"after" is the "seq" of an event, as in /api/events?after=12')
        announced = self._backend.announcements_after(int(after))
        told = seat_view.announcements(announced, self._backend.view, request[LINK].seat)
        return web.json_response({"events": list(map(payloads.announcement_json, told))})

    async def _form(self, _request: web.Request) -> web.Response:
        backend = self._backend
        return web.json_response(form.describe(backend.preferences, backend.game_in_play))

    def _submitting(self, kind: type[Body], read: Callable[[Body], Intent]) -> Handler:
        return partial(answers.submit, self._backend, kind=kind, read=read)

    def _select(self, body: _MoveBody) -> SelectMove:
        return SelectMove(Move.parse(body.move, self._backend.build.layout.board))

    def _move(self, body: _MoveBody) -> MakeMove:
        return MakeMove(Move.parse(body.move, self._backend.build.layout.board))

    def _start(self, body: object) -> StartGame:
        return StartGame(self._edit(body))

    def _edit(self, body: object) -> Edit:
        return form.parse(body, self._backend.preferences)
