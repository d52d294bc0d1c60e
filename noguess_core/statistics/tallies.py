"""Intervals for what was counted over simulated plays.

An interval is about the deals that were played, not about deals like them: it covers the luck of
the plays alone. Copies of a deal are played on one random stream, so they count as one sample.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import fsum, hypot, inf, sqrt
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .estimate import Estimate
from .numerics import Z_95, student_95, turning_point

_PRECISION = 1e-14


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


def _by_stream(tallies: Iterable[Tally]) -> list[list[Tally]]:
    groups = defaultdict(list)
    for tally in tallies:
        groups[tally.stream].append(tally)
    return list(groups.values())


def _plays(tallies: Iterable[Tally]) -> int:
    return sum(tally.plays for tally in tallies)


def _average(tallies: Sequence[Tally]) -> float:
    return sum(tally.total for tally in tallies) / _plays(tallies)


def independent_plays(tallies: Sequence[Tally]) -> float:
    """How many independent plays would tell as much. Plays on one stream may move together."""
    spreads = (fsum(sqrt(tally.plays) for tally in group) for group in _by_stream(tallies))
    return round(_plays(tallies) ** 2 / fsum(spread * spread for spread in spreads), 6)


def mean_of(tallies: Sequence[Tally]) -> Estimate:
    """Student's interval, with Welch's degrees of freedom for several deals."""
    value, groups = _average(tallies), _by_stream(tallies)
    freedoms = [min(tally.plays for tally in group) - 1 for group in groups]
    if not all(freedoms):
        return Estimate(value, -inf, inf)
    variances = [
        fsum(sqrt(tally.plays * tally.variance) for tally in group) ** 2 for group in groups
    ]
    margin = unseen_share(independent_plays(tallies))
    if variance := fsum(variances):
        shares = zip((part / variance for part in variances), freedoms, strict=True)
        freedom = int(round(1 / fsum(share * share / degrees for share, degrees in shares), 6))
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
        round(tally.variance * (tally.plays - 1) + tally.total**2 / tally.plays)
        for tally in tallies
    ) / _plays(tallies)
    losses = (differing - value) / 2

    def is_implausible(difference: float) -> bool:
        # The likeliest share of losses, given this difference, solves a quadratic.
        linear = (2 - value) * difference - differing
        root = sqrt(max(linear * linear + 8 * losses * difference * (1 - difference), 0))
        variance = (root - linear) / 2 + difference * (1 - difference)
        return tries * (value - difference) ** 2 > Z_95**2 * variance

    low, high = (turning_point(is_implausible, value, end, _PRECISION)[0] for end in (-1.0, 1.0))
    return Estimate(value, low, high)


def unpaired_rate_difference(before: tuple[int, int], after: tuple[int, int]) -> Estimate:
    """Newcombe's interval, from each side's count and its number of tries."""
    old, new = (rate_of([Tally(tries, count, 0, 0)]) for count, tries in (before, after))
    value = new.value - old.value
    down, up = (
        hypot(new.value - new.low, old.high - old.value),
        hypot(new.high - new.value, old.value - old.low),
    )
    return Estimate(value, value - down, value + up)
