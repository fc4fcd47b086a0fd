import pytest

from companion.audio import tunes
from companion.players.seats import Occupant
from tests.support.table import GO, HINT, MENU, NEXT, is_white, luminance

# Green is about to win, unless Red's 3 goes to 7x10 rather than to the most progress.
LAST_CHANCE = "cross4 7,33/10,H4/-/- 0"
CHASED = "cross4 8,40/B,B/38,H4/- 0"
ALL_GRADES = "classic6 14,75/B,B/49,H2/50,53/5,H4/B,18 0"


def test_at_level_one_there_are_only_lights(seated):
    table = seated(LAST_CHANCE, Occupant(level=1), dice=[3])
    table.press(GO)
    assert (table.selected, table.state["coaching"]) == ("33-49", "")
    assert table.listen(4) == []
    table.press(GO)
    assert table.view.player == 1


def test_count_along_lights_and_says_each_step(seated):
    table = seated("cross4 7/B/-/- 0", Occupant(level=2), dice=[4])
    table.press(GO)
    assert table.gist == "It's a 4."
    table.wait(0.67)
    for number in range(1, 5):
        assert table.listen(0.6) == [(tunes.count(number), str(number))]
        assert [hole in table.lit for hole in ("8", "9", "10")] == [number > n for n in range(3)]
    assert table.listen(6) == []


def test_careful_shows_the_marble_that_threatens_the_destination(seated):
    table = seated(CHASED, Occupant(level=3), dice=[2])
    table.press(GO)
    assert table.selected == "40-42"
    frames = table.watch(1.5)
    assert {table.seat_shown(frame["39"]) for frame in frames if "39" in frame} == {2}
    table.press(NEXT)
    assert not any("39" in frame for frame in table.watch(1.5))


def test_careful_asks_once_before_a_blunder(seated):
    table = seated(LAST_CHANCE, Occupant(level=3), dice=[3])
    table.press(GO, GO)
    assert (table.phase, table.selected) == ("choose", "33-49")
    assert table.said.startswith("Are you sure?")
    assert table.moves_at("49")
    table.press(NEXT, *[NEXT] * (len(table.moment.options) - 1), GO)
    assert table.position == "cross4 7,49/10,H4/-/- 1"


def test_a_double_press_does_not_answer_the_question(seated):
    table = seated(LAST_CHANCE, Occupant(level=3), dice=[3])
    table.press(GO, GO)
    table.press(GO, after=0.2)
    assert table.phase == "choose"


def test_careful_is_quiet_on_a_near_tie_and_on_a_forced_move(seated):
    for position, presses in (("cross4 35,37/B,B/-/- 0", [NEXT]), ("cross4 B,7/B,6/-/- 0", [])):
        table = seated(position, Occupant(level=3), dice=[3])
        table.press(GO, *presses, GO)
        assert table.view.player == 1


def test_guide_selects_and_explains_the_best_move(seated):
    table = seated(LAST_CHANCE, Occupant(level=4), dice=[3])
    table.press(GO)
    assert (table.selected, table.gist) == ("7x10", "It's a 3. Send Green back to Base!")


def test_hint_shows_the_marble_to_run_from(seated):
    table = seated("cross4 8,43/B,B/41,H4/- 0", Occupant(), dice=[6])
    table.press(GO, NEXT)
    assert not table.moves_at("41")
    table.press(HINT)
    assert table.selected == "43-49"
    assert table.said.startswith("Run! Yellow could land on you if you stay.")
    assert table.moves_at("41")


def test_a_close_choice_is_called_close_only_after_hint(seated):
    table = seated("cross4 35,37/B,B/-/- 0", Occupant(level=4), dice=[1])
    table.press(GO)
    assert "about as good" not in table.said + table.state["coaching"]
    table.press(HINT)
    assert table.said.endswith("Another move is about as good.")


def test_hint_shows_the_marble_that_a_move_into_home_gets_away_from(seated):
    table = seated("classic6 B,B,1,13/B,B,16,21/B,B,B,37/B,B,40,42/-/- 3", Occupant(), dice=[3])
    table.press(GO, HINT)
    assert table.said == "Bring this marble Home. You get away from Yellow."
    assert table.moves_at("37")


def test_hint_shows_the_shortcut_that_a_star_opens(seated):
    table = seated("classic6 2,50/-/-/B,B/-/- 0", Occupant(), dice=[3])
    table.press(GO, HINT)
    assert table.selected == "2-5"
    assert all(luminance(table.lit[star]) for star in ("19", "33", "47", "61", "75"))


def test_with_no_move_the_coach_says_what_would_help(seated):
    table = seated("cross4 B/B/-/- 0", Occupant(), dice=[3])
    table.press(GO)
    assert table.gist == "It's a 3. Red, you need a 1 or a 6. Green, it's your turn."
    table.press(MENU, MENU)
    assert table.gist == "Green, it's your turn."


def test_a_strong_computer_plays_the_coachs_move(seated):
    table = seated(LAST_CHANCE, Occupant(computer=True, level=3), dice=[3])
    table.wait(1)
    assert table.selected == "7x10"


def test_a_computer_helper_declares_by_itself(seated):
    table = seated(
        "classic6 H4/H4/40/H4/65/68 0", Occupant(computer=True, level=3), dice=[3], teams=2
    )
    table.wait(1)
    assert table.selected == "65x68"


def test_a_computers_move_is_the_same_after_a_restart_and_it_asks_for_a_hand(seated):
    table = seated("classic6 5,30,40,50/-/-/B,B,B,B/-/- 0", Occupant(computer=True), dice=[5])
    table.wait(1)
    assert table.gist == "Red gets a 5. Move the computer's marble, then press GO."
    chosen = table.selected
    for _ in range(4):
        table.restart(fast=True)
        assert table.selected == chosen


