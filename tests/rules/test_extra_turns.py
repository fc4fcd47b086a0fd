"""The house rules `three_in_a_row` and `extra_turn_for`, and where they meet the others."""

import pytest

from companion.rules import (
    Corrected,
    InvalidRulesError,
    LastRound,
    Move,
    Moved,
    Player,
    Position,
    Rolled,
    Rules,
    SeatChanged,
    Started,
    Undone,
    perft,
    replay,
)
from tests.rules.test_rulings import begin, play, up

TWO_SIXES = 6, "6-12", 6, "12-18"
BOTH = ("aggravation", "home")


def after_two_sixes(position, *events, rule="to_base"):
    start = Started(Position.parse(position), Rules(three_in_a_row=rule))
    sixes = [Rolled(6), Moved(Move(6, 12)), Rolled(6), Moved(Move(12, 18))]
    return replay([start, *sixes, *events])


class TestThreeInARow:
    def test_the_third_six_is_played_as_a_rule(self):
        assert up(play(begin("cross4 6/B/-/- 0"), *TWO_SIXES, 6)) == ("choose", 0, 0)

    @pytest.mark.parametrize(("rule", "left"), [("lose_turn", "18,30"), ("to_base", "B,18")])
    def test_the_third_six_is_not_played_and_the_die_passes(self, rule, left):
        turn = play(begin("cross4 6,30/B,B/-/- 0", three_in_a_row=rule), *TWO_SIXES, 6)
        assert turn == begin(f"cross4 {left}/B,B/-/- 1", three_in_a_row=rule)

    @pytest.mark.parametrize(
        ("marbles", "sent_back"),
        [("3,50", "3"), ("50,H1", "50"), ("C,19", "C"), ("C,5", "5"), ("B,H4", None)],
    )
    def test_the_marble_furthest_from_its_own_start_goes_back(self, marbles, sent_back):
        turn = begin(f"cross4 B,B/{marbles}/-/- 1", three_in_a_row="to_base")
        assert turn.at_stake == (sent_back and turn.position.board.parse_spot(sent_back))

    def test_sixes_that_cannot_be_used_count_and_there_may_be_nothing_to_send_back(self):
        rules = {"three_in_a_row": "to_base", "start_rolls": (1,)}
        assert play(begin("cross4 B,H4/B,B/-/- 0", **rules), 6, 6, 6) == begin(
            "cross4 B,H4/B,B/-/- 1", **rules
        )

    def test_any_mix_of_the_extra_turn_faces_counts(self):
        turn = begin("cross4 6/B/-/- 0", three_in_a_row="lose_turn", extra_turn_rolls=(1, 6))
        assert play(turn, 1, "6-7", 6, "7-13", 1).player == 1

    def test_the_roll_off_and_the_last_players_sixes_do_not_count(self):
        turn = begin("cross4 6/20/-/- 0", roll_off=True, three_in_a_row="lose_turn")
        turn = play(turn, 6, 6, 6, 1, *TWO_SIXES, 6, 6, "20-26", 6)
        assert up(turn) == ("choose", 1, 1)

    def test_another_face_ends_the_run_though_the_roller_keeps_the_die(self):
        turn = begin("cross4 6/20/-/- 0", three_in_a_row="lose_turn", extra_turn_for=BOTH)
        assert up(play(turn, *TWO_SIXES, 2, "18x20", 6, "20-26", 6)) == ("choose", 0, 0)
        turn = begin(
            "cross4 B/B/-/- 0", three_in_a_row="lose_turn", tries_in_base=3, start_rolls=(1,)
        )
        assert play(turn, 6, 6, 2, 6, 6).player == 0

    def test_sixes_that_spend_tries_count(self):
        rules = {"tries_in_base": 3, "start_rolls": (1,), "extra_turn_needs_move": True}
        turn = play(begin("cross4 B/B/-/- 0", three_in_a_row="lose_turn", **rules), 6, 6)
        assert (turn.player, turn.is_third_in_a_row(6), turn.is_third_in_a_row(1)) == (0, 1, 0)

    def test_a_helpers_run_goes_on_and_costs_the_declared_partner(self):
        turn = begin("classic6 77/B/30/B/60/B 0", 2, three_in_a_row="to_base")
        turn = play(play(turn, 6, "77-H1").declared(2), 6, "30-36").declared(4)
        assert str(play(turn, 6).position) == "classic6 H1/B/36/B/B/B 1"

    def test_a_run_ends_with_the_player_who_has_placed(self):
        turn = begin("cross4 43/20/34/- 0", three_in_a_row="to_base", play_for_places=True)
        assert up(play(turn, 6, "43-49", 6, "49-H1", 6)) == ("choose", 1, 1)

    def test_undo_brings_the_marble_back_and_the_same_six_comes_again(self):
        game = after_two_sixes("cross4 6/B/-/- 0", Rolled(6), Undone())
        assert (str(game.turn.position), game.owed_rolls) == ("cross4 12/B/-/- 0", (6,))
        game = replay([Moved(Move(12, 18)), Rolled(6)], game)
        assert str(game.turn.position) == "cross4 B/B/-/- 1"

    def test_a_real_dies_third_six_can_be_taken_back(self):
        before = after_two_sixes("cross4 6/B/-/- 0")
        assert replay([Rolled(6, by_hand=True), Undone()], before).turn == before.turn

    def test_a_correction_neither_ends_the_run_nor_counts_its_roll_twice(self):
        game = after_two_sixes("cross4 6/B/-/- 0", Undone(), Corrected(1, -1, 40))
        assert up(game.turn) == ("choose", 0, 0)
        game = replay([Moved(Move(12, 18)), Corrected(1, 40, 41), Rolled(6)], game)
        assert str(game.turn.position) == "cross4 B/41/-/- 1"

    def test_sitting_out_ends_the_run(self):
        away, back = SeatChanged(0, Player(away=True)), SeatChanged(0, Player())
        game = after_two_sixes("cross4 6/B/-/- 0", away, back, Rolled(2), Rolled(6))
        assert up(game.turn) == ("choose", 0, 0)

    def test_a_last_round_is_scored_after_the_marble_has_gone_back(self):
        start = Started(Position.parse("cross4 3/20/-/- 0"), Rules(three_in_a_row="to_base"))
        events = [LastRound(), Rolled(1), Moved(Move(3, 4))]
        events += [Rolled(6), Moved(Move(20, 26)), Rolled(6), Moved(Move(26, 32)), Rolled(6)]
        assert replay([start, *events]).turn.places == ((0,), (1,))

    def test_perft_counts_the_third_six_as_one_branch(self):
        position, rules = Position.parse("cross4 6,34/B,B/-/- 0"), Rules(three_in_a_row="lose_turn")
        # Two sixes can be played in four ways, and each then offers two moves for a third.
        assert perft(position, 3) - perft(position, 3, rules) == 4


