"""The deal of the day: the same cards and the same opponent for everyone, and one try."""
