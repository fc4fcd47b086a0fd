import json
import threading
from contextlib import ExitStack

import pytest

from companion.daemon.web_backend import WebBackend
from companion.store.secret import KeysOnDisk, make_secret
from companion.web.listening import listen
from companion.web.server import serving
from tests.support.browser import LAPTOP, chromium
from tests.support.sim_process import Api, SimProcess


@pytest.fixture
def sim(tmp_path):
    """Starts `aggravation sim` with some flags. Each start shares one state directory."""
    started = []

    def start(*flags, **options):
        started.append(SimProcess(tmp_path / "state", *flags, **options))
        return started[-1]

    yield start
    for process in started:
        if process.process.returncode is None:
            assert process.kill() == ""


@pytest.fixture
def served(board, monkeypatch):
    """As `board`, with its loop running and its page served. It starts sooner than `sim`."""
    # Or a browser on a busy machine would be refused for being behind the board.
    monkeypatch.setattr("companion.web.live._MOST_LAG_SECONDS", 30)
    with ExitStack() as stack:

        def serve(position=None, paired=False, prepare=lambda _table: None, fast=True, **options):
            table = board(position, fast=fast, **options)
            prepare(table)
            daemon, listener = table.sim.daemon, stack.enter_context(listen(0))
            source = WebBackend(table.config, daemon) if paired else table.sim
            keys = KeysOnDisk(table.state_dir) if paired else None
            api = Api(stack.enter_context(serving(source, listener, keys, ("127.0.0.2", 0))))
            api.table, api.port = table, listener.getsockname()[1]
            api.key = make_secret(table.state_dir)
            api.paired = {"Authorization": f"Bearer {api.key}"}
            api.set_up = lambda form: api.request(
                "api/setup", json.dumps(form).encode(), api.paired
            )
            loop = threading.Thread(target=table.sim.run)
            loop.start()
            stack.callback(loop.join)
            stack.callback(table.sim.stop)
            return api

        yield serve


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a board's page, and fails on a script's error or a request to anywhere else.

    The timers of a page that `is_paused` run only when the test moves `page.clock` on.
    """
    pages, faults = [], []

    def visit(board, device=LAPTOP, query="", ready="body[data-phase]", is_paused=False):
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda request: request.url.startswith(board.url) or faults.append(request)
        )
        if is_paused:
            page.clock.pause_at(0)
        page.goto(board.url + query)
        page.wait_for_selector(ready)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Together, the tests that drive a browser would take `make test` past three minutes."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
