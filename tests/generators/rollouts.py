"""Playing thousands of games out at once, move for move as `race` would.

It knows no teams, `three_in_a_row` or `extra_turn_for`, since the stock has none.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from companion.coach.race import rolls_left
from companion.coach.solo import SPOTS, Ints
from companion.rules import BASE, HOME, Board, Rules, Turn
from companion.rules.board import FACES, H1
from companion.rules.routes import barred_by_own, paths

DICE = np.random.default_rng(0).integers(1, 7, 2**20, np.int8)
"""Each seat of a game reads its rolls from a place of its own in these, and wraps round."""

_Flags: TypeAlias = NDArray[np.bool_]

_IN_BASE = BASE % SPOTS
_IS_HOME = np.isin(np.arange(SPOTS), HOME)
_SLOTS = len(HOME)
"""A marble's number is its seat times this, plus its slot."""


class RouteTables:
    """Every route of every seat, and how much `race` likes it."""

    def __init__(self, board: Board, rules: Rules, opponents: int) -> None:
        routes = [
            (seat, face, spot, path)
            for seat in range(board.seats)
            for face in FACES
            for spot in range(BASE, SPOTS - 1)
            for path in paths(board, rules, seat, spot, face)
        ]
        self.first = np.zeros(board.seats * len(FACES) * SPOTS, int)
        self.count = np.zeros_like(self.first)
        """By seat, face and spot: the number of its first route, and how many it has."""
        self.passes = np.zeros((len(routes), SPOTS), bool)
        self.target = np.array([path[-1] for *_, path in routes])

        left, nobody, gains = rolls_left(board, rules), board.seats, []
        for route, (seat, face, spot, path) in enumerate(routes):
            key, target = (seat * len(FACES) + face - 1) * SPOTS + spot % SPOTS, path[-1]
            self.first[key] = route - self.count[key]
            self.count[key] += 1
            self.passes[route, list(barred_by_own(rules, path))] = True
            saved = left[seat][spot] - left[seat][target]
            gains.append((saved, -route, nobody))
            for victim in range(board.seats):
                on_its_start = rules.safe_start and target == board.start(victim)
                if not on_its_start and not (rules.safe_stars and target in board.stars):
                    setback = left[victim][BASE] - left[victim][target]
                    gains.append((saved + setback / opponents, -route, victim))

        self.rank = np.zeros((len(routes), board.seats + 1), int)
        """By route and victim, with nobody last. The best is highest, and 0 is barred."""
        self.ranked = np.zeros(len(gains) + 1, int)
        """The route of each rank."""
        for rank, (_, negated, victim) in enumerate(sorted(gains), 1):
            self.rank[-negated, victim] = rank
            self.ranked[rank] = -negated


route_tables = cache(RouteTables)


def winners(turns: Sequence[Turn], copies: int, dice_places: Ints) -> Ints:
    """Who wins each copy of each turn. They must share their rules and numbers of marbles.

    `dice_places` has a row for each game, of where each seat begins in `DICE`.
    """
    return _Games(turns, copies, dice_places).play_out().reshape(len(turns), copies)


