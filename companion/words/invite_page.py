"""The words of Invite, of the page that takes a short code, and of a seat's own page."""

from companion.words.catalogue import later

ONLY_THE_TABLE = later("Only the table can do that.")
MENU_IS_OPEN = later("The menu is open at the table.")
TABLE_IS_BUSY = later("Wait, the table is busy with something else.")
NOBODY_CAN_MOVE = later("Nobody can move with any roll. The table chooses how to go on.")
BEING_MOVED = later("Someone at the table is moving your marble.")
NO_NETWORK = later("This computer is not on a network. Connect it to Wi-Fi, and try again.")

WORDS = {
    "invite": later("Invite"),
    "invite_table": later("Whole table"),
    "invite_choose": later(
        "Who is it for? Pick a colour for a phone, or the whole table for a tablet or a TV."
    ),
    "invite_scan_table": later(
        "Scan this with a tablet on the same Wi-Fi. It can do all that this page can."
    ),
    "invite_scan_seat": later(
        "Scan this with a phone on the same Wi-Fi. It plays only for {name}."
    ),
    "invite_qr": later("QR code of the link"),
    "invite_send": later("Or send this link"),
    "invite_copy": later("Copy"),
    "invite_copied": later("Copied"),
    "invite_tv": later("On a TV, open"),
    "invite_tv_code": later("and type this code within {minutes} minutes"),
    "invite_new_code": later("New code"),
    "invite_network": later("Address"),
    "invite_here": later("{name}'s phone has joined."),
    "invite_end": later("End invitations"),
    "invite_end_sure": later("Tap again to end them"),
    "invite_ended": later("The invitations have ended. Their links no longer work."),
    "invite_seats_ended": later("Every seat's link has ended. The table's link still works."),
    "join_code": later("Type the code that Invite shows"),
    "join_go": later("Open the game"),
    "join_wrong_code": later("That is not the code. Look again."),
    "join_old_code": later("That code no longer works. Ask for a new one under Invite."),
    "take_seat": later("Let me play"),
    "read_aloud": later("Read aloud"),
}
