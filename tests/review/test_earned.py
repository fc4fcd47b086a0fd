"""A move that the board selected, and the player only accepted, earns nothing."""

from random import Random

import pytest

from companion.coach.coach import advise
from companion.coach.review import growth
from companion.coach.review.awarding import all_earned, awards
from companion.messages.awards import AwardKind
from companion.messages.intents import MakeMove, SelectMove
from companion.messages.review import Aid
from companion.players.people import People, Person
from companion.players.seats import Occupant
from companion.rules import Move
from companion.words import game_report
from companion.words.catalogue import Words
from tests.support.hands import Hands
from tests.support.jobs import review_events
from tests.support.saves import listed
from tests.support.table import GO, HINT, NEXT, UNDO

FIRST_IS_BEST = "cross4 7,35/38,H4/-/- 0"
HIT, OTHER = Move(35, 38, True), Move(7, 10)
SHORT_GAME = "cross4 1,9,30/5,20,38/-/- 0"
FOR_FINDING = {AwardKind.ALWAYS_BEST, AwardKind.OFTEN_BEST, AwardKind.BEST_ALONE}


def reviewed(table):
    table.close()
    return review_events(listed(table.state_dir)[1])


def praises(table):
    return [event["kind"] for event in table.events].count("praised")


@pytest.mark.parametrize(
    ("acts", "aid", "is_praised"),
    [
        ([GO], Aid.ACCEPTED, False),
        ([MakeMove(HIT)], Aid.ACCEPTED, False),
        ([SelectMove(HIT), MakeMove(HIT)], Aid.ACCEPTED, False),
        ([GO, UNDO, GO], Aid.ACCEPTED, False),
        ([NEXT, NEXT, GO], Aid.NONE, True),
        ([SelectMove(OTHER), MakeMove(HIT)], Aid.NONE, True),
        ([MakeMove(OTHER)], Aid.NONE, False),
        ([NEXT, GO, UNDO, NEXT, GO], Aid.NONE, False),
        ([NEXT, HINT, GO], Aid.HINTED, False),
    ],
)
def test_the_table_and_the_review_agree_on_what_was_chosen(seated, acts, aid, is_praised):
    table = seated(FIRST_IS_BEST, Occupant(level=2), dice=[3])
    table.press(GO)
    for act in acts:
        (table.press if isinstance(act, str) else table.offer)(act)
    assert (praises(table), reviewed(table).steps[0].aid) == (is_praised, aid)


def test_a_choice_outlasts_an_undo_and_a_restart(seated):
    table = seated(FIRST_IS_BEST, Occupant(level=2), dice=[3])
    table.press(GO, NEXT, NEXT, GO, UNDO)
    table.restart(fast=True)
    table.press(GO)
    assert reviewed(table).steps[0].aid is Aid.NONE


@pytest.mark.parametrize("tries_the_other", [False, True])
def test_lifting_the_bright_marble_is_accepting_it(seated, tries_the_other):
    table = seated(FIRST_IS_BEST, Occupant(level=2), dice=[3])
    hands = Hands(table)
    table.press(GO)
    if tries_the_other:
        hands.change(lift=["7"])
        hands.change(put=["7"])
    hands.change(lift=["35"])
    table.press(GO)
    assert praises(table) == tries_the_other
    assert (reviewed(table).steps[0].aid is Aid.NONE) == tries_the_other


def whole_game(seated, level, chooses):
    """Ava presses NEXT only as far as the best move, if she chooses at all."""
    rng = Random(1)
    dice = [rng.randint(1, 6) for _ in range(2000)]
    table = seated(SHORT_GAME, Occupant(level=level), dice=dice, name="Ava")
    praised = 0
    while table.phase != "won":
        turn = table.sim.game_in_play.turn
        if chooses and turn.player == 0 and len(turn.legal_moves) > 1:
            best = str(advise(turn).moves[0].move)
            while table.selected != best:
                table.press(NEXT)
        table.press(GO)
        praised += "praised" in table.kinds
    review = reviewed(table)
    ava = Person(1, "Ava", help=level)
    games = growth.games_by_person(People((ava,), 1), [review.summary] * 40)[1]
    return praised, review, games[0].good_choices, growth.suggestion(ava, games)


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_go_alone_earns_no_praise_but_still_an_award(seated, level):
    praised, review, chart, suggestion = whole_game(seated, level, chooses=False)
    figures = review.summary.players[0]
    assert figures.choices.best > 5
    assert (praised, chart, suggestion) == (0, (0, 0), None)
    assert growth.skills(People((Person(1, "Ava"),), 1), [review.summary]) == {}
    assert not {award.kind for award in all_earned(review)[0]} & FOR_FINDING
    assert AwardKind.JOINED not in {award.kind for award in awards(review)}
    assert game_report.skill(Words("en"), figures).level is None


@pytest.mark.slow
def test_a_real_chooser_earns_it_all_and_her_go_counts_too(seated):
    praised, review, chart, suggestion = whole_game(seated, 2, chooses=True)
    figures = review.summary.players[0]
    assert figures.unaided == figures.choices
    assert {step.aid for step in review.steps if step.seat == 0} == {Aid.NONE}
    assert 0 < praised < chart.some == chart.of
    assert AwardKind.ALWAYS_BEST in {award.kind for award in all_earned(review)[0]}
    assert suggestion.offered == 1
