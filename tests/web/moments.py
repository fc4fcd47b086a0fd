"""Screenshots of each moment of a game, to look over after a change: `make picture`."""

import json
import sys
import tempfile
from pathlib import Path

from tests.support.browser import LAPTOP, PHONE, chromium
from tests.support.sim_process import SimProcess

FOLDER = Path("build/moments")

MIDGAME = "classic6 B,B,5,H4/B,B,23,C/B,21,36,H4/B,44,58,H3/B,B,B,66/B,2,73,H4 0"
HELPER = "classic6 H3,H4/B,20/B,30/B,50/60,H4/B,B 0"
CROSS = "cross4 B,B,19,H4/B,B,35,40/B,B,31,C/B,B,B,44 0"
CHASED = "cross4 8,43/B,B/41,H4/- 0"
GRADED = "classic6 14,75/B,B/49,H2/50,53/5,H4/B,18 0"
SENSORS = [f"--position={CROSS}", "--dice=3", "--sensors"]


def menu(steps):
    return [("menu", None), *[("next", 0)] * steps, ("go", 0)]


# A name, the simulator's flags, and the presses, or holes filled and emptied, that lead there.
MOMENTS = [
    ("lobby-empty", [], []),
    ("lobby", ["--as-board"], [("go", 0), ("next", 2), ("next", 2), ("go", 4), ("hint", None)]),
    ("rolloff", ["--dice=3,5"], [("go", 0), ("go", 2), ("go", 4), ("go", 0), ("go", 0), ("go", 2)]),
    ("roll", [f"--position={MIDGAME}"], []),
    ("choose", [f"--position={MIDGAME}", "--dice=3"], [("go", 0), ("next", 0)]),
    ("aggravation", [f"--position={CROSS}", "--dice=3"], [("go", 0), ("next", 0)]),
    ("hint", [f"--position={CHASED}", "--dice=6"], [("go", 0), ("hint", None)]),
    (
        "grades",
        [f"--position={GRADED}", "--teams=2", "--dice=2"],
        [("go", 0), ("hint", None), ("next", 0)],
    ),
    (
        "tally",
        ["--position=cross4 B/B/-/- 0", "--dice=2,2,5,3,2,4"],
        [("go", 0), ("go", 1)] * 3 + menu(7),
    ),
    ("correct", [f"--position={MIDGAME}"], [*menu(4), ("next", 0), ("go", 0), ("next", 0)]),
    ("real-die", [f"--position={CROSS}"], [*menu(6), ("go", 0), *[("next", 0)] * 4]),
    ("colours", [f"--position={MIDGAME}"], [*menu(13), ("next", 0)]),
    ("set-up", [f"--position={MIDGAME}"], []),
    ("as-board", [f"--position={MIDGAME}", "--dice=3", "--as-board"], [("go", 0)]),
    ("moved", ["--position=cross4 B,3/B,8/-/- 0", "--dice=5"], [("go", 0), ("go", 0)]),
    ("undo", ["--position=cross4 B,3/B,8/-/- 0", "--dice=5"], [("go", 0)] * 2 + [("undo", None)]),
    ("no-move", ["--position=cross4 B,B/B,8/-/- 0", "--dice=3"], [("go", 0)]),
    ("declare", [f"--position={HELPER}", "--teams=2"], [("next", 0)]),
    ("menu", [f"--position={MIDGAME}"], [("menu", None), ("next", 0)]),
    ("menu-rules", [], [("menu", None), ("next", 0), ("go", 0), ("next", 0), ("next", 0)]),
    ("set-marbles", [f"--position={MIDGAME}"], menu(3)),
    ("sensors-lifted", SENSORS, [("go", 0), ("19", False)]),
    ("sensors-wrong-hole", SENSORS, [("go", 0), ("19", False), ("21", True)]),
    ("sensors-victim", SENSORS, [("go", 0), ("19", False), ("35", False), ("35", True)]),
    ("sensors-bumped", SENSORS, [("19", False), ("40", False), ("41", True)]),
    ("won", ["--position=classic6 82,H4/-/B,30/-/B,61/- 0", "--dice=3"], [("go", 0)] * 2),
]


def capture(browser, name, flags, presses):
    with (
        tempfile.TemporaryDirectory() as folder,
        SimProcess(Path(folder, "state"), "--fast", *flags) as sim,
    ):
        pages = {"": browser.new_page(**LAPTOP), "-phone": browser.new_page(**PHONE)}
        for page in pages.values():
            page.goto(sim.url)
            page.wait_for_selector("body[data-phase]")
            if name == "set-up":
                page.click("#open-setup")
        for what, how in presses:
            if isinstance(how, bool):
                sim.request("api/marble", json.dumps({"hole": what, "present": how}).encode())
            else:
                sim.press(what, how)
        pages[""].wait_for_timeout(700)
        for suffix, page in pages.items():
            page.screenshot(path=FOLDER / f"{name}{suffix}.png")
            page.close()


if __name__ == "__main__":
    with chromium() as browser:
        for moment in MOMENTS:
            if moment[0] in sys.argv[1:] or not sys.argv[1:]:
                capture(browser, *moment)
    print(f"The screenshots are in {FOLDER}.")
