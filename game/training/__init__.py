"""Training the networks by self-play, and matches that measure a player."""
