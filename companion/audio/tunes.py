"""The board's tunes, as a speaker plays them.

They keep between 500 and 1,000 Hz, since the buzzer plays them two octaves up, and a piezo is
only loud from 2 to 4 kHz.
"""

from typing import TypeAlias

Tune: TypeAlias = tuple[tuple[int, float], ...]
"""Notes in hertz and seconds."""

_C, _C_SHARP, _D, _E, _F, _G, _A, _B_FLAT, _B = 523, 554, 587, 659, 698, 784, 880, 932, 988
_SCALE = (_C, _D, _E, _F, _G, _A)

CLICK: Tune = ((_E, 0.03),)
REFUSED: Tune = ((_C_SHARP, 0.06), (_C, 0.12))
ROLLED: Tune = ((_D, 0.05), (_G, 0.05), (_B, 0.08))
NO_MOVE: Tune = ((_F, 0.12), (_C, 0.2))
MOVED: Tune = ((_C, 0.08),)
SENT_BACK: Tune = ((_B_FLAT, 0.08), (_G, 0.08), (_E, 0.08), (_C_SHARP, 0.16))
QUESTION: Tune = ((_D, 0.12), (_B_FLAT, 0.22))
CHEER: Tune = ((659, 0.08), (784, 0.08), (988, 0.2))
WON: Tune = ((_C, 0.13), (_E, 0.13), (_G, 0.26), (_E, 0.13), (_G, 0.5))
SCALE: Tune = tuple((note, 0.25) for note in (*_SCALE, _B))


def _run(seconds: float, *notes: int) -> Tune:
    return tuple((note, seconds) for note in notes)


# Each of these goes with a light show, and ends before it does.
SHORTCUT: Tune = (*_run(0.05, _C, _D, _E, _G, _D, _E, _G, _A, _E, _G, _A), (_B, 0.2))
AGGRAVATED: Tune = (
    *_run(0.05, _B, _F, _B, _F, _B, _F),
    *_run(0.1, _B_FLAT, _A, _G, _F, _E, _D),
    (_C, 0.12),
    (_G, 0.25),
)
HOME: Tune = (*_run(0.1, _D, _G, _B, _G), (_B, 0.25), *_run(0.1, _A, _G, _A), (_B, 0.45))
VICTORY: Tune = (
    *_run(0.12, _C, _E, _G, _E),
    (_G, 0.35),
    *_run(0.12, _D, _F, _A, _F),
    (_A, 0.35),
    *_run(0.12, _G, _A, _B, _A),
    (_B, 0.7),
)


def count(number: int) -> Tune:
    """Counting climbs a scale."""
    return ((_SCALE[number - 1], 0.06),)
