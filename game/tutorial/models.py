"""How far a visitor has got in the lessons."""

from django.db import models

from game.visitors.models import Visitor


class Bookmark(models.Model):
    """Where a lesson opens when its address names no step."""

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="bookmarks", db_index=False)
    lesson = models.CharField(max_length=16)
    step = models.PositiveSmallIntegerField()
    finished = models.BooleanField(default=False)  # at least once

    class Meta:
        constraints = (models.UniqueConstraint(fields=["visitor", "lesson"], name="one_bookmark_a_lesson"),)

    def __str__(self) -> str:
        return f"{self.lesson}, step {self.step}"
