"""Why a press in a room has changed nothing."""

from enum import Enum

from django.utils.translation import gettext_lazy as _

from game.board.notices import Notice


class Refusal(Enum):
    MALFORMED = Notice.MALFORMED.value
    ILLEGAL = Notice.ILLEGAL.value
    STALE = Notice.STALE.value
    NO_ROOM = _("Your card came second, and this bout has no room for it.")
    STRANGER = _("You are not at this table. Give your name to join it.")
    NOT_HOST = _("Only the host can do that.")
    IN_GAME = _("That has to wait until this game is over.")
    BARRED = _("The host has removed you from this room.")
    NO_SEAT = _("Every seat is taken. You can watch.")
    TOO_FEW_SEATS = _("More people are seated than this table would hold. Remove someone first.")
    TOO_MANY_WATCHERS = _("This room is full: every seat is taken, and twenty people are watching.")
    TOO_MANY_ROOMS = _("You are already in ten unfinished rooms. Leave one of them first.")
    BUSY_ADDRESS = _("Too many rooms or names have come from your network. Try again within the hour.")
    TOO_MANY_PHRASES = _("Not so fast: one phrase every few seconds.")
    LONG_NAME = _("A name may be at most 20 characters long.")
    BAD_CUT = _("A cut may be at most 9 characters long, and may not hold a slash.")

    @classmethod
    def named(cls, name: str) -> "Refusal | None":
        return cls.__members__.get(name.upper())


_STATUSES = {
    Refusal.LONG_NAME: 400,
    Refusal.BAD_CUT: 400,
    Refusal.TOO_MANY_WATCHERS: 429,
    Refusal.TOO_MANY_ROOMS: 429,
    Refusal.BUSY_ADDRESS: 429,
    Refusal.TOO_MANY_PHRASES: 429,
}


class Refused(Exception):
    """The room stays as it was. Without a reason, there is nothing that needs explaining."""

    def __init__(self, reason: Refusal | None = None) -> None:
        self.reason, self.status = reason, _STATUSES.get(reason, 200) if reason else 200
