"""Awards, checked against a count that is kept as each game is played.

`pytest -s tests/review/test_awards.py -m slow` prints them all, for $AWARD_GAMES games.
"""

import os
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from companion.coach.coach import advise
from companion.coach.computers import STRATEGIES
from companion.coach.review.awarding import all_earned, awards
from companion.messages.awards import Award, AwardKind
from companion.messages.languages import LANGUAGES
from companion.rules import (
    BASE,
    CENTRE,
    HOME,
    PRESETS,
    Board,
    Declared,
    Helped,
    LastRound,
    Moved,
    Note,
    Noted,
    Phase,
    Player,
    Position,
    Rolled,
    SeatChanged,
    Started,
    apply,
    replay,
)
from companion.words.catalogue import Words
from companion.words.recap import award as said
from tests.support.jobs import review_events
from tests.support.shapes import random_board

GAMES = int(os.environ.get("AWARD_GAMES", 30))
HELP = [1, 1, 2, 3, 4]
"""At level 2, a child also counts alone, and sometimes asks for a hint."""


class Witness:
    """Plays a game, and notes what each seat's own player does in it."""

    def __init__(self, start, rng, last_round_at=None, stand_in_at=None, helps=None):
        self.events, self.game, self.rng = [start], apply(None, start), rng
        self.is_person = [bool(each) and not each.computer for each in start.players]
        self.did, self.firsts = defaultdict(Counter), {}
        self.waiting = Counter()
        self.helps = helps or [rng.choice(HELP) for _ in start.players]
        self.add(*(Helped(seat, self.helps[seat]) for seat in start.position.seats))
        self.styles = [rng.choice(["random", "fair", "coach"]) for _ in start.players]
        while self.game.turn.phase is not Phase.WON:
            if len(self.events) == last_round_at:
                self.add(LastRound())
            elif len(self.events) == stand_in_at:
                self.add(SeatChanged(start.position.seats[0], Player(computer=True)))
            else:
                self.act(self.game.turn, self.game.player)

    def add(self, *events):
        for event in events:
            self.events.append(event)
            self.game = apply(self.game, event)

    def act(self, turn, player):
        is_stand_in = player.computer and self.is_person[turn.player]
        did = Counter() if is_stand_in else self.did[turn.player]
        if turn.phase is Phase.DECLARE:
            self.add(Declared(turn.partners_to_help[0]))
        elif turn.phase is Phase.CHOOSE:
            self.move(turn, player, did)
        else:
            face = self.rng.randint(1, 6)
            self.add(Rolled(face))
            if turn.phase is Phase.ROLL:
                self.firsts.setdefault(AwardKind.WENT_FIRST, turn.player)
                did.update({AwardKind.ROLLED: 1, AwardKind.SIXES: face == 6})
                is_stuck = self.game.turn.phase is not Phase.CHOOSE
                self.waiting[turn.player] = self.waiting[turn.player] + 1 if is_stuck else 0
                did[AwardKind.PATIENT] = max(did[AwardKind.PATIENT], self.waiting[turn.player])

    def move(self, turn, player, did):
        conditions, position, mover = self.game.conditions, turn.position, turn.position.mover
        move = STRATEGIES[self.styles[turn.player]].move(turn, self.rng, conditions)
        level = 1 if player.computer else self.helps[turn.player]
        is_hinted = level == 2 and self.rng.random() < 0.1
        is_own = player.computer or not (is_hinted or level == 4)
        if is_hinted:
            self.add(Noted(Note.HINTED, move))
        if not player.computer:
            self.add(Noted(Note.COMPARED, move))
        if level == 2:
            is_right = self.rng.random() < 0.7
            self.add(Noted(Note.COUNTED if is_right else Note.MISCOUNTED, move))
            did[AwardKind.COUNTED] += is_right
        if len(turn.legal_moves) > 1:
            did["choices"] += 1
            if is_own and not player.computer and level < 3:
                advice = advise(turn, conditions)
                did[AwardKind.BEST_ALONE] += advice.of(move).win >= advice.moves[0].win * (1 - 1e-4)
        did.update({AwardKind.MOVED: 1, AwardKind.HELPED: mover != turn.player})
        victim = position.owner(move.target)
        if victim is not None:
            self.did[victim][AwardKind.KEPT_GOING] += 1
            did[AwardKind.CAUGHT] += is_own and victim not in turn.setup.team_of[mover]
        way = position.board.way(mover)
        if move.target == CENTRE:
            did[AwardKind.SHORTCUTS] += is_own
        elif move.origin not in (BASE, CENTRE):
            ends = [position.board.hole(mover, spot) for spot in (move.origin, move.target)]
            if set(ends) <= set(way):
                leap = way.index(ends[1]) - way.index(ends[0])
                did[AwardKind.SHORTCUTS] += is_own and leap > turn.roll
                did[AwardKind.LEAP] = max(did[AwardKind.LEAP], leap if is_own else 0)
        self.firsts.setdefault(AwardKind.FIRST_OUT, mover)
        if move.target in HOME:
            self.firsts.setdefault(AwardKind.FIRST_HOME, mover)
        self.add(Moved(move))

    def confirms(self, award, review):
        seat, did, turn = award.seat, self.did[award.seat], self.game.turn
        chances = [step.chances[seat] for step in review.steps] + [review.first_chances[seat]]
        match award.kind:
            case AwardKind.ALWAYS_BEST:
                return did[AwardKind.BEST_ALONE] == did["choices"] > 0
            case AwardKind.OFTEN_BEST:
                return (
                    0
                    <= did[AwardKind.BEST_ALONE] / did["choices"] - award.number / award.out_of
                    < 0.1
                )
            case AwardKind.BEST_ALONE:
                return 0 < award.number <= did[AwardKind.BEST_ALONE]
            case AwardKind.COMEBACK:
                return seat in turn.winners and min(chances) < 0.5 / len(turn.setup.teams)
            case AwardKind.SO_CLOSE:
                return seat not in turn.winners and max(chances) > 0.5
            case AwardKind.FIRST_HOME | AwardKind.FIRST_OUT | AwardKind.WENT_FIRST:
                return self.firsts[award.kind] == seat
            case AwardKind.NEVER_CAUGHT:
                return did[AwardKind.KEPT_GOING] == 0
            case AwardKind.HOME:
                return award.number == sum(spot in HOME for spot in turn.position.marbles[seat]) > 0
            case _:
                return award.number == did[award.kind] > 0


