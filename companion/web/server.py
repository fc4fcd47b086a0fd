"""Serving the site from a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aiohttp import web

from companion.web.app import Site
from companion.web.backend import Backend
from companion.web.guest_port import GuestPort
from companion.web.links import Keys, KeysInMemory
from companion.web.listening import LOOPBACK

MOST_CONNECTIONS = 64


@contextmanager
def serving(
    backend: Backend,
    listener: socket.socket,
    keys: Keys | None = None,
    guests_at: tuple[str, int] = (LOOPBACK, 0),
) -> Iterator[str]:
    """Serve for the length of the block, and give it the page's URL on this computer.

    With `keys`, everyone needs a link. Without, `listener` is for this computer alone, and those
    who are invited come in by a second port, at `guests_at`.
    """
    own_address = listener.getsockname()
    loop = asyncio.new_event_loop()
    # aiohttp would log a traceback for each malformed request that anyone cared to send.
    quiet = logging.getLogger(__name__)
    quiet.addFilter(lambda record: not (record.exc_info and hasattr(record.exc_info[1], "code")))

    def connections() -> list[asyncio.Transport]:
        assert runner.server is not None
        return [each.transport for each in runner.server.connections if each.transport]

    def accept() -> web.RequestHandler:
        # Making room, rather than refusing, means that idle connections cannot lock anyone out.
        assert runner.server is not None
        others = connections()
        spare = [each for each in others if not each.is_closing() and each not in site.viewers]
        for transport in spare[: max(0, len(others) + 1 - MOST_CONNECTIONS)]:
            transport.abort()
        return runner.server()

    def is_own_computer(connection: web.Request | asyncio.Transport) -> bool:
        return keys is None and connection.get_extra_info("sockname") == own_address

    def guests_without_a_socket() -> list[asyncio.Transport]:
        """A page's socket closes by itself once its link has ended, and tells the page why."""
        return [
            each for each in connections() if not is_own_computer(each) and each not in site.viewers
        ]

    guests = GuestPort(*guests_at, accept, guests_without_a_socket)
    site = Site(backend, keys or KeysInMemory(), own_address if keys else guests, is_own_computer)
    runner = web.AppRunner(
        site.app, auto_decompress=False, access_log=None, shutdown_timeout=0.25, logger=quiet
    )

    async def start() -> asyncio.Server:
        await runner.setup()
        return await loop.create_server(accept, sock=listener, backlog=16)

    thread = threading.Thread(target=loop.run_forever, name="web", daemon=True)
    thread.start()
    server = asyncio.run_coroutine_threadsafe(start(), loop).result()

    async def stop() -> None:
        server.close()
        guests.close()
        await runner.cleanup()

    backend.on_change = partial(site.viewers.note_change, loop)
    try:
        yield f"http://{LOOPBACK}:{own_address[1]}/"
    finally:
        backend.on_change = lambda: None
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