class TestExtraTurnFor:
    @pytest.mark.parametrize(
        ("rewarded", "roll", "move", "is_again"),
        [
            (["aggravation"], 2, "6x8", True),
            (["home"], 2, "6x8", False),
            (["home"], 2, "53-H1", True),
            (["aggravation"], 2, "53-H1", False),
            (BOTH, 1, "H3-H4", False),
            (BOTH, 1, "6-7", False),
        ],
    )
    def test_only_the_named_moves_earn_a_turn(self, rewarded, roll, move, is_again):
        turn = begin("cross4 6,53,H3/B,B,8/-/- 0", extra_turn_for=rewarded)
        assert (play(turn, roll, move).player == 0) == is_again

    def test_a_partners_marble_earns_nothing(self):
        assert play(begin("cross4 6/B/8/B 0", 2, extra_turn_for=BOTH), 2, "6x8").player == 1

    def test_a_roll_earns_one_extra_turn_at_most(self):
        turn = begin("cross4 6/12/-/- 0", extra_turn_for=BOTH)
        assert play(turn, 6, "6x12", 1, "12-13").player == 1

    def test_a_colours_last_marble_earns_a_turn_for_a_partner(self):
        turn = play(begin("cross4 54/B/8/B 0", 2, extra_turn_for=BOTH), 1, "54-H1")
        assert up(turn) == ("roll", 0, 2)

    def test_whoever_places_loses_the_turn(self):
        turn = begin("cross4 54/B/B/- 0", extra_turn_for=BOTH, play_for_places=True)
        assert up(play(turn, 1, "54-H1")) == ("roll", 1, 1)

    def test_the_extra_turn_has_fresh_tries(self):
        turn = begin("cross4 B,54/B,B/-/- 0", extra_turn_for=BOTH, tries_in_base=2)
        assert [play(turn, 4, "54-H4", *rolls).player for rolls in ([2], [2, 2])] == [0, 1]

    @pytest.mark.parametrize("value", ["home", ["star"], [6], [["home"]], True, None])
    def test_anything_but_a_list_of_the_two_is_refused(self, value):
        with pytest.raises(InvalidRulesError, match="a list with any of aggravation, home"):
            Rules(extra_turn_for=value)
