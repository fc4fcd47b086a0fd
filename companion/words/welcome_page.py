"""The fixed words of the first screen."""

from companion.words.catalogue import Words, later

WORDS = {
    "play_together": later("Play together"),
    "together_about": later("Around this screen, or with a phone each"),
    "computer_about": later("Gentle, fair or strong"),
    "learn_about": later("A first game, with no reading needed"),
    "start_game": later("Start the game"),
    "back": later("Back"),
    "open_menu": later("Menu"),
    "who_plays": later("Who is playing?"),
    "type_a_name": later("Type a name"),
    "child": later("Child"),
    "child_of": later("{colour} is a child"),
    "child_about": later("The board counts along with a child, and asks before a bad move."),
    "add_player": later("Add {name}"),
    "remove_player": later("Take out {name}"),
    "the_computer": later("Computer"),
    "on_a_phone": later("on a phone"),
    "invite_phones": later("Invite phones"),
    "game_length": later("Length of the game"),
    "length_short": later("Short game"),
    "length_full": later("Full game"),
    "marbles_each": later("{count} marbles each"),
    "two_needed": later("A game needs two players. Type a name, or add the computer."),
    "your_colour": later("Your colour: {colour}"),
    "your_name": later("Your name"),
    "join": later("Join the game"),
    "waiting_for_others": later("Waiting for the others…"),
    "change_name": later("Change my name"),
    "board_classic6": later("Board for six"),
    "board_cross4": later("Board for four"),
    "own_board": later("Our own board"),
    "shape_seats": later("Colours"),
    "shape_seats_how": later("How many can play, each with a Base and a Home?"),
    "shape_arm": later("Holes from one Start to the next"),
    "shape_arm_how": later(
        "A Start is where marbles come out. Put a marble on one, and count its steps to the next "
        "colour's Start, with no shortcut."
    ),
    "shape_homes": later("Holes in one Home"),
    "shape_homes_how": later("The row where one colour's marbles finish."),
    "has_shortcuts": later("It has shortcuts: stars and a middle hole"),
    "shape_further": later("If the picture is not quite right"),
    "shape_gate_steps": later("Holes from the turn into Home to Start"),
    "shape_gate_steps_how": later(
        "Put a marble on the last hole before Home, and count its steps on to the same colour's "
        "Start."
    ),
    "shape_star_steps": later("Holes from Start to the first star"),
    "shape_star_steps_how": later(
        "Put a marble on a Start, and count its steps to the first shortcut hole."
    ),
    "shape_about": later("Your board may have another outline. Only the counts matter."),
    "one_fewer": later("{what}: one fewer"),
    "one_more": later("{what}: one more"),
    "board_name": later("This board's name:"),
    "use_board": later("Play on this board"),
}


def board_title(words: Words, name: str) -> str:
    """As the first screen calls it."""
    usual = WORDS.get(f"board_{name}")
    return words.say(usual) if usual else words.say("Our own board, {name}", name=name)
