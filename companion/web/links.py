"""Links: each is for one seat or for the whole table, and is known by its key."""

import hmac
import re
import secrets
from typing import NamedTuple, Protocol

from aiohttp import web

from companion.web.backend import Backend

_COOKIE = "aggravation"
_COOKIE_SECONDS = 400 * 24 * 3600


class Link(NamedTuple):
    seat: int | None
    """None for the whole table."""
    key: str | None
    """None on the simulator's own computer, which needs none."""


LINK = web.RequestKey("link", Link)
OWN_COMPUTER = Link(None, None)


class Keys(Protocol):
    """By seat, where None is the table. A change may wait for a disk, or raise `OSError`."""

    def of(self, seat: int | None) -> str:
        """Empty if there is no such link."""

    def issue(self, seat: int | None) -> str:
        """The same key each time, until it is ended."""

    def end_invitations(self) -> None: ...


class KeysInMemory:
    """The simulator's, which end when it stops."""

    def __init__(self) -> None:
        self._keys: dict[int | None, str] = {}

    def of(self, seat: int | None) -> str:
        return self._keys.get(seat, "")

    def issue(self, seat: int | None) -> str:
        return self._keys.setdefault(seat, secrets.token_urlsafe(16))

    def end_invitations(self) -> None:
        self._keys.clear()


class Links:
    def __init__(self, backend: Backend, keys: Keys) -> None:
        self._backend, self._keys = backend, keys

    @property
    def _seats(self) -> tuple[int | None, ...]:
        return None, *range(self._backend.build.layout.board.seats)

    def is_current(self, link: Link) -> bool:
        """Asked of every frame too, so that ending a link closes its pages."""
        if link.key is None:
            return True
        wanted = self._keys.of(link.seat).encode() if link.seat in self._seats else b""
        return bool(wanted) and hmac.compare_digest(link.key.encode(errors="replace"), wanted)

    def held_by(self, request: web.Request) -> Link | None:
        """A browser may hold several. A seat's page says which is its own with `?seat=`."""
        offered, asked = offered_keys(request), request.query.get("seat")
        seats = (seat for seat in self._seats if asked in (None, str(seat)))
        candidates = (Link(seat, key) for seat in seats for key in offered)
        return next(filter(self.is_current, candidates), None)


def stated_key(request: web.Request) -> str | None:
    authorization = request.headers.get("Authorization")
    return request.query.get("key", authorization and authorization.removeprefix("Bearer "))


def offered_keys(request: web.Request) -> tuple[str, ...]:
    """A key that is stated is the one meant, whatever else the browser remembers."""
    if (key := stated_key(request)) is not None:
        return (key,)
    return tuple(key for name, key in request.cookies.items() if name.startswith(_COOKIE))


def redirect_to_page(request: web.Request, link: Link) -> web.Response:
    """The key moves to a cookie, out of the address bar and the history."""
    page = "/" if link.seat is None else f"/?seat={link.seat}"
    response = web.Response(status=303, headers={"Location": page})
    if link.key is not None:
        # A host's ports all share its cookies, and each port may be another board.
        port = re.search(r":([0-9]+)$", request.host)
        name = f"{_COOKIE}-{port[1] if port else 80}-{'table' if link.seat is None else link.seat}"
        response.set_cookie(name, link.key, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
