"""What a review makes of a game's events."""

import itertools
from statistics import fmean

import pytest

from companion.coach.coach import advise
from companion.coach.review.appraisal import _starters
from companion.messages.review import Aid, DieVerdict
from companion.rules import (
    BASE,
    Corrected,
    Declared,
    Helped,
    Move,
    Moved,
    Note,
    Noted,
    Player,
    Position,
    Rolled,
    Rules,
    SeatChanged,
    Started,
    Turn,
    Undone,
)
from tests.support.jobs import review_events
from tests.support.saves import events_of

DUEL = Position.parse("cross4 7,33/10,H4/-/- 0")
START = Started(DUEL)
HIT, MISS = Move(7, 10, True), Move(33, 36)


def red(*events, start=START):
    return review_events([start, *events]).summary.players[0]


def test_lost_is_the_gap_between_the_hints_chances():
    advice = advise(Turn.begin(DUEL).rolled(3))
    review = review_events([START, Rolled(3), Moved(MISS)])
    [step], [mistake], (mine, theirs) = review.steps, review.mistakes, review.summary.players
    assert mine.lost == pytest.approx(advice.of(HIT).win - advice.of(MISS).win, abs=1e-6)
    assert (step.roll, step.move, step.lost, theirs.lost) == (3, MISS, mine.lost, 0)
    assert step.chances[0] == pytest.approx(advice.of(MISS).win, abs=1e-6)
    assert (mistake.played, mistake.better) == (advice.of(MISS), advice.of(HIT))
    assert review.turning_points == (mistake,)
    assert not review.summary.is_finished


def test_luck_is_the_best_hint_for_the_roll_less_the_mean_over_the_faces():
    best = [advise(Turn.begin(DUEL).rolled(face)).moves[0].win for face in range(1, 7)]
    luck = [red(Rolled(face)).luck for face in range(1, 7)]
    assert luck == pytest.approx([chance - fmean(best) for chance in best], abs=1e-6)
    assert red(Rolled(3), Moved(MISS)).luck == luck[2]


def test_what_is_undone_does_not_count_and_an_owed_roll_counts_once():
    straight = [Rolled(3), Moved(HIT), Rolled(2)]
    undone = [Rolled(3), Moved(MISS), Rolled(2), Undone(), Moved(HIT), Rolled(2)]
    assert review_events([START, *undone]) == review_events([START, *straight])


def test_a_real_die_that_was_entered_wrongly_does_not_count_and_is_judged_apart():
    review = review_events(
        [START, Rolled(5, True), Undone(), Rolled(3, True), Moved(HIT), Rolled(2)]
    )
    assert [step.roll for step in review.steps] == [3, 2]
    assert [(die.by_hand, die.counts, die.verdict) for die in review.dice] == [
        (False, (0, 1, 0, 0, 0, 0), DieVerdict.TOO_FEW),
        (True, (0, 0, 1, 0, 0, 0), DieVerdict.TOO_FEW),
    ]


@pytest.mark.parametrize(
    ("before_the_hit", "aid"),
    [
        ([], Aid.NONE),
        ([Moved(MISS), Undone()], Aid.NONE),
        ([Noted(Note.HINTED, HIT)], Aid.HINTED),
        ([Noted(Note.HINTED, HIT), Moved(MISS), Rolled(1), Undone()], Aid.HINTED),
        ([Noted(Note.WARNED, MISS)], Aid.WARNED),
        ([Noted(Note.WARNED, MISS), Moved(MISS), Undone()], Aid.WARNED),
        ([Helped(0, 4)], Aid.GUIDED),
        ([Helped(0, 4), Helped(0, 1)], Aid.GUIDED),
        ([SeatChanged(0, Player(computer=True)), SeatChanged(0, Player())], Aid.GUIDED),
        ([SeatChanged(0, Player(computer=True))], Aid.COMPUTER),
    ],
)
def test_aid_is_whatever_the_board_had_shown_of_that_roll(before_the_hit, aid):
    review = review_events([START, Rolled(3), *before_the_hit, Moved(HIT)])
    figures = review.summary.players[0]
    tally = {Aid.NONE: figures.unaided, Aid.COMPUTER: figures.computer}.get(aid, figures.aided)
    assert (review.steps[-1].aid, tally.best, figures.choices.made) == (aid, 1, 1)


def test_a_blunder_that_is_kept_after_a_warning_is_the_players_own():
    notes = Noted(Note.COMPARED, MISS), Noted(Note.WARNED, MISS)
    figures = red(Helped(0, 3), Rolled(3), *notes, Moved(MISS))
    assert (figures.unaided.made, figures.unaided.good) == (1, 0)
    assert figures.graded == figures.unaided


