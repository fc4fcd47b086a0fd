"""Looking back on a game. The daemon loads only `findings`, `keeping`, `awards` and `awarding`."""
