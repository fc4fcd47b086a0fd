"""Whole random games over every board, team mode and house rule."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli.bench.figures import random_event
from companion.rules import (
    BASE,
    CENTRE,
    HOME,
    Board,
    Corrected,
    IllegalActionError,
    LastRound,
    Moved,
    Phase,
    Player,
    Position,
    Rolled,
    Rules,
    RulesError,
    SeatChanged,
    Started,
    Undone,
    apply,
    replay,
)
from companion.store.codec import decode, encode

FACES = st.integers(1, 6)
HOUSE_RULES = st.builds(
    Rules,
    marbles=st.integers(1, 6),
    start_rolls=st.sets(FACES, min_size=1),
    extra_turn_rolls=st.sets(FACES, max_size=5),
    extra_turn_needs_move=st.booleans(),
    head_start=st.booleans(),
    tries_in_base=st.integers(1, 3),
    stars=st.sampled_from(["free", "to_home_star", "off"]),
    centre=st.sampled_from(["any", "first_star", "off"]),
    safe_start=st.booleans(),
    safe_stars=st.booleans(),
    play_for_places=st.booleans(),
    three_in_a_row=st.sampled_from(["play", "lose_turn", "to_base"]),
    extra_turn_for=st.sets(st.sampled_from(["aggravation", "home"])),
    pass_own=st.sampled_from(["never", "track", "anywhere"]),
    # With more such faces, a marble is sent back so often that a game may outlast any test.
).filter(lambda rules: rules.three_in_a_row != "to_base" or len(rules.extra_turn_rolls) < 3)
SHAPES = [("cross4", n, 0) for n in (2, 3, 4)] + [("classic6", n, 0) for n in (2, 3, 4, 5, 6)]
SHAPES += [("cross4", 4, 2), ("classic6", 4, 2), ("classic6", 6, 2), ("classic6", 6, 3)]
SHAPES += [("3x7g1", 3, 0), ("4x12h5g1", 4, 2), ("5x9h6g3s4", 5, 0), ("6x16h6", 2, 0)]
LONGER_THAN_ANY_GAME = 100_000


@st.composite
def starts(draw):
    name, count, teams = draw(st.sampled_from(SHAPES))
    board = Board.named(name)
    rules = draw(HOUSE_RULES).fitted_to(board)
    seats = draw(st.permutations(range(board.seats)))[:count]
    players = tuple(
        Player(computer=seat != seats[0] and draw(st.booleans())) if seat in seats else None
        for seat in range(board.seats)
    )
    return Started(Position.opening(board, seats, rules), rules, teams, True, players)


@pytest.mark.slow
@settings(max_examples=120)
@given(starts(), st.integers())
def test_marbles_are_conserved_no_hole_holds_two_and_every_game_ends(start, seed):
    rng, game = Random(seed), apply(None, start)
    counts = [len(own) for own in start.position.marbles]
    for _ in range(LONGER_THAN_ANY_GAME):
        if game.turn.phase is Phase.WON:
            break
        event = random_event(game, rng)
        game = apply(game, event)
        if isinstance(event, Moved):
            position = game.turn.position
            assert [len(own) for own in position.marbles] == counts
            assert len(position.holes()) == sum(counts)
            assert Position.of(*position[:3], start.rules) == position
    assert game.turn.phase is Phase.WON
    assert all(map(game.turn.position.is_finished, game.turn.winners))


@settings(max_examples=120)
@given(starts(), st.integers())
def test_undo_restores_exactly_and_keeps_the_dice(start, seed):
    rng, game, events = Random(seed), apply(None, start), [start]
    choices, rolls = [], []
    for _ in range(400):
        if choices and (game.turn.phase is Phase.WON or rng.random() < 0.1):
            turn, move, rolls_then = choices.pop()
            owed = (*rolls[rolls_then:], *game.owed_rolls)
            del rolls[rolls_then:]
            assert game.last_choice.move == move
            events.append(Undone())
            game = apply(game, events[-1])
            assert (game.turn, game.owed_rolls) == (turn, owed)
        elif game.turn.phase is not Phase.WON:
            events.append(event := random_event(game, rng))
            if isinstance(event, Rolled):
                rolls.append(event.face)
            elif isinstance(event, Moved) and not game.player.computer:
                choices.append((game.turn, event.move, len(rolls)))
            game = apply(game, event)
    assert replay(decode(*encode(event), start.position.board) for event in events) == game


def test_an_undone_roll_cannot_be_swapped_for_another():
    game = replay([Started(Position.parse("cross4 7/20/-/- 0")), Rolled(2)])
    move = Moved(game.turn.legal_moves[0])
    game = replay([move, Rolled(3), Undone(), move], game)
    with pytest.raises(IllegalActionError, match="the undone roll 3 comes next"):
        apply(game, Rolled(6))


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(IllegalActionError, match="nothing to undo"):
        replay([Started(Position.parse("cross4 7/20/-/- 0")), Undone()])


@pytest.mark.slow
@settings(max_examples=120)
@given(starts(), st.integers())
def test_the_familys_interruptions_leave_a_game_that_can_be_played_and_stored(start, seed):
    rng, game, events = Random(seed), apply(None, start), [start]
    board, seats = start.position.board, start.position.seats
    for _ in range(300):
        seat = rng.choice(seats)
        spot = rng.choice([BASE, CENTRE, *HOME * 5, *range(board.track)])
        event = rng.choice(
            [
                Corrected(seat, rng.choice(game.turn.position.marbles[seat]), spot),
                SeatChanged(seat, Player(computer=rng.random() < 0.3, away=rng.random() < 0.5)),
                LastRound(rng.random() < 0.1),
                Rolled(rng.randint(1, 6), by_hand=True),
                Undone(),
            ]
        )
        if game.turn.phase is not Phase.WON and rng.random() < 0.6:
            game = apply(game, event := random_event(game, rng))
        else:
            try:
                game = apply(game, event)
            except RulesError:
                continue
        events.append(event)
        assert Position.of(*game.turn.position[:3], start.rules) == game.turn.position
        assert game.turn.phase is Phase.WON or game.turn.player in game.seats_in_play
    assert replay(decode(*encode(event), board) for event in events) == game


def played(start, rng, most):
    """The game after up to this many events, short of its end."""
    game = apply(None, start)
    for _ in range(most):
        following = apply(game, random_event(game, rng))
        if following.turn.phase is Phase.WON:
            break
        game = following
    return game


@settings(max_examples=40)
@given(starts(), st.integers())
def test_a_swap_exchanges_two_marbles_and_undo_puts_them_back(start, seed):
    game = played(start, Random(seed), 150)
    position = game.turn.position
    out = [(seat, spot) for seat in position.seats for spot in position.marbles[seat]]
    out = [(seat, spot) for seat, spot in out if spot != BASE and spot not in HOME]
    for (seat, origin), (other, target) in permutations(out[:4], 2):
        swap = Corrected(seat, origin, target, swaps=True)
        assert decode(*encode(swap), position.board) == swap
        try:
            swapped = apply(game, swap)
        except RulesError:
            board = position.board
            # No marble can stand on the hole between its own gate and its Start.
            beyond = {(each, (board.start(each) - 1) % board.track) for each in (seat, other)}
            assert seat == other or beyond & {(seat, target), (other, origin)}
            continue
        holes = position.hole_of(seat, origin), position.hole_of(other, target)
        assert swapped.turn.position.holes() == position.holes() | {holes[0]: other, holes[1]: seat}
        assert apply(swapped, Undone()).turn == game.turn


@settings(max_examples=40)
@given(starts(), st.integers())
def test_a_last_round_that_is_called_off_leaves_no_trace(start, seed):
    rng = Random(seed)
    plain = played(start, rng, 60)
    called = apply(plain, LastRound())
    while called.turn.phase is not Phase.WON:
        event = random_event(called, rng)
        plain, called = apply(plain, event), apply(called, event)
        assert apply(called, LastRound(is_called=False)) == plain


@settings(max_examples=40)
@given(starts(), st.lists(st.builds(Player, st.booleans(), st.integers(1, 3)), max_size=8))
def test_the_bench_holds_the_last_player_of_the_other_kind(start, players):
    seat = start.position.seats[0]
    game, before = apply(None, start), [start.players[seat]]
    for player in players:
        game = apply(game, SeatChanged(seat, player))
        others = [each for each in before if each.computer != player.computer]
        assert game.benched == ({seat: others[-1]} if others else {})
        before.append(player)
