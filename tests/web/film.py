"""The README's animation, filmed from a few turns in the simulator at their real speed."""

import base64
import io
import json
import tempfile
from itertools import pairwise
from pathlib import Path

from PIL import Image

from tests.support.browser import LAPTOP, chromium, click, expect_phase
from tests.support.sim_process import SimProcess

ANIMATION = Path("docs/game.webp")
POSITION = "classic6 B,B,5,H4/B,B,23,C/B,21,36,H4/B,44,58,H3/B,B,B,66/B,2,73,H4 0"
DICE = "3,1,2"
NAMES = ["Ava", "Ben", "Grandma", "Dad", "Mum", "Leo"]
_WIDTH = 900
_FRAME_SECONDS = 1 / 12


def play(page):
    def press(key, then_wait):
        page.keyboard.press(key)
        page.wait_for_timeout(1000 * then_wait)

    page.wait_for_timeout(1000)
    press("Space", then_wait=2)
    click(page, "5")
    page.wait_for_timeout(1000)
    click(page, "21")
    page.wait_for_timeout(3000)
    press("Space", then_wait=1.5)
    press("h", then_wait=3)
    press("Space", then_wait=2)


def film(page):
    """Each frame that the browser painted, with its time."""
    frames, session = [], page.context.new_cdp_session(page)

    def keep(frame):
        frames.append((frame["metadata"]["timestamp"], frame["data"]))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    session.send("Page.startScreencast", {"format": "jpeg", "quality": 95, "maxWidth": _WIDTH})
    play(page)
    session.send("Page.stopScreencast")
    return frames


def save(frames):
    kept = frames[:1]
    for frame in frames:
        if frame[0] >= kept[-1][0] + _FRAME_SECONDS:
            kept.append(frame)
    durations = [round(1000 * (then - now)) for (now, _), (then, _) in pairwise(kept)]
    first, *rest = (Image.open(io.BytesIO(base64.b64decode(data))) for _, data in kept[:-1])
    first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, quality=70)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        SimProcess(Path(folder), f"--position={POSITION}", f"--dice={DICE}") as sim,
        chromium() as browser,
    ):
        seats = [{"name": name} for name in NAMES]
        sim.request("api/setup", json.dumps({"seats": seats}).encode())
        page = browser.new_page(**LAPTOP)
        page.goto(sim.url)
        expect_phase(page, "roll")
        page.wait_for_timeout(3000)  # For the wood to be drawn.
        save(film(page))
    print(f"{ANIMATION} takes {ANIMATION.stat().st_size // 1000} kB.")
