"""Intervals against published figures, and against what they promise: 95% cover."""

import pickle
from math import gamma, inf, pi, sqrt

import numpy as np
import pytest
from pytest import approx

import pairs_logic as pairs
from pairs_logic import PLAYERS, Estimate, Performance, Player, Position, Rules, deal
from pairs_logic.estimates import (
    Tally,
    independent_plays,
    mean_of,
    product_of,
    rate_difference_of,
    rate_of,
    student_95,
)
from pairs_logic.scoring import band_of

REGULAR = {"regular": PLAYERS["regular"]}
HOPELESS = Position.of(["12"], 0)
BLIND = Player(0.99, 0.99, 0.99, 0.99)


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
    margin = 2.776445 * sqrt(2)
    assert mean_of([tally(1, 2, 3, 5, 9)]) == approx((4, 4 - margin, 4 + margin))
    assert mean_of([tally(0, 2)]) == approx((1, 1 - 12.706205, 1 + 12.706205))
    assert mean_of([tally(*[3] * 20)] * 2) == approx((3, 3 - 0.1611, 3 + 0.1611), abs=5e-5)
    assert mean_of([hits(1, 29)]).high == approx(1 / 29 + 0.1170, abs=5e-5)
    assert mean_of([tally(3)]) == (3, -inf, inf)


def test_deals_are_pooled_within_each_and_not_across():
    # The totals vary by 5 × 10 and 3 × 1; Welch gives 53² / (50²/4 + 3²/2) = 4.46, so 4.
    margin = 2.776445 * sqrt(53) / 8
    pooled = mean_of([tally(1, 2, 3, 5, 9), tally(99, 100, 101, stream=1)])
    assert pooled == approx((40, 40 - margin, 40 + margin))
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


@pytest.mark.parametrize(("gains", "losses", "tries"), [(12, 2, 50), (0, 5, 9), (1, 1, 20)])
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


def test_a_performance_counts_each_measure():
    fields = [("won", bool), ("ran_out", bool), ("adds_used", "i2"), ("hints_used", "i4")]
    plays = [(1, 0, 1, 0, 900), (1, 1, 2, 1, 700), (0, 0, 3, 2, 100), (1, 0, 6, 0, 1100)]
    result = Performance.of(np.array(plays, [*fields, ("score", "i8")]))
    assert [each.value for each in list(vars(result).values())[1:]] == [
        *(0.75, 3, 0.75, 700, 0.25),
        (10 + 30 + (50 + 20 + 50) + 60) / 4,
    ]
    assert result.plays == 4
    wide = Performance.of(np.array([plays[0], plays[2]], [*fields, ("score", "i8")]))
    lows = (wide.adds_used.low, wide.hints_used.low, wide.score.low, wide.difficulty.low)
    assert lows == (0, 0, 0, 0)


def test_each_band_starts_where_it_says():
    edges = [0, 47.999, 47.9996, 54.999, 55, 63.999, 64, 69.999, 70]
    assert " ".join(map(band_of, edges)) == (
        "gentle gentle easy easy medium medium hard hard fiendish"
    )


def test_no_wins_in_twenty_is_one_interval_everywhere():
    scored = pairs.score(HOPELESS, REGULAR, plays=20)
    set_ups = [(HOPELESS, PLAYERS["regular"]), (HOPELESS, PLAYERS["expert"])]
    baseline, other = pairs.compare([pairs.trial(set_ups, plays=20)] * 3)
    first, second = pairs.play_series([[HOPELESS] * 2, [HOPELESS]], BLIND, plays=20)
    for each in (
        scored.players["regular"].win_rate,
        pairs.pool([scored] * 25).players["regular"].win_rate,
        baseline.means["win_rate"],
        first.performance.win_rate,
        second.reach,
    ):
        assert each == approx((0, 0, 0.1611), abs=5e-5)
    assert baseline.differences["win_rate"] == (0, 0, 0)
    assert other.differences["win_rate"] == approx((0, -0.1611, 0.1611), abs=5e-5)


def test_copies_narrow_nothing_and_other_deals_and_seeds_do():
    def width(estimate):
        return estimate.high - estimate.low

    def pooled(seeds_of_deals, seeds):
        scores = [
            pairs.score(deal(each), REGULAR, plays=50, seed=seed)
            for each, seed in zip(seeds_of_deals, seeds, strict=True)
        ]
        return pairs.pool(scores).difficulty

    def compared(seeds_of_deals, seeds):
        trials = [
            pairs.trial(
                [(deal(each), BLIND), (deal(each), PLAYERS["regular"])], plays=50, seed=seed
            )
            for each, seed in zip(seeds_of_deals, seeds, strict=True)
        ]
        return pairs.compare(trials)[1].differences["score"]

    def in_series(seeds_of_deals, _):
        (stage,) = pairs.play_series([list(map(deal, seeds_of_deals))], BLIND, plays=50)
        return stage.performance.score

    for figure in (pooled, compared, in_series):
        one = figure([1], [0])
        assert figure([1] * 9, [0] * 9) == approx(one)
        assert width(figure(range(9), [0] * 9)) == approx(width(one) / 3, rel=0.35)
        if figure is not in_series:
            assert width(figure([1] * 9, range(9))) == approx(width(one) / 3, rel=0.35)


