"""Hints and verdicts: judgements of moves, made from what the mover could know."""
