"""A visitor's last finished games. They are rows beside the session, so that a move need not load them."""

import json
import logging
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.utils import timezone

from game.ai import Level
from game.engine.link import link_of
from game.engine.record import Record, record_from_json, record_to_json
from game.models import FinishedGame
from game.progress.tallies import RECENT_GAMES

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Finished:
    record: Record
    level: Level
    hints: int
    finished_at: datetime
    sealed: bool = False  # its deck is still a secret

    @cached_property
    def link(self) -> str:
        return link_of(self.record)


def file_game(
    session: SessionBase, record: Record, level: Level, hints: int, sealed_until: datetime | None = None
) -> None:
    assert session.session_key
    FinishedGame.objects.create(
        session_id=session.session_key,
        record=_text(record),
        level=level,
        hints=hints,
        sealed_until=sealed_until,
    )
    FinishedGame.objects.filter(pk__in=_newest_first(session).values("pk")[RECENT_GAMES:]).delete()


def finished_games(session: SessionBase, sealed_too: bool = False) -> list[Finished]:
    """The newest first."""
    games = []
    for game in _newest_first(session):
        sealed = game.sealed_until is not None and game.sealed_until > timezone.now()
        if sealed and not sealed_too:
            continue
        try:
            record = record_from_json(json.loads(game.record))
            games.append(Finished(record, Level(game.level), game.hints, game.finished_at, sealed))
        except ValueError:
            logger.warning("Finished game %s cannot be read.", game.pk)
    return games


def level_played(session: SessionBase, record: Record) -> Level | None:
    """Against whom this game was played, if it is among the visitor's own."""
    levels = _newest_first(session).filter(record=_text(record)).values_list("level", flat=True)
    return next((Level(level) for level in levels if level in list(Level)), None)


def _text(record: Record) -> str:
    return json.dumps(record_to_json(record))


def _newest_first(session: SessionBase) -> QuerySet[FinishedGame]:
    return FinishedGame.objects.filter(session_id=session.session_key or "").order_by("-pk")
