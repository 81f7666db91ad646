"""Whether this worker has time to spare for thinking that nobody is waiting for."""

import time

from game.throttling import queues

IDLE_SHARE = 0.5  # of a core; the spare thinking counts too, and so limits itself
WINDOW = 5  # seconds


class Load:
    """The share of a core that this process has used lately."""

    def __init__(self) -> None:
        self._since: tuple[float, float] | None = None
        self._earlier = 0.0

    def share(self, now: float, spent: float) -> float:
        began, spent_before = self._since = self._since or (now, spent)
        share = (spent - spent_before) / max(now - began, WINDOW)
        if now - began >= WINDOW:
            self._since, self._earlier = (now, spent), share
        return max(share, self._earlier)


_LOAD = Load()


def is_idle() -> bool:
    share = _LOAD.share(time.monotonic(), time.process_time())
    return share < IDLE_SHARE and not len(queues.ANALYSIS) and not len(queues.MASTER_MOVES)
