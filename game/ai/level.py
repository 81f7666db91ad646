"""The levels at which the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    """How well the computer plays, weakest first."""

    NOVICE = "novice"
    AMATEUR = "amateur"
    EXPERT = "expert"
    MASTER = "master"
