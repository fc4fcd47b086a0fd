"""What a Pi shows while it installs. No library is there yet: standard library only."""
