"""The routes of the Games screen: past games, one game's review, and its replay on the board."""

import asyncio
import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta

from companion.messages.intents import EndRevisit, Revisit
from companion.messages.review import Bookmark, NoSuchGameError, Review, ReviewError, ReviewProgress
from companion.web import answers
from companion.web.backend import Backend
from companion.web.bodies import read_body
from companion.web.game_payloads import ending_json, listing_json, report_json
from companion.web.guard import refusal
from companion.words import games_page
from companion.words.catalogue import Words

GAMES_A_PAGE = 20
_NUMBER = "[0-9]{1,18}"
_MOST_HELD = 2
_MOST_POLLS, _POLL_SECONDS = 150, 0.1
"""A small Pi takes several seconds to make a long game's review again from the cache."""
_Count = Annotated[int, Meta(ge=0, lt=10**18)]


@dataclass(frozen=True)
class _MomentBody:
    game: _Count
    step: _Count
    is_turning_point: bool = False

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.game, self.step, self.is_turning_point)


def routes(backend: Backend) -> list[web.RouteDef]:
    games = _Games(backend)
    return [
        web.get("/api/games", partial(games.serve, games.listed)),
        web.get(f"/api/games/{{game:current|{_NUMBER}}}", partial(games.serve, games.report)),
        web.post("/api/replay", partial(games.serve, games.replay)),
        web.post("/api/end-replay", partial(answers.submit, backend, kind=_MomentBody, read=_end)),
    ]


class _Games:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._held: dict[tuple[int, int], Review] = {}
        """The latest reviews that pages were sent. A finger asks for many moments a second.

        They go by `Backend.restores` and the game's number.
        """

    async def serve(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        try:
            return await handler(request)
        except NoSuchGameError:
            return self._refusal(404, games_page.NO_SUCH_GAME)
        except ReviewError as error:
            return refusal(503, str(error))

    def _refusal(self, status: int, english: str) -> web.Response:
        return refusal(status, Words.of(self._backend.view).say(english))

    async def listed(self, request: web.Request) -> web.Response:
        before = request.query.get("before")
        if before is not None and not re.fullmatch(_NUMBER, before):
            return refusal(400, '"before" is the number of a game, as in /api/games?before=12')
        newest = None if before is None else int(before)
        found = await asyncio.wrap_future(self._backend.archive.listings(GAMES_A_PAGE + 1, newest))
        games = [listing_json(self._backend, each) for each in found[:GAMES_A_PAGE]]
        return web.json_response({"games": games, "has_older": len(found) > GAMES_A_PAGE})

    async def report(self, request: web.Request) -> web.Response:
        game = request.match_info["game"]
        fraction, review, position = await self._ask(None if game == "current" else int(game))
        report = None if review is None else report_json(self._backend, review)
        ending = None if position is None else ending_json(self._backend, position)
        return web.json_response({"progress": fraction, "report": report, "ending": ending})

    async def _ask(self, number: int | None) -> ReviewProgress:
        restores = self._backend.restores
        progress = await asyncio.wrap_future(self._backend.archive.review(number))
        if (review := progress.review) is not None:
            key = restores, review.summary.number
            others = [each for each in self._held.items() if each[0] != key]
            self._held = dict([*others, (key, review)][-_MOST_HELD:])
        return progress

    async def _review(self, number: int) -> Review | None:
        """A game that could not be saved has the number 0, and is the one on the board."""
        for _ in range(_MOST_POLLS):
            is_held = (self._backend.restores, number) in self._held
            if is_held or (await self._ask(number or None)).review is not None:
                break
            await asyncio.sleep(_POLL_SECONDS)
        return self._held.get((self._backend.restores, number))

    async def replay(self, request: web.Request) -> web.Response:
        backend = self._backend
        bookmark = (await read_body(request, _MomentBody)).bookmark
        review = await self._review(bookmark.game)
        if review is None:
            return self._refusal(409, games_page.NOT_READY)
        if review.summary.board != backend.build.layout.board.name:
            return self._refusal(409, games_page.OTHER_BOARD)
        turning_steps = [each.step + 1 for each in review.turning_points]
        steps = turning_steps if bookmark.is_turning_point else range(len(review.steps) + 1)
        if bookmark.step not in steps:
            return self._refusal(409, games_page.NO_SUCH_MOMENT)
        return await answers.state_after(backend, backend.submit(Revisit(review, bookmark)))


def _end(body: _MomentBody) -> EndRevisit:
    return EndRevisit(body.bookmark)
