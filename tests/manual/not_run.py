"""The manual's commands that its tests do not run, and why. Every other one is run."""

from fnmatch import fnmatchcase

NOT_RUN = {
    "it needs a Pi, or root": [
        "journalctl -u aggravation",
        "python3 -m venv --system-site-packages .venv",
        "sudo *",
    ],
    "it needs a card or a Pico": [
        "aggravation card *",
        "aggravation coupon",
        "aggravation firmware",
    ],
    "it downloads": [
        "aggravation voice *",
        "git pull",
        "pip install '.[[]*]'",
        "python -m tests.voice.word_errors *",
    ],
    ".ci/run runs it, or installs in the same way": [
        ".ci/check-circuits",
        ".ci/check-firmware",
        ".ci/check-install",
        ".ci/check-page",
        ".ci/check-unit",
        ".ci/run",
        "make lint",
        "make test",
        'make test ARGS="-m slow"',
        "pip install .",
        "python3 -m venv .venv",
    ],
    "it rewrites committed files": [
        "make circuits",
        "make hardware",
        "make picture",
        "make puzzles",
        "make words",
        "python -m tests.generators.forecast",
    ],
    "it takes too long": [
        "aggravation bench",
        "aggravation train *",
        "make faults",
        "python -m tests.forecast.accuracy",
        "python -m tests.puzzles.found",
        "python -m tests.puzzles.soundness",
        "python -m tests.support.outgrowing",
    ],
}
PATTERNS = [pattern for patterns in NOT_RUN.values() for pattern in patterns]


def is_run(line):
    return not any(fnmatchcase(line, pattern) for pattern in PATTERNS)
