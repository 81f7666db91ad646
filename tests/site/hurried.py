"""The real settings, for a server whose rooms make next to no pauses, and whose clock can be set."""

import os
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from durak_site.settings import *  # noqa: F403
from game.rooms.state import timing

timing.BEAT, timing.ROUND, timing.NO_LEAD, timing.REDEAL_ANSWER = 0.005, (0.005, 0.01), 0.005, 0.005
timing.LEAST_REST, timing.LONGEST_REST = 0.005, 0.2

if _shift := os.environ.get("TEST_CLOCK_SHIFT"):  # seconds
    timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(_shift))
