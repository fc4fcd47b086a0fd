"""The routes that hand out links, end them, and take a short code."""

import asyncio
import time
from typing import Any

import segno
from aiohttp import web
from msgspec import Struct

from companion.web import addresses, pages
from companion.web.backend import Backend
from companion.web.bodies import bad_body, read_body
from companion.web.guard import LOOPBACK_HOST, refusal
from companion.web.guesses import CODE_SECONDS, ShortCode
from companion.web.guest_port import GuestPort
from companion.web.links import Keys, Link, redirect_to_page
from companion.web.listening import PortError
from companion.web.presence import Presence
from companion.web.threads import in_own_thread
from companion.words.catalogue import Words
from companion.words.invite_page import NO_NETWORK


class _InviteBody(Struct, forbid_unknown_fields=True):
    """A misspelt "seat" must not hand out the whole table."""

    seat: int | None = None
    host: str | None = None


class Invitations:
    def __init__(
        self, backend: Backend, keys: Keys, presence: Presence, port: GuestPort | tuple[str, int]
    ) -> None:
        """A real board's `port` is the address and number that it always listens on."""
        self._backend, self._keys, self._presence, self._port = backend, keys, presence, port
        self._code: tuple[ShortCode, str] | None = None
        """With the key that it stands for."""
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/invite", self._invite),
            web.delete("/api/invite", self._end),
            web.post("/join", self._join),
            web.get("/join.css", pages.join_style),
        ]

    async def _invite(self, request: web.Request) -> web.Response:
        body, seats = await read_body(request, _InviteBody), self._backend.build.layout.board.seats
        if body.seat is not None and body.seat not in range(seats):
            raise bad_body(f'"seat" must be a whole number from 0 to {seats - 1}')
        try:
            async with self._one_at_a_time:
                hosts = await self._hosts(request)
                key = await in_own_thread(lambda: self._keys.issue(body.seat))
        except PortError as error:
            return refusal(409, f"{error}, or another `address` under [phone] in the config")
        except OSError as error:
            return refusal(503, f"cannot keep the link ({error.strerror}); check the disk")
        if not hosts:
            return refusal(409, Words.of(self._backend.view).say(NO_NETWORK))

        host = body.host if body.host in hosts else hosts[0]
        url = f"http://{host}/?key={key}"
        answer: dict[str, Any] = {"url": url, "qr": _qr_rows(url), "host": host, "hosts": hosts}
        if body.seat is None:
            code = ShortCode(time.monotonic())
            self._code = code, key
            answer |= {"code": code.digits, "code_seconds": CODE_SECONDS}
        return web.json_response(answer)

    async def _hosts(self, request: web.Request) -> list[str]:
        """Each with its port. The one that the asking phone came by is known to work."""
        if isinstance(self._port, GuestPort):
            found = addresses.reachable(self._port.address)
            port = await self._port.open() if found else 0
        else:
            found, port = addresses.reachable(self._port[0]), self._port[1]
        proven = [] if LOOPBACK_HOST.fullmatch(request.host) else [request.host]
        return list(dict.fromkeys([*proven, *(f"{address}:{port}" for address in found)]))

    async def _end(self, _request: web.Request) -> web.Response:
        async with self._one_at_a_time:
            try:
                await in_own_thread(self._keys.end_invitations)
            except OSError as error:
                return refusal(503, f"cannot end the links ({error.strerror}); check the disk")
            self._code = None
            self._presence.forget()
            if isinstance(self._port, GuestPort):
                self._port.close()
        return web.json_response({"table_ended": not self._keys.of(None)})

    async def _join(self, request: web.Request) -> web.Response:
        words, now = Words.of(self._backend.view), time.monotonic()
        if request.content_type != "application/x-www-form-urlencoded":
            raise bad_body("send the code from the page's own form")
        try:
            typed = str((await request.post()).get("code", ""))
        except (ValueError, LookupError, ConnectionError):
            raise bad_body("the form cannot be read; send it again") from None
        if self._code is not None:
            code, key = self._code
            if code.redeem(typed, request.remote, now):
                return redirect_to_page(request, Link(None, key))
            if code.is_open_to(request.remote, now):
                return pages.join(words, "join_wrong_code", 400)
        return pages.join(words, "join_old_code", 400)


def _qr_rows(url: str) -> list[str]:
    """The page draws it, so that no request has the key in its address. A 1 is dark."""
    return ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix_iter()]
