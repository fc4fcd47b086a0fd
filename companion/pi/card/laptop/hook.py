"""The words in cmdline.txt that make a Pi look at its card, whatever else sets that Pi up.

They hand systemd one more unit, as a credential, and the start is otherwise as usual. So they can
stay for good, and the Pi never has to rewrite the file that it starts from. `systemd.run=` would
replace the whole start, and Imager's firstrun.sh already uses it.
"""

import base64
import re

from companion.pi.installer import places

FILE = "cmdline.txt"
_UNIT = "aggravation-hook.service"
_OWN_WORD = re.compile(rb"[ \t]systemd\.\S*" + re.escape(_UNIT.encode()) + rb"\S*")


def with_hook(cmdline: bytes) -> bytes:
    """The words go last on the first line, which is the only one that a Pi reads."""
    words = _words()
    if b"".join(_OWN_WORD.findall(cmdline)) == words:
        return cmdline
    rest = _OWN_WORD.sub(b"", cmdline)
    return re.sub(rb"\s*[^\r\n]*", lambda line: line[0] + words, rest, count=1)


def _words() -> bytes:
    unit = re.sub(rb"(?m)^#.*\n", b"", places.shipped(_UNIT))
    credential = f"systemd.extra-unit.{_UNIT}:{base64.b64encode(unit).decode()}"
    return f" systemd.set_credential_binary={credential} systemd.wants={_UNIT}".encode()
