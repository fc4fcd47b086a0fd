"""What a seat's link is shown: the game and its players, and nobody else that the board knows."""

from dataclasses import replace
from typing import Any

from companion.messages.announcements import TableUpdate
from companion.messages.intents import Button
from companion.messages.view import Choosing, InMenu, Rolling, View
from companion.web import payloads
from companion.web.backend import NumberedAnnouncement
from companion.words import invite_page
from companion.words.catalogue import Words


def state_json(view: View, latest: TableUpdate, seat: int | None, as_board: bool) -> dict[str, Any]:
    """With no seat, all of it."""
    if seat is None:
        return payloads.state_json(view, latest, as_board)
    news = () if _is_private(latest.view) else latest.announcements
    told = TableUpdate(_with_players_only(latest.view), news)
    state = payloads.state_json(_with_players_only(view), told, as_board)
    allowed = {Button.UNDO} if view.undoer == seat else set()
    if (why := _why_it_waits(view, seat)) is None:
        allowed |= {Button.GO, Button.NEXT, Button.HINT}
    else:
        state |= {"menu": None, "prompt": Words.of(view).say(why)}
    actions = {button: text for button, text in state["actions"].items() if button in allowed}
    is_vacant = view.is_computer(seat) or view.is_away(seat)
    may_take_seat = is_vacant and why is None and view.player is not None
    return state | {"actions": actions, "may_take_seat": may_take_seat}


def _why_it_waits(view: View, seat: int) -> str | None:
    """In place of a prompt that only the table can follow."""
    match view.moment:
        case InMenu():
            return invite_page.MENU_IS_OPEN
        case _ if view.is_another_game:
            return invite_page.TABLE_IS_BUSY
        case Rolling(is_stuck=True):
            return invite_page.NOBODY_CAN_MOVE
        case Choosing(awaits_hand=True, player=player) if player == seat:
            return invite_page.BEING_MOVED
        case _:
            return None


def announcements(
    announced: list[NumberedAnnouncement], view: View, seat: int | None
) -> list[NumberedAnnouncement]:
    if seat is not None:
        playing = {"", *_with_players_only(view).names}
        public = (each for each in announced if not _is_private(each.view))
        shown = (each._replace(view=_with_players_only(each.view)) for each in public)
        announced = [each for each in shown if playing.issuperset(each.view.names)]
    return announced


def _is_private(view: View) -> bool:
    """The menu lists people, and another game may be anyone's."""
    return isinstance(view.moment, InMenu) or view.is_another_game


def _with_players_only(view: View) -> View:
    """An empty seat remembers who last sat there."""
    named = () if view.is_another_game else view.seated
    names = tuple(name if seat in named else "" for seat, name in enumerate(view.names))
    return replace(view, names=names)
