"""The recorded voice: what to render, the files that hold it, and joining clips into lines.

Only `rendering.py` and the `piper` modules need the model or numpy, and the daemon imports none.
"""

FOLDER = "voice"
"""Within the simulator's state directory."""


class VoiceError(Exception):
    """The message names the cause and the fix."""
