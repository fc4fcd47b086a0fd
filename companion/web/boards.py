"""The routes that draw a board of any shape, and give the simulator another."""

from dataclasses import dataclass
from functools import partial

from aiohttp import web

from companion.messages.intents import Edit
from companion.rules import Board, NotationError
from companion.web import answers, game_payloads, shapes
from companion.web.backend import Backend, BoardSwitchError
from companion.web.bodies import bad_body, read_body


@dataclass(frozen=True)
class _BoardBody:
    board: str
    shortcuts: bool | None = None
    """Whether it has stars and a centre. None leaves that as it was."""


def routes(backend: Backend) -> list[web.RouteDef]:
    return [
        web.get("/api/board", partial(_describe, backend)),
        web.post("/api/board", partial(_switch, backend)),
    ]


async def _describe(backend: Backend, request: web.Request) -> web.Response:
    """With no query, the family's own board if they have chosen one, and otherwise this one."""
    board = backend.build.own_board or backend.build.layout.board
    try:
        board = shapes.read_shape(request.query) if request.query else board
    except ValueError as error:
        return answers.bad_form(backend, error)
    return web.json_response(
        {
            **shapes.shape_json(board),
            "picture": game_payloads.picture_json(backend, board),
            "shortcuts": backend.preferences.has_shortcuts,
        }
    )


async def _switch(backend: Backend, request: web.Request) -> web.Response:
    body = await read_body(request, _BoardBody)
    try:
        # This holds up every page on purpose, so that none is sent half of each board.
        backend.switch_board(Board.named(body.board))
    except NotationError as error:
        raise bad_body(str(error)) from None
    except BoardSwitchError as error:
        raise web.HTTPConflict(text=str(error)) from None
    if body.shortcuts in (None, backend.preferences.has_shortcuts):
        return answers.state(backend, backend.view)
    return await answers.outcome(backend, Edit(has_shortcuts=body.shortcuts), None)
