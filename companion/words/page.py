"""The page's own words, by the keys that its HTML and scripts use. The page fills the slots."""

from companion.words import fair_page, games_page, growth, invite_page, restore_page, welcome_page
from companion.words.catalogue import Words, later
from companion.words.puzzle_page import PUZZLE_PAGE

_PANEL = {
    "set_up": later("Set up"),
    "more": later("More"),
    "close": later("Close"),
    "players": later("Players"),
    "board": later("The board"),
    "menu": later("The menu"),
    "controls": later("Buttons for whoever is up"),
    "play_computer": later("Play the computer"),
    "bump": later("Bump"),
    "tidy": later("Tidy up"),
    "learn": later("Learn to play"),
    "home": later("HOME"),
    "base": later("BASE"),
    "underside": later("SEEN FROM BELOW"),
    "your_side": later("Face down, with the die nearest to you"),
    "team": later("Team {number}"),
    "standings": later("Result"),
    "waking": later("Waking the board…"),
    "not_saving": later("The game is not being saved. Check the disk's free space."),
    "damaged": later("The disk may be failing. Download a backup from Set up."),
    "was_behind": later("This page was behind the board, so that did nothing. Look again."),
    "not_running": later(
        "The board is not running, or out of reach. This page carries on as soon as it is back."
    ),
    "pair_again": later(
        "This device is not paired with the board. Pair again, with a code from Invite on the "
        "table's page, or from “aggravation pair”."
    ),
    "too_many": later("Too many pages are open. Close one, and this page carries on."),
    "roll_first": later("Roll first. Press GO."),
    "cannot_move": later("That marble cannot move with this roll."),
    "not_lit": later("That marble cannot go there. Choose one of its lit holes."),
    "pick_a_marble": later("First pick the marble that is in the wrong place."),
    "not_there": later("That marble cannot go there."),
}
_LEGEND = {
    "legend": later("What the lights mean"),
    "lamp_person": later("A full Base is a person."),
    "lamp_computer": later(
        "A rippling Base is the computer. A seat's NEXT picks person, computer or empty."
    ),
    "lamp_level": later(
        "HINT sets the level, shown in Home: a person's help, or the computer's strength."
    ),
    "lamp_cursor": later("White is the seat that GO changes."),
    "lamp_entry": later("Click a marble and then its hole, or drag it there."),
    "lamp_option": later("NEXT and UNDO move the bright light, and GO picks it."),
    "lamp_roll": later("Base and Home ripple: roll now."),
    "lamp_dim": later("Soft white: you can go here. Click or drag a marble to it."),
    "lamp_bright": later("Bright white: GO, or a click, moves here."),
    "lamp_flagged": later("Blinking: land here to send it back."),
    "lamp_pulse": later("Pulsing: it just moved, or the hint is about it."),
    "lamp_danger": later("A dot from another colour: it could land on you."),
    "lamp_grades": later("The brighter the white, the better the move:"),
    "grade_best": later("best"),
    "grade_good": later("good"),
    "grade_weak": later("weak"),
    "grade_blunder": later("a mistake"),
    "how_to_play": later("How to play"),
    "keys": later("Keys"),
    "space": later("space"),
    "go_keys": later("Space, Enter, G"),
    "go_for_whoever": later("GO for whoever is up"),
    "go_for_seat": later("each seat's own GO"),
}
_FORM = {
    "this_game": later("This game: {summary}. Changes to its players apply at once."),
    "next_game": later("For the next game"),
    "name_of": later("{colour}'s name"),
    "player_of": later("{colour}'s player"),
    "level_of": later("{colour}'s level"),
    "counting_of": later("{colour} counts alone"),
    "counts_alone": later("Learning to count: the hole stays dark"),
    "nobody": later("nobody"),
    "person": later("person"),
    "computer": later("computer"),
    "away": later("sits out"),
    "help_1": later("Lights"),
    "help_2": later("Count along"),
    "help_3": later("Careful"),
    "help_4": later("Guide"),
    "strength_1": later("Gentle"),
    "strength_2": later("Fair"),
    "strength_3": later("Strong"),
    "die": later("Die"),
    "die_board": later("the board's, for everyone"),
    "die_real": later("a real one, for everyone"),
    "die_mixed": later("different for some"),
    "language": later("Language"),
    "teams": later("Teams"),
    "teams_0": later("none"),
    "teams_2": later("two (4 or 6 players)"),
    "teams_3": later("three (6 players)"),
    "rules": later("Rules"),
    "preset": later("Preset"),
    "rule_marbles": later("Marbles each"),
    "rule_start_rolls": later("Rolls that bring a marble out"),
    "rule_extra_turn_rolls": later("Rolls that give another turn"),
    "rule_extra_turn_needs_move": later("Another turn only after a move"),
    "rule_head_start": later("One marble begins on its Start"),
    "rule_tries_in_base": later("Tries while stuck in Base"),
    "rule_stars": later("Star hops"),
    "rule_centre": later("Ways into the middle"),
    "rule_safe_start": later("Safe on your own Start"),
    "rule_safe_stars": later("Safe on stars"),
    "rule_play_for_places": later("Play on for second place"),
    "rule_three_in_a_row": later("A third “roll again” number in a row"),
    "rule_extra_turn_for": later("Another turn also for"),
    "three_in_a_row_play": later("is played"),
    "three_in_a_row_lose_turn": later("loses the turn"),
    "three_in_a_row_to_base": later("sends a marble back"),
    "extra_turn_for_aggravation": later("aggravating"),
    "extra_turn_for_home": later("getting Home"),
    "stars_free": later("to any star"),
    "stars_to_home_star": later("up to the star before Home"),
    "stars_off": later("no hopping"),
    "centre_any": later("from any star"),
    "centre_first_star": later("from your first star"),
    "centre_off": later("no way in"),
    "backup": later("Download a backup of every game"),
    "cancel": later("Cancel"),
    "save": later("Save"),
}


def page_words(words: Words) -> dict[str, str]:
    screens = games_page.WORDS | growth.SCREEN | fair_page.WORDS | PUZZLE_PAGE | restore_page.WORDS
    sentences = _PANEL | _LEGEND | _FORM | screens | invite_page.WORDS | welcome_page.WORDS
    return {"lang": words.language} | {key: words.template(each) for key, each in sentences.items()}
