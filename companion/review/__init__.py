"""Looking back on a game. The daemon loads only `findings` and `keeping`, which need no numpy."""
