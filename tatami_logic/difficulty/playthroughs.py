"""Runs through the levels by players who differ: the slow drop out, and those left are faster."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum, log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from noguess_core.statistics.numerics import Floats

from .timing import TimeEstimate, TimeModel

_STANDARD_SKILLS = np.linspace(-6, 6, 241)
_LOG_PLACES = 2  # boards within 1% of each other in time are taken together


class Playthroughs:
    """The runs that get to a level, shared out by their players' skill."""

    def __init__(self, model: TimeModel) -> None:
        standard = _STANDARD_SKILLS if model.skill_spread else np.zeros(1)
        self._model, self._slowness = model, standard * model.skill_spread
        self._shares = np.exp(-(standard**2) / 2)
        self._shares /= fsum(self._shares)
        self.reach = 1.0

    def chances(self, times: Sequence[TimeEstimate], clock: float) -> Floats:
        """By skill: the chance of finishing one of these boards, drawn at random."""
        if not self._model.skill_spread or not clock:
            return np.full(len(self._shares), fmean(time.finish_chance(clock) for time in times))
        from scipy.special import ndtr

        seconds = [time.seconds for time in times if time.tapping <= clock]
        logs = np.log(np.maximum(seconds, np.finfo(float).tiny)).round(_LOG_PLACES)
        logs, counts = np.unique(logs, return_counts=True)
        lateness = (logs[:, None] + self._slowness - log(clock)) / self._model.spread
        chances: Floats = (counts[:, None] * ndtr(-lateness)).sum(0) / len(times)
        return chances

    def chances_against(self, timed: Sequence[tuple[TimeEstimate, float]]) -> Floats:
        """Return `chances` for boards that each have a clock of their own."""
        by_clock = defaultdict(list)
        for time, clock in timed:
            by_clock[clock].append(time)
        shares = [
            self.chances(times, clock) * (len(times) / len(timed))
            for clock, times in by_clock.items()
        ]
        chances: Floats = np.sum(shares, axis=0)
        return chances

    def finish_chance(self, chances: Floats) -> float:
        return min(fsum(self._shares * chances), 1.0)

    def play(self, chances: Floats) -> float:
        """Go on to the next level. Returns the share that finished this one."""
        finish = self.finish_chance(chances)
        self.reach *= finish
        if finish:
            self._shares = self._shares * chances / finish
        return finish


class Progress(NamedTuple):
    """How runs fare at one level."""

    reach: float | None
    """The chance that a run gets here, or None if that can't be known."""
    finish: float | None
    """For the players who get here. None if the level has no board."""


def progress(
    levels: Mapping[int, Sequence[tuple[TimeEstimate, float]]], model: TimeModel
) -> dict[int, Progress]:
    """Play through the levels in order, each with its boards' times and clocks.

    Runs start at the first level given. Past a level that is missing or has no board, nobody knows
    how many are left.
    """
    playthroughs, is_known = Playthroughs(model), True
    found: dict[int, Progress] = {}
    for number in sorted(levels):
        if found and not levels.get(number - 1):
            is_known = False
        reach = playthroughs.reach if is_known else None
        timed = levels[number]
        finish = playthroughs.play(playthroughs.chances_against(timed)) if timed else None
        found[number] = Progress(reach, finish)
    return found
