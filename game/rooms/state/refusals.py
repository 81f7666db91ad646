"""Why a press in a room has changed nothing."""

from django.utils.translation import gettext_lazy as _

from game.board.notices import BaseNotice, Notice


class Refusal(BaseNotice):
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