def test_score_and_compare_agree_with_the_plays_themselves():
    variants = [(deal(3), PLAYERS["novice"]), (deal(3), PLAYERS["regular"])]
    novice, regular = (pairs.simulate(*each, 60, seed=4) for each in variants)
    one = pairs.trial(variants, plays=60, seed=4)
    (_, result), scored = pairs.compare([one]), pairs.score(deal(3), REGULAR, plays=60, seed=4)
    for at, (name, field) in enumerate(pairs.comparing.MEASURES.items()):
        own, gain = regular[field] * 1.0, regular[field] * 1.0 - novice[field]
        assert result.means[name] == getattr(scored.players["regular"], name)
        assert (result.means[name].value, result.differences[name].value) == approx(
            (own.mean(), gain.mean())
        )
        assert list(one[:, 1, at]) == approx(
            [own.mean(), own.var(ddof=1) / 60, gain.mean(), gain.var(ddof=1) / 60]
        )
    assert result.differences["score"].high == approx(
        gain.mean() + 2.000995 * gain.std(ddof=1) / sqrt(60)
    )


def test_a_trial_survives_another_process_and_still_pools_as_a_bare_array():
    set_ups = [[(deal(at), BLIND), (deal(at), PLAYERS["expert"])] for at in (1, 2)]
    trials = [pairs.trial(each) for each in set_ups]
    exact = pairs.compare(trials)
    assert pairs.compare(pickle.loads(pickle.dumps(trials))) == exact
    assert pickle.loads(pickle.dumps(trials[0][0])).tolist() == trials[0][0].tolist()
    bare = pairs.compare([trials[0], np.array(trials[1])])[1]
    assert bare.means["score"] == approx(exact[1].means["score"], rel=1e-4)
    assert bare.differences["score"] == approx(exact[1].differences["score"], abs=0.1)
    assert pairs.compare([]) == []


@pytest.mark.parametrize("player", ["novice", "regular"])
def test_intervals_of_a_series_cover_the_truth(player):
    levels, player = [[deal(1)], [deal(2)] * 2, [deal(3)]], PLAYERS[player]
    *_, truth = pairs.play_series(levels, player, plays=10_000, seed=-1)
    runs = [list(pairs.play_series(levels, player, plays=40, seed=at))[-1] for at in range(200)]
    for name in ("reach", "hints_in_hand"):
        value, found = getattr(truth, name).value, [getattr(each, name) for each in runs]
        assert np.mean([each.low <= value <= each.high for each in found]) > 0.95 - 3 * 0.0154


def test_hints_in_hand_carry_the_doubt_of_each_level():
    level, player = [Position.of(["55"], 0, 3, Rules(hints_earned=2))], Player(0.5)
    first, second, third = pairs.play_series([level] * 3, player, plays=400)
    assert first.hints_in_hand == (3, 3, 3)
    # Half of the plays spend one hint, so each level adds a variance of 1/4.
    for stage, mean, variance in ((second, 4.5, 0.25), (third, 6, 0.75)):
        value, low, high = stage.hints_in_hand
        assert value == approx(mean, abs=0.1)
        assert (value - low, high - value) == approx([1.966 * sqrt(variance / 399)] * 2, rel=0.04)
    used = second.performance.hints_used
    assert used.high - used.value == approx(1.966 * sqrt(0.5 / 399), rel=0.04)
    *_, alike = pairs.play_series([level] * 2, Player(), plays=20)
    assert alike.hints_in_hand == approx((5, 5 - 0.1611, 5), abs=5e-5)
    lone = list(pairs.play_series([level] * 3, player, plays=1))
    assert [each.hints_in_hand[1:] for each in lone] == [(3, 3), (0, 5), (0, 7)]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: pairs.pool([]), "scores"),
        (lambda: pairs.pool([pairs.Score({})]), "scores"),
        (lambda: pairs.pool([pairs.score(HOPELESS), pairs.score(HOPELESS, REGULAR)]), "scores"),
        (lambda: pairs.score(HOPELESS, plays=1), "plays"),
        (lambda: pairs.score(HOPELESS, {"blind": BLIND}), "regular"),
        (lambda: pairs.trial([]), "variants"),
        (lambda: list(pairs.play_series([[]], BLIND)), "levels"),
        (lambda: next(pairs.generate(-1)), "count"),
        (lambda: next(pairs.generate(difficulty=(60, 50))), "difficulty"),
    ],
)
def test_wrong_arguments_are_named(call, said):
    with pytest.raises(ValueError, match=said):
        call()
