"""Whether samples differ by more than their drawing can account for."""

from collections.abc import Sequence
from math import fsum, inf, log1p, sqrt
from statistics import fmean
from typing import NamedTuple

from .numerics import student_95

_PRIOR_FREEDOM = 6
"""The most degrees of freedom that a sample's variance takes from the pooled one of its peers."""


class Sample(NamedTuple):
    size: int
    mean: float
    squares: float
    """The squared distances from the mean, summed."""

    @staticmethod
    def of(values: Sequence[float]) -> "Sample":
        mean = fmean(values)
        return Sample(len(values), mean, fsum((value - mean) ** 2 for value in values))

    @staticmethod
    def of_difficulties(difficulties: Sequence[float]) -> "Sample":
        """On a log scale, where a shift is a ratio."""
        return Sample.of(list(map(log1p, difficulties)))


class Shift(NamedTuple):
    """From one sample's mean to another's."""

    value: float
    error: float
    freedom: float

    def margin(self, comparisons: int = 1) -> float:
        """Of a 95% interval, with Bonferroni's allowance for so many comparisons."""
        return self.error * student_95(self.freedom, comparisons) if self.freedom >= 1 else inf

    def is_clear(self, comparisons: int) -> bool:
        return abs(self.value) > self.margin(comparisons)


class WelchTest:
    """Each sample's variance is drawn towards that of its peers."""

    def __init__(self, peers: Sequence[Sample] = ()) -> None:
        self._freedom = sum(peer.size - 1 for peer in peers)
        self._variance = fsum(peer.squares for peer in peers) / max(self._freedom, 1)

    def shift(self, before: Sample, after: Sample) -> Shift:
        sampling = combined([self.of_mean(before), self.of_mean(after)], [-1, 1])
        return sampling._replace(freedom=min(sampling.freedom, self._freedom or inf))

    def of_mean(self, sample: Sample) -> Shift:
        prior_freedom = max(min(self._freedom - sample.size + 1, _PRIOR_FREEDOM), 0)
        freedom = sample.size - 1 + prior_freedom
        variance = (sample.squares + prior_freedom * self._variance) / max(freedom, 1)
        return Shift(sample.mean, sqrt(variance / sample.size), freedom)


def combined(shifts: Sequence[Shift], weights: Sequence[float]) -> Shift:
    """The weighted sum of independent shifts."""
    weighted = list(zip(shifts, weights, strict=True))
    value = fsum(weight * mean.value for mean, weight in weighted)
    variances = [(weight * mean.error) ** 2 for mean, weight in weighted]
    if not all(shift.freedom for shift in shifts):
        return Shift(value, inf, 0)
    satterthwaite = fsum(
        variance**2 / shift.freedom for variance, shift in zip(variances, shifts, strict=True)
    )
    freedom = fsum(variances) ** 2 / satterthwaite if satterthwaite else inf
    return Shift(value, sqrt(fsum(variances)), freedom)


def size_to_settle(spread: float, tolerance: float, comparisons: int) -> float:
    """Two samples of this size, if nothing changed, should show that to within the tolerance.

    `spread` is the standard error of a shift between samples of one.
    """
    errors = student_95(inf) + student_95(inf, comparisons)
    return (errors * spread / tolerance) ** 2 if tolerance else inf
