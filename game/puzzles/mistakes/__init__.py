"""“Find a better move”: one move of a game, tried again from its review or as one's own mistake come back."""
