"""The colours and languages that the config, the table and the words all go by."""

SEAT_COLOURS = ("red", "green", "yellow", "blue", "orange", "purple")
"""Unless the config says otherwise."""
COLOUR_NAMES = (*SEAT_COLOURS, "pink", "cyan", "lime", "magenta", "teal")

LANGUAGE_NAMES = {"en": "English", "es": "Español", "fr": "Français"}
LANGUAGES = tuple(LANGUAGE_NAMES)
