"""The page and its API, given a source of frames and a sink for intents."""

import importlib
import mimetypes
import sys
from importlib.util import find_spec


def _import_aiohttp() -> None:
    """Without OpenSSL and the system's media types, which cost 6 MB and which the page never uses.

    asyncio and aiohttp both allow for a Python with no `ssl`. It can still be imported afterwards.
    """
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


_import_aiohttp()
