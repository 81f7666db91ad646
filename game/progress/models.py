"""Finished games and who played them, and what a visitor's results add up to."""

from datetime import date
from typing import Any

from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.board.cast import drawn_name
from game.visitors.models import Visitor

RECENT_GAMES = 30


class Result(models.TextChoices):
    WIN = "W", _("Win")
    DRAW = "D", _("Draw")
    LOSS = "L", _("Loss")


class Game(models.Model):
    """A finished game. It never changes, and is deleted when no visitor has it in their history."""

    STRANGERS = "strangers"

    kind = models.CharField(max_length=16)  # a solo board's name, "room" for friends, or the above
    finished_at = models.DateTimeField()
    link = models.TextField()
    rules = models.JSONField()  # as in the record, which a list of games need not read
    resigned = models.BooleanField(default=False)
    room = models.CharField(max_length=16, blank=True, db_index=True)  # its code; the game outlives it
    day = models.DateField(null=True, db_index=True)  # of a daily deal
    sealed_until = models.DateTimeField(null=True)  # others are still being dealt these cards
    record = models.TextField()  # JSON; as text, because PostgreSQL's jsonb refuses some characters

    def __str__(self) -> str:
        return f"game {self.pk}"

    @property
    def sealed(self) -> bool:
        return self.sealed_until is not None and timezone.now() < self.sealed_until

    @property
    def late(self) -> bool:
        """Whether this is a daily deal that ended after its deck was published."""
        return self.sealed_until is not None and self.finished_at >= self.sealed_until


class PlayerQuerySet(models.QuerySet["Player"]):
    def history_of(self, visitor: Visitor) -> "PlayerQuerySet":
        """Return the visitor's seats with their games, the newest first."""
        if not visitor.is_stored:
            return self.none()
        return self.filter(visitor=visitor).select_related("game").defer("game__record").order_by("-pk")

    def anonymize(self) -> None:
        """Remove all that ties these seats to their visitors, and delete the games that nobody has left."""
        if games := list(self.values_list("game", flat=True)):
            self.update(
                visitor=None, name="", face="", hints=0, accuracy=None, mistakes=None, rating_change=None
            )
            kept = Player.objects.filter(game=models.OuterRef("pk"), visitor__isnull=False)
            Game.objects.filter(~models.Exists(kept), pk__in=games).only("pk").delete()


class Player(models.Model):
    """One seat of a finished game: a visitor, a computer, or somebody who is no longer known."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    result = models.CharField(max_length=1, choices=Result)
    visitor = models.ForeignKey(Visitor, null=True, on_delete=models.SET_NULL)
    name = models.TextField(blank=True)  # a person's, at the time
    level = models.CharField(max_length=16, blank=True)  # a computer's
    face = models.CharField(max_length=16, blank=True)  # a computer's name follows from it
    hints = models.PositiveIntegerField(default=0)
    accuracy = models.PositiveSmallIntegerField(null=True)  # in percent
    mistakes = models.JSONField(null=True)  # how many of each kind; null until the game is analysed
    rating_change = models.SmallIntegerField(null=True)  # against people; null unless the game was rated

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "seat"], name="one_player_a_seat"),)

    def __str__(self) -> str:
        return f"seat {self.seat} of game {self.game_id}"

    @property
    def shown_name(self) -> str:
        return drawn_name(self.name) if self.game.kind == Game.STRANGERS else self.name


@receiver(pre_delete, sender=Visitor)
def anonymize_players(instance: Visitor, **kwargs: Any) -> None:
    Player.objects.filter(visitor=instance).anonymize()


class Tally(models.Model):
    """A visitor's results in one kind of game, or in a group of those. It outlives the history."""

    ALL, WITH_HINTS, WITHOUT_HINTS = "all", "with_hints", "without_hints"

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="tallies")
    kind = models.CharField(max_length=16)
    group = models.CharField(max_length=16)  # one of the above, a level, or a size of table
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)  # wins in a row; a draw ends it too
    best_streak = models.PositiveIntegerField(default=0)
    pogony_given = models.PositiveIntegerField(default=0)
    pogony_received = models.PositiveIntegerField(default=0)
    recent = models.CharField(max_length=RECENT_GAMES, blank=True)  # a result for each game, oldest first
    # Only in the total of a variant, where two hands are dealt from 36 cards.
    deals = models.PositiveIntegerField(default=0)
    trumps = models.PositiveIntegerField(default=0)
    computer_trumps = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["visitor", "kind", "group"], name="one_tally_a_group"),
        )

    def __str__(self) -> str:
        return f"{self.kind}, {self.group}"

    @classmethod
    def of(cls, visitor: Visitor, kind: str, group: str = ALL) -> "Tally":
        """Return the stored tally, or an empty one."""
        fields = {"visitor_id": visitor.pk, "kind": kind, "group": group}
        return next(iter(cls.objects.filter(**fields)), None) or cls(**fields)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, result: str, with_pogony: bool) -> None:
        won, lost = result == Result.WIN, result == Result.LOSS
        self.wins += won
        self.draws += result == Result.DRAW
        self.losses += lost
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.pogony_given += with_pogony and won
        self.pogony_received += with_pogony and lost
        self.recent = (self.recent + result)[-RECENT_GAMES:]


class Streak(models.Model):
    """On how many days running a visitor has finished the daily deal."""

    visitor = models.OneToOneField(Visitor, primary_key=True, on_delete=models.CASCADE)
    last = models.DateField(default=date.min)
    days = models.PositiveIntegerField(default=0)  # up to the last
    best = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.days} days up to {self.last}"

    @classmethod
    def of(cls, visitor: Visitor) -> "Streak":
        return cls.objects.filter(visitor=visitor).first() or cls(visitor_id=visitor.pk)

    def on(self, day: date) -> int:
        """Return the streak as it stands on a day. It lasts until a whole day has been missed."""
        return self.days if (day - self.last).days <= 1 else 0

    def extend(self, day: date) -> None:
        if day > self.last:
            self.days = self.on(day) + 1
        else:  # the clock has been set back, so count the days that are in the history
            played = set(Game.objects.filter(players__visitor=self.visitor_id).values_list("day", flat=True))
            self.days = 1
            while date.fromordinal(day.toordinal() - self.days) in played:
                self.days += 1
        self.last, self.best = day, max(self.best, self.days)
        self.save()


class RatingPoint(models.Model):
    """A visitor's rating after one game. The latest is their rating now."""

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="rating_points")
    rated_at = models.DateTimeField(default=timezone.now)
    games = models.PositiveIntegerField()  # rated so far
    last_step = models.BigIntegerField()  # the number of that game's last board
    value = models.FloatField()
    deviation = models.FloatField()

    class Meta:
        ordering = ("games",)

    def __str__(self) -> str:
        return f"rating after {self.games} games"


class PeopleRating(models.Model):
    """A visitor's rating against strangers."""

    visitor = models.OneToOneField(Visitor, primary_key=True, on_delete=models.CASCADE)
    rated_at = models.DateTimeField(default=timezone.now)
    games = models.PositiveIntegerField(default=0)  # rated so far
    value = models.FloatField()
    deviation = models.FloatField()

    def __str__(self) -> str:
        return f"rating after {self.games} games"


class Mistake(models.Model):
    """A visitor's own mistake, which comes back as a puzzle until it is learnt."""

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE, related_name="mistakes")
    link = models.TextField()  # of the game up to the mistake, which is its last move
    due = models.DateField()
    solved = models.PositiveSmallIntegerField(default=0)  # times in a row

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"mistake due on {self.due}"
