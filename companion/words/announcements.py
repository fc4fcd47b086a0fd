"""Each announcement in full, as the page shows it and a screen reader hears it."""

from typing import assert_never

from companion.messages.announcements import (
    ActUndone,
    Again,
    Aggravated,
    Announcement,
    AskedToCount,
    AskedWhoGetsAHand,
    CameHome,
    Changed,
    CheckReached,
    CountedRight,
    DieRolled,
    Entering,
    GameLength,
    GameOver,
    GoesFirst,
    HeadStartsGiven,
    Helping,
    Invited,
    MarbleMoved,
    MarblesToSet,
    Miscounted,
    NeedsAHand,
    NoMove,
    Noticed,
    Offered,
    Outcome,
    Placed,
    Praised,
    Problem,
    Prompt,
    Proposed,
    PuzzleAwaited,
    PuzzleChanged,
    PuzzlesLeft,
    RecapPrompt,
    Refusal,
    Refused,
    Reminded,
    Rewarded,
    RollStands,
    Scored,
    Selected,
    Slept,
    Stepped,
    Suggested,
    TakenBack,
    Taught,
    TeamsDoNotFit,
    ThreeInARow,
    Tied,
    Trouble,
    TurnBegan,
    TwoInARow,
    Won,
)
from companion.messages.marble_advice import InHand, OutOfPlace, VictimToBase, WhichMove, WrongHole
from companion.messages.view import InLobby, Rolling, View
from companion.rules.board import WAIT
from companion.rules.teams import Team
from companion.words import (
    checks,
    encouragement,
    extra_turns,
    head_starts,
    invite_page,
    lessons,
    moves,
    puzzles,
    reasons,
    recap,
    story,
)
from companion.words.catalogue import Words, joined, later, stopped
from companion.words.labels import label, seating

_REFUSALS = {
    Refusal.NOT_YOUR_TURN: later("Wait, it is {name}'s turn."),
    Refusal.COMPUTERS_TURN: later("The computer chooses for {name}."),
    Refusal.ROLL_FIRST: later("Roll first. Press GO."),
    Refusal.COUNT_FIRST: later("Count first. Press NEXT for each hole."),
    Refusal.WHICH_MARBLE: later("Pick your marble first."),
    Refusal.CANNOT_MOVE: later("That marble cannot move with this roll."),
    Refusal.ENTER_THE_FACE: later("Press NEXT until the board shows your roll, then GO."),
    Refusal.NOT_A_MOVE: later("That move is not allowed with this roll."),
    Refusal.NO_MOVE_NOW: later("There is no move to choose now."),
    Refusal.NOTHING_TO_UNDO: later("There is nothing to take back."),
    Refusal.GAME_IS_OVER: later("The game is over. Press GO for another."),
    Refusal.TOO_FEW_PLAYERS: later("A game needs at least two players."),
    Refusal.JOIN_FIRST: later("Join first. Then HINT changes your help."),
    Refusal.NOT_IN_LOBBY: later("Choose New game in the menu first."),
    Refusal.NO_HINT_HERE: later("NEXT shows more, and GO picks."),
    Refusal.MENU_HAS_MOVED_ON: later("That is no longer on the menu."),
    Refusal.NOBODY_THROWS: later("The computer cannot throw a real die."),
    Refusal.NO_FACE_NOW: later("Nobody is throwing a real die now."),
    Refusal.NAME_IS_TAKEN: later("Somebody has that name. If they are one person, merge them."),
    Refusal.PLAYERS_HAVE_CHANGED: later("The players have just been changed. Look again."),
    Refusal.SET_UP_HAS_CHANGED: later(
        "Someone else has just changed that. This is how it stands now, so check it and save again."
    ),
    Refusal.SOMEONE_MUST_STAY: later("Somebody has to stay in the game."),
    Refusal.PICK_FIRST: later("Press NEXT until your move is bright, then GO."),
    Refusal.ONLY_THE_TABLE: invite_page.ONLY_THE_TABLE,
    Refusal.TABLE_IS_BUSY: invite_page.TABLE_IS_BUSY,
    Refusal.NOT_YOUR_MOVE: later("You can take back only your own last move."),
    Refusal.BEING_MOVED: invite_page.BEING_MOVED,
    Refusal.ALREADY_SEATED: later("Somebody with that name is already playing."),
    Refusal.MOVE_IS_CHOSEN: later("{name} has chosen this move."),
    Refusal.TRY_ANOTHER: later("Try another move."),
    Refusal.CANNOT_TELL_CHANCES: later(
        "I cannot tell who would win such a big game on this board. Play with fewer marbles, "
        "or choose the head starts yourselves."
    ),
    Refusal.NO_PUZZLES: later("The puzzles cannot be read. Ask a grown-up to check the disk."),
}
_PROBLEMS = {
    Problem.NOT_SAVING: later("The game is not being saved. Ask a grown-up to check the disk."),
    Problem.SAVING_AGAIN: later("The game is being saved again."),
    Problem.STUCK: later("Nobody can move with any roll. Press GO for ways to go on."),
    Problem.GAMES_MENDED: later(
        "The saved games were damaged, and have been mended. The last few moves may be missing."
    ),
    Problem.GAMES_LOST: later(
        "The saved games were damaged, and not everything could be brought back. Ask a grown-up "
        "to check the disk."
    ),
    Problem.CANNOT_RECALL: later("The earlier games cannot be read just now."),
    Problem.NO_RECAP: later("I cannot show the replay just now. Try it later, from the menu."),
    Problem.SLOW_RECAP: later("I am still looking through the game. Press GO to skip the replay."),
    Problem.NO_PUZZLE_FOUND: later("I could not find a puzzle with one clear answer."),
    Problem.SENSOR_FAULTY: later("Some sensors are not working. If I miss a move, press GO."),
    Problem.SENSORS_GONE: later("The sensors are not connected. Press GO after each move."),
    Problem.NO_COACH: later("The coach is not answering, so there is no hint."),
}
_TAKEN_BACK = {
    TakenBack.MOVE: later("{name}'s move is taken back."),
    TakenBack.CORRECTION: later("The correction is taken back."),
    TakenBack.THROW: later("{name}'s roll is taken back."),
    TakenBack.LAST_ROUND: later("The last round is called off."),
    TakenBack.NEW_GAME: later("Back to the game before."),
}
_PLACES = {
    1: later("First place: {names}!"),
    2: later("Second place: {names}!"),
    3: later("Third place: {names}!"),
    4: later("Fourth place: {names}."),
    5: later("Fifth place: {names}."),
    6: later("Sixth place: {names}."),
}


