"""A figure with its 95% interval."""

from collections.abc import Sequence
from math import atanh, exp, fsum, hypot, inf, log, sqrt, tanh
from typing import NamedTuple

from .numerics import Z_95, spearman


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def as_chance(self) -> "Estimate":
        """With its interval cut to lie from 0 to 1."""
        return self.within(0.0, 1.0)

    def within(self, least: float, most: float = inf) -> "Estimate":
        return Estimate(self.value, max(self.low, least), min(self.high, most))

    def widened(self, margin: float) -> "Estimate":
        """With another, independent doubt."""
        value, low, high = self
        down, up = hypot(value - low, margin), hypot(high - value, margin)
        return Estimate(value, value - down, value + up)

    def times(self, factor: float) -> "Estimate":
        """A factor above zero."""
        return Estimate._make(factor * figure for figure in self)

    def opposite(self) -> "Estimate":
        return Estimate(0 - self.value, 0 - self.high, 0 - self.low)

    @classmethod
    def around(cls, value: float, variance: float) -> "Estimate":
        margin = Z_95 * sqrt(variance)
        return cls(value, value - margin, value + margin)

    @classmethod
    def mean(cls, parts: "Sequence[Estimate]") -> "Estimate":
        """Of independent estimates from many plays each. For scores, `pool` is exact."""
        variance = fsum(((part.high - part.low) / (2 * Z_95)) ** 2 for part in parts)
        return cls.around(
            fsum(part.value for part in parts) / len(parts), variance / len(parts) ** 2
        )


def product_of(one: Estimate, other: Estimate) -> Estimate:
    """Of two independent chances, whose margins add in squares on a log scale."""
    value = one.value * other.value
    if not value:
        return Estimate(0.0, 0.0, one.high * other.high)
    down = hypot(
        *(log(estimate.value / estimate.low) if estimate.low else inf for estimate in (one, other))
    )
    up = hypot(*(log(estimate.high / estimate.value) for estimate in (one, other)))
    return Estimate(value, value * exp(-down), value * exp(up))


def rank_correlation(one: Sequence[float], other: Sequence[float]) -> Estimate | None:
    """Spearman's, with Bonett and Wright's interval. None for under 5 items, or no variety."""
    if len(one) < 5 or (value := spearman(one, other)) is None:
        return None
    centre = atanh(max(min(value, 1 - 1e-9), 1e-9 - 1))
    margin = Z_95 * sqrt((1 + value**2 / 2) / (len(one) - 3))
    return Estimate(value, min(tanh(centre - margin), value), max(tanh(centre + margin), value))
