"""The backup, as a file for the browser to save."""

import asyncio
import os
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import BinaryIO

from aiohttp import web

from companion.web.backend import BackupError
from companion.web.guard import refusal
from companion.web.threads import in_own_thread

_DELETE_ON_CLOSE = getattr(os, "O_TEMPORARY", 0)  # Windows cannot otherwise delete an open file.


class Download:
    def __init__(self, write_backup: Callable[[Path], None], one_at_a_time: asyncio.Lock) -> None:
        self._write_backup, self._one_at_a_time = write_backup, one_at_a_time

    async def serve(self, _request: web.Request) -> web.Response:
        async with self._one_at_a_time:
            try:
                file = await in_own_thread(self._make)
            except (BackupError, OSError) as error:
                return refusal(503, str(error))
        saved_as = f'attachment; filename="aggravation-{date.today()}.sqlite3"'
        return web.Response(
            body=file,
            content_type="application/vnd.sqlite3",
            headers={"Content-Disposition": saved_as},
        )

    def _make(self) -> BinaryIO:
        """The file has no name by the time it is sent, and goes when the response closes it."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "backup.sqlite3")
            self._write_backup(path)
            return os.fdopen(os.open(path, os.O_RDONLY | _DELETE_ON_CLOSE), "rb")