def sentence(view: View, announcement: Announcement) -> str:
    words = Words.of(view)
    return (
        _outcome(words, announcement)
        if isinstance(announcement, Outcome)
        else _prompt(words, view, announcement)
    )


def _outcome(words: Words, announcement: Outcome) -> str:
    name = "" if announcement.seat is None else words.name(announcement.seat)
    match announcement:
        case DieRolled(face=face):
            return words.say("{name} rolled {face}.", name=name, face=face)
        case Tied():
            return words.say("A tie!")
        case GoesFirst():
            return words.say("{name} goes first!", name=name)
        case NoMove(face=face, partner=partner):
            stuck = name if partner is None else words.name(partner)
            return words.say("{name} can't move with a {face}.", name=stuck, face=face)
        case MarbleMoved():
            return moves.made(words, announcement)
        case Aggravated(victim=victim, is_partner=True):
            return words.say(
                "Oops! Your partner {name} goes back to Base.", name=words.name(victim)
            )
        case Aggravated(victim=victim):
            return words.say("{name} goes back to Base.", name=words.name(victim))
        case CameHome():
            return words.say("Hooray! {name}'s marble is Home!", name=name)
        case Noticed():
            return story.sentence(words, announcement)
        case Again(tries_left=tries):
            return joined([words.say("{name}, roll again!", name=name), tries_left(words, tries)])
        case Rewarded() | TwoInARow() | ThreeInARow():
            return extra_turns.sentence(words, announcement)
        case Praised(times_before=times_before):
            return encouragement.praise(words, times_before)
        case CountedRight():
            return words.say("Well counted!")
        case Miscounted():
            return words.say("Let's count together.")
        case Placed(team=team, place=number):
            return place(words, team, number)
        case Scored():
            return _scored(words, announcement)
        case Won(team=team):
            return winners(words, team)
        case ActUndone():
            return _undone(words, announcement, name)
        case Changed():
            return stopped(label(words, announcement.label))
        case PuzzlesLeft(stars):
            return puzzles.farewell(words, stars)
        case Refused(why):
            return words.say(_REFUSALS[why], name=name)
        case Trouble(problem):
            return trouble(words, problem)
        case _:
            assert_never(announcement)


