"""Simulated figures, each with its 95% interval.

An interval is about the deals that were played, not about deals like them: it covers the luck of
the plays alone. Copies of a deal are played on one random stream, so they count as one sample.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import atanh, exp, fsum, hypot, inf, log, sqrt, tanh
from operator import mul
from typing import Any, NamedTuple

from numpy.typing import NDArray

Z_95 = 1.959964
_T_95 = (inf, 12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004)
_HALVINGS = 50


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


class Tally(NamedTuple):
    """One whole-number measure, over the plays of one deal."""

    plays: int
    total: int
    variance: float
    stream: int

    @classmethod
    def of(cls, samples: NDArray[Any], stream: int = 0) -> "Tally":
        variance = float(samples.var(ddof=1)) if len(samples) > 1 else 0.0
        return cls(len(samples), int(samples.sum()), variance, stream)


def student_95(freedom: int) -> float:
    """Student's t for a 95% interval. Past the table, Fisher's series is right to five figures."""
    if freedom < len(_T_95):
        return _T_95[freedom]
    z, squared = Z_95, Z_95 * Z_95
    terms = (
        (squared + 1) / 4,
        ((5 * squared + 16) * squared + 3) / 96,
        (((3 * squared + 19) * squared + 17) * squared - 15) / 384,
        ((((79 * squared + 776) * squared + 1482) * squared - 1920) * squared - 945) / 92160,
    )
    return z + z * fsum(term / freedom**power for power, term in enumerate(terms, 1))


def _by_stream(tallies: Iterable[Tally]) -> list[list[Tally]]:
    groups = defaultdict(list)
    for tally in tallies:
        groups[tally.stream].append(tally)
    return list(groups.values())


def _plays(tallies: Iterable[Tally]) -> int:
    return sum(each.plays for each in tallies)


def _average(tallies: Sequence[Tally]) -> float:
    return sum(each.total for each in tallies) / _plays(tallies)


def independent_plays(tallies: Sequence[Tally]) -> float:
    """How many independent plays would tell as much. Plays on one stream may move together."""
    spreads = (fsum(sqrt(each.plays) for each in group) for group in _by_stream(tallies))
    return round(_plays(tallies) ** 2 / fsum(each * each for each in spreads), 6)


def mean_of(tallies: Sequence[Tally]) -> Estimate:
    """Student's interval, with Welch's degrees of freedom for several deals."""
    value, groups = _average(tallies), _by_stream(tallies)
    freedoms = [min(each.plays for each in group) - 1 for group in groups]
    if not all(freedoms):
        return Estimate(value, -inf, inf)
    variances = [fsum(sqrt(each.plays * each.variance) for each in group) ** 2 for group in groups]
    margin = unseen_share(independent_plays(tallies))
    if variance := fsum(variances):
        shares = zip((each / variance for each in variances), freedoms, strict=True)
        freedom = int(round(1 / fsum(share * share / own for share, own in shares), 6))
        margin = max(margin, student_95(freedom) * sqrt(variance) / _plays(tallies))
    return Estimate(value, value, value).widened(margin)


def unseen_share(plays: float) -> float:
    """However alike the plays seen, so many of all might be one off: the least margin of a mean."""
    return Z_95**2 / (plays + Z_95**2)


def rate_of(tallies: Sequence[Tally]) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    rate, tries = _average(tallies), independent_plays(tallies)
    prior = Z_95**2 / tries
    centre = (rate + prior / 2) / (1 + prior)
    margin = Z_95 * sqrt((rate * (1 - rate) + prior / 4) / tries) / (1 + prior)
    return Estimate(
        rate, 0.0 if rate == 0 else centre - margin, 1.0 if rate == 1 else centre + margin
    )


def rate_difference_of(tallies: Sequence[Tally]) -> Estimate:
    """Tango's interval, which is Wilson's for paired plays. Each sample is -1, 0 or 1."""
    value, tries = _average(tallies), independent_plays(tallies)
    differing = sum(
        round(each.variance * (each.plays - 1) + each.total**2 / each.plays) for each in tallies
    ) / _plays(tallies)
    losses = (differing - value) / 2

    def plausible(difference: float) -> bool:
        # The likeliest share of losses, given this difference, solves a quadratic.
        linear = (2 - value) * difference - differing
        root = sqrt(max(linear * linear + 8 * losses * difference * (1 - difference), 0))
        variance = (root - linear) / 2 + difference * (1 - difference)
        return tries * (value - difference) ** 2 <= Z_95**2 * variance

    return Estimate(value, _last(plausible, value, -1.0), _last(plausible, value, 1.0))


def unpaired_rate_difference(before: tuple[int, int], after: tuple[int, int]) -> Estimate:
    """Newcombe's interval, from each side's count and its number of tries."""
    old, new = (rate_of([Tally(tries, count, 0, 0)]) for count, tries in (before, after))
    value = new.value - old.value
    down, up = (
        hypot(new.value - new.low, old.high - old.value),
        hypot(new.high - new.value, old.value - old.low),
    )
    return Estimate(value, value - down, value + up)


def _last(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def product_of(one: Estimate, other: Estimate) -> Estimate:
    """Of two independent chances, whose margins add in squares on a log scale."""
    value = one.value * other.value
    if not value:
        return Estimate(0.0, 0.0, one.high * other.high)
    down = hypot(*(log(each.value / each.low) if each.low else inf for each in (one, other)))
    up = hypot(*(log(each.high / each.value) for each in (one, other)))
    return Estimate(value, value * exp(-down), value * exp(up))


def rank_correlation(one: Sequence[float], other: Sequence[float]) -> Estimate | None:
    """Spearman's, with Bonett and Wright's interval. None for under 5 items, or no variety."""
    if len(one) < 5 or len(set(one)) < 2 or len(set(other)) < 2:
        return None
    middle = len(one) - 1
    first, second = (
        [bisect_left(ranked, each) + bisect_right(ranked, each) - 1 - middle for each in values]
        for values, ranked in ((one, sorted(one)), (other, sorted(other)))
    )
    value = sum(map(mul, first, second)) / sqrt(
        sum(map(mul, first, first)) * sum(map(mul, second, second))
    )
    centre = atanh(max(min(value, 1 - 1e-9), 1e-9 - 1))
    margin = Z_95 * sqrt((1 + value**2 / 2) / (len(one) - 3))
    return Estimate(value, min(tanh(centre - margin), value), max(tanh(centre + margin), value))
