"""What each button would do now, for a page made for a screen to write on it."""

from typing import TypeAlias, assert_never

from companion.messages.intents import Button
from companion.messages.labels import Entry
from companion.messages.view import (
    Asleep,
    AwaitingPuzzle,
    Awarding,
    Checking,
    Choosing,
    InLobby,
    InMenu,
    InPuzzle,
    Over,
    Replaying,
    Revisiting,
    Rolling,
    SettingMarbles,
    View,
)
from companion.rules import Phase
from companion.words.catalogue import Words

Actions: TypeAlias = dict[Button, str]
GO, NEXT, HINT, UNDO, MENU = Button.GO, Button.NEXT, Button.HINT, Button.UNDO, Button.MENU


def actions(view: View) -> Actions:
    """A button that would do nothing, or nothing that the page's own lists do not, is left out."""
    words, moment = Words.of(view), view.moment
    usual = {UNDO: words.say("Undo"), MENU: words.say("Menu")}
    if view.is_another_game:  # MENU leaves a lesson.
        usual[MENU] = words.say("Close")
    match moment:
        case InLobby():
            return usual | _in_lobby(words, view, moment)
        case Rolling():
            return usual | _rolling(words, view, moment)
        case Choosing():
            return usual | _choosing(words, view, moment)
        case Over():
            return usual | {
                GO: words.say("Done") if view.is_another_game else words.say("Play again")
            }
        case Replaying() | Awarding():
            return {GO: words.say("Play again"), NEXT: words.say("Next"), MENU: usual[MENU]}
        case Revisiting():
            return {GO: words.say("End the replay")}
        case InPuzzle():
            return _in_puzzle(words, moment)
        case AwaitingPuzzle():
            return {}
        case InMenu():
            return _in_menu(words, moment)
        case SettingMarbles():
            return {GO: words.say("Done"), NEXT: words.say("Skip"), MENU: usual[MENU]}
        case Asleep():
            return {GO: words.say("Wake up")}
        case _:
            assert_never(moment)


def _in_lobby(words: Words, view: View, lobby: InLobby) -> Actions:
    if lobby.cursor is not None:
        go = words.say("Begin") if lobby.seat is None else words.say("Change")
        return {GO: go, NEXT: words.say("Next"), HINT: words.say("Help")}
    offered = {GO: words.say("Begin") if len(view.seated) > 1 else words.say("Join")}
    if lobby.seat is not None or lobby.outgrown is not None:
        offered[HINT] = words.say("Help")
    return offered


def _rolling(words: Words, view: View, rolling: Rolling) -> Actions:
    player = view.players[rolling.player]
    if rolling.is_stuck:
        return {GO: words.say("Ways to go on")}
    if player is None or player.computer:
        # Only marbles that are out of place keep a computer waiting.
        is_waiting = view.misplaced is not None and view.misplaced.advice is not None
        return {GO: words.say("Skip")} if is_waiting else {}
    if rolling.phase is not Phase.DECLARE:
        return {GO: words.say("Roll")}
    go = words.say("This partner") if player.real_die else words.say("Roll")
    return {GO: go, NEXT: words.say("Other partner"), HINT: words.say("Hint")}


def _choosing(words: Words, view: View, choosing: Choosing) -> Actions:
    if choosing.awaits_hand:
        return {GO: words.say("Done")}
    if view.is_computer(choosing.player):
        return {} if view.is_on_a_screen else {GO: words.say("Move")}
    offered = {GO: words.say("Move"), HINT: words.say("Hint")}
    counting = choosing.counting
    if counting is not None and counting.stepped is not None:
        return offered | {GO: words.say("It lands here"), NEXT: words.say("One step")}
    if len(choosing.options) > 1:
        offered[NEXT] = words.say("Another move")
    if counting is not None:
        offered[GO] = words.say("This marble")
    elif choosing.coaching.asks:
        offered[GO] = words.say("Yes, move")
    return offered


def _in_puzzle(words: Words, puzzle: InPuzzle) -> Actions:
    if puzzle.step.is_over:
        return {GO: words.say("Next puzzle"), UNDO: words.say("Undo")}
    showing = words.say("Show a move") if puzzle.choosing is None else words.say("Another move")
    return {GO: words.say("Move"), NEXT: showing, HINT: words.say("Hint")}


def _in_menu(words: Words, menu: InMenu) -> Actions:
    if isinstance(menu, Checking):
        return {MENU: words.say("Go back")}
    if menu.entry is not Entry.CORRECT or menu.entries:
        return {MENU: words.say("Close")}
    return {
        GO: words.say("This hole") if menu.item.seat is None else words.say("This marble"),
        NEXT: words.say("Next"),
        UNDO: words.say("Previous"),
        MENU: words.say("Close"),
    }
