"""Rooms, who is or was in them, and how long the site has been up."""

from django.db import models


class Room(models.Model):
    """A table of people. All but `state`, the versions and the lease follows from `state`."""

    code = models.CharField(primary_key=True, max_length=16)
    state = models.TextField()  # JSON: see game/rooms/serialization.py
    version = models.PositiveBigIntegerField(default=0)  # rises with every change, for compare-and-swap
    public_version = models.PositiveBigIntegerField(default=0)  # only with a change that everyone may see
    published_at = models.DateTimeField(null=True, db_index=True)  # when `public_version` last rose
    due_at = models.DateTimeField(null=True, db_index=True)  # when something next happens by itself
    leased_until = models.DateTimeField(null=True)  # a scheduler is working on it
    over = models.BooleanField(default=False)  # its game has ended, and no other has begun
    queue = models.CharField(max_length=16, blank=True, default="")  # the one in which its strangers met
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"room, version {self.version}"  # the code is its key, and must not reach a log


class Presence(models.Model):
    """When one person was last in one room. It is kept apart, so that being there rewrites no room."""

    key = models.CharField(primary_key=True, max_length=32)  # the room's code and the person's number
    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    visitor_id = models.CharField(max_length=32, db_index=True)
    seen_at = models.DateTimeField()
    here = models.BooleanField(default=True)  # as the room's state has it

    class Meta:
        indexes = (models.Index(fields=["room"], condition=models.Q(here=True), name="people_here"),)

    def __str__(self) -> str:
        return f"seen at {self.seen_at}"


class FormerMember(models.Model):
    """A visitor who has left a room whose state still names them. Erasing finds the room by this."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    visitor_id = models.CharField(max_length=32, db_index=True)

    def __str__(self) -> str:
        return f"former member {self.pk}"


class Heartbeat(models.Model):
    """One row, which tells how long the site has run without a break."""

    beat_at = models.DateTimeField()
    up_since = models.DateTimeField()

    def __str__(self) -> str:
        return f"up since {self.up_since}"
