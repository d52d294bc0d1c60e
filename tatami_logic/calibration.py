"""Fit the time model to real timings, and test it on boards left out of the fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .grading import TIER_WEIGHTS, Grade
from .timing import TimeModel

MIN_BOARDS = 30
MIN_BOARDS_PER_TIER = 5
FOLDS = 5
_REWEIGHTINGS = 12
_LEAST_SPREAD = 0.01

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Calibration:
    model: TimeModel
    boards: int
    timings: int
    held_out: float | None
    """Spearman's rank correlation with each board's time, predicted by a fit that left it out."""
    blanks: float | None
    """The same for counting blanks. Either is None if one side never varies."""
    unmeasured_tiers: tuple[int, ...]
    """Too few boards had rounds of these tiers; their costs follow the others as 1 : 3 : 9."""


def calibrate(timed: Sequence[tuple[Grade, Sequence[float]]]) -> Calibration:
    """`timed` holds each board's grade and the seconds that its plays took."""
    if len(timed) < MIN_BOARDS:
        raise ValueError(
            f"only {len(timed)} logic boards have timings; fitting five costs and testing them "
            f"on boards left out takes at least {MIN_BOARDS}"
        )
    if not all(times and all(0 < each < np.inf for each in times) for _, times in timed):
        raise ValueError("every board needs timings, each a positive number of seconds")
    logs = [np.log(times) for _, times in timed]
    typical = np.exp([each.mean() for each in logs])
    work = np.array([(1, *grade.swept, grade.taps) for grade, _ in timed], float)
    rare = [tier for tier in (1, 2, 3) if np.count_nonzero(work[:, tier]) < MIN_BOARDS_PER_TIER]
    ties = _ties(rare)
    work = work @ ties
    held_out, fold = np.zeros(len(timed)), np.arange(len(timed)) % FOLDS
    for left_out in (fold == each for each in range(FOLDS)):
        held_out[left_out] = work[left_out] @ _fit(work[~left_out], typical[~left_out])
    costs = _fit(work, typical)
    predicted = np.log(np.maximum(work @ costs, 1e-9))
    errors = np.concatenate([each - mean for each, mean in zip(logs, predicted, strict=True)])
    spread = max(float(np.sqrt((errors**2).sum() / (len(errors) - len(costs)))), _LEAST_SPREAD)
    fixed, first, second, third, tap = (ties @ costs).tolist()
    return Calibration(
        TimeModel(fixed, (first, second, third), tap, spread),
        len(timed),
        len(errors),
        spearman(held_out, typical),
        spearman(np.array([grade.blanks for grade, _ in timed], float), typical),
        tuple(rare),
    )


def _ties(rare: list[int]) -> Floats:
    """Maps the costs that are fitted to all five, tying each rare tier to a measured one."""
    ties = np.eye(5)
    anchor = max((tier for tier in (1, 2, 3) if tier not in rare), default=1)
    tied = [tier for tier in rare if tier != anchor]
    for tier in tied:
        ties[tier, anchor] = TIER_WEIGHTS[tier - 1] / TIER_WEIGHTS[anchor - 1]
    return np.delete(ties, tied, axis=1)


def _fit(work: Floats, seconds: Floats) -> Floats:
    """Least squares on the logarithm of the time, by Gauss-Newton, with no negative cost."""
    predicted = seconds
    for _ in range(_REWEIGHTINGS):
        costs = _non_negative(work / predicted[:, None], 1 + np.log(seconds / predicted))
        predicted = np.maximum(work @ costs, seconds.min() / 100)
    return costs


def _non_negative(matrix: Floats, target: Floats) -> Floats:
    """With five columns at most, trying every subset of them is exact and quick."""
    columns = matrix.shape[1]
    fits = [np.zeros(columns)]
    for size in range(1, columns + 1):
        for chosen in map(list, combinations(range(columns), size)):
            fits.append(np.zeros(columns))
            fits[-1][chosen] = np.linalg.lstsq(matrix[:, chosen], target, rcond=None)[0]
    allowed = (fit for fit in fits if fit.min() >= 0)
    return min(allowed, key=lambda fit: round(float(((matrix @ fit - target) ** 2).sum()), 9))


def spearman(one: Floats, other: Floats) -> float | None:
    ranks = []
    for values in (one, other):
        _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
        if len(counts) < 2:
            return None
        ranks.append((np.cumsum(counts) - counts / 2)[which])
    return float(np.corrcoef(np.array(ranks)).flat[1])
