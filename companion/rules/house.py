"""House rules and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, TypeAlias

from companion.rules.board import FACES, HOMES, Board
from companion.rules.errors import InvalidRulesError, quoted, unknown

_COUNTS = {"marbles": (1, max(HOMES)), "tries_in_base": (1, 3)}
_FACE_LISTS = {"start_rolls": (1, 6), "extra_turn_rolls": (0, 5)}
_CHOICES = {
    "stars": ("free", "to_home_star", "off"),
    "centre": ("any", "first_star", "off"),
    "three_in_a_row": ("play", "lose_turn", "to_base"),
    "pass_own": ("never", "track", "anywhere"),
}
_CHOICE_LISTS = {"extra_turn_for": ("aggravation", "home")}
_LISTS = (list, tuple, set, frozenset)

Feat: TypeAlias = Literal["aggravation", "home"]
"""A kind of move that can earn another turn."""


@dataclass(frozen=True, slots=True)
class Rules:
    """One value for every house rule. `Rules()` is standard play."""

    marbles: int | None = None
    """None is one for each of the board's Home holes."""
    start_rolls: tuple[int, ...] = (1, 6)
    extra_turn_rolls: tuple[int, ...] = (6,)
    extra_turn_needs_move: bool = False
    head_start: bool = False
    tries_in_base: int = 1
    stars: Literal["free", "to_home_star", "off"] = "free"
    centre: Literal["any", "first_star", "off"] = "any"
    safe_start: bool = False
    safe_stars: bool = False
    play_for_places: bool = False
    three_in_a_row: Literal["play", "lose_turn", "to_base"] = "play"
    extra_turn_for: tuple[Feat, ...] = ()
    pass_own: Literal["never", "track", "anywhere"] = "never"

    def __post_init__(self) -> None:
        for option in fields(self):
            object.__setattr__(self, option.name, _checked(option.name, getattr(self, option.name)))

    @property
    def has_shortcuts(self) -> bool:
        """Whether a marble may hop between stars or enter the centre."""
        return (self.stars, self.centre) != ("off", "off")

    def marbles_on(self, board: Board) -> int:
        """How many marbles each player has."""
        if self.marbles is not None and self.marbles > board.homes:
            raise InvalidRulesError(
                f"{board.name} has {board.homes} Home holes, so marbles must be from 1 to "
                f"{board.homes}, not {self.marbles}"
            )
        return self.marbles or board.homes

    def fitted_to(self, board: Board) -> "Rules":
        """With no count of marbles where it would fill Home, so that like rules are equal."""
        if self.marbles is None or self.marbles < board.homes:
            return self
        return replace(self, marbles=None)

    @staticmethod
    def preset(name: str) -> "Rules":
        try:
            return PRESETS[name.strip().lower()]
        except KeyError:
            raise InvalidRulesError(unknown("preset", name, PRESETS)) from None

    @staticmethod
    def from_options(options: Mapping[str, Any]) -> "Rules":
        """Rules from house rules by name, on top of the optional key `preset`."""
        known = ["preset", *(option.name for option in fields(Rules))]
        for name in options:
            if name not in known:
                raise InvalidRulesError(unknown("house rule", name, known))
        changes = dict(options)
        return replace(Rules.preset(str(changes.pop("preset", "standard"))), **changes)


def option_ranges(board: Board | None = None) -> dict[str, tuple[object, ...]]:
    """The values that each house rule can take or list, unless it is a switch or lists faces."""
    counts = {name: tuple(range(low, high + 1)) for name, (low, high) in _COUNTS.items()}
    if board is not None:
        counts["marbles"] = counts["marbles"][: board.homes]
    return {**counts, **_CHOICES, **_CHOICE_LISTS}


def _checked(name: str, value: object) -> object:
    if name == "marbles" and value is None:
        return value
    if name in _COUNTS:
        low, high = _COUNTS[name]
        if type(value) is int and low <= value <= high:
            return value
        wanted = f"a whole number from {low} to {high}"
    elif name in _FACE_LISTS:
        low, high = _FACE_LISTS[name]
        if (
            isinstance(value, _LISTS)
            and all(type(face) is int and face in FACES for face in value)
            and low <= len(set(value)) <= high
        ):
            return tuple(sorted(set(value)))
        wanted = f"a list of {low} to {high} die faces, such as [1, 6]"
    elif name in _CHOICES:
        if value in _CHOICES[name]:
            return value
        wanted = f"one of {', '.join(_CHOICES[name])}"
    elif name in _CHOICE_LISTS:
        known = _CHOICE_LISTS[name]
        if isinstance(value, _LISTS) and all(each in known for each in value):
            return tuple(each for each in known if each in value)
        wanted = f"a list with any of {', '.join(known)}"
    elif isinstance(value, bool):
        return value
    else:
        wanted = "true or false"
    raise InvalidRulesError(f"{name} must be {wanted}, not {quoted(value)}")


STANDARD = Rules()
_QUICK = Rules(marbles=2, head_start=True)

PRESETS: Mapping[str, Rules] = {
    "standard": STANDARD,
    "quick": _QUICK,
    "kids": replace(_QUICK, tries_in_base=3, safe_start=True, stars="to_home_star"),
    "1965": Rules(extra_turn_needs_move=True, stars="to_home_star"),
    "wahoo": Rules(stars="off", centre="first_star"),
}
