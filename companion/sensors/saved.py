"""The calibration's file, beside the saved games. Only this module of the package does I/O.

It is JSON, with `format` and `holes`, and each hole has the fields of `Levels`. A backup leaves it
out, since it belongs to one board.
"""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.rules.board import Hole
from companion.sensors.calibration import Calibration, Levels
from companion.sensors.scan import FULL_SCALE

FILE = "sensors.json"
_FORMAT = 1
_AGAIN = "choose Check the board in the menu, and calibrate the sensors again"


class CalibrationError(Exception):
    pass


def load(directory: Path, holes: Sequence[Hole]) -> Calibration | None:
    """None if the board has never been calibrated."""
    path = directory / FILE
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] != _FORMAT:
            raise CalibrationError(f"{path} is from another version: upgrade, or {_AGAIN}.")
        return {hole: _checked(Levels(**saved["holes"][hole])) for hole in holes}
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CalibrationError(
            f"{path} cannot be read ({error.strerror}): check its owner, or try with sudo."
        ) from None
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CalibrationError(f"{path} is damaged: {_AGAIN}.") from None


def _checked(levels: Levels) -> Levels:
    is_in_range = -FULL_SCALE <= levels.empty <= FULL_SCALE and all(
        0 <= counts <= 2 * FULL_SCALE for counts in (levels.noise, levels.marble)
    )
    if not is_in_range or not isinstance(levels.is_dead, bool):
        raise ValueError(levels)
    return levels


def save(directory: Path, calibration: Calibration) -> None:
    """A power cut leaves the old file or the new one."""
    holes = {
        hole: {name: round(value, 1) for name, value in levels._asdict().items()}
        | {"is_dead": levels.is_dead}
        for hole, levels in calibration.items()
    }
    draft = directory / f"{FILE}.new"
    try:
        with draft.open("w") as file:
            json.dump({"format": _FORMAT, "holes": holes}, file, indent=1)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(directory / FILE)
        if sys.platform != "win32":  # Windows cannot open a directory.
            folder = os.open(directory, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    except OSError as error:
        raise CalibrationError(
            f"The sensors' calibration cannot be kept in {directory} ({error.strerror}): "
            "check the disk."
        ) from None
