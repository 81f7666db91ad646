"""The real settings, for a server whose rooms make next to no pauses."""

from durak_site.settings import *  # noqa: F403
from game.rooms.state import timing

timing.BEAT, timing.ROUND, timing.NO_LEAD, timing.REDEAL_ANSWER = 0.005, (0.005, 0.01), 0.005, 0.005
timing.LEAST_REST, timing.LONGEST_REST = 0.005, 0.2
