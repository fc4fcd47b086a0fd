"""What someone means, whether they said it with a button or on the page."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import Any, TypeAlias

from companion.rules import Move
from companion.rules.board import Hole
from companion.rules.head_start import HeadStart
from companion.table.recap.values import EndRevisit, Revisit
from companion.table.seats import Role
from companion.values import value


class Button(StrEnum):
    GO = "go"
    NEXT = "next"
    HINT = "hint"
    UNDO = "undo"
    MENU = "menu"


@value
class Press:
    button: Button
    seat: int | None = None
    """None for a shared button."""
    is_from_page: bool = False


@value
class Hold:
    """Some button has stayed down for several seconds."""


@value
class SelectMove:
    move: Move


@value
class MakeMove:
    """Select this move and confirm it."""

    move: Move


@value
class PointAt:
    """A child who counts alone thinks that the selected marble lands here."""

    hole: Hole


@value
class Learn:
    """Begin the guided first game."""


@value
class StartPuzzles:
    """For the first solver who fits. None fits anyone."""

    seat: int | None = None
    person: int | None = None


@value
class PickItem:
    menu: str
    """The `InMenu.key` of the list that was meant, since another may be open by now."""
    index: int


@value
class PlayComputer:
    """Keep whoever has joined, add the person or the computer that is missing, and start."""


@value
class MakeItFair:
    """Propose head starts for the next game."""


@value
class SeatEdit:
    """None leaves a field as it is."""

    role: Role | None = None
    name: str | None = None
    help: int | None = None
    strength: int | None = None
    real_die: bool | None = None
    counts_alone: bool | None = None
    head_start: HeadStart | None = None


@value
class Edit:
    """The fields of the Set up form that someone changed, and no others."""

    seats: Mapping[int, SeatEdit] = field(default_factory=dict)
    teams: int | None = None
    preset: str | None = None
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    """On top of the preset, or else of the rules already chosen."""
    language: str | None = None


@value
class Rename:
    person: int
    name: str


@value
class Merge:
    person: int
    into: int


@value
class Forget:
    person: int


@value
class Reply:
    """To a suggestion of less help."""

    person: int
    offered: int
    after_game: int
    is_yes: bool


PersonChange: TypeAlias = Rename | Merge | Forget | Reply


@value
class Feel:
    """What the sensors say now. It is sent whenever that changes."""

    full: frozenset[Hole] = frozenset()
    blind: frozenset[Hole] = frozenset()
    """Holes whose sensor is dead, stuck, dazzled or flickering. None of them is in `full`."""
    is_connected: bool = True


Intent: TypeAlias = (
    Press
    | Hold
    | SelectMove
    | MakeMove
    | PointAt
    | Learn
    | PickItem
    | PlayComputer
    | Edit
    | PersonChange
    | StartPuzzles
    | Feel
    | Revisit
    | EndRevisit
    | MakeItFair
)
