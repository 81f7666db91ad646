"""Rooms, who is in them, and how long the site has been up."""

from django.db import models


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
    token = models.CharField(max_length=32, db_index=True)  # the visitor's id
    seen_at = models.DateTimeField()
    here = models.BooleanField(default=True)  # as the room's state has it

    class Meta:
        indexes = (models.Index(fields=["room"], condition=models.Q(here=True), name="people_here"),)

    def __str__(self) -> str:
        return f"seen at {self.seen_at}"


class Heartbeat(models.Model):
    """One row, which tells how long the site has run without a break."""

    beat_at = models.DateTimeField()
    up_since = models.DateTimeField()

    def __str__(self) -> str:
        return f"up since {self.up_since}"
