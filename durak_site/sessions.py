"""Database sessions that requests can share without overwriting each other.

Django's own engine rewrites the whole session, so of two requests at once the slower undoes the faster.
This one merges only the keys that a request changed, by compare-and-swap on the row, and holds no lock
while the request works.
"""

import json
import logging
import re
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import Error, transaction
from django.utils import timezone

from game.visitors.sessions import Conflict

logger = logging.getLogger(__name__)

_ABSENT = object()
_KEY = re.compile(r"[a-z0-9]{32}")


class SessionStore(db.SessionStore):
    _row_text = "{}"  # the row as this request last read or wrote it
    _outage: Error | None = None

    # Plain JSON, not signed: the row never leaves the server, and so outlives any change of secret key.
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict, separators=(",", ":"))

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            if isinstance(data := json.loads(session_data), dict):
                return data
        except (ValueError, RecursionError):
            pass
        logger.error('A session cannot be read; its text is kept in it under "unreadable".')
        return {"unreadable": session_data}

    def load(self) -> dict[str, Any]:
        if self._outage:
            raise self._outage  # a page that can do without its session waits for the database only once
        try:
            text = self._read_row()
        except Error as error:
            self._outage = error
            raise
        if text is None:
            self._session_key = None
        self._row_text = "{}" if text is None else text
        return self.decode(self._row_text)

    def save(self, must_create: bool = False) -> None:
        """Raises Conflict if another request changed the same key first, UpdateError if the row is gone."""
        if must_create or self.session_key is None:
            super().save(must_create)
            self._row_text = self.encode(dict(self.items()))
            return
        ours = dict(self.items())
        text = self.encode(ours)
        if text == self._row_text:  # as when the middleware saves after the view has
            return
        while not self._swap_row(text):
            theirs = self._read_row()
            if theirs is None:
                raise UpdateError
            ours = _merged(self.decode(self._row_text), ours, self.decode(theirs))
            self._row_text, text = theirs, self.encode(ours)
        self._row_text, self._session_cache = text, ours

    def delete(self, session_key: str | None = None) -> None:
        # The lock keeps a game that ends at this moment from being filed under a row that is going.
        with transaction.atomic():
            for row in self.model.objects.select_for_update().filter(pk=session_key or self.session_key):
                row.delete()

    def _validate_session_key(self, key: str | None) -> bool:
        return bool(key and _KEY.fullmatch(key))

    def _read_row(self) -> str | None:
        rows = self.model.objects.filter(pk=self.session_key).values_list("session_data", "expire_date")
        return next((text for text, expiry in rows if expiry > timezone.now()), None)

    def _swap_row(self, text: str) -> bool:
        unchanged = self.model.objects.filter(
            pk=self.session_key, session_data=self._row_text, expire_date__gt=timezone.now()
        )
        return bool(unchanged.update(session_data=text, expire_date=self.get_expiry_date()))


def _merged(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    merged = dict(theirs)
    for key in base.keys() | ours.keys():
        before = base.get(key, _ABSENT)
        if ours.get(key, _ABSENT) == before:
            continue
        if theirs.get(key, _ABSENT) != before:
            raise Conflict(key)
        if key in ours:
            merged[key] = ours[key]
        else:
            del merged[key]
    return merged
