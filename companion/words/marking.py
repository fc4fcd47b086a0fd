"""The mark by which Babel finds a sentence that is not said at once."""


def later(english: str) -> str:
    """Marks a sentence that is kept in a table, and given to `say` when it is needed."""
    return english
