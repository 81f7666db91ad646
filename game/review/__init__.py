"""Hints and reviews: judgements of moves, made from what the mover could know."""
