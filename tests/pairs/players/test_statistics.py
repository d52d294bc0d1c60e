"""The statistics on plays: one value wherever a figure is given, and 95% cover."""

import copy
import pickle
from math import sqrt
from operator import attrgetter

import numpy as np
import pytest
from pytest import approx

import pairs_logic as pairs
from pairs_logic import PLAYERS, Performance, Player, Position, Rules, deal
from pairs_logic.players.comparing import MEASURES
from pairs_logic.players.scoring import band_of

REGULAR = {"regular": PLAYERS["regular"]}
HOPELESS = Position.of(["12"], 0)
BLIND = Player(0.99, 0.99, 0.99, 0.99)


def test_a_performance_counts_each_measure():
    fields = [("won", bool), ("ran_out", bool), ("adds_used", "i2"), ("hints_used", "i4")]
    plays = [(1, 0, 1, 0, 900), (1, 1, 2, 1, 700), (0, 0, 3, 2, 100), (1, 0, 6, 0, 1100)]
    result = Performance.of(np.array(plays, [*fields, ("score", "i8")]))
    assert [tally.value for tally in list(vars(result).values())[1:]] == [
        *(0.75, 3, 0.75, 700, 0.25),
        (10 + 30 + (50 + 20 + 50) + 60) / 4,
    ]
    assert result.plays == 4
    wide = Performance.of(np.array([plays[0], plays[2]], [*fields, ("score", "i8")]))
    lows = (wide.adds_used.low, wide.hints_used.low, wide.score.low, wide.difficulty.low)
    assert lows == (0, 0, 0, 0)


def test_no_interval_passes_what_a_player_has_to_spend():
    position = Position.of(["12"], 0, 1, Rules(idle_hint_spent=True))
    scored = pairs.score(position, REGULAR, plays=20).players["regular"]
    assert scored.adds_used == (0, 0, 0)
    eager = Position.of(["5"], 1, 1, Rules(idle_hint_spent=True))
    (compared,) = pairs.compare([pairs.trial([(eager, BLIND)], plays=20)])
    (stage,) = pairs.play_series([[eager]], BLIND, plays=20)
    for estimate in (
        *map(compared.means.get, ("adds_used", "hints_used")),
        stage.performance.adds_used,
    ):
        assert estimate == approx((1, 1 - 0.1611, 1), abs=5e-5)


def test_a_win_with_nothing_spent_costs_nothing():
    assert pairs.score(Position.of(["55"]), {"regular": Player()}, plays=2).difficulty.value == 0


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
    for estimate in (
        scored.players["regular"].win_rate,
        pairs.pool([scored] * 25).players["regular"].win_rate,
        baseline.means["win_rate"],
        first.performance.win_rate,
        second.reach,
    ):
        assert estimate == approx((0, 0, 0.1611), abs=5e-5)
    assert baseline.differences["win_rate"] == (0, 0, 0)
    assert other.differences["win_rate"] == approx((0, -0.1611, 0.1611), abs=5e-5)


def test_copies_narrow_nothing_and_other_deals_and_seeds_do():
    def width(estimate):
        return estimate.high - estimate.low

    def pooled(seeds_of_deals, seeds):
        scores = [
            pairs.score(deal(seeds_of_deal), REGULAR, plays=50, seed=seed)
            for seeds_of_deal, seed in zip(seeds_of_deals, seeds, strict=True)
        ]
        return pairs.pool(scores).difficulty

    def compared(seeds_of_deals, seeds):
        trials = [
            pairs.trial(
                [(deal(seeds_of_deal), PLAYERS[name]) for name in ("novice", "regular")],
                plays=50,
                seed=seed,
            )
            for seeds_of_deal, seed in zip(seeds_of_deals, seeds, strict=True)
        ]
        return pairs.compare(trials)[1].differences["score"]

    def in_series(seeds_of_deals, _):
        (stage,) = pairs.play_series([list(map(deal, seeds_of_deals))], PLAYERS["novice"], plays=50)
        return stage.performance.score

    for figure in (pooled, compared, in_series):
        one = figure([1], [0])
        assert figure([1] * 9, [0] * 9) == approx(one)
        assert width(figure(range(9), [0] * 9)) == approx(width(one) / 3, rel=0.35)
        if figure is not in_series:
            assert width(figure([1] * 9, range(9))) == approx(width(one) / 3, rel=0.35)


def test_score_and_compare_agree_with_the_plays_themselves():
    variants = [(deal(3), PLAYERS["novice"]), (deal(3), PLAYERS["regular"])]
    novice, regular = (pairs.simulate(*variant, 60, seed=4) for variant in variants)
    one = pairs.trial(variants, plays=60, seed=4)
    (_, result), scored = pairs.compare([one]), pairs.score(deal(3), REGULAR, plays=60, seed=4)
    counted = one.variants[1]
    for name, field in MEASURES.items():
        figures, gain = regular[field] * 1.0, regular[field] * 1.0 - novice[field]
        assert result.means[name] == getattr(scored.players["regular"], name)
        assert (result.means[name].value, result.differences[name].value) == approx(
            (figures.mean(), gain.mean())
        )
        tallies = getattr(counted.tallies, field), counted.differences[name]
        for tally, samples in zip(tallies, (figures, gain), strict=True):
            assert (tally.plays, tally.total) == (60, samples.sum())
            assert tally.variance == approx(samples.var(ddof=1))
    assert result.differences["score"].high == approx(
        gain.mean() + 2.000995 * gain.std(ddof=1) / sqrt(60)
    )


