"""The card for the lid of the box. In every language it must fit on one page."""

from typing import NamedTuple, TypeAlias

from companion.messages.labels import Entry
from companion.rules import Rules
from companion.words.catalogue import Words, later
from companion.words.labels import label
from companion.words.rulebook import how_to_play

Row: TypeAlias = tuple[str, str]
"""A bold lead, and its text."""

_HOUSE_RULES = (
    later("House rules"),
    later(
        "If chosen: a third 6 in a row loses the turn, or your front marble too; aggravating or "
        "getting Home earns another turn."
    ),
)
_BUTTONS = (
    (
        "GO",
        later(
            "Joins a game, and again starts it. Then it rolls, and says “I moved it”. "
            "Anyone's GO confirms the computer's move."
        ),
    ),
    (
        "NEXT",
        later(
            "Selects the next move. Before a game, makes a seat a person, the computer or empty."
        ),
    ),
    (
        "HINT",
        later(
            "Shows the best move, and why. Before a game, steps a person's help or the "
            "computer's three strengths."
        ),
    ),
    (
        later("Help levels"),
        later(
            "1 Lights, 2 Count along, 3 Careful (asks “are you sure?” once; GO again "
            "confirms), 4 Guide."
        ),
    ),
    ("UNDO", later("Takes back the last move a person made. The same rolls come again.")),
    (
        "MENU",
        later(
            "Opens and leaves the menu. NEXT steps, UNDO steps back and GO picks. The die "
            "counts the options. To mute: MENU, HINT, GO."
        ),
    ),
)
_LIGHTS = (
    (later("Steady colour"), later("A marble belongs here.")),
    (later("Base and Home ripple"), later("That seat rolls now.")),
    (later("Dim white"), later("You can move here.")),
    (later("Bright white"), later("The selected move; a dot runs to it.")),
    (later("Shades of white"), later("With help: the brighter, the better.")),
    (
        later("A marble blinks white"),
        later("Landing here aggravates it. Two blinks and a pause: a partner."),
    ),
    (later("A dot from a rival"), later("It could hit you there.")),
    (later("A marble pulses"), later("It just moved, or must be put back.")),
    (later("A marble dips"), later("It is stuck, or in the way.")),
    (later("A Base dips"), later("Wrong button: it is that seat's turn.")),
    (later("A colour circles"), later("The winner.")),
    (later("A dash or V on the die"), later("Not saving; or damaged games were mended.")),
    (
        later("Before a game"),
        later("A steady Base is a person, a rippling one the computer. Home shows the level."),
    ),
    (later("All dark"), later("Asleep. Any press wakes it.")),
)
_MENU_NOTES = {
    Entry.RULES: later(
        "1 standard, 2 quick, 3 kids, 4 1965, 5 wahoo, your own; last, learn to play"
    ),
    Entry.TEAMS: later("1 none, 2 two teams, 3 three teams"),
    Entry.CORRECT: later("Pick a marble, then its hole"),
    Entry.SEATS: later(
        "Pick a seat: 1 person, 2 computer, 3 sits out, 4 level, 5 counting. "
        "Before a game: head starts; last, make it fair"
    ),
    Entry.REAL_DIE: later("Pick a seat, or all; NEXT enters a roll"),
    Entry.TALLY: later("A bar for each face"),
    Entry.LAST_ROUND: later("Bedtime: end after this round"),
    Entry.OLD_GAME: later("Take it up again"),
    Entry.BRIGHTNESS: later("2 dimmest to 5 brightest"),
    Entry.SOUND: later("1 on, 2 tones, 3 silent, 4 to 6 volume"),
    Entry.COLOURS: later("A colour-blind palette"),
    Entry.POWER_OFF: later("2 dark, 3 off; the game is kept"),
    Entry.CHECKS: later("Lights, buttons, sound"),
    Entry.PUZZLES: later("Find the best move"),
}
_FOOTER = later(
    "This project is unofficial. Aggravation is a trademark of its owner, who has no "
    "connection with it. Marbles are a choking hazard: keep them from children under "
    "three."
)


class Card(NamedTuple):
    title: str
    motto: str
    footer: str
    sections: dict[str, list[Row]]
    menu_heading: str
    menu: dict[str, Row]


def card(words: Words) -> Card:
    def led(row: Row) -> Row:
        lead, text = row
        return words.say("{lead}:", lead=lead) if text else lead, text

    def said(row: Row) -> Row:
        lead, text = row
        return led((words.say(lead), words.say(text)))

    rules = how_to_play(words, Rules(), has_teams=True)
    return Card(
        "Aggravation companion",
        words.say("GO to roll, NEXT until your move is bright, move the marble, GO."),
        words.say(_FOOTER),
        {
            words.say("Rules"): [*map(led, rules), said(_HOUSE_RULES)],
            words.say("Buttons"): list(map(said, _BUTTONS)),
            words.say("Lights"): list(map(said, _LIGHTS)),
        },
        words.say("The menu"),
        {
            entry: led((label(words, entry), words.say(_MENU_NOTES.get(entry, ""))))
            for entry in Entry
        },
    )
