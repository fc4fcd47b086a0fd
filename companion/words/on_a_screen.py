"""What a screen says in place of a sentence about buttons, or about marbles that hands must move.

An empty one is left out, because the page shows as much.
"""

from companion.words.marking import later

_WHO_IS_PLAYING = later("Who is playing?")
_READY = later("Ready to start!")
_TAP_A_LIGHT = later("Tap a white light.")

INSTEAD = {
    # Before a game
    "Press GO to join.": _WHO_IS_PLAYING,
    "Press GO at your colour to join.": _WHO_IS_PLAYING,
    "Press NEXT to pick a colour.": _WHO_IS_PLAYING,
    "Press NEXT to pick two colours.": _WHO_IS_PLAYING,
    "One more player! Press GO at your colour to join.": later("One more player!"),
    "Join first. Then HINT changes your help.": _WHO_IS_PLAYING,
    "{name}, you have come a long way! To try with less help, press HINT.": later(
        "{name}, you have come a long way! Would you like to try with less help?"
    ),
    "With Lights, the board shows the way without counting it. HINT still works.": later(
        "With Lights, the board shows the way without counting it. Hints still work."
    ),
    "Press GO to start.": _READY,
    "Ready! Press your GO to start.": _READY,
    "Ready! Press GO to start.": _READY,
    "Game {number} is unfinished on the {board} board; start with --board {board} to play on.": "",
    # Rolling
    "Press GO to roll.": later("Tap the die to roll."),
    "Roll first. Press GO.": later("Roll the die first."),
    "{name}, press GO to roll.": later("{name}, roll the die."),
    "{name}, press GO to roll. The highest goes first.": later(
        "{name}, roll the die. The highest goes first."
    ),
    "{name}, press GO to roll for {partner}.": later("{name}, roll for {partner}."),
    "NEXT helps your other partner.": later("You may help your other partner instead."),
    "Throw your die, then press NEXT.": later("Throw your die, and tap its number."),
    "Press NEXT until the board shows your roll, then GO.": later("Tap the number on your die."),
    "{name}, throw your die. Press NEXT until the board shows the same, then GO.": later(
        "{name}, throw your die, and tap its number."
    ),
    # Moving
    "Press GO to move to the bright light.": _TAP_A_LIGHT,
    "Press GO to send {name} back to Base.": later("You can send {name} back to Base."),
    "Press GO to send your partner {name} back to Base.": later(
        "This sends your partner {name} back to Base."
    ),
    "NEXT shows another move.": "",
    "{name}, press GO again to make this move, or HINT to see a better one.": later(
        "{name}, tap it again if you are sure, or ask for a hint."
    ),
    "Press NEXT until your marble is bright, then GO.": later("Tap your marble."),
    "Press NEXT for each hole, and GO when you are there.": later(
        "Count the holes, and tap where it lands."
    ),
    "Count first. Press NEXT for each hole.": later("Count first, and tap where it lands."),
    "Put the pulsing marble back.": "",
    "Put {name}'s blinking marble back in Base.": later("{name}'s marble goes back to Base."),
    "Nobody can move with any roll. Press GO for ways to go on.": later(
        "Nobody can move with any roll. Tap the die for ways to go on."
    ),
    # Learning
    "Put one marble on each coloured light.": "",
    "Move your marble to the white light, then press GO.": later("Tap the white light."),
    "Press NEXT until the far star is bright, then press GO.": later("Tap the far star."),
    "Press GO to finish.": "",
    # Puzzles
    "NEXT shows each move, and GO picks it.": _TAP_A_LIGHT,
    "Press NEXT until your move is bright, then GO.": _TAP_A_LIGHT,
    "Press NEXT, and try again.": later("Try again."),
    "Press GO to make it.": later("Tap the bright light."),
    "Press GO for another.": "",
    "Press GO for another, or MENU to stop.": "",
    "MENU stops the puzzles.": "",
    # After a game, and in the menu
    "After the victory lap, GO sets up another game.": "",
    "The game is over. Press GO for another.": later("The game is over."),
    "I am still looking through the game. Press GO to skip the replay.": later(
        "I am still looking through the game."
    ),
    "GO skips this.": "",
    "NEXT goes to the awards.": "",
    "This is a replay. Any button ends it.": later("This is a replay."),
    "GO picks this.": "",
    "NEXT shows more, and GO picks.": later("Tap your choice."),
    "To change that, press NEXT for a player, then GO.": "",
    "NEXT shows more. MENU leaves.": "",
    "HINT goes to the sound.": "",
    # The page's legend
    "Bright white: GO, or a click, moves here.": later("Bright white: a tap moves here."),
    "NEXT and UNDO move the bright light, and GO picks it.": later(
        "Bright white: a tap picks this."
    ),
    "HINT gives a clue, and then the answer. UNDO asks again.": later(
        "The first hint is a clue, and the second is the answer."
    ),
    "GO for whoever is up": later("the big button"),
    "NEXT for whoever is up": later("the button beside it"),
    "each seat's own GO": later("the big button, for one seat"),
}
