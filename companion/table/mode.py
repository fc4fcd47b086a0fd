"""A mode is one way of understanding intents. It changes no other: it returns where to go next."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeAlias

from companion.messages.announcements import Changed, Refusal
from companion.messages.intents import (
    Button,
    EnterFace,
    MakeMove,
    PickItem,
    PlayComputer,
    PointAt,
    Press,
    SelectMove,
)
from companion.messages.view import Moment, View
from companion.rules import Event
from companion.table.context import Context


class RefusedError(Exception):
    """Raised before anything has changed. The table announces it."""

    def __init__(self, why: Refusal) -> None:
        self.why = why


class ForbiddenError(RefusedError):
    """A seat's link has asked for something that is not that seat's to do."""


class Goto(Enum):
    NEXT_MOMENT = auto()
    """Stay in this mode, and enter it anew."""
    BACK = auto()
    """Close this mode, or the whole menu."""
    LOBBY = auto()
    PLAY = auto()
    """A game has just started."""
    RESUME = auto()
    """Take up the current game, whose marbles may have moved since."""
    SET_MARBLES = auto()
    SLEEP = auto()
    LEARN = auto()
    RECAP = auto()


@dataclass(frozen=True)
class PendingChange:
    """A change from the menu or the form, for the lobby or the game beneath to take in."""

    changed: tuple[Changed, ...]
    events: tuple[Event, ...] = ()
    preferences: Mapping[str, Any] = field(default_factory=dict)


Next: TypeAlias = "Goto | PendingChange | Mode | None"
"""A mode opens over this one, and None stays."""


class Mode(ABC):
    is_in_menu = False
    """Whether MENU leaves this mode, rather than opening the menu over it."""
    hears_menu = False
    """Whether MENU comes to `press` instead, like any other button."""
    moves_marbles = False
    """Whether the marbles of a game beneath must be set again afterwards."""
    is_passing = False
    """Whether it only borrows the lights. The mode beneath never learns of it, and it gives way to
    any other."""
    passes_on: tuple[Button, ...] = ()
    """The buttons that close a passing mode, and then count beneath it."""
    stands_alone = False
    """Whether it closes the menu, and whatever else is open, as it opens."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.since = context.now

    @abstractmethod
    def moment(self) -> Moment: ...

    @abstractmethod
    async def enter(self) -> None:
        """Each time this mode comes to the front, it announces what it is waiting for."""

    @abstractmethod
    async def press(self, press: Press) -> Next: ...

    async def choose(self, intent: SelectMove | MakeMove | PointAt) -> Next:
        raise RefusedError(Refusal.NO_MOVE_NOW)

    async def enter_face(self, intent: EnterFace) -> Next:
        raise RefusedError(Refusal.NO_FACE_NOW)

    async def pick(self, intent: PickItem) -> Next:
        raise RefusedError(Refusal.MENU_HAS_MOVED_ON)

    async def play_computer(self, intent: PlayComputer) -> Next:
        raise RefusedError(Refusal.NOT_IN_LOBBY)

    def sensors_changed(self) -> Next:
        """The sensors have something new to say."""
        return None

    def preview(self, view: View) -> View:
        """The view with something tried on it."""
        return view

    @property
    def due(self) -> float | None:
        """When `act` should be called, if this mode does anything by itself."""
        return None

    async def act(self) -> Next:
        raise NotImplementedError


class BaseMode(Mode):
    """The lobby or a game: the mode that the others open over."""

    @abstractmethod
    def scene(self, moment: Moment, since: float) -> View: ...

    @abstractmethod
    async def make_change(self, change: PendingChange) -> bool:
        """Save and announce it. The answer is whether it changes a turn that is being played."""

    @abstractmethod
    def cover(self) -> None:
        """Another mode is opening over this one."""
