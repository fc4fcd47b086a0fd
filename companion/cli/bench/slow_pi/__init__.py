"""An evening on the simple board, with the daemon and the coach each held to a slow Pi's speed."""
