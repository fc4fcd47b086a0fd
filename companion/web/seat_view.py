"""What a seat's link is shown: the game and its players, and nobody else that the board knows."""

from dataclasses import replace
from typing import Any

from companion.messages.announcements import TableUpdate
from companion.messages.view import Choosing, InMenu, InPuzzle, Revisiting, View
from companion.web import payloads
from companion.web.backend import NumberedAnnouncement
from companion.words.catalogue import Words
from companion.words.invite_page import BEING_MOVED, MENU_IS_OPEN


def state_json(view: View, latest: TableUpdate, seat: int | None) -> dict[str, Any]:
    """With no seat, all of it."""
    if seat is None:
        return payloads.state_json(view, latest)
    shown, words = _with_players_only(view), Words.of(view)
    news = () if _is_private(latest.view) else latest.announcements
    state = payloads.state_json(shown, TableUpdate(_with_players_only(latest.view), news))
    match view.moment:
        case InMenu():
            state |= {"menu": None, "prompt": words.say(MENU_IS_OPEN)}
        case Choosing(awaits_hand=True, player=player) if player == seat:
            state |= {
                "prompt": words.say(BEING_MOVED),
                "actions": {"undo": state["actions"]["undo"]},
            }
    return state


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
    """The menu lists people, and a puzzle or an old game may be anyone's."""
    return isinstance(view.moment, InMenu | InPuzzle | Revisiting)


def _with_players_only(view: View) -> View:
    """An empty seat remembers who last sat there."""
    named = () if isinstance(view.moment, InPuzzle | Revisiting) else view.seated
    names = tuple(name if seat in named else "" for seat, name in enumerate(view.names))
    return replace(view, names=names)
