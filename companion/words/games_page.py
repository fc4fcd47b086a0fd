"""The fixed words of the Games screen."""

from companion.words.catalogue import later

NO_SUCH_GAME = later("There is no such game.")
NO_SUCH_MOMENT = later("That moment is no longer part of the game. Open the game again.")
NOT_READY = later("The board is still looking through this game. Try again in a moment.")
OTHER_BOARD = later("This game was played on another shape of board, so the lights cannot show it.")

WORDS = {
    "games": later("Games"),
    "see_recap": later("Who was lucky? Who played well?"),
    "all_games": later("All games"),
    "no_games": later("No game has been played yet."),
    "newer": later("Newer"),
    "older": later("Older"),
    "game_number": later("Game {number}"),
    "reviewing": later("Looking through the game…"),
    "chances": later("Chances to win"),
    "chart_help": later(
        "The thicker a colour's band, the better its chance if everyone plays well from then on."
    ),
    "chart_scrubs": later("Slide along the chart, and the board shows that moment."),
    "moment": later("Moment of the game"),
    "step_back": later("One roll back"),
    "step_on": later("One roll on"),
    "end_replay": later("End the replay"),
    "luck": later("Luck"),
    "skill": later("Choices"),
    "luck_and_skill": later("Luck and skill"),
    "points_help": later(
        "A point is one chance in a hundred of winning. They add up over the whole game, and can "
        "pass 100."
    ),
    "turning_points": later("Turning points"),
    "turning_point": later("Turning point {number}"),
    "no_turning_points": later("No choice gave much away."),
    "show_better": later("Show the better move"),
    "better_lights": later(
        "In the lights, bright white is the better move, and soft white the one that was made."
    ),
    "fair_die": later("Was the die fair?"),
}
