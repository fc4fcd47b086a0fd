"""The page's lines about the moment: what has just happened, and what to do now."""

from typing import assert_never

from companion.messages.announcements import (
    Again,
    Changed,
    DieRolled,
    MarbleMoved,
    NeedsAHand,
    Outcome,
    Problem,
    RollStands,
    Slept,
    Suggested,
    TableUpdate,
    Taught,
    Trouble,
    Won,
)
from companion.messages.view import (
    Asleep,
    AwaitingPuzzle,
    Awarding,
    Checking,
    Choosing,
    Counting,
    GameElsewhere,
    Highlights,
    InLobby,
    InMenu,
    InPuzzle,
    Over,
    Proposing,
    Replaying,
    Revisiting,
    Rolling,
    SettingMarbles,
    View,
)
from companion.rules import Phase
from companion.words import (
    announcements,
    checks,
    encouragement,
    head_starts,
    puzzles,
    reasons,
    recap,
    welcome_page,
)
from companion.words.catalogue import Words, joined, stopped
from companion.words.labels import label, rules_title

_MOST_CHANGES_TOLD = 2


def news(update: TableUpdate) -> str:
    """What happened, less what the board or the instruction shows anyway."""
    told = [
        announcement
        for announcement in update.announcements
        if isinstance(announcement, Outcome | Taught)
        and not isinstance(announcement, MarbleMoved | Again | Won)
        and announcement != Trouble(Problem.STUCK)
        and not (isinstance(announcement, DieRolled) and not announcement.scores)
    ]
    # A whole form's changes would bury the instruction.
    is_a_form = sum(isinstance(each, Changed) for each in told) > _MOST_CHANGES_TOLD
    summed_up = Words.of(update.view).say("The changes are made.") if is_a_form else ""
    rest = (each for each in told if not (is_a_form and isinstance(each, Changed)))
    return joined([summed_up, *(announcements.sentence(update.view, each) for each in rest)])


def coaching(view: View) -> str:
    words = Words.of(view)
    match view.moment:
        case InLobby(outgrown=int(seat)):
            return announcements.sentence(view, Suggested(seat))
        case Choosing(coaching=given):
            return reasons.coaching(words, given)
        case InPuzzle() as puzzle:
            return puzzles.coaching(words, puzzle)
        case Rolling(highlights=Highlights(throw=throw)) if throw and throw.needs is not None:
            return reasons.needs(words, throw.seat, throw.needs, throw.partner)
        case _:
            return ""


def summary(view: View) -> str:
    words, teams = Words.of(view), len(view.teams)
    facts = [rules_title(words, view.rules_name)]
    if isinstance(view.moment, InLobby) and (view.rules.marbles or 0) > 1:
        facts.append(words.say("{count} marbles each", count=view.rules.marbles))
    if teams:
        facts.append(words.count("{n} team", "{n} teams", teams))
    if view.is_last_round:
        facts.append(words.say("last round"))
    return ", ".join(facts)


def standings(view: View) -> list[str]:
    """The places that were played for, and then any points that decided the rest."""
    words = Words.of(view)
    points = view.moment.points if isinstance(view.moment, Over) else ()
    scored = {seat for team, _ in points for seat in team}
    places = [
        announcements.place(words, team, number)
        for number, team in enumerate(view.places, 1)
        if view.rules.play_for_places and scored.isdisjoint(team)
    ]
    return places + [announcements.score(words, *each) for each in points]


def prompt(view: View, latest: TableUpdate) -> str:
    """A lesson says for itself what to do."""
    if any(isinstance(announcement, Taught) for announcement in latest.announcements):
        return news(latest)
    return joined([news(latest), instruction(view)])


def instruction(view: View) -> str:
    words, moment = Words.of(view), view.moment
    match moment:
        case InLobby():
            elsewhere = _elsewhere(words, moment)
            return joined([lobby_note(words, view, moment), _lobby(words, view, moment), elsewhere])
        case Rolling():
            return joined([_marble_advice(view), _roll(words, view, moment)])
        case Choosing(awaits_hand=True):
            asked = NeedsAHand(moment.player, moment.mover, is_asked=True)
            return _marble_advice(view) or announcements.sentence(view, asked)
        case Choosing(moves_by_itself=True):
            return _rolled(view, moment)
        case Choosing(counting=Counting() as counting):
            rolled = _rolled(view, moment)
            is_picking, has_sensors = counting.stepped is None, view.misplaced is not None
            how = encouragement.how_to_count(words, is_picking, has_sensors)
            return joined([rolled, _marble_advice(view) or how])
        case Choosing() if view.misplaced is not None:
            return _choose_by_hand(words, view, moment)
        case Choosing(next_roller=int(roller)) if not view.is_on_a_screen:
            return _move_briskly(words, view, moment, roller)
        case Choosing():
            return _choose(words, view, moment)
        case Over(winners):
            again = words.say("After the victory lap, GO sets up another game.")
            return joined([announcements.winners(words, winners), again])
        case Replaying() | Awarding() | Revisiting():
            return recap.instruction(words, moment)
        case InPuzzle():
            return puzzles.instruction(words, view, moment)
        case AwaitingPuzzle():
            return puzzles.awaited(words)
        case Checking():
            return checks.instruction(words, moment)
        case Proposing(forecasts=forecasts):
            picks = words.say("GO picks this.")
            offered = stopped(label(words, moment.item.label))
            return joined([head_starts.verdict(words, view, forecasts), offered, picks])
        case InMenu():
            return _menu(words, moment)
        case SettingMarbles(seat):
            if seat is None:
                return joined([_marble_advice(view), words.say("GO skips this.")])
            return words.say(
                "Put {name}'s marbles on the lights, then press GO. NEXT skips this.",
                name=words.name(seat),
            )
        case Asleep():
            return announcements.sentence(view, Slept())
        case _:
            assert_never(moment)


