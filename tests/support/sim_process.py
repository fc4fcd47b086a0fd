"""`aggravation sim` as a real process, and its API."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from random import Random

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
SEEDED_DICE = "--dice=" + ",".join(Random(0).choices("123456", k=500))
"""It comes first, so that a test's own --dice replaces it."""


class Api:
    def __init__(self, url):
        self.url = url

    def request(self, path, body=None, headers=None):
        """The status and the JSON of an answer, whatever the status."""
        request = urllib.request.Request(self.url + path, body, headers or {})
        try:
            with DIRECT.open(request, timeout=30) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as error:
            with error:
                return error.code, json.load(error)

    @property
    def state(self):
        return self.request("api/state")[1]

    def press(self, button, seat=None):
        body = json.dumps({"button": button, "seat": seat}).encode()
        status, state = self.request("api/press", body, {"Content-Type": "application/json"})
        assert status == 200, state
        return state


class SimProcess(Api):
    def __init__(self, state_dir, *flags, port=0, command=(sys.executable, "-m", "companion")):
        usual = "--no-browser", f"--port={port}", f"--state-dir={state_dir}", SEEDED_DICE
        self.process = subprocess.Popen(
            [*command, "sim", *usual, *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=state_dir.parent,
        )
        ready = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert ready, self.process.communicate()[1]
        super().__init__(ready[0])
        self.port = int(ready[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        return self.process.communicate()[1]
