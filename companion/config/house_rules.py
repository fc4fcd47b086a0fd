"""House rules as people write them, in a config, on a command line or in JSON."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, TypeAlias

from companion.config_section import KeyedError, KeyFault
from companion.parsers import preset_name, switch, whole, word
from companion.rules import PRESETS, InvalidRulesError, Rules
from companion.rules.errors import unknown
from companion.rules.house import option_ranges

_Single: TypeAlias = bool | int | float | str | None
WrittenRules: TypeAlias = _Single | dict[str, _Single | list[_Single]]
"""In JSON, a preset's name or an object of house rules."""

_STANDARD = asdict(Rules())


def read_rules(written: object, presets: Mapping[str, Rules] = PRESETS) -> Rules:
    """From a preset's name, or from house rules on top of the optional key `preset`."""
    if not isinstance(written, dict):
        return presets[preset_name(written, presets)]
    rules = Rules()
    seen: set[str] = set()
    faults = []
    for key in sorted(written, key=lambda key: word(key) != "preset"):
        name = word(key)
        try:
            if name in seen:
                raise ValueError(f"{name} is given twice; keep one")
            if name == "preset":
                rules = presets[preset_name(written[key], presets)]
            elif name in _STANDARD:
                rules = replace(rules, **plain_rules({name: written[key]}))
            else:
                why = unknown("house rule", key, ("preset", *_STANDARD))
                faults.append(KeyFault((name,), why, is_unknown_key=True))
                continue
        except ValueError as error:
            faults.append(KeyFault((name,), str(error)))
        seen.add(name)
    if faults:
        raise KeyedError(*faults)
    return rules


def with_house_rule(rules: Rules, written: str) -> Rules:
    """From `NAME=VALUE`, where a list has commas and needs no brackets."""
    key, equals, value = written.partition("=")
    name = word(key)
    if name not in _STANDARD:
        raise InvalidRulesError(unknown("house rule", key, _STANDARD))
    if not equals:
        raise InvalidRulesError(f"{name} needs a value; write it as {name}=VALUE")
    is_list = isinstance(_STANDARD[name], tuple)
    return replace(rules, **plain_rules({name: _listed(value) if is_list else value}))


def plain_rules(written: Mapping[str, object]) -> dict[str, Any]:
    """As `Rules` spells them. What makes no sense stays as it was written, for `Rules` to quote."""
    return {word(key): _plain(word(key), value) for key, value in written.items()}


def _plain(name: str, value: object) -> object:
    match _STANDARD.get(name):
        case bool():
            with suppress(ValueError):
                return switch(value)
        case int() | None if name in _STANDARD:
            return whole(value)
        case tuple() if name in option_ranges():
            return [word(each) for each in (value if isinstance(value, list) else _listed(value))]
        case tuple():
            return [whole(face) for face in (value if isinstance(value, list) else [value])]
        case str() if word(value) in option_ranges()[name]:
            return word(value)
        case str() if word(value) in ("false", "no"):
            return "off"
    return value


def _listed(value: object) -> list[str]:
    """The items of a list that was written as one piece of text."""
    if word(value) in ("false", "no", "none", "off"):
        return []
    return re.findall(r"[^\s,\[\]'\"]+", str(value))
