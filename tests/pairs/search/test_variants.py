"""Other versions' rules, the best score and the review, against the plain game and brute force."""

from collections import deque
from dataclasses import replace
from functools import cache
from math import inf
from random import Random

import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from samples import positions
from test_solving import fewest_adds

import pairs_logic as pairs
from pairs_logic import PLAYERS, Game, Player, Position, Rules, replay
from pairs_logic.players.simulating import moves_of_play
from pairs_logic.search.farming import score_bound


def after(position):
    """Each legal move, with its points and the position that it leaves."""
    for move in [*map(str, Game(position).pairs()), "add"]:
        game, fault = replay(position, [move])
        if not fault:
            yield move, game.score, game.position


@cache
def most_points(position):
    return max((points + most_points(left) for _, points, left in after(position)), default=0)


def test_emptied_rows_may_stay():
    rows, line = ["1..", "55.", "..9"], ["r2c1-r2c2"]
    gone, stay = (
        replay(Position.of(rows, rules=Rules(columns=3, emptied_rows_stay=wraps)), line)[0]
        for wraps in (False, True)
    )
    assert (gone.rows, gone.pairs()[0].connection) == (["1..", "..9"], "wrap")
    assert (stay.rows, stay.pairs()[0].connection, stay.score) == (
        ["1..", "...", "..9"],
        "diagonal",
        50,
    )
    assert stay.position == Position.of(stay.rows, rules=stay.rules)
    stay.play("r1c1-r3c3")
    assert (stay.status, stay.score) == ("cleared", 50 + 10 + 80 + 500 + 250)


def test_a_cap_on_rows_with_unlimited_adds():
    rules = Rules(columns=2, max_rows=4, unlimited_adds=True, diagonals=False)
    game, fault = replay(Position.of(["12"], 0, rules=rules), ["add"] * 3)
    assert fault == "move 3 (add) is illegal: the copies wouldn't fit in 4 rows"
    assert (len(game.rows), game.position.add_limit) == (4, None)
    assert Game(Position.of(["12", "34", "15"], rules=rules)).status == "lost"
    assert replay(Position.of(["55"], rules=rules), ["r1c1-r1c2"])[0].score == 550
    with pytest.raises(pairs.DealError, match="needs a cap"):
        Rules(unlimited_adds=True)
    with pytest.raises(pairs.DealError, match="max_rows is 4"):
        Position.of(["12"] * 5, rules=rules)


def test_points_by_kind_of_connection():
    rules = Rules(columns=3, gap_bonus=1, diagonal_bonus=2, wrap_bonus=4, row_points=0)
    position = Position.of(["1.9", "134", "421"], rules=rules)
    kinds = {str(pair): pair.connection for pair in Game(position).pairs()}
    points = {kinds[move]: points for move, points, _ in after(position) if move in kinds}
    assert points == {"adjacent": 10, "gap": 11, "wrap": 14}
    assert replay(Position.of(["123", "495"], rules=rules), ["r1c1-r2c2"])[0].score == 12


def test_hints_may_not_bank():
    def in_hand(**rules):
        deal = Position.of(["55"], rules=Rules(hints_earned=2, **rules))
        return [stage.hints_in_hand.value for stage in pairs.play_series([[deal]] * 3, Player())]

    assert (in_hand(), in_hand(hints_bank=False)) == ([1, 3, 5], [1, 2, 2])


@examples(100)
@given(positions(20, 2), st.sampled_from(list(PLAYERS.values())), st.booleans())
def test_the_plain_game_agrees_with_a_players_play(position, player, unlimited):
    if unlimited and position.rules.max_rows:
        position = replace(position, rules=replace(position.rules, unlimited_adds=True))
    play, moves = pairs.simulate(position, player, 3)[2], moves_of_play(position, player, 0, 2)
    game, fault = replay(position, moves)
    assert (fault, game.score, moves.count("add")) == (None, play["score"], play["adds_used"])
    assert game.status == ("cleared" if play["won"] else "lost") or play["adds_used"] == 100