def _prompt(words: Words, view: View, announcement: Prompt) -> str:
    if isinstance(announcement, RecapPrompt):
        return recap.sentence(words, announcement)
    has_sensors = view.misplaced is not None
    name = "" if announcement.seat is None else words.name(announcement.seat)
    match announcement:
        case Invited(lobby=lobby):
            return _invitation(words, view, lobby)
        case Suggested():
            return words.say(
                "{name}, you have come a long way! To try with less help, press HINT.", name=name
            )
        case TeamsDoNotFit(count):
            return teams_do_not_fit(words, count)
        case GameLength(minutes):
            return head_starts.length(words, minutes)
        case AskedWhoGetsAHand(ticked):
            return head_starts.question(words, ticked)
        case Proposed(forecasts):
            return head_starts.proposal(view, forecasts)
        case HeadStartsGiven(by_seat):
            return head_starts.given(words, by_seat.items())
        case TurnBegan(is_last=True):
            return words.say("{name}'s last turn.", name=name)
        case TurnBegan():
            return words.say("{name}'s turn.", name=name)
        case Helping(partner=partner):
            return words.say("Roll for {partner}.", partner=words.name(partner))
        case Entering(face=0):
            return words.say("Throw your die, then press NEXT.")
        case Entering(face=face):
            return words.say("{face}?", face=face)
        case RollStands(face=face):
            return words.say("{name} rolled {face}.", name=name, face=face)
        case Selected(option=option, coaching=coaching):
            return joined([moves.offered(words, option), reasons.coaching(words, coaching)])
        case InHand():
            return words.say("Put the marble on a white light, or back in its hole.")
        case VictimToBase(victim=int(victim)):
            return words.say("To land there, put {name} in Base.", name=words.name(victim))
        case VictimToBase():
            return words.say("If you land on a marble, put that one in its Base.")
        case WrongHole(too_far=too_far):
            return _wrong_hole(words, too_far)
        case WhichMove():
            return words.say("Which move was that? Press NEXT until it is bright, then GO.")
        case OutOfPlace():
            return words.say("Fill the holes that pulse, and empty the ones that fade.")
        case NeedsAHand():
            return _hand_needed(words, announcement, has_sensors)
        case Reminded():
            has_real_die = isinstance(view.moment, Rolling) and view.moment.entering is not None
            return encouragement.reminder(words, announcement, has_real_die)
        case AskedToCount():
            return encouragement.asked_to_count(words, announcement, has_sensors)
        case Stepped(steps=steps):
            return f"{steps}."
        case Taught(seat, lesson):
            return lessons.lesson(words, lesson, seat, has_sensors)
        case PuzzleAwaited():
            return puzzles.awaited(words)
        case PuzzleChanged(moment=puzzle):
            return puzzles.announced(view, puzzle)
        case GameOver():
            return words.say(_REFUSALS[Refusal.GAME_IS_OVER])
        case Offered():
            return label(words, announcement.label)
        case CheckReached(moment=moment):
            return checks.announced(words, moment)
        case MarblesToSet():
            return words.say("Set the marbles of {name}.", name=name)
        case Slept():
            return words.say("The board is asleep. Any button wakes it.")
        case _:
            assert_never(announcement)


def tries_left(words: Words, tries: int | None) -> str:
    return "" if tries is None else words.count("{n} try left.", "{n} tries left.", tries)


def trouble(words: Words, problem: Problem) -> str:
    return words.say(_PROBLEMS[problem])


def winners(words: Words, team: Team) -> str:
    return words.count("{names} wins!", "{names} win!", len(team), names=words.team(team))


def place(words: Words, team: Team, number: int) -> str:
    return words.say(_PLACES[number], names=words.team(team))


def score(words: Words, team: Team, points: int) -> str:
    return words.count(
        "{names}: {n} point.", "{names}: {n} points.", points, names=words.team(team)
    )


def teams_do_not_fit(words: Words, count: int) -> str:
    if count == 2:
        return words.say("No teams yet: 2 teams need 4 or 6 players.")
    return words.say("No teams yet: 3 teams need 6 players.")


def whose_marble(words: Words, announcement: NeedsAHand) -> str:
    """It goes without saying, unless the computer is helping a partner."""
    if announcement.mover == announcement.seat:
        return ""
    return words.say("It moves {name}'s marble.", name=words.name(announcement.mover))


def _hand_needed(words: Words, announcement: NeedsAHand, has_sensors: bool) -> str:
    if announcement.is_asked or announcement.mover != announcement.seat:
        name = words.name(announcement.mover)
        move = words.say("Move {name}'s marble to the bright light.", name=name)
        return move if has_sensors else joined([move, words.say("Then press GO.")])
    if has_sensors:
        return words.say("Move the computer's marble.")
    return words.say("Move the computer's marble, then press GO.")


def _wrong_hole(words: Words, too_far: int | None) -> str:
    if too_far is None:
        return words.say("Not that hole. Look for the white light.")
    if too_far > 0:
        return words.count("Nearly! Go back {n} hole.", "Nearly! Go back {n} holes.", too_far)
    return words.count("Nearly! Go {n} more hole.", "Nearly! Go {n} more holes.", -too_far)


def _scored(words: Words, announcement: Scored) -> str:
    sentences = [score(words, team, points) for team, points in announcement.points]
    sentences.append(
        words.say(
            "A marble scores {points} for coming out of Base, and 1 for each hole it has gone.",
            points=WAIT,
        )
    )
    if announcement.is_centre_taken:
        sentences.append(
            words.say(
                "The middle scores {points} less than the last star before Home.", points=WAIT
            )
        )
    return joined(sentences)


def _undone(words: Words, announcement: ActUndone, name: str) -> str:
    sentences = [words.say(_TAKEN_BACK[announcement.what], name=name)]
    if announcement.put_back:
        sentences.append(
            words.count(
                "Put the pulsing marble back.",
                "Put the pulsing marbles back.",
                len(announcement.put_back),
            )
        )
    if announcement.is_reseated:
        sentences.append(words.say("{name} is back in the game.", name=name))
    return joined(sentences)


def _invitation(words: Words, view: View, lobby: InLobby) -> str:
    if lobby.cursor is not None and lobby.seat is not None:
        return stopped(seating(words, lobby.seat, view.players[lobby.seat]))
    if len(view.seated) > 1:
        return words.say("Press GO to start.")
    if lobby.cursor is None:
        return words.say("Press GO to join.")
    return words.say("Press NEXT to pick a colour.")
