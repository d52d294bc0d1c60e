"""How each person in a log did, beside the group."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..verdicts.grading import Grade
from .plays import Play
from .playthroughs import progress
from .timing import TimeModel


class Person(NamedTuple):
    name: Hashable
    plays: int
    pace: float
    """Their time as a multiple of the group's, drawn towards 1 if they played little."""


class Surprise(NamedTuple):
    """A play that the model didn't expect of its player."""

    play: Play
    expected: float
    """That player's typical seconds for the board."""
    chance: float
    """Of a time at least so far from that, on that side."""


def typical_level(
    model: TimeModel, pace: float, boards: Mapping[int, Sequence[tuple[Grade, float]]]
) -> int:
    """Return the last level that half the runs of a player with this pace get to.

    `boards` has each level's grades, each with its clock.
    """
    alone = replace(model, skill_spread=0)
    timed = {}
    for number, graded in boards.items():
        times = ((alone.estimate(grade), clock) for grade, clock in graded)
        timed[number] = [
            (replace(time, seconds=time.seconds * pace), clock) for time, clock in times
        ]
    return max(number for number, at in progress(timed, alone).items() if (at.reach or 0) >= 0.5)
