"""The options that Tatami's calls share."""

from enum import StrEnum


class Skill(StrEnum):
    """The player that times are estimated for."""

    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"
