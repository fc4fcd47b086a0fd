"""The route that gives the simulator another board."""

from dataclasses import dataclass
from functools import partial

from aiohttp import web

from companion.rules import Board, NotationError
from companion.web import answers
from companion.web.backend import Backend, BoardSwitchError
from companion.web.bodies import bad_body, read_body


@dataclass(frozen=True)
class _BoardBody:
    board: str


def routes(backend: Backend) -> list[web.RouteDef]:
    return [web.post("/api/board", partial(_switch, backend))]


async def _switch(backend: Backend, request: web.Request) -> web.Response:
    body = await read_body(request, _BoardBody)
    try:
        # This holds up every page on purpose, so that none is sent half of each board.
        backend.switch_board(Board.named(body.board))
    except NotationError as error:
        raise bad_body(str(error)) from None
    except BoardSwitchError as error:
        raise web.HTTPConflict(text=str(error)) from None
    return answers.state(backend, backend.view)
