"""How to play under a set of rules, for the page and the lid card."""

from collections.abc import Iterator

from companion.rules import Rules
from companion.words.catalogue import Words, joined, later
from companion.words.extra_turns import REWARDS

_STARS = {
    "free": later(
        "A marble that begins on a star may hop clockwise from star to star, a step each, "
        "and walk the rest."
    ),
    "to_home_star": later(
        "A marble that begins on a star may hop clockwise from star to star, a step each, "
        "as far as the last star before its Home, and walk the rest."
    ),
    "off": later("There is no hopping from star to star."),
}
_CENTRE = {
    "any": later(
        "It is one step past any star: walk in by exact count. Leave with a 1, to any star."
    ),
    "first_star": later(
        "It is one step past your first star: walk in by exact count. "
        "Leave with a 1, to the last star before your Home."
    ),
    "off": later("Nobody may go there."),
}
_PASSING = {
    "never": later("You may pass other colours, but never pass or land on your own."),
    "track": later("You may pass any marble outside Home, but never land on your own."),
    "anywhere": later("You may pass any marble, in Home too, but never land on your own."),
}


def how_to_play(words: Words, rules: Rules, has_teams: bool) -> list[tuple[str, str]]:
    """Each topic and its text."""
    topics = [
        (words.say("To win"), joined(_winning(words, rules))),
        (words.say("A turn"), joined(_turn(words, rules))),
        (words.say("Coming out"), joined(_coming_out(words, rules))),
        (words.say("Aggravating"), joined(_aggravating(words, rules))),
        (words.say("Stars"), words.say(_STARS[rules.stars])),
        (words.say("The middle"), words.say(_CENTRE[rules.centre])),
        (
            words.say("Home"),
            words.say("Turn in at the arrow, and move by exact count. Base and Home are safe."),
        ),
    ]
    if has_teams:
        helping = words.say(
            "Once you are Home, roll for a partner. A team wins when all its marbles are Home."
        )
        topics.append((words.say("Teams"), helping))
    return topics


def _winning(words: Words, rules: Rules) -> Iterator[str]:
    if rules.marbles is None:
        yield words.say("Bring all your marbles clockwise round the track, into your Home.")
    else:
        yield words.count(
            "Bring your marble clockwise round the track, into your Home.",
            "Bring your {n} marbles clockwise round the track, into your Home.",
            rules.marbles,
        )
    yield words.say("The highest opening roll starts.")
    if rules.play_for_places:
        yield words.say("After a win, the others play on for their places.")


def _turn(words: Words, rules: Rules) -> Iterator[str]:
    yield words.say("Roll, and move one marble the whole count. If you can move, you must.")
    if not rules.extra_turn_rolls:
        yield words.say("No roll gives another turn.")
    elif rules.extra_turn_needs_move:
        faces = words.any_face(rules.extra_turn_rolls)
        yield words.say("Roll again after {faces}, if you could move.", faces=faces)
    else:
        yield words.say("Roll again after {faces}.", faces=words.any_face(rules.extra_turn_rolls))
    if rules.extra_turn_rolls and rules.three_in_a_row != "play":
        yield words.say("The third such roll in a row is not played, and ends your turn.")
        if rules.three_in_a_row == "to_base":
            yield words.say("Your marble that is nearest Home then goes back to Base.")
    yield from (words.say(REWARDS[feat]) for feat in rules.extra_turn_for)


def _coming_out(words: Words, rules: Rules) -> Iterator[str]:
    faces = words.any_face(rules.start_rolls)
    yield words.say("Spend {faces} to bring a marble from Base to your Start.", faces=faces)
    if rules.head_start:
        yield words.say("One marble begins there.")
    if rules.tries_in_base > 1:
        tries = rules.tries_in_base
        yield words.say("With no marble on the track, you get {tries} tries.", tries=tries)


def _aggravating(words: Words, rules: Rules) -> Iterator[str]:
    yield words.say("Land on another colour and it goes back to its Base.")
    yield words.say(_PASSING[rules.pass_own])
    if rules.safe_start:
        yield words.say("A marble on its own Start is safe.")
    if rules.safe_stars:
        yield words.say("A marble on a star is safe.")
