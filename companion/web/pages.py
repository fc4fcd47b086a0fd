"""The HTML, in the board's language."""

import json
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from companion.words.catalogue import Words
from companion.words.page import page_words

STATIC = Path(__file__).with_name("static")

_JOIN = Template(
    """<!doctype html>
<html lang="$lang">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>Aggravation companion</title>
<link rel="stylesheet" href="/join.css">
<main>
<h1>Aggravation companion</h1>
<form method="post" action="/join">
<label for="code">$join_code</label>
<input id="code" name="code" inputmode="numeric" autocomplete="off" required autofocus>
<button>$join_go</button>
</form>
<p role="alert">$message</p>
</main>
"""
)


def index(words: Words, seat: int | None) -> web.Response:
    """It carries its words, so that it can say why if its socket is refused."""
    template = Template((STATIC / "index.html").read_text("utf-8"))
    data = json.dumps(page_words(words)).replace("<", r"\u003c")
    manifest = "manifest.json" if seat is None else f"manifest.json?seat={seat}"
    page = template.substitute(words=data, manifest=manifest)
    return web.Response(text=page, content_type="text/html")


def join(words: Words, why: str, status: int) -> web.Response:
    """For a browser with no link. It needs no script, since a TV's browser may be very old."""
    slots = {key: escape(text) for key, text in page_words(words).items()}
    page = _JOIN.substitute(slots, message=slots[why])
    return web.Response(status=status, text=page, content_type="text/html")


async def join_style(_request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "join.css")
