"""Who waits for an opponent, the matches on offer, and who will not play whom."""

from datetime import datetime

from django.db import models

from game.engine.deal import new_secret, seal
from game.matchmaking import queues
from game.visitors.models import Visitor


class Matchmaker(models.Model):
    """One row. Whoever changes a place or an offer holds its lock, so nobody is matched twice."""

    settled_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)  # when time alone may next change something

    def __str__(self) -> str:
        return f"due at {self.due_at}"


class Offer(models.Model):
    """A match that is waiting for its people's answers."""

    queue = models.CharField(max_length=16)
    people = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=32, default=new_secret)  # of the deal
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"offer to {self.people} people"

    @property
    def seal(self) -> str:
        return seal(self.secret)

    def ends_at(self, up_since: datetime) -> datetime:
        return max(self.made_at, up_since) + queues.TIME_TO_ANSWER


class News(models.TextChoices):
    """What has happened to a seeker with no press of theirs."""

    MISSED = "missed"  # they did not answer, and lost their places
    GONE = "gone"  # their page fell silent, with the same result
    LET_DOWN = "let_down"  # somebody else did not answer


class Seeker(models.Model):
    """A visitor in the queues. Once they are out, the row stays only to tell them why."""

    visitor = models.OneToOneField(Visitor, primary_key=True, on_delete=models.CASCADE)
    places = models.JSONField(default=dict)  # since when, in ISO 8601, by queue
    address = models.CharField(max_length=32)  # a keyed hash
    rating = models.FloatField()
    scripted = models.BooleanField()
    seen_at = models.DateTimeField()
    held_until = models.DateTimeField()  # after repeated no-shows, no match is offered until then
    offer = models.ForeignKey(Offer, null=True, on_delete=models.SET_NULL)
    cut = models.CharField(max_length=16, blank=True)
    accepted = models.BooleanField(default=False)
    news = models.CharField(max_length=16, blank=True, choices=News)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"seen at {self.seen_at}"

    def gone_at(self, up_since: datetime) -> datetime:
        return max(self.seen_at, up_since) + (queues.GONE if self.scripted else queues.GONE_WITHOUT_SCRIPTS)

    def all_places(self) -> list[queues.Place]:
        return [
            queues.Place(datetime.fromisoformat(since), queue, self.pk, self.rating)
            for queue, since in self.places.items()
        ]


class NoShows(models.Model):
    """How many matches a visitor, or an address, has left unanswered lately."""

    key = models.CharField(primary_key=True, max_length=32)  # a keyed hash of either
    count = models.PositiveIntegerField()
    held_until = models.DateTimeField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} no-shows"


class Block(models.Model):
    """The visitor is never again seated with the other."""

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="+")
    # Without a constraint, which would lock that visitor's row while a room is being saved.
    other = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="+", db_constraint=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["visitor", "other"], name="one_block_a_pair"),)

    def __str__(self) -> str:
        return f"block {self.pk}"
