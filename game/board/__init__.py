"""Any seat's view as cards, buttons and sentences, and a press as a move."""
