"""The game's own values: boards, rules and chains of holes."""

from collections.abc import Callable

from companion.board import SPARE, circuit_chain, reference_chain, simple_chain
from companion.config.house_rules import read_rules
from companion.config_section import KeyedError
from companion.parsers import whole, word
from companion.rules import PRESETS, Board, Rules
from companion.rules.board import Hole
from companion.rules.errors import quoted

MOST_PRESETS = 5
NAMED_CHAINS: dict[str, Callable[[Board, bool], tuple[Hole, ...]]] = {
    "reference": reference_chain,
    "simple": simple_chain,
    # The circuit boards exist in one shape, whatever the config's board.
    "circuit": lambda _, has_die: circuit_chain(Board.named("classic6"), has_die),
}
"""Each takes the board, and whether it has a die."""


def board(value: object) -> Board:
    return Board.named(str(value))


def rules(value: object, family_presets: dict[str, Rules]) -> Rules:
    return read_rules(value, {**PRESETS, **family_presets})


def presets(value: object) -> dict[str, Rules]:
    if not isinstance(value, dict) or not all(isinstance(own, dict) for own in value.values()):
        raise ValueError("give each preset a section, as [presets.grandma], with its rules below")
    if len(value) > MOST_PRESETS:
        raise ValueError(f"the menu has room for {MOST_PRESETS}, not {len(value)}")
    for name in value:
        if not 0 < len(name.strip()) <= 30 or not name.isprintable():
            raise ValueError(f"a preset's name is 1 to 30 visible characters, not {quoted(name)}")
        if word(name) in (*PRESETS, "house", "custom"):
            raise ValueError(f"the name {quoted(name)} is taken; choose another")
    family_presets: dict[str, Rules] = {}
    for name, own in value.items():
        try:
            family_presets[name.strip()] = rules(own, family_presets)
        except KeyedError as error:
            raise KeyedError(*error.under(word(name))) from None
    return family_presets


def chain(value: object) -> tuple[Hole, ...] | str:
    """The holes in wiring order, or the name of an order."""
    if isinstance(value, list):
        return tuple(str(whole(hole)).strip().upper() or SPARE for hole in value)
    if word(value) not in NAMED_CHAINS:
        names = ", ".join(map(repr, NAMED_CHAINS))
        raise ValueError(f"must be {names} or a list of holes, not {quoted(value)}")
    return word(value)
