"""The README's animation: two turns in the simulator, filmed a frame at a time.

The table's clock and the page's animations are stepped together, so a busy computer drops no frame.
"""

import io
from pathlib import Path

from PIL import Image

from tests.pictures.running import new_table, page_of
from tests.support.browser import chromium, click

ANIMATION = Path("docs/game.webp")
POSITION = "classic6 B,B,5,H4/B,B,23,C/B,21,36,H4/B,44,58,H3/B,B,B,66/B,2,73,H4 0"
DICE = (3, 1)
NAMES = ("Ava", "Ben", "Grandma", "Dad", "Mum", "Leo")
_SCREEN = {"viewport": {"width": 1280, "height": 720}, "device_scale_factor": 0.75}
_FRAME_MS = 80

_STEP_THE_PAGE = """async (ms) => {
    const { confirmedFrame } = await import("./static/socket.js");
    await confirmedFrame();
    for (const animation of document.getAnimations()) animation.currentTime += ms;
}"""


class Camera:
    def __init__(self, table, page):
        self._table, self._page, self.frames = table, page, []
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})

    def film(self, seconds):
        for _ in range(round(1000 * seconds / _FRAME_MS)):
            self._table.now += _FRAME_MS / 1000
            self._table.sim.daemon.settled().result()
            self._page.evaluate(_STEP_THE_PAGE, _FRAME_MS)
            self.frames.append(self._page.screenshot(type="jpeg", quality=95))


def play(page, camera):
    camera.film(0.6)
    for hole, seconds in (("D4", 1.3), ("5", 0.5), ("21", 2), ("D4", 1)):
        click(page, hole)
        camera.film(seconds)
    for key, seconds in (("h", 1.8), ("Space", 1.1)):
        page.keyboard.press(key)
        camera.film(seconds)


def main():
    with (
        chromium() as browser,
        new_table(NAMES, position=POSITION, dice=DICE) as table,
        page_of(table, browser, **_SCREEN) as page,
    ):
        camera = Camera(table, page)
        play(page, camera)
    first, *rest = (Image.open(io.BytesIO(frame)) for frame in camera.frames)
    first.save(ANIMATION, save_all=True, append_images=rest, duration=_FRAME_MS, quality=70)
    print(f"{ANIMATION} takes {ANIMATION.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
