"""Changing a config's keys, and leaving the rest of the file alone."""

import contextlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, MutableMapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from companion.board import PIPS, reference_chain
from companion.config import values
from companion.config.reading import ConfigError, load_config, read_text
from companion.config.syntax import mended
from companion.parsers import word
from companion.rules.board import Board, Hole

_HOLES_A_LINE = 10


def require_writable(path: Path) -> None:
    with _reporting(path), tempfile.TemporaryFile(dir=path.resolve().parent):
        pass


def with_setting(text: str, section: str | None, key: str, value: object) -> str:
    """With no section, the key is one of the file's top level."""
    table = document = _parse(text)
    if section:
        table = document.setdefault(_spelling(document, section), tomlkit.table())
    table[_spelling(table, key)] = value
    return tomlkit.dumps(document)


def with_wiring(text: str, board: Board, order: str, chain: Sequence[Hole] | None) -> str:
    """Without a chain, the file's own is left as it is."""
    document = _parse(text)
    leds = document.setdefault(_spelling(document, "leds"), tomlkit.table())
    leds[_spelling(leds, "order")] = order
    if chain is None:
        return tomlkit.dumps(document)
    key = _spelling(leds, "chain")
    old = leds.get(key)
    comments = re.findall(r"# ?(.*)", old.as_string()) if isinstance(old, Array) else []
    if tuple(chain) == reference_chain(board, has_die=PIPS[0] in chain) and not comments:
        leds[key] = "reference"
    elif not isinstance(old, Array) or values.chain(old.unwrap()) != tuple(chain):
        leds[key] = list(chain) if isinstance(leds, InlineTable) else _array(chain, comments)
    return tomlkit.dumps(document)


def write_wiring(path: Path, board: Board, order: str, chain: Sequence[Hole] | None) -> None:
    """The file is replaced whole or not at all, and the old one is kept beside it."""
    target = path.resolve()
    with _reporting(path), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        text = with_wiring(read_text(path) if target.exists() else "", board, order, chain)
        fresh = Path(scratch, target.name)
        with fresh.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        load_config(fresh)
        if target.exists():
            shutil.copy2(target, _unused_backup(target))
            shutil.copymode(target, fresh)
            if sys.platform != "win32":
                with contextlib.suppress(PermissionError):  # Only root may give a file away.
                    os.chown(fresh, target.stat().st_uid, target.stat().st_gid)
        else:
            fresh.chmod(0o644)  # The service's user must read it.
        fresh.replace(target)


def _parse(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError:
        return tomlkit.parse(mended(text))


def _unused_backup(target: Path) -> Path:
    names = (Path(f"{target}.bak{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not name.exists())


def _spelling(table: MutableMapping[str, Any], key: str) -> str:
    return next((written for written in table if word(written) == key), key)


def _array(chain: Sequence[Hole], comments: Sequence[str]) -> Array:
    array = tomlkit.array()
    for comment in comments:
        array.add_line(comment=comment)
    for start in range(0, len(chain), _HOLES_A_LINE):
        array.add_line(*chain[start : start + _HOLES_A_LINE])
    array.add_line(indent="")
    return array


@contextlib.contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, TOMLKitError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ConfigError(
            f"{path}: cannot write the config ({cause}); use sudo, or give another --config"
        ) from None
