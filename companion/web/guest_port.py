"""The simulator's second port, which is open only while there are invitations."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from companion.web.listening import PortError, listen

_PORTS_TO_TRY = 10
_TO_ANSWER_SECONDS = 1.0
"""The request to close may itself have come by this port."""


def _listen_near(port: int, address: str) -> socket.socket:
    """The simulator's own page often has the port. The next is easy to type, and the same daily."""
    for nearby in range(port, min(port + _PORTS_TO_TRY, 65536)):
        with suppress(PortError):
            return listen(nearby, address)
    return listen(0, address)


class GuestPort:
    def __init__(
        self,
        address: str,
        port: int,
        accept: Callable[[], web.RequestHandler],
        connections: Callable[[], list[asyncio.Transport]],
    ) -> None:
        self.address, self._wanted = address, port
        self._accept, self._connections = accept, connections
        self._server: asyncio.Server | None = None

    async def open(self) -> int:
        if self._server is None:
            listener = _listen_near(self._wanted, self.address)
            loop = asyncio.get_running_loop()
            self._server = await loop.create_server(self._accept, sock=listener, backlog=16)
        return int(self._server.sockets[0].getsockname()[1])

    def close(self) -> None:
        if self._server is not None:
            self._server.close()
            self._server = None
            for transport in self._connections():
                asyncio.get_running_loop().call_later(_TO_ANSWER_SECONDS, transport.close)
