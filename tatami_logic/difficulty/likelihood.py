"""Maximum likelihood for log-normal times, some cut off, by players of lasting skill.

    log(seconds) = log(work · costs + tap × taps) + the player's slowness + noise

Slowness and noise are normal. Each player's slowness is integrated out by Gauss-Hermite
quadrature, centred on its most likely value.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_ndtr, logsumexp

from noguess_core.statistics.numerics import Floats

LEAST_SPREAD, MOST_SPREAD = 0.001, 5
_NO_SKILL = 1e-6
_NODES, _CENTRING_STEPS = 9, 5
_MOST_RESTARTS, _NO_GAIN = 12, 0.01
_LOG_ROOT_2_PI = np.log(2 * np.pi) / 2


class Timings(NamedTuple):
    """A row for each play."""

    work: Floats
    taps: Floats
    seconds: Floats
    finished: NDArray[np.bool_]
    player: NDArray[np.intp]

    def where(self, chosen: NDArray[np.bool_]) -> "Timings":
        player = np.unique(self.player[chosen], return_inverse=True)[1]
        columns = (self.work, self.taps, self.seconds, self.finished)
        return Timings._make([*(column[chosen] for column in columns), player])


class Fit(NamedTuple):
    costs: Floats
    tap: float
    spread: float
    skill_spread: float
    log_likelihood: float = 0

    def seconds(self, timings: Timings) -> Floats:
        least = timings.seconds.min() / 1000
        seconds: Floats = np.maximum(timings.work @ self.costs + self.tap * timings.taps, least)
        return seconds


def first_guess(timings: Timings, tap: float, with_skill: bool) -> Fit:
    costs = _scales(timings) / timings.work.shape[1]
    return Fit(costs, tap, 0.5, 0.3 if with_skill else 0)


def fitted(timings: Timings, start: Fit, most_tap: float | None = None) -> Fit:
    """The tap is fitted only if it is given a bound, and the skill only if `start` has some."""
    fit = _climbed(timings, start, most_tap)
    for _ in range(_MOST_RESTARTS):  # in a narrow valley, the optimiser stops short
        before, fit = fit, _climbed(timings, fit, most_tap)
        if fit.log_likelihood - before.log_likelihood < _NO_GAIN:
            break
    return fit


def _climbed(timings: Timings, start: Fit, most_tap: float | None) -> Fit:
    scales, plays = _scales(timings) * start.spread, len(timings.seconds)
    tap_scale = np.median(timings.seconds) / max(timings.taps.mean(), 1) * start.spread
    skill = (LEAST_SPREAD, MOST_SPREAD) if start.skill_spread else (_NO_SKILL, _NO_SKILL)
    taps = (start.tap, start.tap) if most_tap is None else (0, most_tap)
    bounds = [(0, np.inf)] * len(scales) + [np.divide(taps, tap_scale)]
    bounds += [np.log((LEAST_SPREAD, MOST_SPREAD)), np.log(skill)]

    def fit_of(values: Floats) -> Fit:
        spread, skill_spread = np.exp(values[-2:]).tolist()
        return Fit(values[:-3] * scales, float(values[-3] * tap_scale), spread, skill_spread)

    def loss(values: Floats) -> tuple[float, Floats]:
        fit = fit_of(values)
        seconds = fit.seconds(timings)
        total, by_log, by_spreads = log_likelihood(timings, np.log(timings.seconds / seconds), fit)
        by_seconds = by_log / seconds
        slopes = [by_seconds @ timings.work * scales, [by_seconds @ timings.taps * tap_scale]]
        return -total / plays, -np.concatenate([*slopes, by_spreads]) / plays

    spreads = np.log([start.spread, max(start.skill_spread, _NO_SKILL)])
    values = np.clip([*start.costs / scales, start.tap / tap_scale, *spreads], *np.array(bounds).T)
    options = {"ftol": 1e-14, "gtol": 1e-8, "maxcor": 20, "maxiter": 400}
    best = minimize(loss, values, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    fit = fit_of(best.x)
    return fit._replace(
        tap=start.tap if most_tap is None else fit.tap,
        skill_spread=fit.skill_spread if start.skill_spread else 0,
        log_likelihood=-best.fun * plays,
    )


def _scales(timings: Timings) -> Floats:
    """What each cost would be if it alone made up the usual time."""
    scales: Floats = np.median(timings.seconds) / np.maximum(timings.work.mean(0), 1)
    return scales


def log_likelihood(timings: Timings, errors: Floats, fit: Fit) -> tuple[float, Floats, list[float]]:
    """Its logarithm, and that one's slopes: by each play's log time, and by the log spreads."""
    spread, skill, done, cut = fit.spread, fit.skill_spread, timings.finished, ~timings.finished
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
    for _ in range(_CENTRING_STEPS if skill > 2 * _NO_SKILL else 0):
        past, _, hazard = cut_off(centre)
        curvature = precision + by_player(np.clip(hazard * (hazard + past), 0, 1)) / spread**2
        slope = total / spread**2 - precision * centre + by_player(hazard) / spread
        centre = centre + slope / curvature
    nodes, weights = np.polynomial.hermite_e.hermegauss(_NODES if skill > 2 * _NO_SKILL else 1)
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

    by_log = (errors - (belief * slowness).sum(1)[timings.player]) / spread**2
    by_log[cut] = (belief[owner] * hazard).sum(1) / spread
    by_spread = (belief * misfit).sum() - count.sum() - (belief[owner] * hazard * past).sum()
    return float(each_player.sum()), by_log, [by_spread, (belief * oddness).sum() - players]
