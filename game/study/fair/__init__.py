"""The honest deal: its explanation, and the check of one game."""
