"""Finished games, statistics, ratings and mistakes."""
