"""Runs through the levels by players who differ: the slow drop out, and those left are faster."""

from collections.abc import Sequence
from math import fsum, log
from statistics import fmean

import numpy as np

from noguess_core.statistics.numerics import Floats

from .timing import Estimate, TimeModel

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

    def chances(self, times: Sequence[Estimate], clock: float) -> Floats:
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

    def finish_chance(self, chances: Floats) -> float:
        return min(fsum(self._shares * chances), 1.0)

    def play(self, chances: Floats) -> float:
        """Go on to the next level. Returns the share that finished this one."""
        finish = self.finish_chance(chances)
        self.reach *= finish
        if finish:
            self._shares = self._shares * chances / finish
        return finish
