"""A day's cards. They follow from a random key in the database, so every node deals the same."""

import hmac
import secrets
from datetime import date, timedelta
from itertools import count

from django.utils import timezone

from game.ai import Level
from game.engine.record import Record
from game.engine.variants import VARIANTS
from game.models import DailyKey
from game.solo.solo_game import SoloGame
from game.visitors.days import end_of, has_turned

RULES, LEVEL = VARIANTS["podkidnoy"], Level.EXPERT
TIME_TO_FINISH = timedelta(hours=1)  # after midnight


def deal_of(day: date) -> Record:
    """The first of the day's shuffles that gives nobody a redeal, which would bring other cards."""
    row, _ = DailyKey.objects.get_or_create(pk=1, defaults={"key": lambda: secrets.token_hex(32)})
    digests = (hmac.digest(row.key.encode(), f"{day} {attempt}".encode(), "sha256") for attempt in count())
    deals = (Record.dealt(RULES, digest[:16].hex()) for digest in digests)
    return next(deal for deal in deals if not deal.entitled_to_redeal())


def sitting_of(day: date) -> SoloGame:
    return SoloGame(deal_of(day), LEVEL, day=day)


def is_current(sitting: SoloGame) -> bool:
    """Whether it still belongs on the board. Midnight does not snatch a game that is being played."""
    if sitting.day is None or not has_turned(sitting.day):
        return sitting.day is not None
    playing = not sitting.untouched and sitting.position.outcome is None
    return playing and timezone.now() < end_of(sitting.day) + TIME_TO_FINISH


def is_sealed(sitting: SoloGame) -> bool:
    """Others are still being dealt these cards, so nothing that holds the deck may be shown."""
    return sitting.day is not None and not has_turned(sitting.day)
