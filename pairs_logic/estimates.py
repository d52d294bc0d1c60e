"""Simulated figures, each with its 95% interval."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

from numpy.typing import NDArray

Z_95 = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def as_chance(self) -> "Estimate":
        """With its interval cut to lie from 0 to 1."""
        return self._replace(low=max(self.low, 0), high=min(self.high, 1))

    @classmethod
    def around(cls, value: float, variance: float) -> "Estimate":
        margin = Z_95 * sqrt(variance)
        return cls(value, value - margin, value + margin)

    @classmethod
    def mean(cls, parts: "Sequence[Estimate]") -> "Estimate":
        """Of independent estimates."""
        variance = sum(((part.high - part.low) / (2 * Z_95)) ** 2 for part in parts)
        return cls.around(
            sum(part.value for part in parts) / len(parts), variance / len(parts) ** 2
        )


def mean_of(samples: NDArray[Any]) -> Estimate:
    return Estimate.around(float(samples.mean()), float(samples.var(ddof=1)) / len(samples))


def rate_of(hits: int, tries: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    rate, prior = hits / tries, Z_95**2 / tries
    centre = (rate + prior / 2) / (1 + prior)
    margin = Z_95 * sqrt((rate * (1 - rate) + prior / 4) / tries) / (1 + prior)
    return Estimate(
        rate, max(min(centre - margin, rate), 0.0), min(max(centre + margin, rate), 1.0)
    )
