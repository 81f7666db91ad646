"""Endgames with one right first move: the collection, how it is mined, and a visitor's progress."""