def test_go_pressed_along_with_hint_confirms_nothing_unseen(seated):
    table = seated(LAST_CHANCE, Occupant(), dice=[3])
    table.press(GO)
    table.wait(1)
    table.touch(HINT)
    table.press(GO, after=0)
    assert (table.phase, table.selected) == ("choose", "7x10")


def test_careful_asks_when_a_small_chance_loses_a_fifth(seated):
    # 41-46 loses only 3 points, but of a chance of 11.
    table = seated("cross4 0,22,H3,H4/11,14,27,H2/B,B,28,41/B,B,43,49 2", Occupant(level=3), [5])
    table.press(GO, GO)
    assert (table.phase, table.selected) == ("choose", "41-46")
    assert table.said == "Are you sure? This misses a chance to land on a star."


def whites(table, seconds=3):
    """Each destination's dimmest and brightest white."""
    frames = table.watch(seconds)
    seen = {
        option.target: [luminance(f[option.target]) for f in frames if is_white(f[option.target])]
        for option in table.moment.options
    }
    return {hole: (min(levels), max(levels)) for hole, levels in seen.items()}


def test_the_better_the_move_the_brighter_its_white(seated):
    table = seated(ALL_GRADES, Occupant(level=4), dice=[2], teams=2)
    table.press(GO)
    assert table.state["grades"] == {"77": "best", "16": "good", "19": "weak", "6": "blunder"}
    shown = whites(table)
    assert all(low == high for low, high in shown.values())
    assert shown["77"][0] > 2 * shown["16"][0] > 4 * shown["19"][0] > 8 * shown["6"][0] > 0


def test_a_selected_move_is_brightest_but_sinks_to_its_grade(seated):
    table = seated(ALL_GRADES, Occupant(level=4), dice=[2], teams=2)
    table.press(GO)
    unselected = whites(table)
    table.step_to(lambda _: table.selected == "75-6")
    selected = whites(table)
    assert selected["6"] == (unselected["6"][0], unselected["77"][1])
    assert selected["16"][1] < selected["77"][1] < selected["6"][1]


@pytest.mark.parametrize(("level", "is_graded"), [(1, False), (2, False), (3, True), (4, True)])
def test_grades_show_from_level_three_and_after_hint(seated, level, is_graded):
    table = seated(LAST_CHANCE, Occupant(level=level), dice=[3])
    table.press(GO)
    assert bool(table.state["grades"]) == is_graded
    table.press(HINT)
    assert (table.state["grades"]["10"], table.state["grades"]["49"]) == ("best", "blunder")
    assert table.flags_aggravation_at("10")
    table.press(GO)
    assert table.state["grades"] == {}


def yellow_pulses(table, hole):
    """Counting over a marble only brightens it, so look for one dimmer than Yellow's in Home."""
    return any(luminance(frame[hole]) < luminance(frame["2H4"]) / 2 for frame in table.watch(4))


@pytest.mark.parametrize("motion", ["lively", "calm"])
@pytest.mark.parametrize(
    ("position", "attacker", "target"),
    [
        ("cross4 8,40/B,B/41,H4/- 0", "41", "42"),
        ("cross4 8,26/B,B/B,H4/- 0", "2B1", "28"),
        ("cross4 B,40/B,B/38,H4/- 0", "38", "42"),
    ],
    ids=["one hole behind", "in Base", "forced"],
)
def test_careful_shows_every_danger(seated, position, attacker, target, motion):
    table = seated(position, Occupant(level=3), dice=[2])
    table.pick_from_menu("motion", motion)
    table.press(GO)
    assert table.moment.selected.target == target
    assert yellow_pulses(table, attacker)
    shown = {table.seat_shown(f[target]) for f in table.watch(2) if not is_white(f[target])}
    assert shown == ({2} if motion == "lively" else set())


def test_a_seat_that_sits_out_mid_roll_is_no_danger(seated):
    table = seated("cross4 8,40/B,B/41,H4/- 0", Occupant(level=3), dice=[2])
    table.press(GO)
    table.pick_from_menu("seats", "Yellow", "sits out")
    assert table.selected == "40-42"
    assert not yellow_pulses(table, "41")
    assert all(is_white(frame["42"]) for frame in table.watch(2))


def test_the_grades_follow_a_seat_that_sits_out_mid_roll(seated):
    table = seated("cross4 8,43/B,B/41,H4/- 0", Occupant(level=3), dice=[6])
    table.press(GO)
    assert table.state["grades"] == {"49": "best", "14": "good"}
    table.pick_from_menu("seats", "Yellow", "sits out")
    assert table.state["grades"] == {"49": "good", "14": "best"}


def test_a_last_round_reaches_the_coach(seated):
    table = seated("cross4 2,20/B,49/-/- 0", Occupant(), dice=[3])
    table.press(GO, HINT)
    assert "star" in table.said
    table.pick_from_menu("last_round")
    table.press(HINT)
    assert "star" not in table.said


def test_at_level_one_hitting_a_partner_is_unlike_any_hit(seated):
    table = seated("cross4 7/B/10/B 0", Occupant(level=1), dice=[3], teams=2)
    table.press(GO)
    assert table.gist == "It's a 3. Oh no, this sends your partner Yellow back."
    assert "your partner Yellow" in table.state["prompt"]
    table.press(GO)
    assert table.gist.startswith("Oops! Your partner Yellow goes back to Base.")
