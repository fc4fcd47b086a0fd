"""The map and the mends that were made at the board, as the terminal's commands see them."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from companion.board import SPARE
from companion.board.mending import Chain, Mend, MendedChain, mended, mends_in_force
from companion.board.string_map import StringMap, chain_in_force
from companion.config import Config
from companion.devices.host.findings import Finding
from companion.store.errors import StoreError
from companion.store.history import stored_preferences

_Stored = TypeVar("_Stored")


def chain_in_use(config: Config, state_dir: Path | None) -> Chain:
    return mended(*_wired_and_mends(config, state_dir))


def check_chain(config: Config, state_dir: Path | None) -> Iterator[Finding]:
    wired, mends = _wired_and_mends(config, state_dir)
    if wired != config.chain:
        yield Finding("ok", "chain", "mapped at the board, in place of the config's")
    if dark := [hole for hole in config.chain if hole != SPARE and hole not in wired]:
        yield Finding("ok", "chain", f"the map has no pixel for {', '.join(dark)}")
    for pixel, spare in mends:
        how = "is skipped" if spare is None else f"is replaced by pixel {spare}"
        yield Finding("ok", "chain", f"pixel {pixel} {how}, by a mend at the board")


def _wired_and_mends(config: Config, state_dir: Path | None) -> tuple[Chain, tuple[Mend, ...]]:
    wired = chain_in_force(_read(state_dir, "string_map", StringMap), config.board, config.chain)
    return wired, mends_in_force(_read(state_dir, "mended_chain", MendedChain), wired)


def _read(state_dir: Path | None, name: str, kind: type[_Stored]) -> _Stored | None:
    try:
        stored = {} if state_dir is None else stored_preferences(state_dir)
        return msgspec.convert(stored.get(name), kind)
    except (StoreError, msgspec.ValidationError):  # Unreadable saves have a check of their own.
        return None
