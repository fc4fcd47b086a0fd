"""The family's scoreboard, which the Players screen opens on."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache, partial
from typing import Any

from aiohttp import web

from companion.messages.results import GameResult, Results, SeatResult
from companion.messages.review import ReviewError
from companion.players.people import People
from companion.web.backend import Backend
from companion.web.guard import refusal


@dataclass
class _Score:
    person: int
    name: str
    games: int = 0
    wins: int = 0
    given: int = 0
    taken: int = 0

    def add_game(self, seats: list[SeatResult]) -> None:
        """One person may have played several colours."""
        self.games += 1
        if any(seat.has_won for seat in seats):
            self.wins += 1
        self.given += sum(seat.given for seat in seats)
        self.taken += sum(seat.taken for seat in seats)


def routes(backend: Backend) -> list[web.RouteDef]:
    return [web.get("/api/scoreboard", partial(_scoreboard, backend))]


async def _scoreboard(backend: Backend, _request: web.Request) -> web.Response:
    try:
        results = await asyncio.wrap_future(backend.archive.results())
    except ReviewError as error:
        return refusal(503, str(error))
    shown = await asyncio.to_thread(scoreboard_json, backend.preferences.people, results)
    return web.json_response(shown)


def scoreboard_json(people: People, results: Results) -> dict[str, Any]:
    return {
        "this_evening": _scores(people, results.this_evening),
        "all_time": _scores(people, results.all_time),
        "missing": results.missing,
    }


def _scores(people: People, games: Iterable[GameResult]) -> list[dict[str, Any]]:
    """Most wins first. Games hold only numbers, so merging and forgetting show at once."""
    person_of = cache(people.get)
    scores = {each.number: _Score(each.number, each.name) for each in people.everyone}
    for game in games:
        seats_of = defaultdict[int, list[SeatResult]](list)
        for seat in game.seats:
            person = person_of(seat.person)
            if person is not None:
                seats_of[person.number].append(seat)
        for number, seats in seats_of.items():
            scores[number].add_game(seats)
    ranked = sorted(scores.values(), key=lambda score: (-score.wins, score.games))
    return [asdict(score) for score in ranked if score.games]
