"""The counters behind the rate limits."""

from django.db import models


class RateCounter(models.Model):
    """How much of one rate limit one address has used in one period."""

    key = models.CharField(primary_key=True, max_length=32)  # a keyed hash of those three
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
