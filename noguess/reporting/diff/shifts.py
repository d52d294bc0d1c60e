"""How far a figure moved between two sets, and how much of that could be chance."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import fsum, hypot, inf, log1p, sqrt
from operator import attrgetter, mul
from typing import NamedTuple

from noguess_core.statistics.samples import Sample, Shift, WelchTest, combined

from .observations import Figure, Observation


@dataclass(frozen=True)
class OldAndNew:
    old: list[Observation]
    new: list[Observation]

    def __iter__(self) -> Iterator[list[Observation]]:
        return iter((self.old, self.new))

    @staticmethod
    def joined(levels: Iterable["OldAndNew"]) -> "OldAndNew":
        return OldAndNew(*(list(chain(*side)) for side in zip(*levels, strict=True)))

    @cached_property
    def share_replaced(self) -> float:
        """The share of all their records whose puzzle is in one set alone."""
        return self._share_unmatched(attrgetter("puzzle"))

    @cached_property
    def share_regraded(self) -> float:
        """Those, and the ones that were graded otherwise, as by other plays of one deal."""
        return self._share_unmatched(attrgetter("puzzle", "difficulty"))

    def _share_unmatched(self, key: Callable[[Observation], object]) -> float:
        old, new = (Counter(key(record) for record in side if record.puzzle) for side in self)
        return 1 - 2 * (old & new).total() / (len(self.old) + len(self.new))


class Change(NamedTuple):
    old: float | None
    new: float | None
    shift: Shift | None
    spread: float = inf
    """What the shift's standard error would be with one record in each set."""


def log_difficulty(observation: Observation) -> Figure | None:
    """On this scale a shift is a ratio."""
    plain = observation.difficulty
    return plain and Figure(log1p(plain.value), plain.error / (1 + plain.value))


def changes(
    levels: Sequence[OldAndNew],
    figure: Callable[[Observation], Figure | None],
    whole_set: bool,
    spreads_are_alike: bool = False,
) -> list[Change]:
    """For each level, and then for all: level against level, whatever each has of the records."""
    figures = [[list(filter(None, map(figure, side))) for side in both] for both in levels]
    peers = [_sample(side) for both in figures for side in both if side]
    test = WelchTest(peers if spreads_are_alike else ())
    by_level = [
        _change(test, old, new, 0 if whole_set else both.share_replaced, both.share_regraded)
        for both, (old, new) in zip(levels, figures, strict=True)
    ]
    in_both = [
        (len(old) * len(new) / (len(old) + len(new)), change.old, change.new, change.shift)
        for (old, new), change in zip(figures, by_level, strict=True)
        if change.shift
    ]
    if not in_both:
        old, new = (list(chain(*side)) for side in zip(*figures, strict=True))
        return [*by_level, _change(WelchTest(), old, new, 0 if whole_set else 1, 1)]
    sizes, olds, news, shifts = zip(*in_both, strict=True)
    weights = [size / fsum(sizes) for size in sizes]
    before, after = (fsum(map(mul, weights, means)) for means in (olds, news))
    overall = combined(shifts, weights)
    if not overall.freedom and shifts[1:]:  # no level shows its own spread, but their shifts do
        sample_of_shifts = Sample.of([shift.value for shift in shifts])
        overall = WelchTest().of_mean(sample_of_shifts)._replace(value=overall.value)
    return [*by_level, Change(before, after, overall)]


def _sample(figures: Sequence[Figure]) -> Sample:
    return Sample.of([figure.value for figure in figures])


def _change(
    test: WelchTest, old: Sequence[Figure], new: Sequence[Figure], sampled: float, regraded: float
) -> Change:
    """Only the `sampled` share of records brings sampling error, which includes their luck.

    The rest of the `regraded` share brings just the luck of simulated plays.
    """
    before, after = (_sample(side) if side else None for side in (old, new))
    if not (before and after):
        return Change(before.mean if before else None, after.mean if after else None, None)
    shift = test.shift(before, after)
    spread = shift.error / sqrt(1 / before.size + 1 / after.size) * sqrt(2)
    luck = hypot(*(figure.error / len(side) for side in (old, new) for figure in side))
    error, freedom = luck * sqrt(regraded - sampled), inf
    if sampled:
        error, freedom = hypot(shift.error * sqrt(sampled), error), shift.freedom
    return Change(before.mean, after.mean, Shift(shift.value, error, freedom), spread)
