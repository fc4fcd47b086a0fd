"""Positions with one clearly best move: finding them, keeping a stock, and choosing the next."""
