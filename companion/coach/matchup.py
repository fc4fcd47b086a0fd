"""One game's seats and teams, and its positions as the network's inputs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion.coach.solo import Floats, Ints
from companion.coach.tables import (
    HARM_BY_ME,
    HARM_TO_ME,
    PAIR_FEATURES,
    ROLLS_SCALE,
    SHAPE_SPOT_FEATURES,
    SPOT_FEATURES,
    tables,
)
from companion.rules import BASE, Turn
from companion.rules.teams import Team
from companion.rules.turn import Setup

_PAIRS_END = SPOT_FEATURES + PAIR_FEATURES
MARBLE_FEATURES = _PAIRS_END + 4
SEAT_FEATURES = 22
"""In a usual game. In any other, the shape's features follow both of these."""


class Inputs(NamedTuple):
    marbles: Floats
    """By seat, marble, position and feature."""
    seats: Floats
    """By seat, position and feature. The first is the team's lead in a pure race."""
    team_mean: Floats
    """Averages seats into teams."""
    context: Floats
    """Averages seats into each seat's own team, and then into its opponents."""


class Matchup:
    """The teams still playing for the next place."""

    def __init__(
        self, setup: Setup, placed: tuple[Team, ...], absent: tuple[Team, ...], marbles: int
    ) -> None:
        self.placed = len(placed)
        self.teams = tuple(team for team in setup.teams if team not in placed + absent)
        self.team_index = {seat: index for index, team in enumerate(self.teams) for seat in team}
        self._tables = tables(setup.board, setup.rules)
        self.is_usual = self._tables.is_usual
        self._counts = len(self.team_index), marbles

        seats, everyone = sorted(self.team_index), sorted(setup.team_of)
        owners = [seat for seat in seats for _ in range(marbles)]
        self._columns = [
            everyone.index(seat) * marbles + marble for seat in seats for marble in range(marbles)
        ]
        self._owners = owners
        self._seen_from = np.array([self._tables.solo.seen_from(seat) for seat in owners])
        self._seat_index = np.zeros(setup.board.seats, int)
        self._seat_index[seats] = range(len(seats))
        self._pair_blocks = np.array(
            [
                [
                    self._tables.pair_block(
                        (other - seat) % setup.board.seats,
                        is_itself=mine == theirs,
                        is_partner=other != seat and other in setup.team_of[seat],
                    )
                    for mine, seat in enumerate(owners)
                ]
                for theirs, other in enumerate(owners)
            ]
        )[:, :, None]

        members = np.array([[seat in team for seat in seats] for team in self.teams], np.float32)
        together = members.T @ members
        self._team_mean = _averaging(members)
        self._context = np.concatenate([_averaging(together), _averaging(1 - together)])
        rules = setup.rules
        self._constants = [
            len(self.teams) / 4,
            len(self.teams) == 2,
            len(self.teams[0]) - 1,
            marbles / 4,
            self._tables.solo.rolls_left[BASE] / ROLLS_SCALE,
            setup.board.seats == 6,
            len(rules.start_rolls) / 3,
            len(rules.extra_turn_rolls) / 2,
            rules.extra_turn_needs_move,
            *([] if self.is_usual else self._tables.shape),
        ]
        self._tries = rules.tries_in_base

    def encode(self, turns: Sequence[Turn]) -> Ints:
        """A row for each turn: every marble's spot, the player and the tries spent."""
        flat: list[int] = []
        for turn in turns:
            for own in turn.position.marbles:
                flat += own
            flat += turn.player, turn.tries
        return np.array(flat, np.int8).reshape(len(turns), -1)

    def inputs(self, rows: Ints, harmless: frozenset[int] = frozenset()) -> Inputs:
        seats, each = self._counts
        count = len(rows)
        spots = self._seen_from[np.arange(seats * each)[:, None], rows.T[self._columns]]
        # How many turns each seat must wait for the die.
        wait = (np.arange(seats)[:, None] - self._seat_index[rows[:, -2]]) % seats
        marble_wait = wait.repeat(each, axis=0)

        size = self._tables.solo.size
        pairs = self._tables.pairs.take(self._pair_blocks + spots * size + spots[:, None], axis=0)
        if harmless:
            are_harmless = np.array([seat in harmless for seat in self._owners])
            pairs[are_harmless, :, :, HARM_TO_ME] = 0
            pairs[:, are_harmless, :, HARM_BY_ME] = 0
        comes_first = marble_wait[:, None] < marble_wait
        width = MARBLE_FEATURES if self.is_usual else MARBLE_FEATURES + SHAPE_SPOT_FEATURES
        marbles: Floats = np.empty((seats * each, count, width), np.float32)
        marbles[..., :SPOT_FEATURES] = self._tables.spots.take(spots, axis=0)
        marbles[..., SPOT_FEATURES:_PAIRS_END] = pairs.sum(axis=0)
        marbles[..., _PAIRS_END] = (pairs[..., 0] * comes_first).sum(axis=0)
        marbles[..., _PAIRS_END + 1] = marble_wait == 0
        marbles[..., _PAIRS_END + 2] = seats / 4
        marbles[..., _PAIRS_END + 3] = each / 4
        if not self.is_usual:
            marbles[..., MARBLE_FEATURES:] = self._tables.shape_spots.take(spots, axis=0)
        marbles = marbles.reshape(seats, each, count, -1)
        in_base = (spots == size + BASE).reshape(seats, each, count)
        features = self._seat_features(marbles, in_base.sum(axis=1), wait, rows[:, -1])
        return Inputs(marbles, features, self._team_mean, self._context)

    def _seat_features(self, marbles: Floats, in_base: Ints, wait: Ints, tries: Ints) -> Floats:
        seats, each = self._counts
        left = marbles[..., 0]
        sharing = marbles[..., SPOT_FEATURES + 7].sum(axis=1) * (0.4 / each)
        total = left.sum(axis=1)
        team, rivals = (self._context @ total).reshape(2, seats, -1)
        unfinished = (left > 0).sum(axis=1)
        is_stuck = (in_base == unfinished) & (unfinished > 0)
        columns = [
            (rivals - team) / np.sqrt(rivals + team + 0.2),
            total / 2,
            np.log(total + 0.1) / 2,
            np.log(team + 0.1) / 2,
            np.log(total.min(axis=0, keepdims=True) + 0.1) / 2,
            sharing,
            left.max(axis=1),
            unfinished / 2,
            unfinished == 0,
            is_stuck,
            is_stuck * (self._tries - 1 - tries * (wait == 0)) / 2,
            wait == 0,
            wait / seats,
            *self._constants,
        ]
        features = np.empty((*total.shape, len(columns)), np.float32)
        for index, column in enumerate(columns):
            features[..., index] = column
        return features


def _averaging(members: Floats) -> Floats:
    weights: Floats = members / members.sum(axis=1, keepdims=True)
    return weights


_matchup = lru_cache(maxsize=2)(Matchup)


def matchup_of(turn: Turn, idle: frozenset[int] = frozenset()) -> Matchup:
    """A team that sits out is no contender, unless that would leave nobody to play against."""
    playing = [team for team in turn.setup.teams if team not in turn.places]
    absent = tuple(team for team in playing if idle.issuperset(team))
    if len(playing) - len(absent) < 2:
        absent = ()
    return _matchup(turn.setup, turn.places, absent, len(turn.position.marbles[turn.player]))
