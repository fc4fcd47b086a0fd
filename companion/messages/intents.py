"""What someone means, whether they said it with a button or on the page."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeAlias

from msgspec import Struct, field

from companion.messages.review import Bookmark, Review
from companion.players.people import Help
from companion.players.seats import Role
from companion.rules import Move
from companion.rules.board import Hole
from companion.rules.head_start import HeadStart


class Button(StrEnum):
    GO = "go"
    NEXT = "next"
    HINT = "hint"
    UNDO = "undo"
    MENU = "menu"


class Press(Struct, frozen=True):
    button: Button
    seat: int | None = None
    """None for a shared button."""
    is_from_page: bool = False


class Hold(Struct, frozen=True):
    """Some button has stayed down for several seconds."""


class SelectMove(Struct, frozen=True):
    move: Move


class MakeMove(Struct, frozen=True):
    """Select this move and confirm it."""

    move: Move


class PointAt(Struct, frozen=True):
    """A child who counts alone thinks that the marble lands here."""

    hole: Hole


class EnterFace(Struct, frozen=True):
    """What a real die shows."""

    face: int


class Learn(Struct, frozen=True):
    """Begin the guided first game."""


class StartPuzzles(Struct, frozen=True):
    """For the first solver who fits. None fits anyone."""

    seat: int | None = None
    person: int | None = None


class PickItem(Struct, frozen=True):
    menu: str
    """The `InMenu.key` of the list that was meant, since another may be open by now."""
    index: int


class PlayComputer(Struct, frozen=True):
    """Keep whoever has joined, add the person or the computer that is missing, and start."""


class MakeItFair(Struct, frozen=True):
    """Ask who should get a hand, and then propose head starts for the next game."""


class SeatEdit(Struct, frozen=True):
    """None leaves a field as it is."""

    role: Role | None = None
    name: str | None = None
    """As it was typed. It brings whoever has that name, or else someone new."""
    help: Help | None = None
    strength: int | None = None
    real_die: bool | None = None
    counts_alone: bool | None = None
    head_start: HeadStart | None = None
    is_child: bool | None = None
    person: int | None = None
    """Someone who was picked from a list."""
    shown_name: str | None = None
    """Whom the form showed at this seat. The edit is refused if someone else is there now."""
    is_for_this_game: bool = False
    """Whether the next game's line-up keeps its role, as when the computer stands in."""
    is_newcomer: bool = False
    """Whether whoever last sat here is somebody else, however alike the two names are."""

    @staticmethod
    def of_level(level: int, is_computer: bool) -> "SeatEdit":
        return SeatEdit(strength=level) if is_computer else SeatEdit(help=Help(level))


class Edit(Struct, frozen=True):
    """The fields of the Set up form that someone changed, and no others."""

    seats: Mapping[int, SeatEdit] = field(default_factory=dict)
    teams: int | None = None
    preset: str | None = None
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    """On top of the preset, or else of the rules already chosen."""
    language: str | None = None
    shown_rules: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """The boxes that the form showed as ticked, by rule. Only those that differ are changed."""
    is_brisk: bool | None = None
    has_shortcuts: bool | None = None
    """Whether the board has the holes for them."""


class StartGame(Struct, frozen=True):
    """Make this edit and start the next game, or do neither."""

    edit: Edit


class Rename(Struct, frozen=True):
    person: int
    name: str


class Merge(Struct, frozen=True):
    person: int
    into: int


class Forget(Struct, frozen=True):
    person: int


class LessHelpReply(Struct, frozen=True):
    """To a suggestion of less help."""

    person: int
    offered: int
    after_game: int
    is_yes: bool


PersonChange: TypeAlias = Rename | Merge | Forget | LessHelpReply


class SensorState(Struct, frozen=True):
    """What the sensors say now. It is sent whenever that changes."""

    full: frozenset[Hole] = frozenset()
    faulty: frozenset[Hole] = frozenset()
    """Holes whose sensor is dead, stuck, dazzled or flickering. None of them is in `full`."""
    is_connected: bool = True


class Revisit(Struct, frozen=True):
    """Show a moment of a game on the board."""

    review: Review
    bookmark: Bookmark


class EndRevisit(Struct, frozen=True):
    bookmark: Bookmark
    """What the page last asked for. If another page has asked since, that one's stays."""


class FromSeat(Struct, frozen=True):
    """It came by one seat's link, and counts only if it is that seat's own to do."""

    seat: int
    intent: "Intent"


Intent: TypeAlias = (
    Press
    | Hold
    | SelectMove
    | MakeMove
    | PointAt
    | EnterFace
    | Learn
    | PickItem
    | PlayComputer
    | Edit
    | StartGame
    | PersonChange
    | StartPuzzles
    | SensorState
    | Revisit
    | EndRevisit
    | MakeItFair
    | FromSeat
)
