"""The pages for learning from games: reviews, the check of a deal, and puzzles."""