def test_a_seat_stays_its_persons_when_the_computer_finishes_the_game():
    start = Started(DUEL, players=(Player(person=1), Player(computer=True), None, None))
    stand_in = SeatChanged(0, Player(computer=True, level=3, person=1))
    review = review_events(
        [start, Helped(0, 2), Rolled(3), Moved(HIT), stand_in, Rolled(2), Rolled(2)]
    )
    ava, other = review.summary.players
    assert (ava.player.person, ava.player.computer, ava.help) == (1, False, 2)
    assert other.player.computer
    assert review.steps[-1].aid is Aid.COMPUTER


def test_a_correction_is_neither_luck_nor_a_choice():
    review = review_events([START, Corrected(1, 10, BASE)])
    figures = review.summary.players[0]
    assert (figures.luck, figures.lost, figures.choices.made) == (0, 0, 0)
    assert review.ledger.changes[0] > 0.2
    assert review_events([START, Corrected(1, 10, BASE), Undone()]).steps == ()


def test_the_roll_off_gives_each_seat_its_exact_chance_to_start():
    turn = Turn.begin(Position.parse("cross4 B/B/B/B 0"), roll_off=True).rolled(4).rolled(4)
    shares = dict.fromkeys(range(4), 0.0)
    for third, fourth in itertools.product(range(1, 7), repeat=2):
        after = turn.rolled(third).rolled(fourth)
        for seat in (starters := after.contenders or (after.player,)):
            shares[seat] += 1 / 36 / len(starters)
    assert _starters(turn, frozenset()) == pytest.approx(shares)

    review = review_events([Started(DUEL, roll_off=True), Rolled(6), Rolled(1)])
    assert [step.is_roll_off for step in review.steps] == [True, True]
    assert (review.summary.players[0].luck > 0, review.summary.players[0].rolls) == (True, 0)


def test_partners_share_a_chance_and_a_helpers_choices_are_the_helpers():
    start = Started(Position.parse("classic6 H4/3/40/20/B/B 0"), teams=2)
    review = review_events([start, Declared(4), Rolled(1), Moved(Move(BASE, 56))])
    helper, _, partner, *_ = review.summary.players
    declared, moved = review.steps
    assert (moved.seat, moved.mover, helper.rolls, partner.rolls) == (0, 4, 1, 0)
    assert moved.chances[0] == moved.chances[2] == pytest.approx(1 - moved.chances[1])
    other = review_events([start, Declared(2)]).steps[0]
    assert helper.lost == declared.lost
    assert declared.lost + other.lost == pytest.approx(abs(declared.chances[0] - other.chances[0]))


def test_a_third_six_that_sends_a_marble_back_is_bad_luck():
    start = Started(
        Position.parse("cross4 30/B/-/- 0"), Rules(three_in_a_row="to_base", stars="off")
    )
    sixes = [Rolled(6), Moved(Move(30, 36)), Rolled(6), Moved(Move(36, 42)), Rolled(6)]
    last = review_events([start, *sixes]).steps[-1]
    assert (str(last.position), last.move, last.luck < -0.1) == ("cross4 B/B/-/- 1", None, True)


def test_rolls_and_waits_are_counted_for_the_awards():
    start = Started(Position.parse("cross4 7,19/10,H4/-/- 0"))
    hit_then_waits = [Rolled(3), Moved(HIT), Rolled(2), Rolled(2), Moved(Move(19, 47)), Rolled(3)]
    mine, theirs = review_events([start, *hit_then_waits]).summary.players
    assert (mine.rolls, mine.longest_wait) == (2, 0)
    assert (theirs.rolls, theirs.longest_wait) == (2, 2)


def test_the_turning_points_are_the_three_costliest_choices_in_order():
    review = review_events(events_of(1, 90, "cross4 3,20/9,40/-/- 0"))
    costliest = sorted(range(len(review.steps)), key=lambda index: -review.steps[index].lost)[:3]
    assert [point.step for point in review.turning_points] == sorted(costliest)
    for point in review.turning_points:
        assert point.lost == pytest.approx(review.steps[point.step].lost, abs=1e-5)


def test_between_two_players_luck_and_lost_are_the_whole_of_the_dice_and_the_choices():
    review = review_events(events_of(2, position="cross4 B,40/B,2/-/- 0"))
    (mine, theirs), ledger = review.summary.players, review.ledger
    assert ledger.dice[0] == pytest.approx(mine.luck - theirs.luck, abs=1e-4)
    assert ledger.choices[0] == pytest.approx(theirs.lost - mine.lost, abs=1e-4)
    assert (ledger.changes[0], review.last_chances[0]) == (0, float(mine.place == 1))
