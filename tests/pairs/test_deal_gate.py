from functools import cache

import pytest

import pairs_logic as pairs
from pairs_logic import PLAYERS, Position, Target, check

TARGETS = [Target(win_rate=(0.7, 0.8)), Target(difficulty=(57, 63)), Target(win_rate=(0.55, 0.65))]


@cache
def made():
    return [
        (deal, target)
        for target in TARGETS
        for deal in pairs.generate(3, difficulty=target.difficulty, win_rate=target.win_rate)
    ]


@cache
def truth(seed):
    return pairs.Performance.of(
        pairs.simulate(pairs.deal(seed), PLAYERS["regular"], 40_000, seed=-1)
    )


def test_generated_sets_fail_in_at_most_one_run_of_twenty():
    runs = [all(check(*deal, deals=9, seed=seed).ok for deal in made()) for seed in range(1, 21)]
    assert runs.count(False) <= 1


def test_a_deal_at_the_very_edge_of_its_band_passes():
    wins = truth(1).win_rate.value
    assert all(
        check(pairs.deal(1), Target(win_rate=(wins, wins + 0.1)), seed=seed).ok
        for seed in range(12)
    )


@pytest.mark.parametrize("deals", [1, 100_000])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_deal_15_points_off_always_fails(side, deals):
    wins, cost = truth(1).win_rate.value, truth(1).difficulty.value
    for target in (
        Target(win_rate=tuple(sorted(wins + side * off for off in (0.15, 0.25)))),
        Target(difficulty=tuple(sorted(cost + side * off for off in (15, 21)))),
    ):
        assert not any(
            check(pairs.deal(1), target, deals=deals, seed=seed, plays=2).ok for seed in range(20)
        )


def test_a_doubtful_deal_is_played_more():
    wins = truth(1).win_rate.value
    clear, near = (
        check(pairs.deal(1), Target(win_rate=band)) for band in ((0.1, 0.99), (wins + 0.05, 1))
    )
    assert (clear.ok, clear.plays, near.ok) == (True, 500, False)
    assert near.plays in (2000, 8000)


def test_exact_targets_and_the_clearing_line():
    deal = Position.of(["1155"], 2)
    assert check(deal, Target(squares=4, opening_pairs=(2, 2), adds=2)).ok
    assert check(deal, Target(squares=5, opening_pairs=(3, 4), adds=1)).misses == (
        "it has 4 numbers, where its level asks for 5",
        "its adds are 2, but its level gives only 1",
        "its opening pairs are 2, where its level asks for 3 to 4",
    )
    assert not check(Position.of(["1212"], 0)).ok
    assert not check(pairs.deal(1), budget=1).ok
