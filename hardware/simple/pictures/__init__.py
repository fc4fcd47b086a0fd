"""The pictures of the guide in docs/building/simple-board.md, one for each step."""
