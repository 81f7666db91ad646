"""The cache of analyses."""

from django.db import models

from game.visitors.models import Visitor


class Analysis(models.Model):
    """As much of one seat's review as has been worked out. No backup holds it."""

    visitor = models.ForeignKey(Visitor, null=True, on_delete=models.CASCADE)  # who asked, if anyone did
    key = models.CharField(max_length=64, db_index=True)  # a hash of the game, the seat and the judging code
    moments = models.BinaryField()  # JSON, compressed by zlib
    length = models.PositiveIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