@examples(100)
@given(positions(40, 1))
def test_looking_ahead_leaves_within_one_of_the_most_pairs(position):
    for move in moves_of_play(position, Player(look_ahead=1), 0, 0)[:6]:
        options = {move: left for move, _, left in after(position)}
        counts = {move: len(Game(left).pairs()) for move, left in options.items() if move != "add"}
        assert move == "add" or counts[move] >= max(counts.values()) - 1
        position = options[move]


def fewest_of_unlimited_adds(start):
    least, waiting = {start: 0}, deque([start])
    while waiting:
        position = waiting.popleft()
        for move, _, left in after(position):
            if (adds := least[position] + (move == "add")) < least.get(left, inf):
                least[left] = adds
                waiting.append(left)
    return min((adds for position, adds in least.items() if not position.cells), default=None)


def test_solve_agrees_with_brute_force_when_adds_are_unlimited():
    found = set()
    for seed in range(60):
        starts = list(pairs.CopiesStart)[seed % 3]
        rules = Rules(
            columns=2, max_rows=4, diagonals=seed < 30, unlimited_adds=True, copies_start=starts
        )
        position = pairs.deal(seed, rules, squares=2 + seed % 4)
        line = pairs.solve(position)
        assert line.min_adds == fewest_of_unlimited_adds(position)
        assert line.proven or "one with more may exist" in line.reason
        found.add((line.min_adds, line.proven))
    assert found >= {(None, True), (0, True), (1, True)}


@examples(100)
@given(positions(5, 1) | positions(3, 2) | positions(10, 0))
def test_the_best_score_agrees_with_brute_force(position):
    best, guessed = pairs.best_score(position), pairs.best_score(position, budget=3)
    assert (best.score, best.proven) == (most_points(position), True)
    assert guessed.score <= best.score <= guessed.bound <= score_bound(position)


@pytest.mark.parametrize("seed", range(5))
def test_a_fresh_deal_can_be_farmed_unless_adds_must_wait(seed):
    best = pairs.best_score(pairs.deal(seed))
    game, fault = replay(pairs.deal(seed), best.moves)
    assert (game.score, game.status, fault, best.proven) == (14_100, "cleared", None, True)
    waiting = pairs.best_score(pairs.deal(seed, Rules(add_when="no-pair")))
    assert 1200 < waiting.score < 5000 and not waiting.proven


def random_game(position, seed):
    moves, stages, choose = [], [position], Random(seed).choice
    while options := list(after(stages[-1])):
        move, _, left = choose(options)
        moves, stages = [*moves, move], [*stages, left]
    return moves, stages


def test_review_names_the_move_that_brute_force_names():
    kinds = set()
    for seed in range(120):
        position = pairs.deal(seed, Rules(columns=3, adds=1), squares=5 + seed % 3)
        moves, stages = random_game(position, seed)
        lost = next(
            (index for index, stage in enumerate(stages) if fewest_adds(stage) == inf), None
        )
        found = pairs.review(position, moves)
        assert (found.fatal_move, found.winnable, found.proven) == (lost or None, lost != 0, True)
        if lost:
            assert replay(position, [*moves[: lost - 1], *found.instead])[0].status == "cleared"
        else:
            assert found.instead is None
        kinds.add(lost and 1)
        hasty = pairs.review(position, moves, budget=6)
        assert hasty.fatal_move in (None, lost) and (hasty.proven or not hasty.fatal_move)
        if hasty.lost_between:
            assert hasty.lost_between[0] <= lost <= hasty.lost_between[1]
            kinds.add(hasty.proven or "between")
    assert kinds == {None, 0, 1, "between"}
    with pytest.raises(pairs.IllegalMove, match="move 1"):
        pairs.review(pairs.deal(), ["r1c1-r1c1"])


def test_a_long_board_of_ones_is_cleared():
    ones = Position.of(["1" * 9] * 910, 3)
    assert (pairs.solve(ones).min_adds, pairs.look(ones).at_once) == (0, 4095)
