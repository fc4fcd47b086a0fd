"""An old database and its copy as one `Source`. A row is believed if the game replays with it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from companion.store.journal import ChoicesRow, GamesRow
from companion.store.old_formats.old_events import Conversion, players_in
from companion.store.old_formats.old_file import OldFile, OldListing, OldRow
from companion.store.old_formats.old_people import OldPeople, Seating
from companion.store.playback import NONSENSE, Row

_LATEST_REPLAYED = 100
"""An earlier game that is finished, and that the files agree on, is taken on trust."""
_MOST_BY_CHANCE = 20
_WIDEST_GAP = 10_000
"""A game number this far beyond all the others is damage."""


class OldSource:
    def __init__(self, files: Sequence[OldFile]) -> None:
        """Where they differ and replay equally far, the first is believed."""
        self._files = files
        self._run_starts = {
            run.start for file in files for runs in file.runs.values() for run in runs
        }
        self.is_intact = all(file.is_intact for file in files)
        self.listings = dict(self._read_listings())
        self.last_number = 0
        for number in sorted({number for file in files for number in (*file.listings, *file.runs)}):
            if number < self.last_number + _WIDEST_GAP:
                self.last_number = number
        stored = self._latest_choices()
        in_order = partial(sorted, key=lambda listed: listed.taken_up)
        current = {listed.board: listed for listed in in_order(self.listings.values())}
        self._people = OldPeople(stored, list(self._seatings()), in_order(current.values()))
        todays = self._people.todays_choices()
        self.choices = {name: ChoicesRow(name, 1, text) for name, text in todays.items()}
        lost = {name for file in files for name in file.choices} - stored.keys()
        self.choices_seen = len(self.choices) + len(lost)
        self.has_seen_every_choice = any(file.has_seen_every_choice for file in files)
        self._cut_short: set[int] = set()
        self._last_read: tuple[int, list[Row]] = 0, []

    def _read_listings(self) -> Iterator[tuple[int, GamesRow]]:
        """A game's length is known only once it has been read."""
        for number in {number for file in self._files for number in file.listings}:
            usable = [
                listed
                for listed in self._old_listings(number)
                if isinstance(listed.board, str) and isinstance(listed.taken_up, int)
            ]
            if usable:
                board, finished, taken_up = max(usable, key=lambda listed: listed.taken_up)
                yield number, GamesRow(number, board, int(finished == 1), taken_up, length=0)

    def _old_listings(self, number: int) -> list[OldListing]:
        return [file.listings[number] for file in self._files if number in file.listings]

    def _latest_choices(self) -> dict[str, Any]:
        found = [each for file in reversed(self._files) for each in file.choices.items()]
        latest = {}
        for name, choice in sorted(found, key=lambda each: each[1].age):
            try:
                latest[name] = json.loads(choice.text)
            except NONSENSE:
                self.is_intact = False
        return latest

    def _seatings(self) -> Iterator[Seating]:
        for event_id in sorted({each for file in self._files for each in file.seatings}):
            for file in self._files:
                with suppress(*NONSENSE):
                    game, row = file.seatings[event_id]
                    yield from [Seating(game, *each) for each in players_in(row).items()]
                    break

    def has_different_games(self) -> bool:
        """Damage that leaves a game replaying changes a row, or drops some. It writes no more."""
        shared = set.intersection(*(set(file.runs) for file in self._files))
        versions = self._versions(max(shared)) if shared else []
        if len(versions) < 2:
            return False
        shorter, longer = sorted(versions, key=len)
        are_whole = all(self._woven(max(shared), [rows]).taken == rows for rows in versions)
        return are_whole and len(set(shorter) - set(longer)) > 1

    def rows(self, number: int, first: int) -> list[Row]:
        if self._last_read[0] != number:
            self._last_read = number, self._read(number)
        return self._last_read[1][first:]

    def goes_on(self, number: int, length: int) -> bool:
        return number in self._cut_short

    def outline(self, listed: GamesRow) -> None:
        return None

    def stored_events(self, listed: GamesRow) -> None:
        return None

    def _versions(self, number: int) -> list[list[OldRow]]:
        """Leaves out one that is merely behind another."""
        versions: list[list[OldRow]] = []
        for file in self._files:
            rows = file.rows(number)
            if rows and not any(rows == version[: len(rows)] for version in versions):
                versions.append(rows)
                self.is_intact = self.is_intact and file is self._files[0]
        return versions

    def _read(self, number: int) -> list[Row]:
        versions, listings = self._versions(number), self._old_listings(number)
        if not listings and sum(map(len, versions)) <= 1:
            return []  # At most a row whose game number was ruined.
        is_settled = (
            len(versions) == 1
            and number in self.listings
            and number <= self.last_number - _LATEST_REPLAYED
            and all(listed.finished == 1 for listed in listings)
        )
        if is_settled and (trusted := self._woven(number, versions, False)).taken == versions[0]:
            best = trusted
        else:
            orders = [[version] for version in versions]
            orders += [versions, versions[::-1]] if len(versions) != 1 else []
            tries = (self._woven(number, order) for order in orders)
            best = max(tries, key=lambda conversion: len(conversion.taken))
        if len(best.taken) < max(map(len, versions), default=1):
            self._cut_short.add(number)
        elif is_settled:
            self.listings[number] = self.listings[number]._replace(length=len(best.rows))
        return best.rows

    def _woven(self, number: int, versions: list[list[OldRow]], replays: bool = True) -> Conversion:
        """Each event from the first version in which it replays."""
        by_id: dict[int, list[OldRow]] = {}
        for row in (row for version in versions for row in version):
            by_id.setdefault(row.id, []).append(row)
        conversion = Conversion(partial(self._people.todays_player, number), replays)
        for event_id in sorted(by_id):
            if not any(conversion.add(row) for row in by_id[event_id]):
                kept = self._up_to_any_hole(conversion.taken)
                return conversion if kept is None else self._woven(number, [kept], replays)
        return conversion

    def _up_to_any_hole(self, rows: list[OldRow]) -> list[OldRow] | None:
        """After lost rows, a few more may replay by chance. Another game's rows are no hole."""
        for count, (row, following) in enumerate(pairwise(rows), 1):
            is_hole = following.id != row.id + 1 and row.id + 1 not in self._run_starts
            if is_hole and len(rows) - count <= _MOST_BY_CHANCE:
                return rows[:count]
        return None
