"""A day's cards. They follow from a random key in the database, so every node deals the same."""

import hmac
import secrets
from datetime import date, timedelta
from itertools import count

from django.utils import timezone

from game.ai import Level
from game.engine.link import record_of
from game.engine.record import Record
from game.engine.variants import VARIANTS
from game.progress.models import Game
from game.solo.models import DailyKey
from game.solo.solo_game import SoloGame
from game.visitors.clock import end_of, has_turned, today

RULES, LEVEL = VARIANTS["podkidnoy"], Level.EXPERT
TIME_TO_FINISH = timedelta(hours=1)  # after midnight


def deal_of(day: date) -> Record:
    """Return the first of the day's shuffles that gives nobody a redeal, which would bring other cards."""
    row, _ = DailyKey.objects.get_or_create(pk=1, defaults={"key": lambda: secrets.token_hex(32)})
    digests = (hmac.digest(row.key.encode(), f"{day} {attempt}".encode(), "sha256") for attempt in count())
    deals = (Record.dealt(RULES, digest[:16].hex()) for digest in digests)
    return next(deal for deal in deals if not deal.entitled_to_redeal())


def game_of(day: date) -> SoloGame:
    return SoloGame(deal_of(day), LEVEL, day=day)


def finished_game(game: Game) -> SoloGame:
    return SoloGame(record_of(game.link), LEVEL, day=game.day)


def is_current(game: SoloGame) -> bool:
    """Return whether a game still belongs on its board. Midnight does not snatch one that is being played."""
    if game.day is None or game.day == today():
        return True
    playing = not game.untouched and game.position.outcome is None
    return playing and end_of(game.day) <= timezone.now() < end_of(game.day) + TIME_TO_FINISH


def is_sealed(game: SoloGame) -> bool:
    """Return whether others are still being dealt these cards, so that nothing may show the deck."""
    return game.day is not None and not has_turned(game.day)
