"""What a visitor has done with the puzzles."""

from django.db import models

from game.visitors.models import Visitor


class PuzzleResult(models.Model):
    visitor = models.ForeignKey(
        Visitor, on_delete=models.CASCADE, related_name="puzzle_results", db_index=False
    )
    number = models.PositiveIntegerField()
    solved = models.BooleanField()
    flawed = models.BooleanField()  # met with a wrong move or a hint before it was solved

    class Meta:
        constraints = (models.UniqueConstraint(fields=["visitor", "number"], name="one_result_a_puzzle"),)

    def __str__(self) -> str:
        return f"puzzle {self.number}"


class Ladder(models.Model):
    """How hard a puzzle suits a visitor next."""

    visitor = models.OneToOneField(Visitor, primary_key=True, on_delete=models.CASCADE)
    rung = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"rung {self.rung}"
