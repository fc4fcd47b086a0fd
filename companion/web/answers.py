"""Handing a request to the table, and answering with what came of it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future

from aiohttp import web

from companion.messages.announcements import Refused
from companion.messages.intents import FromSeat, Intent
from companion.messages.view import View
from companion.web import seat_view
from companion.web.backend import Backend
from companion.web.bodies import Body, read_body
from companion.web.guard import refusal
from companion.web.links import LINK
from companion.words.announcements import sentence
from companion.words.catalogue import Words
from companion.words.form import FormError


async def submit(
    backend: Backend, request: web.Request, kind: type[Body], read: Callable[[Body], Intent]
) -> web.Response:
    """Hand the body's intent to the table, and answer with the state or the refusal."""
    try:
        intent = read(await read_body(request, kind))
    except ValueError as error:
        return bad_form(backend, error)
    return await outcome(backend, intent, request[LINK].seat)


def bad_form(backend: Backend, error: ValueError) -> web.Response:
    """A mistake that a player can make is told in their language, with its field."""
    if not isinstance(error, FormError):
        return refusal(400, str(error))
    why = error.sentence(Words.of(backend.view))
    return web.json_response({"error": why, "field": error.field}, status=400)


async def outcome(backend: Backend, intent: Intent, seat: int | None) -> web.Response:
    """`seat` is that of the link that it came by."""
    sent = intent if seat is None else FromSeat(seat, intent)
    answer = await state_after(backend, backend.submit(sent), seat)
    if isinstance(sent, FromSeat) and (forbidden := backend.why_forbidden(sent)) is not None:
        return refusal(403, sentence(backend.view, forbidden))
    for each in backend.announcements_after(0):
        if isinstance(each.announcement, Refused) and each.announcement.intent is sent:
            return refusal(409, sentence(each.view, each.announcement))
    return answer


async def state_after(
    backend: Backend, handled: Future[View], seat: int | None = None
) -> web.Response:
    try:
        view = await asyncio.wrap_future(handled)
    except TimeoutError:
        return refusal(503, "that is still being saved; check the disk")
    return state(backend, view, seat)


def state(backend: Backend, view: View, seat: int | None = None) -> web.Response:
    return web.json_response(
        seat_view.state_json(view, backend.latest, seat, backend.build.as_board)
    )
