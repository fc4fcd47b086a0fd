"""Apart from the database, since a Pi keeps the phone's secret before anything is installed."""


class StoreError(Exception):
    """The saved games cannot be used. The message names the cause and the fix."""


class NewerFormatError(StoreError):
    """A later version wrote the file."""


class DamagedError(StoreError):
    """A file holds no saved games, or its contents make no sense."""
