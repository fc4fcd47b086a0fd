"""The route that presses a button."""

from dataclasses import dataclass

from aiohttp import web

from companion.messages.check_steps import WiredButton
from companion.messages.intents import Button, Press
from companion.messages.view import Checking, InLobby, View
from companion.parsers import whole, word
from companion.web import answers
from companion.web.backend import Backend, BoardInfo, ButtonId
from companion.web.bodies import bad_body, read_body
from companion.web.links import LINK


@dataclass(frozen=True)
class PressBody:
    button: str
    seat: int | str | None = None
    """The page sends "up" for whoever's turn it is."""


async def press(backend: Backend, request: web.Request) -> web.Response:
    body = await read_body(request, PressBody)
    if (own := request[LINK].seat) is None:
        button_id = chosen_button(body, backend.build, backend.view)
        return await answers.state_after(backend, backend.press(button_id))
    # It goes by no pin, since a shared button would not tell the table whose press it is.
    seat = own if body.seat in (None, "up") else whole(body.seat)
    if not isinstance(seat, int):
        raise bad_body(f'"seat" must be {own}, or be left out')
    pressed = Press(Button(_button_name(body, backend.build)), seat, is_from_page=True)
    return await answers.outcome(backend, pressed, own)


def _button_name(body: PressBody, build: BoardInfo) -> str:
    name = word(body.button)
    names = list(dict.fromkeys(name for name, _ in build.buttons))
    if name not in names:
        raise bad_body(f'"button" must be one of {", ".join(names)}')
    return name


def chosen_button(body: PressBody, build: BoardInfo, view: View) -> ButtonId:
    name = _button_name(body, build)
    seat = _seat_up(view, name) if body.seat == "up" else whole(body.seat)
    is_shared, seats = (name, None) in build.buttons, build.layout.board.seats
    if seat not in range(seats) and not (is_shared and seat is None):
        raise bad_body(f'"seat" must be a whole number from 0 to {seats - 1}')
    return name, None if is_shared else seat


def _seat_up(view: View, button: str) -> int:
    """Whose buttons the page's big ones are, on a board where each seat has its own."""
    if isinstance(view.moment, Checking) and isinstance(view.moment.step, WiredButton):
        return view.moment.step.seat or 0
    if not isinstance(view.moment, InLobby):
        return view.player or 0
    if button != "go":
        return view.moment.seat or 0
    if len(view.seated) > 1:
        return view.seated[0]
    return next(seat for seat in range(len(view.players)) if seat not in view.seated)
