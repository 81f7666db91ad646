"""The visitor, the ways in which a browser comes to share one, and this copy of the site."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields

from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.ai import Level
from game.board.scene import Display
from game.engine.variants import VARIANTS, Rules, with_house_rules

COOKIE_PREFIX = "durak_"
HOUSE_RULE_FIELDS = ("after_take", "first_five", "draw_in_turn")  # of Visitor, named as in Rules


def new_visitor_id() -> str:
    return secrets.token_hex(16)


def new_cookie_name() -> str:
    return COOKIE_PREFIX + secrets.token_hex(4)


class VisitorErased(Exception):
    """Another request erased the visitor while this one was working."""


class Visitor(models.Model):
    """Whoever plays, with their settings. Until something has to be stored, a request has an unsaved one."""

    # The id also names the visitor in a room's state. It never leaves the server.
    id = models.CharField(primary_key=True, max_length=32, default=new_visitor_id)
    created_at = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now, db_index=True)  # to within a day
    name = models.TextField(blank=True)  # the last one given in a room
    face = models.CharField(max_length=16, blank=True)  # a key of PEOPLE_FACES, once one is chosen
    # Release 1 gave linked browsers one session key. Each browser that brings it gets a key of its own.
    shared_session_key = models.CharField(max_length=40, blank=True)

    level = models.CharField(max_length=16, default=Level.AMATEUR.value)
    practice_level = models.CharField(max_length=16, blank=True)
    after_take = models.BooleanField(default=False)
    first_five = models.BooleanField(default=False)
    draw_in_turn = models.BooleanField(default=False)
    usual_offered = models.BooleanField(default=False)  # the board offers those three rules only once
    sort = models.CharField(
        _("Sort the hand"), max_length=8, default="suit", choices={"suit": _("By suit"), "rank": _("By rank")}
    )
    pace = models.CharField(
        _("Pace"),
        max_length=8,
        default="normal",
        choices={"calm": _("Calm"), "normal": _("Normal"), "fast": _("Fast")},
    )
    theme = models.CharField(
        _("Theme"),
        max_length=8,
        default="system",
        choices={"system": _("Automatic"), "light": _("Light"), "dark": _("Dark")},
    )
    confirm = models.BooleanField(_("Confirm each move with a second tap"), default=False)
    four_colours = models.BooleanField(_("Four-colour suits"), default=False)
    sound = models.BooleanField(_("Sound"), default=False)
    show_discard = models.BooleanField(_("Look through the discard"), default=False)
    show_known = models.BooleanField(_("Show the cards that the computer picked up"), default=False)

    def __str__(self) -> str:
        return f"visitor since {self.created_at:%Y-%m-%d}"

    @property
    def is_stored(self) -> bool:
        return not self._state.adding

    @property
    def display(self) -> Display:
        return Display(**{field.name: getattr(self, field.name) for field in fields(Display)})

    @property
    def sessions(self) -> models.QuerySet[Session]:
        """One for each browser."""
        return Session.objects.filter(session_data=self.pk)

    def rules(self, variant: str) -> Rules:
        """Return the variant's rules, with the house rules that the visitor has chosen."""
        return with_house_rules(
            VARIANTS[variant], **{rule: getattr(self, rule) for rule in HOUSE_RULE_FIELDS}
        )

    def update(self, **changes: object) -> None:
        """Store just these fields, so that what another tab has changed meanwhile stays."""
        Visitor.objects.filter(pk=self.pk).update(**changes)
        for name, value in changes.items():
            setattr(self, name, value)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Open a transaction that takes turns with the visitor's others. Raises VisitorErased."""
        with transaction.atomic():
            if not Visitor.objects.select_for_update().filter(pk=self.pk).values_list("pk"):
                raise VisitorErased
            yield


class Arrival(models.Model):
    """The session that a browser has just begun, for its other tabs to join."""

    key = models.CharField(primary_key=True, max_length=32)  # a keyed hash of its CSRF cookie and address
    # Without a constraint, since a row that lives for seconds should hinder no deleting by hand.
    session = models.ForeignKey(Session, on_delete=models.CASCADE, db_constraint=False, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class DeviceLink(models.Model):
    """A one-time link by which another browser joins a visitor."""

    visitor = models.OneToOneField(Visitor, on_delete=models.CASCADE)
    key = models.CharField(max_length=64, unique=True)  # a hash of the link's token
    taken_by = models.CharField(max_length=64, blank=True)  # a hash of that browser's CSRF cookie
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link until {self.expires_at}"


class UnreadableValue(models.Model):
    """A stored value that could not be read, kept for whoever mends the fault."""

    visitor = models.ForeignKey(Visitor, on_delete=models.CASCADE)
    set_aside_at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=64)
    value = models.TextField()

    def __str__(self) -> str:
        return self.key


class Installation(models.Model):
    """One row, about this copy of the site."""

    # Browsers do not keep cookies apart by port, so two copies on one host need two names.
    cookie_name = models.CharField(max_length=32, default=new_cookie_name)
    clock_checked_at = models.DateTimeField(default=timezone.now)  # the last time that was believed
    clock_jumped_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.cookie_name

    @classmethod
    def get(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1)[0]
