"""The likelihood of log-normal times, some cut off, by players of lasting skill.

    log(seconds) = log(work · costs) + the player's slowness + noise

Slowness and noise are normal. Each player's slowness is integrated out by Gauss-Hermite
quadrature, centred on its most likely value.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr, logsumexp

from noguess_core.statistics.numerics import Floats

_NODES, _CENTRING_STEPS = 9, 5
_LOG_ROOT_2_PI = np.log(2 * np.pi) / 2


class Timings(NamedTuple):
    """A row for each play."""

    work: Floats
    """A column for each of the model's costs, with the taps last."""
    seconds: Floats
    finished: NDArray[np.bool_]
    player: NDArray[np.intp]

    def where(self, chosen: NDArray[np.bool_]) -> "Timings":
        player = np.unique(self.player[chosen], return_inverse=True)[1]
        return Timings(self.work[chosen], self.seconds[chosen], self.finished[chosen], player)


class Likelihood(NamedTuple):
    log: float
    by_log_time: Floats
    """Its slope by the logarithm of each play's typical time."""
    by_log_spreads: list[float]
    slowness: Floats
    """What each player's is expected to be, given the plays."""


def likelihood(timings: Timings, errors: Floats, spread: float, skill: float) -> Likelihood:
    """Return the likelihood of plays whose log times are so far from the typical ones."""
    done, cut = timings.finished, ~timings.finished
    players, owner, cut_errors = timings.player.max() + 1, timings.player[cut], errors[cut, None]
    count, total, squares = (
        np.bincount(timings.player[done], errors[done] ** power, players)[:, None]
        for power in range(3)
    )

    def by_player(values: Floats) -> Floats:
        return np.stack([np.bincount(owner, column, players) for column in values.T], axis=1)

    def cut_off(slowness: Floats) -> tuple[Floats, Floats, Floats]:
        """In spreads, how far past the cut a time is expected; the log chance, and its slope."""
        past = (slowness[owner] - cut_errors) / spread
        log_chance = log_ndtr(past)
        return past, log_chance, np.exp(-(past**2) / 2 - _LOG_ROOT_2_PI - log_chance)

    precision = curvature = count / spread**2 + 1 / skill**2
    centre = total / spread**2 / precision
    for _ in range(_CENTRING_STEPS):
        past, _, hazard = cut_off(centre)
        curvature = precision + by_player(np.clip(hazard * (hazard + past), 0, 1)) / spread**2
        slope = total / spread**2 - precision * centre + by_player(hazard) / spread
        centre = centre + slope / curvature
    nodes, weights = np.polynomial.hermite_e.hermegauss(_NODES)
    slowness = centre + nodes / np.sqrt(curvature)
    past, log_chance, hazard = cut_off(slowness)
    misfit = (squares - 2 * slowness * total + count * slowness**2) / spread**2
    oddness = (slowness / skill) ** 2
    terms = np.log(weights / skill) - _LOG_ROOT_2_PI + (nodes**2 - np.log(curvature)) / 2
    terms = (
        terms
        - (misfit + oddness) / 2
        - count * (np.log(spread) + _LOG_ROOT_2_PI)
        + by_player(log_chance)
    )
    each_player = logsumexp(terms, axis=1, keepdims=True)
    belief = np.exp(terms - each_player)

    expected = (belief * slowness).sum(1)
    by_log = (errors - expected[timings.player]) / spread**2
    by_log[cut] = (belief[owner] * hazard).sum(1) / spread
    by_spread = (belief * misfit).sum() - count.sum() - (belief[owner] * hazard * past).sum()
    by_spreads = [by_spread, (belief * oddness).sum() - players]
    return Likelihood(float(each_player.sum()), by_log, by_spreads, expected)
