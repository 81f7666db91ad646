"""Games in progress against computers, and the key of the daily deals."""

from django.db import models

from game.visitors.models import Visitor


class SavedGame(models.Model):
    """The game on one of a visitor's boards. A finished one stays until the next is dealt."""

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="saved_games", db_index=False)
    board = models.CharField(max_length=16)  # a mode's name
    version = models.PositiveBigIntegerField(default=0)  # rises with every change, for compare-and-swap
    state = models.TextField()  # JSON: see serialization.py

    class Meta:
        constraints = (models.UniqueConstraint(fields=["visitor", "board"], name="one_game_a_board"),)

    def __str__(self) -> str:
        return f"{self.board}, version {self.version}"


class DailyKey(models.Model):
    """One row: the random key from which every day's deck follows."""

    key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "the key of the daily deals"
