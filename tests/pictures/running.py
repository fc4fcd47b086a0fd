"""A table on the fake clock with its page open, so that the lights hold still for a picture."""

import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.web.listening import listen
from companion.web.server import serving
from tests.support.table import MENU, Table


@contextmanager
def new_table(names=(), has_real_board=False, **options):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Table(Path(folder), has_real_board=has_real_board, **options)) as table,
    ):
        if names:
            table.set_up(seats=[{"name": name} if name else {} for name in names])
            table.press(MENU, MENU)  # So that the prompt no longer speaks of the names.
        yield table


@contextmanager
def page_of(table, browser, **screen):
    with ExitStack() as stack:
        listener = stack.enter_context(listen(0))
        url = stack.enter_context(serving(table.sim, listener, None, ("127.0.0.1", 0)))
        loop = threading.Thread(target=table.sim.daemon.run)
        loop.start()
        stack.callback(loop.join)
        stack.callback(table.sim.daemon.stop)
        page = stack.enter_context(browser.new_page(**screen))
        page.goto(url)
        page.wait_for_selector("body[data-phase]")
        yield page
