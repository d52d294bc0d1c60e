"""The most probable time model given a log and the priors, and how far it may be out."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from noguess_core.statistics.numerics import Floats

from .likelihood import Timings, likelihood
from .priors import TAIL_FREEDOM, THINKING, prior_factor

_TAP = THINKING.stop
_LEAST = np.array([*[0] * (_TAP + 1), 0.001, 0.001])
"""Added to each figure, so that times with no noise at all still have a likelihood."""
_WIDEST_LOG = 25
_FASTEST_SHARE, _TAP_LEEWAY = 0.01, 0.002
"""So many finished plays may be quicker than their taps; and a tap may overshoot by so little."""
_MOST_ROUNDS, _NO_GAIN, _STEP = 8, 0.05, 0.01


class Fit(NamedTuple):
    """A normal belief about the logarithms of a model's figures."""

    centre: Floats
    factor: Floats
    """Times its transpose, it is the covariance."""

    @property
    def figures(self) -> Floats:
        return _figures(self.centre)


def _figures(logs: Floats) -> Floats:
    figures: Floats = np.exp(np.clip(logs, -_WIDEST_LOG, _WIDEST_LOG)) + _LEAST
    return figures


class Posterior:
    """How probable each model is, given these plays and the figures that were assumed."""

    def __init__(self, timings: Timings, assumed: Floats) -> None:
        self._timings, self._prior = timings, Fit(np.log(assumed), prior_factor())
        self._whitening = np.linalg.inv(self._prior.factor)
        paces = (timings.seconds / np.maximum(timings.work[:, _TAP], 1))[timings.finished]
        self._longest_tap = np.log(np.quantile(paces, _FASTEST_SHARE)) if len(paces) else np.inf

    def best_fit(self) -> Fit:
        """Climb to the most probable model, and measure the curvature there (Laplace's method).

        Each round climbs along the axes of the last one's belief, where no valley is narrow.
        """
        fit, timings = self._prior._replace(centre=self._prior.centre.copy()), self._timings
        usual = timings.work @ fit.figures[: _TAP + 1]
        fit.centre[THINKING] += np.median(np.log(timings.seconds / usual))
        fit.centre[_TAP] = min(fit.centre[_TAP], self._longest_tap)
        fit = fit._replace(factor=fit.factor / np.sqrt(len(timings.seconds)))
        for _ in range(_MOST_ROUNDS):
            before, fit = fit, self._with_curvature(self.climbed(fit))
            if self._loss(before.centre)[0] - self._loss(fit.centre)[0] < _NO_GAIN:
                break
        return fit

    def climbed(self, start: Fit) -> Fit:
        def loss(steps: Floats) -> tuple[float, Floats]:
            value, slopes = self._loss(start.centre + start.factor @ steps)
            return value, slopes @ start.factor

        options = {"gtol": 0.01, "maxiter": 60}
        best = minimize(loss, np.zeros(len(start.centre)), jac=True, method="BFGS", options=options)
        return start._replace(centre=start.centre + start.factor @ best.x)

    def _with_curvature(self, fit: Fit) -> Fit:
        slopes = self._loss(fit.centre)[1]
        changes = [self._loss(fit.centre + _STEP * axis)[1] - slopes for axis in fit.factor.T]
        hessian = np.linalg.solve(fit.factor.T, np.array(changes) / _STEP)
        # Measured against the prior, no direction is left in more doubt than it began with.
        prior = self._prior.factor
        curvatures, axes = np.linalg.eigh(prior.T @ (hessian + hessian.T) / 2 @ prior)
        return fit._replace(factor=prior @ axes / np.sqrt(np.maximum(curvatures, 1)))

    def _loss(self, logs: Floats) -> tuple[float, Floats]:
        """Return minus the logarithm of the posterior, and its slopes."""
        figures, timings = _figures(logs), self._timings
        *costs, spread, skill = figures
        usual = timings.work @ costs
        found = likelihood(timings, np.log(timings.seconds / usual), spread, skill)
        by_costs = (found.by_log_time / usual) @ timings.work * costs
        slopes = -np.concatenate([by_costs, found.by_log_spreads]) * (1 - _LEAST / figures)
        surprise = self._whitening @ (logs - self._prior.centre)
        slopes += ((TAIL_FREEDOM + 1) * surprise / (TAIL_FREEDOM + surprise**2)) @ self._whitening
        of_prior = (TAIL_FREEDOM + 1) * np.log1p(surprise**2 / TAIL_FREEDOM).sum()
        overshoot = max(logs[_TAP] - self._longest_tap, 0) / _TAP_LEEWAY
        slopes[_TAP] += overshoot / _TAP_LEEWAY
        return (of_prior + overshoot**2) / 2 - found.log, slopes
