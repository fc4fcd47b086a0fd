"""The menu's icons, and their order. Built boards have them engraved, so an entry never moves."""


def _ring(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.2f} {y}{half} {2 * radius} 0{half} {-2 * radius} 0"


_DOTS = _ring(-0.12, 0.12, 0.02) + _ring(0, 0, 0.02) + _ring(0.12, -0.12, 0.02)
_RAYS = "M0 -.32v.09M0 .32v-.09M-.32 0h.09M.32 0h-.09"
_SLANT_RAYS = "M-.23 -.23l.06 .06M.23 .23l-.06 -.06M-.23 .23l.06 -.06M.23 -.23l-.06 .06"
_JIGSAW = "M-.3 -.13H-.14a.1 .1 0 1 1 .11 0H.13V.03a.1 .1 0 1 1 0 .11V.3H-.3Z"

MENU_ICONS = {
    "new_game": "M0 -.26V.26M-.26 0H.26",
    "rules": "M0 -.16L-.3 -.24V.18L0 .26L.3 .18V-.24ZV.26",
    "teams": _ring(-0.13, 0, 0.19) + _ring(0.13, 0, 0.19),
    "set_marbles": "M0 -.3V.08M-.13 -.05L0 .08L.13 -.05M-.28 .08a.3 .3 0 0 0 .56 0",
    "correct": _ring(-0.19, 0, 0.12) + "M0 0H.32M.19 -.13L.32 0L.19 .13",
    "seats": _ring(0, -0.15, 0.13) + "M-.25 .3a.25 .25 0 0 1 .5 0Z",
    "real_die": "M-.26 -.26H.26V.26H-.26Z" + _DOTS,
    "tally": "M-.21 -.25v.5M-.07 -.25v.5M.07 -.25v.5M.21 -.25v.5M-.32 .15L.32 -.15",
    "last_round": "M.08 -.28A.29 .29 0 1 0 .28 .1A.24 .24 0 0 1 .08 -.28Z",
    "old_game": "M-.26 .22H.08a.18 .18 0 0 0 0 -.36H-.26M-.12 -.28L-.26 -.14L-.12 0",
    "brightness": _ring(0, 0, 0.13) + _RAYS + _SLANT_RAYS,
    "sound": "M-.3 -.1H-.15L.05 -.26V.26L-.15 .1H-.3ZM.18 -.15a.2 .2 0 0 1 0 .3",
    "motion": "M-.3 -.1q.15 -.2 .3 0t.3 0M-.3 .13q.15 -.2 .3 0t.3 0",
    "colours": "M-.33 0Q0 -.38 .33 0Q0 .38 -.33 0Z" + _ring(0, 0, 0.08),
    "power_off": "M0 -.3V0M-.16 -.17a.25 .25 0 1 0 .32 0",
    "recap": "M-.18 -.28H.18V-.12a.18 .18 0 0 1 -.36 0ZM0 .06V.28M-.16 .28H.16",
    "puzzles": _JIGSAW,
    "checks": "M-.26 .26L0 0M.16 -.3A.18 .18 0 1 0 .3 -.16L.17 -.06L.06 -.17Z",
}
"""Each icon as the strokes of an SVG path, in hole pitches about its own centre."""

_LAST_CLOCKWISE = ("checks", "puzzles", "recap")
ENTRIES_CLOCKWISE = (
    *(each for each in MENU_ICONS if each not in _LAST_CLOCKWISE),
    *_LAST_CLOCKWISE,
)
"""The order of their holes from seat 0's Start, which is nearly the order of the menu."""
