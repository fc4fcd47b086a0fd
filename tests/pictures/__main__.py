import io
from pathlib import Path

from PIL import Image

from tests.pictures import screenshots
from tests.pictures.buttons import five_buttons
from tests.support.browser import chromium

FOLDER = Path("docs/playing/pictures")
SCREENSHOTS = {
    "first-screen": screenshots.first_screen,
    "line-up": screenshots.line_up,
    "own-board": screenshots.own_board,
    "places": screenshots.places,
    "turn": screenshots.turn,
    "lights": screenshots.lights,
    "menu": screenshots.menu,
}

(FOLDER / "buttons.svg").write_bytes(five_buttons())
with chromium() as browser:
    for name, take in SCREENSHOTS.items():
        Image.open(io.BytesIO(take(browser))).save(FOLDER / f"{name}.webp", quality=80)
print(f"The manual's pictures are in {FOLDER}.")
