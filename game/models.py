"""What is kept beside a session, out of the way of a move, and the counters of the rate limits."""

from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone


class FinishedGame(models.Model):
    session = models.ForeignKey(Session, on_delete=models.CASCADE)
    finished_at = models.DateTimeField(default=timezone.now)
    record = models.TextField()  # JSON; as text, because PostgreSQL's jsonb refuses some characters
    level = models.CharField(max_length=16)
    hints = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"game {self.pk}"


class SetAside(models.Model):
    """A stored value that could not be read, kept for whoever mends the fault."""

    session = models.ForeignKey(Session, on_delete=models.CASCADE)
    set_aside_at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=64)
    value = models.TextField()

    def __str__(self) -> str:
        return self.key


class Arrival(models.Model):
    """The session that a browser has just begun, for its other tabs to join."""

    key = models.CharField(primary_key=True, max_length=32)  # a keyed hash of its CSRF cookie and address
    # Without a constraint, since a row that lives for seconds should hinder no deleting by hand.
    session = models.ForeignKey(Session, on_delete=models.CASCADE, db_constraint=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class Analysis(models.Model):
    """As much of one seat's review as has been worked out. It is a cache, and no backup holds it."""

    session = models.ForeignKey(Session, null=True, on_delete=models.CASCADE)  # of whoever asked, if any
    key = models.CharField(max_length=64, db_index=True)  # a hash of the game, the seat and the judging code
    moments = models.BinaryField()
    length = models.PositiveIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Allowance(models.Model):
    """How much of one rate limit one address has used in one period."""

    key = models.CharField(primary_key=True, max_length=32)  # a keyed hash of those three
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
