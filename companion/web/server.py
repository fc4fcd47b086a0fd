"""Serving the site from a thread of its own."""

import asyncio
import ipaddress
import logging
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aiohttp import web

from companion.web.app import Site
from companion.web.backend import Backend
from companion.web.guard import Secret

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
MOST_CONNECTIONS = 64


class PortError(Exception):
    """The port cannot be listened on."""


def listen(port: int | None, address: str = LOOPBACK) -> socket.socket:
    """With no port given, take the usual one, or any free one if that is busy."""
    if (
        sys.platform != "win32"
        and os.geteuid() == 0
        and not ipaddress.ip_address(address).is_loopback
    ):
        raise PortError("root never serves a network; log in as another user, and use sudo")
    try:
        return socket.create_server((address, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, address)
        cause = (error.strerror or str(error)).split(" (")[0]
        raise PortError(
            f"cannot listen on {address}:{port} ({cause}); choose another port"
        ) from None


@contextmanager
def serving(
    backend: Backend, listener: socket.socket, secret: Secret | None = None
) -> Iterator[str]:
    """Serve for the length of the block, and give it the page's URL on this computer."""
    site = Site(backend, secret)
    loop = asyncio.new_event_loop()
    # aiohttp would log a traceback for each malformed request that anyone cared to send.
    quiet = logging.getLogger(__name__)
    quiet.addFilter(lambda record: not (record.exc_info and hasattr(record.exc_info[1], "code")))
    runner = web.AppRunner(
        site.app, auto_decompress=False, access_log=None, shutdown_timeout=0.25, logger=quiet
    )

    def accept() -> web.RequestHandler:
        # Making room, rather than refusing, means that idle connections cannot lock anyone out.
        assert runner.server is not None
        others = [each.transport for each in runner.server.connections if each.transport]
        spare = [each for each in others if not each.is_closing() and each not in site.viewers]
        for transport in spare[: max(0, len(others) + 1 - MOST_CONNECTIONS)]:
            transport.abort()
        return runner.server()

    async def start() -> asyncio.Server:
        await runner.setup()
        return await loop.create_server(accept, sock=listener, backlog=16)

    thread = threading.Thread(target=loop.run_forever, name="web", daemon=True)
    thread.start()
    server = asyncio.run_coroutine_threadsafe(start(), loop).result()

    async def stop() -> None:
        server.close()
        await runner.cleanup()

    backend.on_change = partial(site.viewers.note_change, loop)
    try:
        yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    finally:
        backend.on_change = lambda: None
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
