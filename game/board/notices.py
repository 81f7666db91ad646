"""The short messages that come with a board when a press has not changed it."""

from enum import Enum
from typing import Self

from django.utils.translation import gettext_lazy as _


class BaseNotice(Enum):
    """Each member's value is its text. An app with notices of its own subclasses this."""

    @classmethod
    def named(cls, name: str) -> Self | None:
        return cls.__members__.get(name.upper())


class Notice(BaseNotice):
    MALFORMED = _("That move made no sense. Nothing has changed.")
    ILLEGAL = _("The rules do not allow that move now. Nothing has changed.")
    STALE = _("The game had already moved on. Here it is as it stands.")
    UNREADABLE = _("Your saved game could not be read, so here is a new deal. Your score is safe.")
    UNREADABLE_TABLE = _(
        "Your saved game could not be read. Your score is safe; choose a table to play anew."
    )
    EXPIRED = _("Your old game has expired or was erased, so here is a new deal.")
    NEW_DAY = _("The day has turned in Moscow, so here is the new deal.")
    GONE = _("This game has expired or was erased, or the browser does not keep cookies.")
    NO_COOKIES = _("The game needs cookies to remember your cards. Allow them for this site, then deal.")
    OLD_PAGE = _("This page was out of date, and the move was not made. Please make it again.")
    LONG_CUT = _("A cut may be at most 64 characters long.")
    TOO_MANY_HINTS = _("That is a lot of hints. Try again in a minute; the game goes on.")
    AS_USUAL_NOW = _(
        "Done, with the same cards: throw in after a take, five cards until the first discard, draw in turn."
    )
    AS_USUAL = _(
        "Done: from the next game, you play by the usual house rules. You can change them in the settings."
    )


class Refused(Exception):
    """The press changes nothing. The board comes back as it was, with the notice if there is one."""

    def __init__(self, notice: BaseNotice | None = None, status: int = 200) -> None:
        self.notice, self.status = notice, status