class _Games:
    """The arrays are flat, since numpy looks one index up much faster than two."""

    def __init__(self, turns: Sequence[Turn], copies: int, dice_places: Ints) -> None:
        setup, position = turns[0].setup, turns[0].position
        assert setup.has_plain_turns
        self._rules, self._seats = setup.rules, setup.board.seats
        self._marbles, self._nobody = len(position.marbles[position.mover]), self._seats * _SLOTS
        self._routes = route_tables(setup.board, setup.rules, len(position.seats) - 1)
        self._is_extra = np.isin(np.arange(len(FACES) + 1), setup.rules.extra_turn_rolls)

        spots = np.full((len(turns), self._seats, _SLOTS), _IN_BASE, np.int8)
        holders = np.full((len(turns), SPOTS), self._nobody, np.int8)
        following, not_home = np.zeros((2, len(turns), self._seats), np.int8)
        for index, turn in enumerate(turns):
            for seat, left in turn.setup.left_of.items():
                following[index, seat] = left
                for slot, spot in enumerate(turn.position.marbles[seat]):
                    spots[index, seat, slot] = spot % SPOTS
                    not_home[index, seat] += spot < H1
                    if BASE < spot < H1:
                        holders[index, spot] = seat * _SLOTS + slot

        self._spots, self._holders, self._following, self._not_home = (
            each.repeat(copies, axis=0).ravel() for each in (spots, holders, following, not_home)
        )
        self._dice_places = dice_places.flatten()
        self._first_players = np.repeat([turn.player for turn in turns], copies)
        self._winners = np.repeat(
            [turn.winners[0] if turn.places else -1 for turn in turns], copies
        )

    def play_out(self) -> Ints:
        games = np.flatnonzero(self._winners < 0)
        players = self._first_players[games]
        tries: Ints = np.zeros_like(games)
        while len(games):
            sides = games * self._seats + players
            places = self._dice_places.take(sides)
            self._dice_places[sides] = places + 1
            faces = DICE.take(places, mode="wrap")
            own = [self._spots.take(sides * _SLOTS + slot) for slot in range(self._marbles)]
            choices = self._choices(games, players, faces, own)
            movers = np.flatnonzero(choices >= _SLOTS)
            self._move(games.take(movers), players.take(movers), choices.take(movers))

            is_won = self._not_home.take(sides) == 0
            self._winners[games[is_won]] = players[is_won]
            again, tries = self._rolls_again(faces, choices >= _SLOTS, tries, own)
            players = np.where(again, players, self._following.take(sides))
            games, players, tries = games[~is_won], players[~is_won], tries[~is_won]
        return self._winners

    def _choices(self, games: Ints, players: Ints, faces: Ints, own: list[Ints]) -> Ints:
        """For each game, its best move's rank times `_SLOTS`, plus the slot of the marble."""
        tables, best = self._routes, np.zeros_like(games)
        rolls = (players * len(FACES) + faces - 1) * SPOTS
        keys = np.concatenate([rolls + spots for spots in own])
        counts = tables.count.take(keys)
        marbles = np.arange(len(keys)).repeat(counts)
        earlier = counts.cumsum() - counts
        routes = (tables.first.take(keys) - earlier).take(marbles) + np.arange(len(marbles))
        slots = marbles // len(games)
        rows = marbles - slots * len(games)

        holders = self._holders.take(games.take(rows) * SPOTS + tables.target.take(routes))
        ranks = tables.rank.take(routes * (self._seats + 1) + holders // _SLOTS)
        is_blocked, passes = np.zeros(len(routes), bool), routes * SPOTS
        for spots in own:
            is_blocked |= tables.passes.take(passes + spots.take(rows))
        np.maximum.at(best, rows, np.where(is_blocked, 0, ranks * _SLOTS + slots))
        return best

    def _move(self, games: Ints, players: Ints, choices: Ints) -> None:
        ranks = choices // _SLOTS
        targets = self._routes.target.take(self._routes.ranked.take(ranks))
        marbles = players * _SLOTS + choices - ranks * _SLOTS
        first_marbles, first_holes = games * self._seats * _SLOTS, games * SPOTS
        origins = self._spots.take(first_marbles + marbles)
        victims = self._holders.take(first_holes + targets)
        hits = np.flatnonzero(victims != self._nobody)
        ends_home = _IS_HOME.take(targets)
        arrivals = np.flatnonzero(ends_home & ~_IS_HOME.take(origins))

        self._spots[first_marbles[hits] + victims[hits]] = _IN_BASE
        self._spots[first_marbles + marbles] = targets
        self._holders[first_holes + origins] = self._nobody
        self._holders[first_holes + targets] = np.where(ends_home, self._nobody, marbles)
        self._not_home[games[arrivals] * self._seats + players[arrivals]] -= 1

    def _rolls_again(
        self, faces: Ints, has_moved: _Flags, tries: Ints, own: list[Ints]
    ) -> tuple[_Flags, Ints]:
        """Whether each player keeps the die, and the tries in Base that are then spent."""
        again = self._is_extra.take(faces)
        if self._rules.extra_turn_needs_move:
            again &= has_moved
        if self._rules.tries_in_base == 1:
            return again, tries
        is_stuck = np.logical_and.reduce([spots >= H1 for spots in own])  # `_IN_BASE` is last.
        retries = is_stuck & ~has_moved & ~again & (tries + 1 < self._rules.tries_in_base)
        return again | retries, np.where(retries, tries + 1, 0)
