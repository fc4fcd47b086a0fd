"""What a phone or a tablet needs to put the page on its home screen."""

from urllib.parse import urlencode

from aiohttp import web

from companion.web.links import LINK
from companion.web.pages import STATIC

_BACKGROUND = "#0a1313"


def routes() -> list[web.RouteDef]:
    return [web.get("/manifest.json", _manifest), web.get("/icon.png", _icon)]


async def _manifest(request: web.Request) -> web.Response:
    """On iOS an app has cookies of its own, so it starts from the link of whoever added it."""
    link = request[LINK]
    manifest = {
        "id": "/" if link.seat is None else f"/?seat={link.seat}",
        "name": "Aggravation companion",
        "short_name": "Aggravation",
        "start_url": "/" if link.key is None else f"/?{urlencode({'key': link.key})}",
        "scope": "/",
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": [{"src": "/icon.png", "sizes": "512x512", "purpose": "any maskable"}],
    }
    return web.json_response(manifest, content_type="application/manifest+json")


async def _icon(_request: web.Request) -> web.FileResponse:
    """For anyone, since a home screen may fetch it without the browser's cookies."""
    return web.FileResponse(STATIC / "icon.png")
