from companion.words.announcements import sentence
from tests.support.table import GO, NEXT, UNDO, is_white, luminance

THREE_MOVES = "cross4 B,B,7,30/B,B,B,20/-/- 0"


def against_the_computer(board, dice):
    table = board(config='board = "cross4"\n[rules]\npreset = "quick"', dice=dice)
    table.press(NEXT, NEXT, seat=2)
    table.press(GO, GO, seat=0)
    return table


def test_a_turn_from_roll_to_aggravation(either_build):
    table = either_build("cross4 B,B,B,3/B,B,B,8/-/- 0", dice=[5])
    table.press(GO)
    assert table.die == 5
    assert table.flags_aggravation_at("8")
    table.press(GO)
    assert table.position == "cross4 B,B,B,8/B,B,B,B/-/- 1"
    assert table.die is None


def test_next_steps_from_most_progress_and_wraps(either_build):
    table = either_build("cross4 B,B,5,30/B,B,B,B/-/- 0", dice=[2])
    table.press(GO)
    order = []
    for _ in range(5):
        order.append(table.selected)
        table.press(NEXT)
    assert order == ["5-33", "5-20", "30-32", "5-7", "5-33"]


def test_destinations_are_dim_white_and_the_selected_one_bright(board):
    table = board(THREE_MOVES, dice=[1])
    table.press(GO)
    table.wait(1)
    whites = {hole: rgb[0] for hole, rgb in table.lit_holes.items() if is_white(rgb)}
    assert (table.selected, set(whites)) == ("B-0", {"0", "8", "31"})
    assert whites["0"] > 3 * whites["8"] == 3 * whites["31"]
    assert luminance(table.lit["0B2"]) > 2 * luminance(table.lit["0B1"])
    assert not table.moves_at("8")


def test_a_dot_runs_the_selected_path_in_order(board):
    table = board("classic6 5/-/-/B/-/- 0", dice=[4])
    table.press(GO, NEXT, NEXT)
    assert table.selected == "5-35"
    frames = table.watch(1)
    first_lit = [[hole in frame for frame in frames].index(True) for hole in ("19", "33", "34")]
    assert first_lit == sorted(set(first_lit))


def test_every_aggravation_is_flagged_and_a_partners_has_a_pause(board):
    table = board("cross4 7,30/B,10/B,33/B,B 0", dice=[3], teams=2)
    table.press(GO)
    frames = table.watch(5)

    def longest_in_colour(hole):
        marks = "".join(" " if is_white(frame[hole]) else "c" for frame in frames)
        assert " " in marks
        return max(map(len, marks.split()))

    assert longest_in_colour("33") > 3 * longest_in_colour("10") > 0


def test_the_move_just_made_pulses_until_the_next_roll(board):
    table = board("cross4 B,3/8,20/-/B,B 0", dice=[5, 1])
    table.press(GO, GO)
    assert table.moment.highlights.just_moved == ("8", "1B1")
    assert table.moves_at("8")
    table.press(GO)
    assert not table.moves_at("8")


def test_the_rollers_base_and_home_sweep(board):
    table = board(THREE_MOVES)
    assert [table.moves_at(hole) for hole in ("0B1", "0H4", "1B1", "7")] == [1, 1, 0, 0]


def test_a_roll_with_no_move_shows_for_a_second_and_the_blocker_dips(either_build):
    table = either_build("cross4 53,H1/B,B/-/- 0", dice=[4])
    steady = table.lit["53"]
    table.press(GO)
    assert (table.phase, table.view.player, table.die) == ("roll", 1, 4)
    assert table.seat_shown(table.lit["D1"]) == 0
    table.wait(0.6)
    assert luminance(table.lit["0H1"]) < luminance(steady) / 4
    assert table.lit["53"] == steady
    table.wait(0.5)
    assert table.die is None


def test_another_seats_button_is_refused_and_the_right_base_dips(board):
    table = board(THREE_MOVES, dice=[1])
    table.press(GO)
    table.wait(1)
    before = table.lit["0B1"]
    table.press(GO, NEXT, seat=1)
    assert (table.phase, table.selected) == ("choose", "B-0")
    assert luminance(table.lit["0B1"]) < luminance(before) / 4


def test_a_double_press_confirms_nothing(either_build):
    table = either_build(THREE_MOVES, dice=[1])
    table.press(GO)
    table.press(GO, after=0.39)
    assert table.phase == "choose"
    table.press(GO, after=0.03)
    assert table.phase == "roll"


def test_rapid_presses_extend_one_glow(board):
    table = board(THREE_MOVES, dice=[1])
    table.press(GO)
    table.wait(1)
    steady, glow = table.lit["0B1"], set()
    for _ in range(8):
        table.press(NEXT, after=0.03)
        glow |= {frame["0B1"] for frame in table.watch(0.2)}
    assert len(glow) == 1
    assert luminance(glow.pop()) > luminance(steady)


