"""The page's port, which a slow Pi opens seconds before it has loaded aiohttp."""

import ipaddress
import os
import socket
import sys

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642


class PortError(Exception):
    """The port cannot be listened on."""


def listen_unattended(port: int, address: str) -> socket.socket:
    """For a real board, which opens its port at every start without being asked."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root and not ipaddress.ip_address(address).is_loopback:
        raise PortError("root never serves a network; log in as another user, and use sudo")
    return listen(port, address)


def listen(port: int | None, address: str = LOOPBACK) -> socket.socket:
    """With no port given, take the usual one, or any free one if that is busy."""
    try:
        return socket.create_server((address, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, address)
        cause = (error.strerror or str(error)).split(" (")[0]
        raise PortError(
            f"cannot listen on {address}:{port} ({cause}); choose another port"
        ) from None
