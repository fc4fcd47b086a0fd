"""House rules as people write them on a command line and in a config."""

import json

import pytest

from companion.config import load_config
from tests.cli.test_commands import run


def test_each_rule_goes_on_top_of_the_preset():
    flags = "--rules", "wahoo", "--rule", "start_rolls=3, 4", "--rule", "Center=any"
    listing = run("moves", "cross4 B,3/B,8/-/- 0", "3", *flags).stdout.rsplit("\n\n", 1)[-1]
    assert {"B-0", "3-6", "3-C"} <= set(listing.split())


def test_a_match_is_played_under_them():
    def rolls(*flags):
        return json.loads(run("match", "--games", "5", "--json", *flags).stdout)["rolls"]

    assert rolls("--rule", "extra_turn_for=") == rolls() != rolls("--rule", "extra_turn_for=home")


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("three_in_a_row", "needs a value"),
        ("three_in_row=to_base", "three_in_a_row"),
        ("three_in_a_row=yes", "one of play, lose_turn, to_base"),
        ("extra_turn_for=stars", "any of aggravation, home"),
        ("=", "house rule"),
    ],
)
def test_a_bad_rule_is_refused_with_its_fix(written, why):
    result = run("match", "--rule", written)
    assert (result.exit_code, why in result.output) == (2, True)


@pytest.mark.parametrize(
    ("feats", "read"),
    [
        ('["Home", "aggravation", "home"]', ("aggravation", "home")),
        ('"home, aggravation"', ("aggravation", "home")),
        ('"home"', ("home",)),
        ("false", ()),
    ],
)
def test_the_config_takes_them_as_people_write_them(tmp_path, feats, read):
    text = f'[rules]\nthree-in-a-row = "To Base"\nextra_turn_for = {feats}'
    (tmp_path / "config.toml").write_text(text)
    rules = load_config(tmp_path / "config.toml").rules
    assert (rules.three_in_a_row, rules.extra_turn_for) == ("to_base", read)