def test_the_roll_off_shows_each_roll_as_a_bar(board):
    table = against_the_computer(board, [3, 5])
    table.press(GO)
    table.wait_for_the_computer()
    assert {"1", "2", "3", "29", "33"} <= set(table.lit)
    assert not {"4", "34"} & set(table.lit)
    assert table.gist == "Yellow gets a 5. Yellow goes first!"


def test_a_computer_rolls_by_itself_and_any_go_confirms(board):
    table = against_the_computer(board, [1, 6, 3])
    table.press(GO)
    table.watch(6)
    assert (table.phase, table.view.player, table.selected) == ("choose", 2, "28-31")
    table.wait(60)
    table.press(NEXT, seat=2)
    assert table.selected == "28-31"
    table.press(GO, seat=3)
    assert table.position == "cross4 B,0/-/B,31/- 0"


def test_a_helper_declares_with_next_and_rolls_with_go(either_build):
    table = either_build("classic6 H1/B/30/B/60/B 0", teams=2, dice=[3])
    assert (table.phase, table.view.player, table.position[-1]) == ("declare", 0, "2")
    table.press(NEXT)
    table.wait(1)
    assert table.position[-1] == "4"
    assert max(table.lit["60"]) > 2 * max(table.lit["30"])
    table.press(GO)
    assert (table.view.player, table.selected) == (0, "60-63")


def test_undo_shows_the_marbles_to_put_back_and_keeps_the_dice(either_build):
    start = "cross4 3,30/8,20/-/- 0"
    table = either_build(start, dice=[5, 2, 6])
    table.press(GO, NEXT, GO, GO)
    assert (table.position, table.die) == ("cross4 8,30/B,20/-/- 1", 2)
    table.press(UNDO)
    assert (table.position, table.selected, table.die) == (start, "3x8", 5)
    assert set(table.moment.highlights.put_back) == {"3", "8"}
    assert table.moves_at("3")
    table.press(NEXT, GO, GO)
    assert (table.position, table.die) == ("cross4 3,35/8,20/-/- 1", 2)


def test_two_undos_mark_the_marbles_of_both(board):
    table = board("cross4 7/20/-/- 0", dice=[1, 2])
    table.press(GO, GO, GO, GO, UNDO, UNDO)
    assert set(table.moment.highlights.put_back) == {"7", "20"}


def test_undo_passes_over_the_computers_move(board):
    table = against_the_computer(board, [6, 1, 2, 3])
    table.press(GO)
    table.wait_for_the_computer()
    table.press(GO, GO)
    table.wait_for_the_computer()
    table.press(GO)
    assert table.position == "cross4 B,2/-/B,31/- 0"
    table.press(UNDO)
    assert (table.position, table.selected) == ("cross4 B,0/-/B,28/- 0", "0-2")


def test_undo_with_no_move_made_changes_nothing(board):
    table = board(THREE_MOVES, dice=[1])
    table.press(GO, UNDO)
    assert (table.phase, table.die) == ("choose", 1)


def test_a_win_circles_the_track_and_can_be_undone(either_build):
    table = either_build("cross4 B/12/-/- 1", dice=[1])
    table.press(GO, GO, GO)
    assert (table.phase, table.view.places) == ("won", ((1,),))
    frames = table.watch(3.6)
    for hole in map(str, range(56)):
        assert {table.seat_shown(frame[hole]) for frame in frames if hole in frame} == {1}
    table.press(UNDO)
    assert table.selected == "12-H1"


def test_after_the_celebration_go_plays_again(either_build):
    table = either_build("cross4 B/12/-/- 1", dice=[1])
    table.press(GO, GO)
    table.press(GO, after=3.1)
    assert table.phase == "lobby"


def test_the_computer_waits_while_its_marble_is_put_back(board):
    table = against_the_computer(board, [6, 1, 5, 1, 2])
    table.press(GO)
    table.wait_for_the_computer()
    table.pick_from_menu("correct", "Yellow")
    table.step_to(lambda menu: menu["marked"] == ("5",))
    table.press(GO, GO, GO)
    assert table.gist == "Yellow goes back to Base."
    table.wait(1.5)
    assert table.moment.highlights.just_moved == ("5", "2B1")


def test_a_helper_with_no_move_is_told_of_the_partners_marble(board):
    table = board("cross4 H3,H4/B,20/C,H4/B,B 0", dice=[3], teams=2)
    table.set_up(seats=[{"name": "Ann"}, {}, {"name": "Cat"}, {}])
    table.press(GO)
    assert "Cat's marble needs a 1." in table.said
    assert table.state["coaching"] == "Cat's marble needs a 1."
    assert "Cat can't move with a 3." in [
        sentence(table.view, told.announcement) for told in table.sim.announcements_after(0)
    ]
