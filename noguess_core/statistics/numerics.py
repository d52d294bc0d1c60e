"""Distributions, rank correlation and roots. scipy is slow to load, so each call imports it."""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

FALSE_ALARMS = 0.05
Z_95 = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2)


@lru_cache(maxsize=4096)
def student_95(freedom: float, comparisons: int = 1) -> float:
    """Chance exceeds this t, in any of so many comparisons, once in twenty times at most."""
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, FALSE_ALARMS / 2 / comparisons)) if freedom >= 1 else inf


def spearman(one: ArrayLike, other: ArrayLike) -> float | None:
    """Return the rank correlation, or None if either side never varies."""
    if min(len(np.unique(one)), len(np.unique(other))) < 2:
        return None
    return float(np.corrcoef(_ranks(one), _ranks(other))[0, 1])


def _ranks(values: ArrayLike) -> NDArray[np.float64]:
    """Give ties their mean rank. scipy.stats does so too, but takes half a second to load."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[np.float64] = np.cumsum(counts) - (counts - 1) / 2
    return ranks[places]


def turning_point(
    is_past: Callable[[float], bool], start: float, end: float, within: float
) -> tuple[float, float]:
    """The points just before and just past where `is_past` turns true, from `start` to `end`.

    Both are given because some of our chances change in steps. The two ends are never asked.
    """
    from scipy.optimize import bisect

    nearest = {False: start, True: end}

    def side(point: float) -> int:
        is_beyond = point == end or (point != start and bool(is_past(point)))
        nearest[is_beyond] = point
        return 1 if is_beyond else -1

    if start != end:
        bisect(side, start, end, xtol=within)
    return nearest[False], nearest[True]
