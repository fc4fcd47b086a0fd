"""The menu's entries and options, and what a change did."""

from typing import assert_never

from companion.messages.check_steps import CheckLabel
from companion.messages.labels import (
    Counts,
    DieUsed,
    Entry,
    FaceCount,
    FixedLabel,
    GetsAHand,
    Label,
    MarbleOf,
    NextRules,
    NextSeating,
    NextTeams,
    OldGame,
    Seating,
    SeatRole,
    Setting,
    SitsHere,
    SixCount,
    Solver,
    StartsWith,
    SwapWith,
    TryHelp,
    Who,
)
from companion.players.seats import Occupant, Role, role_of
from companion.words import checks, head_starts
from companion.words.catalogue import Words, later

_FIXED: dict[Entry | FixedLabel, str] = {
    Entry.NEW_GAME: later("New game"),
    Entry.RULES: later("Rules"),
    Entry.TEAMS: later("Teams"),
    Entry.SET_MARBLES: later("Show where the marbles go"),
    Entry.CORRECT: later("Put a marble right"),
    Entry.SEATS: later("Players and their help"),
    Entry.REAL_DIE: later("Use a real die"),
    Entry.TALLY: later("Count the rolls"),
    Entry.LAST_ROUND: later("Last round"),
    Entry.OLD_GAME: later("An earlier game"),
    Entry.BRIGHTNESS: later("Brightness"),
    Entry.SOUND: later("Sound"),
    Entry.MOTION: later("Calm lights"),
    Entry.COLOURS: later("Colours"),
    Entry.POWER_OFF: later("Switch off"),
    Entry.PUZZLES: later("Puzzles"),
    Entry.CHECKS: later("Check the board"),
    Entry.RECAP: later("Replay and awards"),
    FixedLabel.GOES_HERE: later("It goes here"),
    FixedLabel.PUT_RIGHT: later("The marble is put right"),
    FixedLabel.MOVE_BY_HAND: later("Move a marble out of the way"),
    FixedLabel.HELP_LEVEL: later("Change the help"),
    FixedLabel.STRENGTH: later("Change the computer's strength"),
    FixedLabel.PLAY_TO_THE_END: later("Play to the end"),
    FixedLabel.END_AFTER_THIS_ROUND: later("End after this round"),
    FixedLabel.NO_EARLIER_GAME: later("There is no unfinished game"),
    FixedLabel.EARLIER_GAME_IS_BACK: later("The earlier game is back"),
    FixedLabel.BRISK: later("Brisk play, with fewer presses"),
    FixedLabel.STEADY: later("Steady play, where each move is confirmed"),
    FixedLabel.LEARN: later("Learn to play"),
    FixedLabel.WHO_SITS_HERE: later("Choose who sits here"),
    FixedLabel.NO_NAME: later("No name, just the colour"),
    FixedLabel.NOT_YET: later("Not yet"),
    FixedLabel.RENAMED: later("The name is changed"),
    FixedLabel.MERGED: later("The two players are now one"),
    FixedLabel.FORGOTTEN: later("That player is forgotten"),
    FixedLabel.RESTORED: later("The backup is restored"),
    FixedLabel.LESS_HELP_TAKEN: later("A little less help from now on. You can always change back"),
    FixedLabel.SAME_HELP_KEPT: later("The help stays as it is"),
    FixedLabel.MAKE_IT_FAIR: later("Make it fair"),
    FixedLabel.WHO_GETS_A_HAND: head_starts.WHO_GETS_A_HAND,
    FixedLabel.WORK_IT_OUT: later("Work out the head starts"),
    FixedLabel.AGREE: later("Play with these head starts"),
    FixedLabel.LEAVE_AS_IT_IS: later("Leave it as it is"),
    FixedLabel.NO_HEAD_STARTS: later("Play with no head starts"),
    FixedLabel.SET_HEAD_STARTS: later("Put marbles on the pulsing lights"),
    FixedLabel.KEEP_PLAYING: later("Keep playing"),
    FixedLabel.GO_DARK: later("Go dark"),
    FixedLabel.SWITCH_OFF: later("Switch off. The game is kept"),
    # Translators: name your own language here.
    FixedLabel.LANGUAGE: later("The board now speaks English"),
}
_SETTINGS: dict[Entry, dict[object, str]] = {
    Entry.BRIGHTNESS: {
        None: later("As usual"),
        0.08: later("Night light"),
        0.2: later("Dim"),
        0.7: later("Bright"),
        1.0: later("Brightest"),
    },
    Entry.SOUND: {
        "on": later("Sound on"),
        "tones": later("Tones only"),
        "off": later("Silent"),
        0.2: later("A quiet voice"),
        0.45: later("A medium voice"),
        1.0: later("A loud voice"),
        None: later("The usual volume"),
    },
    Entry.MOTION: {"lively": later("Lively lights"), "calm": later("Calm lights")},
    Entry.COLOURS: {
        "usual": later("The usual colours"),
        "distinct": later("Colours for colour blindness"),
    },
}
_RULE_SETS = {
    "standard": later("Standard rules"),
    "quick": later("Quick rules"),
    "kids": later("Kids rules"),
    "house": later("House rules"),
    "custom": later("Custom rules"),
}
_NEXT_TEAMS = {
    0: later("No teams for the next game"),
    2: later("Two teams for the next game"),
    3: later("Three teams for the next game"),
}
_ROLES = {
    Role.NOBODY: later("{name} is empty"),
    Role.PERSON: later("{name} plays"),
    Role.COMPUTER: later("The computer plays for {name}"),
    Role.AWAY: later("{name} sits out"),
}
_HELP = {
    1: later("{name} plays. Help: lights"),
    2: later("{name} plays. Help: count along"),
    3: later("{name} plays. Help: careful"),
    4: later("{name} plays. Help: guide"),
}
_TRY_HELP = {
    1: later("Yes, try just the lights"),
    2: later("Yes, try choosing alone, while the board counts"),
}
_STRENGTH = {
    1: later("{name} is a gentle computer"),
    2: later("{name} is a fair computer"),
    3: later("{name} is a strong computer"),
}
_FACES = {
    1: later("Ones"),
    2: later("Twos"),
    3: later("Threes"),
    4: later("Fours"),
    5: later("Fives"),
    6: later("Sixes"),
}


