"""Small values, made in a tenth of the time that frozen dataclasses take."""

from dataclasses import MISSING, dataclass, field, fields
from typing import Any, TypeVar, cast, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[_Class]) -> type[_Class]:
    """A dataclass that mypy holds frozen.

    Python compiles six methods for each frozen dataclass, which for a hundred of them was a sixth
    of the daemon's start. These share theirs.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or it would be made from the signature, slowly.
    methods = {"__init__": _init, "__eq__": _equal, "__hash__": _hash, "__repr__": _repr}
    for name, method in methods.items():
        setattr(cls, name, method)
    made: Any = dataclass(init=False, eq=False, repr=False, slots=True)(cls)
    made.__declared__ = fields(made)
    return cast(type[_Class], made)


def _init(self: Any, /, *given: object, **named: object) -> None:
    declared = self.__declared__
    for each, item in zip(declared, given, strict=False):
        setattr(self, each.name, item)
    for each in declared[len(given) :]:
        item = named.pop(each.name, each.default)
        if item is MISSING:
            if each.default_factory is MISSING:
                raise TypeError(f"{type(self).__name__} needs {each.name!r}")
            item = each.default_factory()
        setattr(self, each.name, item)
    if named or len(given) > len(declared):
        raise TypeError(f"{type(self).__name__} takes {self.__match_args__}, each once")


def _fields(self: Any) -> list[object]:
    return [getattr(self, name) for name in self.__match_args__]


def _equal(self: object, other: object) -> bool:
    return type(other) is type(self) and _fields(self) == _fields(other)


def _hash(self: object) -> int:
    return hash((type(self), *_fields(self)))


def _repr(self: object) -> str:
    return f"{type(self).__name__}({', '.join(map(repr, _fields(self)))})"
