"""Scripted games that teach the rules on the real board."""