def label(words: Words, of: Label) -> str:
    if isinstance(of, CheckLabel):
        return checks.label(words, of)
    match of:
        case Entry.SEATS if words.is_before_a_game:
            return words.say("Seats and head starts")
        case Entry() | FixedLabel():
            return words.say(_FIXED[of])
        case NextRules(name):
            return words.say("{rules} for the next game", rules=rules_title(words, name))
        case NextTeams(count):
            return words.say(_NEXT_TEAMS[count])
        case NextSeating(seat, True):
            return words.say("{name} plays in the next game", name=words.name(seat))
        case NextSeating(seat):
            return words.say("{name} is not in the next game", name=words.name(seat))
        case Setting(entry, value):
            return words.say(_SETTINGS[entry][value])
        case Who(seat):
            return words.name(seat)
        case Solver(seat, name=name):
            return words.say("Puzzles for {name}", name=name or words.colour(seat))
        case SeatRole(seat, role):
            return words.say(_ROLES[role], name=words.name(seat))
        case Seating(seat, player):
            return seating(words, seat, player)
        case SitsHere(name):
            return words.say("{name} sits here", name=name)
        case TryHelp(level):
            return words.say(_TRY_HELP[level])
        case DieUsed(seat, is_real):
            return _die_used(words, seat, is_real)
        case Counts(seat, True):
            return words.say("{name} counts the holes alone", name=words.name(seat))
        case Counts(seat):
            return words.say("The lights show {name} where to go", name=words.name(seat))
        case StartsWith(seat, head_start):
            return head_starts.starts_with(words, seat, head_start)
        case GetsAHand(seat, is_ticked):
            return head_starts.gets_a_hand(words, seat, is_ticked)
        case MarbleOf(seat):
            return words.say("Move {name}'s marble", name=words.name(seat))
        case SwapWith(seat):
            return words.say("It changes places with {name}'s marble", name=words.name(seat))
        case FaceCount(face, count, rolls):
            return words.count(
                "{faces}: {count} of {n} roll",
                "{faces}: {count} of {n} rolls",
                rolls,
                faces=words.say(_FACES[face]),
                count=count,
            )
        case SixCount(seat, count, rolls):
            return words.count(
                "{name}'s sixes: {count} of {n} roll",
                "{name}'s sixes: {count} of {n} rolls",
                rolls,
                name=words.name(seat),
                count=count,
            )
        case OldGame(names, began, rules_name, number):
            return words.say(
                "Take up the game of {names}. {date}. Game {number}. {rules}",
                names=", ".join(name or words.colour(seat) for seat, name in names),
                date=words.date_and_time(began),
                number=number,
                rules=rules_title(words, rules_name),
            )
        case _:
            assert_never(of)


def rules_title(words: Words, name: str) -> str:
    if name in _RULE_SETS:
        return words.say(_RULE_SETS[name])
    return words.say("{preset} rules", preset=name[0].upper() + name[1:])


def seating(words: Words, seat: int, player: Occupant | None) -> str:
    if player is None or player.away:
        return words.say(_ROLES[role_of(player)], name=words.name(seat))
    sentences = _STRENGTH if player.computer else _HELP
    return words.say(sentences[player.level], name=words.name(seat))


def _die_used(words: Words, seat: int | None, is_real: bool) -> str:
    if seat is None:
        if is_real:
            return words.say("Everyone uses a real die")
        return words.say("Everyone uses the board's die")
    if is_real:
        return words.say("{name} uses a real die", name=words.name(seat))
    return words.say("{name} uses the board's die", name=words.name(seat))
