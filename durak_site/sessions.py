"""Database sessions that requests can share without overwriting each other.

Django's own engine rewrites the whole session, so of two requests at once the slower undoes the faster.
This one merges only the keys that a request changed, by compare-and-swap on the row, and holds no lock
while the request works.
"""

import json
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.utils import timezone

from game.store import Conflict

_ABSENT = object()


class SessionStore(db.SessionStore):
    _row_text = "{}"  # the row as this request last read or wrote it

    # Plain JSON, not signed: the row never leaves the server, and so outlives any change of secret key.
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict, separators=(",", ":"))

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(session_data)
        return data

    def load(self) -> dict[str, Any]:
        text = self._read_row()
        if text is None:
            self._session_key = None
        self._row_text = text or "{}"
        return self.decode(self._row_text)

    def save(self, must_create: bool = False) -> None:
        """Raises Conflict if another request changed the same key first, UpdateError if the row is gone."""
        if must_create or self.session_key is None:
            super().save(must_create)
            self._row_text = self.encode(dict(self.items()))
            return
        ours = dict(self.items())
        text = self.encode(ours)
        if text == self._row_text:
            return
        while not self._swap_row(text):
            theirs = self._read_row()
            if theirs is None:
                raise UpdateError
            ours = _merged(self.decode(self._row_text), ours, self.decode(theirs))
            self._row_text, text = theirs, self.encode(ours)
        self._row_text, self._session_cache = text, ours

    def _read_row(self) -> str | None:
        rows = self.model.objects.filter(session_key=self.session_key, expire_date__gt=timezone.now())
        return rows.values_list("session_data", flat=True).first()

    def _swap_row(self, text: str) -> bool:
        rows = self.model.objects.filter(session_key=self.session_key, session_data=self._row_text)
        return bool(rows.update(session_data=text, expire_date=self.get_expiry_date()))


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
