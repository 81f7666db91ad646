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
    sealed_until = models.DateTimeField(null=True)  # others are still being dealt these cards

    def __str__(self) -> str:
        return f"game {self.pk}"


class RatingPoint(models.Model):
    """A visitor's rating after one game. The latest is their rating now."""

    session = models.ForeignKey(Session, on_delete=models.CASCADE)
    rated_at = models.DateTimeField(default=timezone.now)
    games = models.PositiveIntegerField()  # rated so far
    last_step = models.BigIntegerField()  # the number of that game's last board
    value = models.FloatField()
    deviation = models.FloatField()

    def __str__(self) -> str:
        return f"rating after {self.games} games"


class DailyResult(models.Model):
    """One visitor's finished deal of the day."""

    session = models.ForeignKey(Session, on_delete=models.CASCADE)
    day = models.DateField(db_index=True)
    link = models.TextField()  # it holds the deck, so it is shown only once the day has turned
    outcome = models.CharField(max_length=1)
    resigned = models.BooleanField()
    late = models.BooleanField()  # ended after the day had turned
    accuracy = models.PositiveSmallIntegerField(null=True)  # in percent, once it is worked out

    class Meta:
        constraints = (models.UniqueConstraint(fields=["session", "day"], name="one_try_a_day"),)

    def __str__(self) -> str:
        return f"result of {self.day}"


class DailyKey(models.Model):
    """One row: the random key from which every day's deck follows."""

    key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "the key of the daily deals"


class Handover(models.Model):
    """A one-time link by which another browser joins a session. No backup holds it."""

    session = models.OneToOneField(Session, on_delete=models.CASCADE)
    key = models.CharField(max_length=64, unique=True)  # a hash of the link's token
    taken_by = models.CharField(max_length=64, default="")  # a hash of that browser's CSRF cookie
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link until {self.expires_at}"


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


class Room(models.Model):
    """A table of people. All but `state`, `version`, `shown` and the lease follows from `state`."""

    code = models.CharField(primary_key=True, max_length=16)
    state = models.TextField()  # JSON: see game/rooms/room_json.py
    version = models.PositiveBigIntegerField(default=0)  # rises with every change, for compare-and-swap
    shown = models.PositiveBigIntegerField(default=0)  # rises only with a change that everyone may see
    shown_at = models.DateTimeField(null=True, db_index=True)  # when `shown` last rose
    due_at = models.DateTimeField(null=True, db_index=True)  # when something next happens by itself
    leased_until = models.DateTimeField(null=True)  # a timekeeper is seeing to it
    over = models.BooleanField(default=False)  # its game has ended, and no other has begun
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"room, version {self.version}"  # the code is its key, and must not reach a log


class Presence(models.Model):
    """When one person was last in one room. It is kept apart, so that being there rewrites no room."""

    key = models.CharField(primary_key=True, max_length=32)  # the room's code and the person's number
    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    token = models.CharField(max_length=32, db_index=True)  # the one in that visitor's session
    seen_at = models.DateTimeField()
    here = models.BooleanField(default=True)  # as the room's state has it

    class Meta:
        indexes = (models.Index(fields=["room"], condition=models.Q(here=True), name="presence_here"),)

    def __str__(self) -> str:
        return f"seen at {self.seen_at}"


class Heartbeat(models.Model):
    """One row, which tells how long the site has run without a break."""

    beat_at = models.DateTimeField()
    up_since = models.DateTimeField()

    def __str__(self) -> str:
        return f"up since {self.up_since}"
