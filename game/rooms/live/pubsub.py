"""News of changed rooms through Redis or Valkey, which spares the workers their polling.

A room's channel is named by a keyed hash, as its code is its key. A message is its public version.
"""

import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NoReturn

from django.conf import settings
from django.utils.crypto import salted_hmac

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

# All in seconds.
_TIMEOUT, _BETWEEN_TRIES = 2, 1
_BETWEEN_ECHOES, _LONGEST_SILENCE = 0.5, 2
_BETWEEN_SUBSCRIPTIONS = 0.25


def announce(code: str, public_version: int) -> None:
    """Tell every worker of a committed change, without waiting for Redis."""
    if settings.REDIS_URL:
        _publisher().put(channel_of(code), public_version)


def channel_of(code: str) -> str:
    return "durak:room:" + salted_hmac("room channel", code, algorithm="sha256").hexdigest()[:32]


def _connect() -> "Redis":
    from redis import Redis  # a site that polls need not load it

    return Redis.from_url(settings.REDIS_URL, socket_timeout=_TIMEOUT, socket_connect_timeout=_TIMEOUT)


class _Publisher:
    """Sends from a thread of its own, and keeps each channel's newest number until Redis has taken it."""

    def __init__(self) -> None:
        self._unsent: dict[str, int] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._run, daemon=True).start()

    def put(self, channel: str, number: int) -> None:
        with self._changed:
            self._unsent[channel] = max(number, self._unsent.get(channel, 0))
            self._changed.notify()

    def _run(self) -> NoReturn:
        client, failing = _connect(), False
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._unsent)
                batch, self._unsent = self._unsent, {}
            try:
                pipeline = client.pipeline(transaction=False)
                for channel, number in batch.items():
                    pipeline.publish(channel, number)
                pipeline.execute()
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Redis takes no news of rooms, and will be tried again: %s", error)
                failing = True
                for channel, number in batch.items():
                    self.put(channel, number)
                time.sleep(_BETWEEN_TRIES)


_publisher = cache(_Publisher)


class Subscriber:
    """Listens to the channels of the rooms that one worker has streams for."""

    def __init__(self, rooms: Callable[[], list[str]], publish: Callable[[dict[str, int]], object]) -> None:
        self._rooms, self._publish = rooms, publish
        self._echo = f"durak:worker:{secrets.token_hex(8)}"
        self._trusted_until, self._failing = 0.0, False
        self._subscribed = deque[str]()

    @property
    def working(self) -> bool:
        """Whether this worker's own messages come back, as they do not if Redis hangs or refuses them."""
        return time.monotonic() < self._trusted_until

    def take_subscribed(self) -> list[str]:
        """Return the rooms subscribed to since the last call. Their earlier news has to be looked up."""
        return [self._subscribed.popleft() for _ in range(len(self._subscribed))]

    def listen(self) -> float:
        """Pass the news on until the connection fails, and return the seconds until the next try."""
        try:
            self._relay()
        except Exception as error:
            if not self._failing:
                logger.warning("Rooms poll the database until Redis is back: %s", error)
            self._failing, self._trusted_until = True, 0.0
        return _BETWEEN_TRIES

    def _relay(self) -> NoReturn:
        codes: dict[str, str] = {}  # by channel
        heard_at = next_echo = next_subscription = time.monotonic()
        with _connect() as client, client.pubsub() as pubsub:
            pubsub.subscribe(self._echo)
            while (now := time.monotonic()) < heard_at + _LONGEST_SILENCE + _TIMEOUT:
                if now >= next_echo:
                    next_echo = now + _BETWEEN_ECHOES
                    _publisher().put(self._echo, 0)
                if now >= next_subscription:
                    next_subscription, wanted = now + _BETWEEN_SUBSCRIPTIONS, set(self._rooms())
                    if new := {channel_of(code): code for code in wanted.difference(codes.values())}:
                        pubsub.subscribe(*new)
                    if old := [channel for channel, code in codes.items() if code not in wanted]:
                        pubsub.unsubscribe(*old)
                    codes = {channel: code for channel, code in (codes | new).items() if code in wanted}
                if message := pubsub.get_message(timeout=_BETWEEN_SUBSCRIPTIONS):
                    kind, channel = message["type"], message["channel"].decode()
                    if (kind, channel) == ("message", self._echo):
                        heard_at = time.monotonic()
                        self._trusted_until, self._failing = heard_at + _LONGEST_SILENCE, False
                    elif kind == "subscribe" and channel in codes:
                        self._subscribed.append(codes[channel])
                    elif kind == "message" and channel in codes:
                        self._publish({codes[channel]: int(message["data"])})
        raise TimeoutError("it has fallen silent")
