from functools import cache
from math import inf

import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from samples import positions

import pairs_logic as pairs
from pairs_logic import Game, Position, replay, solve


@cache
def fewest_adds(position):
    """Brute force, with the plain game."""
    if not position.cells:
        return 0
    best = inf
    for move in [*map(str, Game(position).pairs()), "add"]:
        game, fault = replay(position, [move])
        if not fault and best > (move == "add"):
            best = min(best, fewest_adds(game.position) + (move == "add"))
    return best


@examples(120)
@given(positions(6, 1) | positions(4, 2) | positions(12, 0))
def test_solve_agrees_with_brute_force(position):
    result = solve(position)
    assert result.proven
    assert (inf if result.min_adds is None else result.min_adds) == fewest_adds(position)


@examples(80)
@given(positions(5, 1) | positions(12, 0))
def test_losing_pairs_agree_with_brute_force(position):
    game = Game(position)
    losing = [pair for pair in game.pairs() if fewest_adds(game.after(pair).position) == inf]
    assert pairs.losing_pairs(position) == (sorted(losing), [])


def test_a_search_that_gives_up_calls_no_pair_losing():
    deal = pairs.deal(1)
    assert pairs.losing_pairs(deal, budget=1) == ([], Game(deal).pairs())


def test_random_deals_get_a_proven_minimum_and_a_line_that_replays():
    for position in map(pairs.deal, range(1000)):
        result = solve(position)
        game, fault = replay(position, result.moves)
        assert (result.proven, fault, game.status, game.score) == (
            True,
            None,
            "cleared",
            result.score,
        )
        assert result.moves.count("add") == result.min_adds >= 1


def test_it_adds_while_pairs_remain_when_only_that_wins():
    def cut(seed, when):
        cells = pairs.deal(seed).cells[:7]
        return Position(cells, 1, 0, pairs.Rules(add_when=when))

    only_early = [
        seed
        for seed in range(200)
        if fewest_adds(cut(seed, "any-time")) < fewest_adds(cut(seed, "no-pair"))
    ]
    assert only_early
    assert all(solve(cut(seed, "any-time")).min_adds == 1 for seed in only_early)


@pytest.mark.parametrize("budget", [0, 5, 30, 60, 120])
def test_a_search_that_gave_up_proves_nothing(budget):
    for position in map(pairs.deal, range(40)):
        result = solve(position, budget=budget)
        assert result.proven == (result.min_adds == 1)
        assert ("within the budget" in result.reason) == (not result.found)


def test_parity_proves_a_loss_without_search():
    result = solve(Position.of(["119"], 0), budget=0)
    assert (result.min_adds, result.proven) == (None, True)


def test_a_board_may_grow_to_the_very_limit():
    rules = pairs.Rules(columns=100)
    position = Position.of(["5".ljust(100, ".")] * 636 + ["5".rjust(25, ".")], 2, rules=rules)
    assert position.most_squares == pairs.game.rules.MAX_SQUARES
    assert solve(position).min_adds == 1
    play = pairs.simulate(position, pairs.Player(opening_adds=2), 1)[0]
    assert (play["won"], play["adds_used"]) == (True, 2)


@given(st.lists(positions(12, 2), max_size=6))
def test_a_batch_equals_single_solves(batch):
    mixed = [*batch, pairs.deal(1), Position.of(["119"], 0), pairs.deal(2)]
    assert pairs.solve_many(mixed, budget=9000) == [
        solve(position, budget=9000) for position in mixed
    ]
