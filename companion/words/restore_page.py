"""What the page says as it restores a backup."""

from companion.messages.restoring import (
    MOST_BACKUP_MEGABYTES,
    Overview,
    RestorePreview,
    RestoreProblem,
)
from companion.words.catalogue import Words, later

_PROBLEMS = {
    RestoreProblem.NO_BACKUP: later(
        "That file is not a backup, or is too damaged to read. Choose one that was downloaded "
        "from this page. Its name ends in “.sqlite3”."
    ),
    RestoreProblem.NOT_WHOLE: later(
        "That backup is damaged or cut short, so nothing was changed. Choose another copy of it."
    ),
    RestoreProblem.NEWER_FORMAT: later(
        "That backup comes from a newer version, so nothing was changed. Upgrade the board first."
    ),
    RestoreProblem.TOO_LARGE: later(
        "That file is larger than {megabytes} MB, which is the most that the page takes. "
        "Check that it is the backup."
    ),
    RestoreProblem.INTERRUPTED: later(
        "Only part of the file arrived, so nothing was changed. Choose it again."
    ),
    RestoreProblem.UPLOAD_IS_GONE: later(
        "The board no longer has that file, so nothing was changed. Choose it again."
    ),
    RestoreProblem.DISK: later(
        "The board's disk is full or failing, so nothing was changed. Check its free space."
    ),
}

WORDS = {
    "restore": later("Restore a backup"),
    "restore_checking": later("Checking the file. Years of games can take a few minutes."),
    "restore_backup_holds": later("In the backup"),
    "restore_board_holds": later("On the board now"),
    "restore_download_first": later("Download the board's games first"),
    "restore_choose": later("Choose a file"),
    "restore_confirm": later("Replace"),
    "restore_working": later("Restoring the backup…"),
    "restore_too_large": _PROBLEMS[RestoreProblem.TOO_LARGE],
}


def problem(words: Words, found: RestoreProblem) -> str:
    return words.say(_PROBLEMS[found], megabytes=MOST_BACKUP_MEGABYTES)


def preview(words: Words, found: RestorePreview, board: str) -> dict[str, object]:
    return {
        "backup": _lines(words, found.backup, board),
        "board": _lines(words, found.board, board),
        "warning": words.say(
            "The backup replaces every game, player and setting on the board. What is there now "
            "is kept on the board's disk, as {file}.",
            file=found.kept_as,
        ),
    }


def _lines(words: Words, overview: Overview, board: str) -> list[str]:
    if overview.games:
        lines = [words.count("{n} game", "{n} games", overview.games)]
    else:
        lines = [words.say("No games")]
    if overview.played is not None:
        first, last = map(words.date_and_time, overview.played)
        lines.append(words.say("First played: {when}", when=first))
        lines.append(words.say("Last played: {when}", when=last))
    if overview.names:
        lines.append(words.say("Players: {names}", names=words.all_of(overview.names)))
    if board in overview.unfinished:
        lines.append(words.say("The latest game on this board is unfinished."))
    if set(overview.unfinished) - {board}:
        lines.append(
            words.say("An unfinished game is for another kind of board, and cannot go on here.")
        )
    return lines
