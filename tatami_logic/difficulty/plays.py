"""A play of a board, as a game logs it."""

from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple

from ..verdicts.grading import Grade

_CLOCK_EARLY, _CLOCK_LATE = 0.05, 1.0  # games round to tenths, and their timers fire late


class Outcome(StrEnum):
    """The last two say only that finishing would have taken longer."""

    FINISHED = "finished"
    TIMEOUT = "timeout"
    QUIT = "quit"


class Play(NamedTuple):
    grade: Grade
    seconds: float
    outcome: Outcome = Outcome.FINISHED
    player: Hashable = None
    level: int | None = None
    board: Hashable = None
    """The same for plays of one board. None for a board that was played only once."""
    clock: float | None = None
    """The board's own, if it wasn't its level's."""


def is_at_clock(seconds: float, clock: float | None) -> bool:
    return clock is not None and -_CLOCK_EARLY <= seconds - clock <= _CLOCK_LATE


def is_past_clock(seconds: float, clock: float | None) -> bool:
    return clock is not None and seconds - clock > _CLOCK_LATE
