"""The page's own words for puzzles."""

from companion.words.catalogue import later

PUZZLE_PAGE = {
    "puzzles": later("Puzzles"),
    "puzzles_who": later("Who is playing?"),
    "puzzles_about": later(
        "Find the best move, in lights, with no marbles to set up. A game in play is kept."
    ),
    "puzzles_level": later("Level {level}"),
    "puzzles_solved": later("Solved: {solved} of {tried}"),
    "puzzles_stars": later("Solved at the first try: {stars}"),
    "puzzles_practising": later("Practising: {themes}"),
    "puzzles_stop": later("Stop puzzles"),
    "theme_home": later("getting Home"),
    "theme_aggravate": later("aggravating"),
    "theme_shortcut": later("shortcuts"),
    "theme_escape": later("escaping"),
    "lamp_yours": later("Pulsing: your marbles that can move."),
    "lamp_clue": later("HINT gives a clue, and then the answer. UNDO asks again."),
}
