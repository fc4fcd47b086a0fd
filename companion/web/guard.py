"""Who may use which route.

Keys are never logged, and wrong ones are answered slowly. A guess at the short code succeeds at
most once in 40,000 times. The server takes 16 pages, 64 connections and bodies of 4 KiB.
"""

import asyncio
import re
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.web import pages
from companion.web.backend import Backend
from companion.web.guesses import WrongKeys
from companion.web.links import (
    LINK,
    OWN_COMPUTER,
    Link,
    Links,
    offered_keys,
    redirect_to_page,
    stated_key,
)
from companion.words.catalogue import Words
from companion.words.invite_page import ONLY_THE_TABLE

# Any route that is in neither of these is the table's alone.
_FOR_ANYONE = {("POST", "/join"), ("GET", "/join.css"), ("GET", "/icon.png")}
_FOR_SEATS = {
    ("GET", "/"),
    ("GET", "/static"),
    ("GET", "/manifest.json"),
    ("GET", "/live"),
    ("GET", "/api/state"),
    ("GET", "/api/leds"),
    ("GET", "/api/events"),
    # The table decides whether each of these is the seat's own to do, when it comes to it.
    ("POST", "/api/press"),
    ("POST", "/api/select"),
    ("POST", "/api/move"),
    ("POST", "/api/point"),
    ("POST", "/api/face"),
    ("POST", "/api/setup"),
}

LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)


def refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": message}, status=status)


def _route(request: web.Request) -> tuple[str, str]:
    resource = request.match_info.route.resource
    method = "GET" if request.method == "HEAD" else request.method
    return method, "" if resource is None else resource.canonical


class Guard:
    def __init__(
        self, backend: Backend, links: Links, is_own_computer: Callable[[web.Request], bool]
    ) -> None:
        self._backend, self._links, self._is_own_computer = backend, links, is_own_computer
        self._wrong_keys = WrongKeys()

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any site that the user visits can aim requests here, or rebind its own name to us.
        host = request.headers.get("Host", "")
        if self._is_own_computer(request) and not LOOPBACK_HOST.fullmatch(host):
            return refusal(403, "foreign Host; open this page at 127.0.0.1 or localhost")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower():
            return refusal(403, "foreign Origin; only the board's own page may call it")

        if (route := _route(request)) not in _FOR_ANYONE:
            if (link := self._link(request)) is None:
                return await self._turn_away(request)
            if link.seat is not None and route not in _FOR_SEATS:
                return refusal(403, Words.of(self._backend.view).say(ONLY_THE_TABLE))
            if route == ("GET", "/") and _is_elsewhere(request, link):
                return redirect_to_page(request, link)
            request[LINK] = link
        try:
            return await handler(request)
        except web.HTTPClientError as error:
            return refusal(error.status, error.text or error.reason)

    def _link(self, request: web.Request) -> Link | None:
        if not self._is_own_computer(request) or "seat" in request.query:
            return self._links.held_by(request)
        stated = None if stated_key(request) is None else self._links.held_by(request)
        return OWN_COMPUTER if stated is None or stated.seat is None else stated

    async def _turn_away(self, request: web.Request) -> web.Response:
        now = asyncio.get_running_loop().time()
        wait = self._wrong_keys.seconds_to_wait(request.remote, offered_keys(request), now)
        if wait is None:
            return refusal(429, "too many wrong keys; wait a little")
        await asyncio.sleep(wait)
        if "text/html" in request.headers.get("Accept", ""):
            return pages.join(Words.of(self._backend.view), "pair_again", 401)
        return refusal(
            401, "this phone is not paired; scan a code from Invite or `aggravation pair`"
        )


def _is_elsewhere(request: web.Request, link: Link) -> bool:
    """Whether a browser has yet to reach this link's own page."""
    has_no_seat = link.seat is not None and "seat" not in request.query
    return "key" in request.query or (has_no_seat and stated_key(request) is None)
