"""The routes of the Players screen."""

import asyncio
from functools import partial
from typing import Any

import msgspec
from aiohttp import web

from companion.messages.intents import Forget, LessHelpReply, Merge, PersonChange, Rename
from companion.messages.review import History, ReviewError
from companion.web import answers
from companion.web.backend import Backend
from companion.web.form import read_name
from companion.web.growth import players_json
from companion.words.catalogue import Words
from companion.words.form import NO_NAME, FormError

_WHAT_TO_SEND = (
    'send a "person" number from /api/players, and one of: a new "name"; "into", another '
    'person\'s number; "forget": true; a suggestion\'s "offered" and "after_game", with "yes"'
)


class _ChangeBody(msgspec.Struct):
    person: int
    name: str = ""
    into: int = 0
    forget: bool = False
    offered: int = 0
    after_game: int = 0
    yes: bool = False


def routes(backend: Backend) -> list[web.RouteDef]:
    return [
        web.get("/api/players", partial(_players, backend)),
        web.post("/api/players", partial(answers.submit, backend, kind=object, read=read_change)),
    ]


async def _players(backend: Backend, request: web.Request) -> web.Response:
    """Reading years of games is work, so a page says in `unless` which answer it has."""
    preferences, view = backend.preferences, backend.view
    stamp = str(hash((repr((preferences.people, preferences.seats)), view.places)))
    if request.query.get("unless") == stamp:
        return web.json_response({"stamp": stamp})
    try:
        history, trouble = await asyncio.wrap_future(backend.archive.history()), ""
    except ReviewError as error:  # People can be renamed and forgotten all the same.
        history, trouble = History((), 0), str(error)
    shown = await asyncio.to_thread(players_json, Words.of(view), preferences, history)
    return web.json_response({**shown, "stamp": stamp, "trouble": trouble})


def read_change(body: Any) -> PersonChange:
    """The keys that the body has say which change it is."""
    try:
        given = msgspec.convert(body, _ChangeBody)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error}; {_WHAT_TO_SEND}") from None
    keys = set(body) - {"person"}
    if keys == {"name"}:
        if not (name := read_name(given.name)):
            raise FormError(NO_NAME, "name")
        return Rename(given.person, name)
    if keys == {"into"} and given.into != given.person:
        return Merge(given.person, given.into)
    if keys == {"forget"} and given.forget:
        return Forget(given.person)
    if keys == {"offered", "after_game", "yes"} and given.offered > 0:
        return LessHelpReply(given.person, given.offered, given.after_game, given.yes)
    raise ValueError(_WHAT_TO_SEND)
