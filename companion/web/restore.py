"""The routes that restore a backup: at once for a program, and after a preview for the page."""

import asyncio
import secrets
from collections.abc import Iterator
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from companion.messages.restoring import (
    MOST_BACKUP_BYTES,
    RestoreError,
    RestorePreview,
    RestoreProblem,
)
from companion.web import answers
from companion.web.backend import Backend
from companion.web.guard import refusal
from companion.web.threads import in_own_thread
from companion.words import restore_page
from companion.words.catalogue import Words

_CHUNK_BYTES = 2**18
_SILENCE_SECONDS = 20
"""A phone that leaves the Wi-Fi in mid-upload closes nothing, and others are waiting."""
_PREVIEW_SECONDS = 600

_STATUSES = {
    RestoreProblem.NO_BACKUP: 400,
    RestoreProblem.NOT_WHOLE: 400,
    RestoreProblem.NEWER_FORMAT: 400,
    RestoreProblem.INTERRUPTED: 400,
    RestoreProblem.UPLOAD_IS_GONE: 409,
    RestoreProblem.TOO_LARGE: 413,
    RestoreProblem.DISK: 503,
}


def routes(backend: Backend, one_at_a_time: asyncio.Lock) -> list[web.RouteDef]:
    restores = _Restores(backend, one_at_a_time)
    return [
        web.post("/api/restore", partial(restores.serve, restores.at_once)),
        web.post("/api/uploads", partial(restores.serve, restores.preview)),
        web.post("/api/uploads/{upload}/restore", partial(restores.serve, restores.confirm)),
        web.delete("/api/uploads/{upload}", restores.cancel),
    ]


class _Restores:
    def __init__(self, backend: Backend, one_at_a_time: asyncio.Lock) -> None:
        self._backend, self._one_at_a_time = backend, one_at_a_time
        self._previewed: str | None = None
        """The name of the upload that waits for a yes, so that no page agrees to another's."""
        self._expiry: asyncio.Task[None] | None = None

    async def serve(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        try:
            if (request.content_length or 0) > MOST_BACKUP_BYTES:
                raise RestoreError(RestoreProblem.TOO_LARGE)
            async with self._one_at_a_time:
                return await handler(request)
        except RestoreError as error:
            why = restore_page.problem(Words.of(self._backend.view), error.problem)
            return refusal(_STATUSES[error.problem], why)

    async def at_once(self, request: web.Request) -> web.Response:
        await self._receive(request)
        return await self._restore()

    async def preview(self, request: web.Request) -> web.Response:
        preview = await self._receive(request)
        self._previewed = secrets.token_hex(8)
        self._expiry = asyncio.create_task(self._expire(self._previewed))
        board = self._backend.build.layout.board.name
        lines = restore_page.preview(Words.of(self._backend.view), preview, board)
        return web.json_response({"upload": self._previewed, **lines})

    async def confirm(self, request: web.Request) -> web.Response:
        if request.match_info["upload"] != self._previewed:
            raise RestoreError(RestoreProblem.UPLOAD_IS_GONE)
        self._previewed = None
        return await self._restore()

    async def cancel(self, request: web.Request) -> web.Response:
        await self._discard(request.match_info["upload"])
        return web.json_response({})

    async def _receive(self, request: web.Request) -> RestorePreview:
        self._previewed = None
        if self._expiry is not None:
            self._expiry.cancel()
        chunks = _chunks(request, asyncio.get_running_loop())
        return await in_own_thread(partial(self._backend.receive_upload, chunks))

    async def _restore(self) -> web.Response:
        handled = await in_own_thread(self._backend.restore_upload)
        return await answers.state_after(self._backend, handled)

    async def _expire(self, upload: str) -> None:
        await asyncio.sleep(_PREVIEW_SECONDS)
        await self._discard(upload)

    async def _discard(self, upload: str) -> None:
        async with self._one_at_a_time:
            if upload == self._previewed:
                self._previewed = None
                await in_own_thread(self._backend.discard_upload)


def _chunks(request: web.Request, loop: asyncio.AbstractEventLoop) -> Iterator[bytes]:
    """The body, for another thread. It comes no faster than that thread takes it."""
    size = 0
    while chunk := asyncio.run_coroutine_threadsafe(_next_chunk(request), loop).result():
        size += len(chunk)
        if size > MOST_BACKUP_BYTES:
            raise RestoreError(RestoreProblem.TOO_LARGE)
        yield chunk


async def _next_chunk(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await request.content.read(_CHUNK_BYTES)
    except (OSError, web.RequestPayloadError, HttpProcessingError):
        raise RestoreError(RestoreProblem.INTERRUPTED) from None
