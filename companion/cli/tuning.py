"""Fitting Python to the daemon. It changes the whole process, so only commands may do it."""

import gc
import importlib
import sys


def tune_for_the_daemon() -> None:
    """Call this before the daemon's imports."""
    gc.set_threshold(500_000)  # Starting makes almost no garbage. `Daemon.run` lowers this.
    sys.setswitchinterval(0.0005)  # The page's thread may hold the lights up for this long.


def import_the_web_server_lightly() -> None:
    """Without OpenSSL and the system's media types, which cost 6 MB and which the page never uses.

    asyncio and aiohttp allow for a Python with no `ssl`. The process can then make no HTTPS call.
    """
    import mimetypes
    from importlib.util import find_spec

    mimetypes.knownfiles.clear()
    unwanted = {"ssl", "_hashlib"} if find_spec("_sha1") else {"ssl"}  # A websocket needs SHA-1.
    hidden = unwanted - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        for name in ("aiohttp.web", "hmac"):
            importlib.import_module(name)
    finally:
        for name in hidden:
            del sys.modules[name]
