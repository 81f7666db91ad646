"""Turns a seat's view into cards, buttons and sentences, and a press into a move."""