def any_game(seed, presets, board=None, pass_own="never"):
    rng = Random(seed)
    board = board or Board.named(rng.choice(["cross4", "classic6"]))
    seats = sorted(rng.sample(range(board.seats), rng.randint(2, board.seats)))
    rules = replace(
        PRESETS[rng.choice(presets)], play_for_places=rng.random() < 0.2, pass_own=pass_own
    )
    teams = rng.choice({4: [0, 2], 6: [0, 2, 3]}.get(len(seats), [0]))
    players = tuple(
        Player(computer=rng.random() < 1 / 6) if seat in seats else None
        for seat in range(board.seats)
    )
    start = Started(Position.opening(board, seats, rules), rules, teams, True, players)
    return Witness(start, rng, rng.choice([None, None, 12, 90]), rng.choice([None, None, 40]))


def check(witness):
    review = review_events(witness.events)
    given, earned = awards(review), all_earned(review)
    assert sorted(award.seat for award in given) == list(review.opening.seats)
    assert given[-1].seat in review.summary.winners
    for award in (award for own in earned.values() for award in own):
        assert witness.confirms(award, review), award
    for award in given:
        assert award in (earned[award.seat] or [Award(award.seat, AwardKind.JOINED)])
    kinds = [award.kind for award in given if award.kind is not AwardKind.JOINED]
    if len(set(kinds)) < len(kinds):
        options = [{award.kind for award in own} for own in earned.values() if own]
        assert len(set(kinds)) == max(len(set(each)) for each in product(*options))
    print(" ".join(said(Words("en"), award) for award in given))
    return given


@pytest.mark.parametrize("seed", range(8))
def test_everyone_has_a_true_award_of_their_own(seed):
    check(any_game(seed, ["kids", "quick"]))


@pytest.mark.parametrize(("seed", "pass_own"), [(0, "never"), (1, "track"), (2, "anywhere")])
def test_so_they_do_on_other_boards(seed, pass_own):
    check(any_game(seed, ["kids", "quick"], random_board(Random(seed)), pass_own))


@pytest.mark.slow
def test_so_they_do_in_many_games_under_every_set_of_rules():
    given = [
        award for seed in range(100, 100 + GAMES) for award in check(any_game(seed, list(PRESETS)))
    ]
    assert len({award.kind for award in given}) > 14


def test_a_toddlers_game_of_two_moves():
    events = [Started(Position.parse("cross4 52/B/-/- 0")), Rolled(1)]
    for roll in (4, 2, None):
        turn = replay(events).turn
        events += [Moved(turn.legal_moves[0])] if turn.legal_moves else []
        events += [Rolled(roll)] if roll else []
    lines = [said(Words("en"), award) for award in awards(review_events(events))]
    assert lines == ["Thank you for playing, Green!", "Red had the very first marble Home!"]


def test_a_guided_child_is_praised_for_no_choice_and_an_old_game_for_none_that_may_be_hinted():
    opening = Position.opening(Board.named("cross4"), [0, 1])
    chosen = {
        AwardKind.ALWAYS_BEST,
        AwardKind.OFTEN_BEST,
        AwardKind.BEST_ALONE,
        AwardKind.CAUGHT,
        AwardKind.SHORTCUTS,
    }
    start = Started(opening, players=(Player(), Player(), None, None))
    review = review_events(Witness(start, Random(2), helps=[4, 1]).events)
    guided, alone = ({award.kind for award in own} for own in all_earned(review).values())
    assert not guided & chosen
    assert len(alone & chosen) == 3
    old = review._replace(summary=review.summary._replace(knows_aid=False))
    assert not {award.kind for award in all_earned(old)[1]} & chosen


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_feat_has_its_sentence_and_a_name_stays_text(language):
    words = Words(language, names=["{count}<b>"])
    lines = {said(words, Award(0, kind, 3, 10)) for kind in AwardKind}
    assert len(lines) == len(AwardKind)
    assert all("{count}<b>" in line for line in lines)