def _rolled(view: View, choosing: Choosing) -> str:
    return announcements.sentence(view, RollStands(choosing.player, choosing.throw.face))


def _marble_advice(view: View) -> str:
    advice = None if view.misplaced is None else view.misplaced.advice
    return "" if advice is None else announcements.sentence(view, advice)


def _choose_by_hand(words: Words, view: View, choosing: Choosing) -> str:
    name = words.name(choosing.player)
    if choosing.coaching.asks and view.misplaced is not None and view.misplaced.shows_a_move:
        return words.say("{name}, leave it there if you are sure, or choose again.", name=name)
    if view.is_computer(choosing.player):
        action = words.say("Move the computer's marble.")
    else:
        action = words.say("Move a marble to a white light.")
    return joined([_rolled(view, choosing), _marble_advice(view) or action])


def _move_briskly(words: Words, view: View, choosing: Choosing, roller: int) -> str:
    rolled = _rolled(view, choosing)
    move = words.say("Move {name}'s marble to the bright light.", name=words.name(choosing.mover))
    victim = choosing.selected.victim
    hit = "" if victim is None else words.say("{name} goes back to Base.", name=words.name(victim))
    roll = words.say("Then {name} presses GO to roll.", name=words.name(roller))
    return joined([rolled, move, hit, roll])


def _menu(words: Words, menu: InMenu) -> str:
    sentences = [stopped(label(words, menu.item.label))]
    if not menu.item.tally:
        sentences.append(words.say("GO picks this."))
    sentences.append(words.say("NEXT shows more. MENU leaves."))
    if menu.entries:
        sentences.append(words.say("HINT goes to the sound."))
    return joined(sentences)


def lobby_note(words: Words, view: View, lobby: InLobby) -> str:
    """What the first screen needs of the lobby's prompt."""
    if lobby.teams_wanted and not view.teams and len(view.seated) > 1:
        return announcements.teams_do_not_fit(words, lobby.teams_wanted)
    return ""


def _elsewhere(words: Words, lobby: InLobby) -> str:
    return joined(game_elsewhere(words, game) for game in lobby.elsewhere)


def game_elsewhere(words: Words, game: GameElsewhere) -> str:
    return words.say(
        "Game {number} is unfinished on the {board} board; start with --board {board} to play on.",
        number=game.number,
        board=game.board,
    )


def offer_to_resume(words: Words, game: GameElsewhere) -> str:
    board = welcome_page.board_title(words, game.board)
    return words.say("Finish game {number} ({board})", number=game.number, board=board)


def _lobby(words: Words, view: View, lobby: InLobby) -> str:
    seated = len(view.seated)
    if lobby.cursor is None:
        if seated > 1:
            return words.say("Ready! Press your GO to start.")
        if seated == 1:
            return words.say("One more player! Press GO at your colour to join.")
        return words.say("Press GO at your colour to join.")
    if lobby.seat is None:
        if seated > 1:
            return words.say("Ready! Press GO to start.")
        return words.say("Press NEXT to pick two colours.")
    name = words.name(lobby.seat)
    if lobby.seat not in view.seated:
        change = words.say("{name}: press GO to join.", name=name)
    elif view.is_computer(lobby.seat):
        change = words.say("{name}: press GO to leave.", name=name)
    else:
        change = words.say("{name}: press GO to seat the computer.", name=name)
    return joined([change, words.say("NEXT moves on, and the middle starts.")])


def _roll(words: Words, view: View, rolling: Rolling) -> str:
    name = words.name(rolling.player)
    if rolling.is_stuck:
        return announcements.trouble(words, Problem.STUCK)
    if view.is_computer(rolling.player):
        if _marble_advice(view):
            return words.say("GO skips this.")
        return words.say("{name} is rolling…", name=name)
    if rolling.entering is not None:
        return words.say(
            "{name}, throw your die. Press NEXT until the board shows the same, then GO.", name=name
        )
    if rolling.phase is Phase.ROLLOFF:
        return words.say("{name}, press GO to roll. The highest goes first.", name=name)
    if rolling.partner is None:
        return words.say("{name}, press GO to roll.", name=name)
    partner = words.name(rolling.partner)
    sentences = [words.say("{name}, press GO to roll for {partner}.", name=name, partner=partner)]
    if rolling.phase is Phase.DECLARE:
        sentences.append(words.say("NEXT helps your other partner."))
    return joined(sentences)


def _choose(words: Words, view: View, choosing: Choosing) -> str:
    name, victim = words.name(choosing.player), choosing.selected.victim
    if choosing.coaching.asks:
        return words.say(
            "{name}, press GO again to make this move, or HINT to see a better one.", name=name
        )
    is_computer = view.is_computer(choosing.player)
    if is_computer and victim is None:
        action = words.say("Press GO to move for the computer.")
    elif victim is None:
        action = words.say("Press GO to move to the bright light.")
    elif choosing.selected.victim_is_partner and not is_computer:
        action = words.say(
            "Press GO to send your partner {name} back to Base.", name=words.name(victim)
        )
    elif is_computer:
        action = words.say(
            "Press GO to move for the computer and send {name} back.", name=words.name(victim)
        )
    else:
        action = words.say("Press GO to send {name} back to Base.", name=words.name(victim))
    sentences = [_rolled(view, choosing), action]
    if len(choosing.options) > 1 and not is_computer:
        sentences.append(words.say("NEXT shows another move."))
    return joined(sentences)