def test_a_trial_survives_another_process_and_pools_with_others():
    set_ups = [[(deal(seed), BLIND), (deal(seed), PLAYERS["expert"])] for seed in (1, 2)]
    trials = [pairs.trial(set_up) for set_up in set_ups]
    exact = pairs.compare(trials)
    assert pairs.compare(pickle.loads(pickle.dumps(trials))) == exact
    assert copy.deepcopy(trials) == trials and trials[0] != trials[1]
    blind, expert = (
        np.array([pairs.simulate(*set_up[variant])["score"] for set_up in set_ups])
        for variant in (0, 1)
    )
    for pooled, samples in ((exact[1].means, expert), (exact[1].differences, expert - blind)):
        error = sqrt(samples.var(axis=1, ddof=1).sum() / 500) / 2
        assert pooled["score"].value == approx(samples.mean())
        # Student's t is 1.9623 to 1.9647 for the 499 to 998 degrees of freedom that are possible.
        assert 1.962 < (pooled["score"].high - samples.mean()) / error < 1.965
        assert 1.962 < (samples.mean() - pooled["score"].low) / error < 1.965
    assert pairs.compare([]) == []


@pytest.mark.parametrize("player", ["novice", "regular"])
def test_intervals_of_a_series_cover_the_truth(player):
    levels, player = [[deal(1)], [deal(2)] * 2, [deal(3)]], PLAYERS[player]
    *_, truth = pairs.play_series(levels, player, plays=10_000, seed=-1)
    runs = [
        list(pairs.play_series(levels, player, plays=40, seed=index))[-1] for index in range(200)
    ]
    for name in ("reach", "hints_in_hand"):
        value, found = getattr(truth, name).value, [getattr(run, name) for run in runs]
        assert (
            np.mean([estimate.low <= value <= estimate.high for estimate in found])
            > 0.95 - 3 * 0.0154
        )


def test_intervals_of_a_long_series_cover_95_percent_and_are_no_wider_than_that_takes():
    levels, player = [[deal(seed)] for seed in range(12)], PLAYERS["regular"]
    *_, truth = pairs.play_series(levels, player, plays=10_000, seed=-1)
    runs = [
        list(pairs.play_series(levels, player, plays=100, seed=seed))[-1] for seed in range(100)
    ]
    for figure in map(
        attrgetter, ("hints_in_hand", "performance.hints_used", "performance.out_of_hints")
    ):
        values, lows, highs = np.array(list(map(figure, runs))).T
        true = figure(truth).value
        assert np.mean((lows <= true) & (true <= highs)) > 0.95 - 3 * 0.022
        assert np.mean(highs - lows) < 1.35 * 2 * 1.96 * values.std()


def test_hints_in_hand_carry_the_doubt_of_each_level():
    level, player = [Position.of(["55"], 0, 3, Rules(hints_earned=2))], Player(0.5)
    first, second, third = pairs.play_series([level] * 3, player, plays=10_000)
    assert first.hints_in_hand == (3, 3, 3)
    # Half of the plays spend one hint, so each level adds a variance of 1/4.
    for stage, mean, variance in ((second, 4.5, 0.25), (third, 6, 0.5)):
        value, low, high = stage.hints_in_hand
        assert value == approx(mean, abs=0.1)
        assert (value - low, high - value) == approx([1.96 * sqrt(variance / 9999)] * 2, rel=0.04)
    used = second.performance.hints_used
    assert used.high - used.value == approx(1.96 * sqrt(0.25 / 9999), rel=0.04)
    *_, alike = pairs.play_series([level] * 2, Player(), plays=20)
    assert alike.hints_in_hand == approx((5, 5 - 0.1611, 5), abs=5e-5)
    lone = list(pairs.play_series([level] * 3, player, plays=1))
    assert [stage.hints_in_hand[1:] for stage in lone] == [(3, 3), (0, 5), (0, 7)]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: pairs.pool([]), "scores"),
        (lambda: pairs.pool([pairs.Score({})]), "scores"),
        (lambda: pairs.pool([pairs.score(HOPELESS), pairs.score(HOPELESS, REGULAR)]), "scores"),
        (lambda: pairs.score(HOPELESS, plays=1), "plays"),
        (lambda: pairs.score(HOPELESS, {"blind": BLIND}), "regular"),
        (lambda: pairs.pool([pairs.score(HOPELESS, REGULAR), pairs.score(HOPELESS)]), "scores"),
        (lambda: pairs.pool([1]), "scores"),
        (lambda: pairs.pool(pairs.score(HOPELESS)), "scores"),
        (lambda: pairs.score(HOPELESS, ["regular"]), "players"),
        (lambda: list(pairs.play_series([HOPELESS], BLIND)), "levels"),
        (lambda: next(pairs.generate(difficulty=5)), "difficulty"),
        (lambda: pairs.compare([1]), "trials"),
        (lambda: pairs.compare(pairs.trial([(HOPELESS, BLIND)] * n) for n in (1, 2)), "trials"),
        (lambda: pairs.compare([np.zeros((4, 2, 4))]), "trials"),
        (lambda: pairs.trial([]), "variants"),
        (lambda: list(pairs.play_series([[]], BLIND)), "levels"),
        (lambda: next(pairs.generate(-1)), "count"),
        (lambda: next(pairs.generate(difficulty=(60, 50))), "difficulty"),
    ],
)
def test_wrong_arguments_are_named(call, said):
    with pytest.raises(ValueError, match=said):
        call()
