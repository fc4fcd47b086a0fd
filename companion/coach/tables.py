"""What the network is told about each marble and each pair, worked out from the rules.

The tables carry the board and the house rules, which lets one network serve many of them.
"""

from functools import lru_cache

import numpy as np

from companion.coach.solo import Floats, SoloTables, solo
from companion.coach.usual_games import is_usual
from companion.rules import BASE, CENTRE, HOME, Board, Rules
from companion.rules.board import USUAL_HOMES

ROLLS_SCALE = 20
"""Counts of rolls are divided by this, to bring them near 1."""

SPOT_FEATURES = 24
PAIR_FEATURES = 8
SHAPE_FEATURES = 7
SHAPE_SPOT_FEATURES = SHAPE_FEATURES + 5
HARM_TO_ME, HARM_BY_ME = slice(0, 4), slice(4, 6)
"""Among a pair's features."""
_SOON, _EVENTUALLY = 0.75, 0.97
_PARTNER_THREAT = 0.3  # A partner only hits when it has no other move.


class FeatureTables:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.solo = solo(board, rules)
        self.spots = _spot_table(self.solo, rules).astype(np.float32)
        self.is_usual = is_usual(board, rules)
        self.shape = _shape(board, rules)
        self.shape_spots = _shape_spot_table(self.solo, self.shape).astype(np.float32)
        size = self.solo.size
        blocks = np.zeros((2 * board.seats, size, size, PAIR_FEATURES), np.float32)
        blocks[1] = _own_table(self.solo)
        landing = _landing_chances(self.solo, rules)
        for offset in range(1, board.seats):
            as_rival_sees = self.solo.seen_from(offset)[self.solo.spots]
            hit = landing.T[as_rival_sees] * _exposed(self.solo, rules)[:, None]
            harm = _harm_table(self.solo, hit)
            blocks[1 + offset, :, :, HARM_TO_ME] = harm
            blocks[board.seats + offset, :, :, HARM_TO_ME] = harm * _PARTNER_THREAT
            # To the rival, I am the rest of the way round.
            blocks[1 + board.seats - offset, :, :, HARM_BY_ME] = harm[:, :, [0, 2]].swapaxes(0, 1)
        self.pairs = blocks.reshape(-1, PAIR_FEATURES)

    def pair_block(self, offset: int, is_itself: bool, is_partner: bool) -> int:
        """The first row of `pairs` for another marble, `offset` seats further round."""
        block = 0 if is_itself else 1 + offset + (self.solo.board.seats - 1) * is_partner
        return block * self.solo.size**2


def _spot_table(solo: SoloTables, rules: Rules) -> Floats:
    board, spots = solo.board, solo.spots
    left = solo.rolls_left / ROLLS_SCALE
    on_track = (spots > BASE) & (spots < board.track)
    to_gate = np.where(on_track, board.gate(0) - spots, -1)
    to_star = np.where(on_track, (board.first_star(0) - spots) % board.arm, -1)
    to_star[(to_gate >= 0) & (to_gate < to_star)] = -1  # It turns into Home first.
    columns = [
        left,
        np.sqrt(left),
        solo.steps @ left**2 - (solo.steps @ left) ** 2,
        np.maximum(to_gate, 0) / 60,
        solo.can_move.mean(axis=1),
        _exposed(solo, rules),
        spots == BASE,
        spots == CENTRE,
        spots == 0,
        spots == board.home_star(0),
        on_track & (spots % board.arm == 0),
        *(spots == spot for spot in HOME[:USUAL_HOMES]),
        (to_gate >= 0) & (to_gate < 3),
        (to_gate >= 3) & (to_gate < 7),
        *(to_star == steps for steps in range(7)),
    ]
    return np.stack(columns, axis=1)


def _shape(board: Board, rules: Rules) -> list[float]:
    return [
        (board.seats - 4) / 2,
        12 / board.arm - 1,
        (board.homes - USUAL_HOMES) / 2,
        (board.gate_steps - 2) / 2,
        2 * board.star_steps / board.arm - 0.7,
        rules.pass_own != "never",
        rules.pass_own == "anywhere",
    ]


def _shape_spot_table(solo: SoloTables, shape: list[float]) -> Floats:
    board, spots = solo.board, solo.spots
    columns = [
        *(spots == spot for spot in HOME[USUAL_HOMES:]),
        solo.is_home * (board.home[-1] - spots) / 4,
        np.isin(spots, board.stars),
        solo.rolls_left / solo.rolls_left[BASE],
        *(np.full(solo.size, feature) for feature in shape),
    ]
    return np.stack(columns, axis=1)


def _exposed(solo: SoloTables, rules: Rules) -> Floats:
    board, exposed = solo.board, np.zeros(solo.size)
    exposed[: board.track] = exposed[solo.index[CENTRE]] = 1
    exposed[0] = not rules.safe_start
    exposed[list(board.stars)] = not rules.safe_stars
    return exposed


def _own_table(solo: SoloTables) -> Floats:
    table = np.zeros((solo.size, solo.size, PAIR_FEATURES))
    apart = np.add.outer(solo.rolls_left, solo.rolls_left)
    table[:, :, 6] = solo.blocked * ~solo.is_home[:, None]
    table[:, :, 7] = np.clip(solo.pair_rolls_left - apart, -ROLLS_SCALE, ROLLS_SCALE) / 8
    return table


def _harm_table(solo: SoloTables, hit: Floats) -> Floats:
    """Indexed by my spot and a rival's, as is its chance to `hit`: what it may cost me."""
    loss = (solo.rolls_left[BASE] - solo.rolls_left)[:, None] / ROLLS_SCALE
    channels = [
        4 * hit * loss,
        4 * _hit_in_time(solo, hit * loss, hit, _SOON),
        2 * _hit_in_time(solo, hit * loss, hit, _EVENTUALLY),
        3 * hit,
    ]
    return np.stack(channels, axis=2)


def _landing_chances(solo: SoloTables, rules: Rules) -> Floats:
    """The chance that a marble on one spot can land on another in its next turn."""
    first = solo.lands.mean(axis=1)
    again = solo.lands[:, [face - 1 for face in rules.extra_turn_rolls]]
    # An extra roll may come after moving this marble, or after moving another.
    onward = np.stack([(lands[..., None] * first).max(axis=1, initial=0) for lands in again])
    second = np.maximum(onward, first[:, None])
    chances: Floats = first + second.sum(axis=1) / 6
    return chances


def _hit_in_time(solo: SoloTables, cost: Floats, hit: Floats, patience: float) -> Floats:
    """The discounted cost of being hit while both marbles make for Home."""
    steps, missed = solo.steps.astype(np.float32), (1 - hit).astype(np.float32)
    cost = cost.astype(np.float32)
    total = np.zeros_like(cost)
    for _ in range(round(2 / (1 - patience))):
        total = patience / 2 * (steps @ total + cost + missed * (total @ steps.T))
    return total


tables = lru_cache(maxsize=2)(FeatureTables)
"""For the game on the board, and one that is being reviewed. Each takes several megabytes."""
