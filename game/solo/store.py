"""Loading and saving the game on one of a visitor's boards."""

import json
import logging
from contextlib import suppress

from django.db import IntegrityError
from django.db.models import F

from game.board.scene import State
from game.solo.models import SavedGame
from game.solo.modes import MODES, Mode
from game.solo.serialization import game_from_json, game_to_json
from game.solo.solo_game import SoloGame
from game.visitors.models import UnreadableValue, Visitor

logger = logging.getLogger(__name__)


class Conflict(Exception):
    """Another request saved a game on this board first."""


class Slot:
    """One board's saved game, as it was when this object was made or last saved."""

    def __init__(self, visitor: Visitor, mode: Mode) -> None:
        self.visitor, self.mode = visitor, mode
        self._rows = SavedGame.objects.filter(visitor=visitor.pk, board=mode.name)
        found = list(self._rows.values_list("version", "state")) if visitor.is_stored else []
        self._version: int | None = found[0][0] if found else None
        self._state = found[0][1] if found else ""
        stored = _read(self._state)
        self.unreadable = stored is None and self._version is not None
        self.game = mode.resume(visitor, stored)

    def save(self, game: SoloGame) -> None:
        """Store the game, and count it if it has ended. Raises Conflict, and then stores nothing."""
        state = json.dumps(game_to_json(game), separators=(",", ":"))
        if self.game and self._version is not None and game.state is not State.OVER:
            self._swap(state)  # a move is one statement, so that it holds no lock
        else:
            with self.visitor.locked():
                self._create(state) if self._version is None else self._swap(state)
                if self.unreadable:
                    self._set_aside()
                if game.state is State.OVER:
                    self.mode.count(self.visitor, game)
        self.game, self._state, self.unreadable = game, state, False

    def _swap(self, state: str) -> None:
        assert self._version is not None
        if not self._rows.filter(version=self._version).update(state=state, version=self._version + 1):
            raise Conflict
        self._version += 1

    def _create(self, state: str) -> None:
        try:
            self._version = SavedGame.objects.create(
                visitor_id=self.visitor.pk, board=self.mode.name, state=state
            ).version
        except IntegrityError:
            raise Conflict from None

    def _set_aside(self) -> None:
        kept = UnreadableValue.objects.create(
            visitor_id=self.visitor.pk, key=f"game:{self.mode.name}", value=self._state
        )
        # The cause may quote cards, so the log only points at the row.
        logger.error("A saved game cannot be read; it is kept as row %s of %s.", kept.pk, kept._meta.db_table)


def overwrite(visitor: Visitor, mode: Mode, game: SoloGame) -> None:
    """Store a game in place of whatever the board holds."""
    with visitor.locked():
        # This locks the row, and makes a move that another tab is saving conflict.
        visitor.saved_games.filter(board=mode.name).update(version=F("version") + 1)
        Slot(visitor, mode).save(game)


def games_in_progress(visitor: Visitor) -> set[str]:
    """Return the boards on which the visitor has moved, and not yet finished."""
    counted = [name for name, mode in MODES.items() if mode.counted]
    rows = SavedGame.objects.filter(visitor=visitor.pk, board__in=counted).values_list("board", "state")
    games = {
        name: MODES[name].resume(visitor, _read(state)) for name, state in (rows if visitor.is_stored else ())
    }
    return {
        name for name, game in games.items() if game and not game.untouched and game.state is not State.OVER
    }


def _read(state: str) -> SoloGame | None:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return game_from_json(json.loads(state))
    return None
