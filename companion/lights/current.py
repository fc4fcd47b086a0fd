"""What a pixel draws. The installer reads this too, with the standard library alone."""

CHANNEL_MILLIAMPS = 20
IDLE_MILLIAMPS = 1
