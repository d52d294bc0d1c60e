"""Intervals against published figures, and against their definitions."""

from math import gamma, inf, pi, sqrt

import numpy as np
import pytest
from pytest import approx

from noguess_core.statistics.estimate import product_of
from noguess_core.statistics.numerics import student_95
from noguess_core.statistics.tallies import (
    Tally,
    independent_plays,
    mean_of,
    rate_difference_of,
    rate_of,
)
from pairs_logic import Estimate


def tally(*samples, stream=0):
    return Tally.of(np.array(samples), stream)


def hits(count, tries, stream=0):
    return tally(*[1] * count, *[0] * (tries - count), stream=stream)


@pytest.mark.parametrize(
    ("count", "tries", "low", "high"),
    # The examples of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilson(count, tries, low, high):
    assert rate_of([hits(count, tries)]) == approx((count / tries, low, high), abs=5e-5)
    assert rate_of([hits(tries - count, tries)])[1:] == approx((1 - high, 1 - low), abs=5e-5)


def test_a_rate_of_none_or_all_reaches_the_end_exactly():
    for tries in range(1, 60):
        assert (rate_of([hits(0, tries)]).low, rate_of([hits(tries, tries)]).high) == (0, 1)


@pytest.mark.parametrize("freedom", [*range(1, 13), 30, 200])
def test_students_t_leaves_five_in_a_hundred_outside(freedom):
    steps = np.linspace(0, student_95(freedom), 40_001)
    middles = (steps[1:] + steps[:-1]) / 2
    scale = gamma((freedom + 1) / 2) / gamma(freedom / 2) / sqrt(freedom * pi)
    density = scale * (1 + middles**2 / freedom) ** (-(freedom + 1) / 2)
    assert 2 * density.sum() * steps[1] == approx(0.95, abs=2e-6)


def test_a_mean_of_few_plays():
    # Mean 4, variance 10, so the standard error is √2, with 4 degrees of freedom.
    margin = 2.776445105 * sqrt(2)
    assert mean_of([tally(1, 2, 3, 5, 9)]) == approx((4, 4 - margin, 4 + margin))
    assert mean_of([tally(0, 2)]) == approx((1, 1 - 12.706205, 1 + 12.706205))
    assert mean_of([tally(*[3] * 20)] * 2) == approx((3, 3 - 0.1611, 3 + 0.1611), abs=5e-5)
    assert mean_of([hits(1, 29)]).high == approx(1 / 29 + 0.1170, abs=5e-5)
    assert mean_of([tally(3)]) == (3, -inf, inf)


def test_deals_are_pooled_within_each_and_not_across():
    # The totals vary by 5 × 10 and 3 × 1; Welch gives 53² / (50²/4 + 3²/2) = 4.46, so 4.
    margin = 2.776445105 * sqrt(53) / 8
    pooled = mean_of([tally(1, 2, 3, 5, 9), tally(99, 100, 101, stream=1)])
    assert pooled == approx((40, 40 - margin, 40 + margin))
    even = mean_of([tally(0, 2), tally(0, 2, stream=1)])
    assert even.high - 1 == approx(4.302653 * sqrt(2) / 2)
    twice = mean_of([tally(1, 2, 3, 5, 9), tally(1, 2, 3, 5, 9, stream=1)])
    assert twice.high - 4 == approx(2.306004)  # 8 degrees of freedom, and a standard error of 1
    assert rate_of([hits(80, 100), hits(1, 163, 1)]) == approx(rate_of([hits(81, 263)]))


def test_plays_on_one_stream_count_once():
    assert independent_plays([hits(1, 20)] * 25) == 20
    assert independent_plays([hits(1, 20), hits(1, 20), hits(1, 20, 1)]) == 36  # 60² / (80 + 20)
    assert mean_of([tally(1, 2, 3, 5, 9)] * 7) == approx(mean_of([tally(1, 2, 3, 5, 9)]))


def tango_by_search(gains, losses, tries):
    """The score test from its definition, with the likeliest share of losses found on a grid."""
    kept = []
    for difference in np.arange(-0.999, 1, 0.001):
        lose = np.linspace(max(0, -difference), (1 - difference) / 2, 2001)
        shares = np.maximum([lose + difference, lose, 1 - 2 * lose - difference], 1e-300)
        best = lose[np.argmax([gains, losses, tries - gains - losses] @ np.log(shares))]
        variance = tries * (2 * best + difference * (1 - difference))
        if (gains - losses - tries * difference) ** 2 <= 1.959964**2 * variance:
            kept.append(difference)
    return kept[0], kept[-1]


@pytest.mark.parametrize(
    ("gains", "losses", "tries"), [(12, 2, 50), (0, 5, 9), (1, 1, 20), (4, 3, 8), (2, 2, 4)]
)
def test_a_paired_difference_of_rates(gains, losses, tries):
    samples = tally(*[1] * gains, *[-1] * losses, *[0] * (tries - gains - losses))
    value, *interval = rate_difference_of([samples])
    assert value == (gains - losses) / tries
    assert interval == approx(tango_by_search(gains, losses, tries), abs=0.0015)
    assert rate_difference_of([samples] * 3) == approx((value, *interval))


def test_no_difference_in_few_plays_proves_none():
    assert rate_difference_of([hits(0, 20)]) == approx((0, -0.1611, 0.1611), abs=5e-5)
    assert rate_difference_of([hits(20, 20)]) == approx((1, 1 - 2 * 0.1611, 1), abs=1e-4)


def test_a_product_of_chances():
    half = Estimate(0.5, 0.5 / np.e**0.3, 0.5 * np.e**0.12)
    fifth = Estimate(0.2, 0.2 / np.e**0.4, 0.2 * np.e**0.05)
    assert product_of(half, fifth) == approx((0.1, 0.1 / np.e**0.5, 0.1 * np.e**0.13))
    assert product_of(Estimate(1, 1, 1), half) == approx(half)
    assert product_of(Estimate(0.5, 0.4, 0.6), Estimate(0, 0, 0.1)) == approx((0, 0, 0.06))
    assert product_of(Estimate(0.5, 0, 0.6), half).low == 0


def test_the_helpers_of_an_estimate():
    assert Estimate(1, -4, 10).widened(12) == (1, -12, 16)
    assert Estimate(1, -2, 3).opposite() == (-1, -3, 2)
    assert Estimate(0.5, -2, 3).as_chance() == (0.5, 0, 1)
    assert Estimate.around(10, 4) == approx((10, 6.080072, 13.919928))
    parts = [Estimate.around(1, 9), Estimate.around(2, 16), Estimate.around(6, 11)]
    assert Estimate.mean(parts) == approx(Estimate.around(3, 4))
    assert Estimate.mean(parts[:2]) == approx(Estimate.around(1.5, 6.25))
