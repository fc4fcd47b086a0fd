#!/usr/bin/python3
"""Install the board's service from this clone. See docs/building/pi.md, or add --help."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.dont_write_bytecode = True  # It would be root's, in someone's clone.

from companion.devices.host.machine import Machine  # noqa: E402
from companion.pi.installer.changes import execute  # noqa: E402
from companion.pi.installer.clone import main  # noqa: E402

if __name__ == "__main__":
    os.umask(0o022)
    sys.exit(main(sys.argv[1:], Machine.this_one(), execute))
