"""The page's Players screen: its own words, and what a person's games show."""

from companion.words.catalogue import Words, later

SCREEN = {
    "nobody_known": later(
        "Nobody has a name yet. Give names in Set up, and the board will remember each player."
    ),
    "this_evening": later("This evening"),
    "all_time": later("All time"),
    "score_given": later("Given"),
    "score_taken": later("Taken"),
    "no_scores": later("Nobody with a name has finished a game yet."),
    "scores_about": later("Given and taken are aggravations: marbles sent back to Base."),
    "still_counting": later("Games still to count: {count}"),
    "growing_up": later("How everyone is getting on"),
    "stays_here": later("All of this stays on the board. Nothing is sent anywhere."),
    "everyone": later("All players"),
    "wins": later("Wins"),
    "good_choices": later("Good choices without help"),
    "counting": later("Counting alone"),
    "pale_bars": later("A pale bar rests on very little."),
    "could_try_less": later("Ready for less help?"),
    "try_it": later("Yes, try it"),
    "not_yet": later("Not yet"),
    "rename": later("Rename"),
    "merge": later("Merge"),
    "forget": later("Forget"),
    "rename_title": later("A new name for {name}"),
    "rename_note": later("Their games and their help stay theirs."),
    "merge_title": later("{name} is the same person as"),
    "merge_note": later(
        "{kept} keeps that name and help level, and gains all the games of {name}. "
        "This cannot be undone."
    ),
    "forget_title": later("Forget {name}?"),
    "forget_note": later(
        "The name, help level and puzzle progress are erased. The games stay, with a colour in "
        "place of the name. This cannot be undone."
    ),
    "forget_remains": later(
        "The name remains in any earlier backup, in files set aside by a repair or a restore, and "
        "in a recorded voice that was made with it."
    ),
    "not_erased": later(
        "A forgotten name is hidden, but not yet erased from the disk. Check the disk's free "
        "space, and restart the board."
    ),
}
_LESS_HELP = {
    2: later("With Count along, the board still counts, but no longer grades the moves."),
    1: later("With Lights, the board shows the way without counting it. HINT still works."),
}


def reviewing(words: Words, done: int, total: int) -> str:
    return words.say("Looking through old games: {done} of {total}.", done=done, total=total)


def games(words: Words, number: int) -> str:
    return words.count("{n} game", "{n} games", number) if number else words.say("No games yet")


def some_of(words: Words, some: int, of: int) -> str:
    return words.say("{some} of {total}", some=some, total=of)


def wins(words: Words, won: int, played: int, by_chance: float) -> list[str]:
    if not played:
        return [words.say("No finished game yet.")]
    lines = [words.count("Won {won} of {n} game.", "Won {won} of {n} games.", played, won=won)]
    chance = words.say(
        "Wins take luck as well as skill. The dotted line is an even share of them: {share}.",
        share=whole_percent(words, by_chance / played),
    )
    return [*lines, chance]


def good_choices(words: Words, good: int, made: int, aided: int, accepted: int) -> list[str]:
    lines = []
    if made:
        found = words.say(
            "Good moves when a poor one was on offer: {count}.", count=some_of(words, good, made)
        )
        lines.append(found)
    else:
        lines.append(words.say("No hard choice has been made without help yet."))
    if aided:
        lines.append(
            words.count(
                "{n} choice that was made with help is left out.",
                "{n} choices that were made with help are left out.",
                aided,
            )
        )
    if accepted:
        lines.append(
            words.count(
                "{n} move that the board had selected is left out.",
                "{n} moves that the board had selected are left out.",
                accepted,
            )
        )
    return lines


def counting(words: Words, right: int, counts: int) -> list[str]:
    if not counts:
        return [words.say("Nothing has been counted alone. It can be switched on in Set up.")]
    return [words.say("Moves counted right: {count}.", count=some_of(words, right, counts))]


def hints_unknown(words: Words) -> str:
    return words.say("The oldest games did not note hints, so a hinted move counts there.")


def too_few(words: Words) -> str:
    return words.say("That is too few to say much.")


def then_and_now(words: Words, then: float, now: float) -> str:
    return words.say(
        "In the earlier half of the games it was {then}, and in the later half {now}.",
        then=whole_percent(words, then),
        now=whole_percent(words, now),
    )


def less_help(words: Words, name: str, offered: int, good: int, of: int, games: int) -> list[str]:
    why = words.say(
        "In the last {games} games, {name} found a good move unaided in {count} hard choices.",
        games=games,
        name=name,
        count=some_of(words, good, of),
    )
    return [why, words.say(_LESS_HELP[offered], name=name)]


def whole_percent(words: Words, share: float) -> str:
    return words.say("{percent}%", percent=round(100 * share))
