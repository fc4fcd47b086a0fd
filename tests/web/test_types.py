"""What a real board sends must have the shapes that the page's types.d.ts declares."""

import json
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from companion.store.store import Finished, Store
from companion.web.pages import STATIC
from tests.support import outgrowing
from tests.support.browser import expect_phase

TSC = Path(__file__).parents[2] / ".ci/page/node_modules/.bin/tsc"
# The JSON may have keys that the page does not read.
AT_LEAST = """
type Fields<T> = { [Key in keyof T]: AtLeast<T[Key]> };
type AtLeast<T> =
  T extends unknown[] ? Fields<T> : T extends object ? Fields<T> & Record<string, unknown> : T;
"""

pytestmark = [pytest.mark.slow, pytest.mark.needs("node", TSC)]


def type_errors(folder, samples):
    lines = [f"({json.dumps(sample)}) satisfies AtLeast<{kind}>;" for kind, sample in samples]
    (folder / "samples.ts").write_text(AT_LEAST + "\n".join(lines))
    shutil.copy(STATIC / "types.d.ts", folder)
    command = [TSC, "--noEmit", "--strict", "types.d.ts", "samples.ts"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.stdout + result.stderr


def with_a_past_game(table):
    table.close()
    with closing(Store(table.state_dir, table.config.board)) as store:
        store.save([*outgrowing.good_game(), Finished()], {})
    table.restart(fast=True)
    table.set_up(seats=[{"name": "Ava"}, {"name": "Ben"}, {}, {}])


def test_the_boards_json_fits_the_pages_types(served, visit, tmp_path):
    board = served(config='board = "cross4"', prepare=with_a_past_game)
    page, frames = visit(board), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda it: frames.append(it)))
    page.reload()
    page.wait_for_selector("body[data-phase]")
    page.get_by_role("button", name="Games").click()
    page.locator("#games-screen .rows button").last.click()
    page.get_by_role("button", name="One roll back").click()
    expect_phase(page, "replay")
    samples = [
        (f'Gets["{route}"]', board.request(f"api/{route}")[1])
        for route in ("setup", "games", "games/1", "players", "puzzles", "scoreboard")
    ]
    page.get_by_role("button", name="Puzzles").click()
    page.locator(".solver").first.click()
    expect_phase(page, "puzzle")
    page.click("#stop-puzzles")
    page.keyboard.press("m")
    expect_phase(page, "menu")

    samples += [("Message", json.loads(frame)) for frame in frames]
    assert type_errors(tmp_path, samples) == ""
    state = board.state
    state["promt"] = state.pop("prompt")
    assert "'prompt' is missing" in type_errors(tmp_path, [("State", state)])
