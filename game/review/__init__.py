"""A game's review: its pages, its analysis, and uploads of records."""
