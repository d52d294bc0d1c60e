"""Among equally small repairs, `repair` takes one that leads to the preferred solution."""

from functools import cache
from itertools import combinations
from random import Random

import pytest
from oracle import Oracle
from samples import MATS, made, marks_of

from tatami_logic import Board, check, check_many, repair
from tatami_logic.making import repairs

SOLUTIONS = sorted(map(tuple, Oracle(Board(MATS)).solutions(most=1000)))


def smallest_repair(board, solution):
    """By brute force: how many givens to remove, then to add, for `logic` with this solution."""
    givens, right = set(marks_of(board.givens)), set(marks_of(solution))
    start = Board(board.room).with_numbers(givens & right)

    def enough(size):
        tries = map(start.with_numbers, combinations(right - givens, size))
        return any(checked.tier for checked in check_many(tries, budget=0))

    return len(givens - right), next(filter(enough, range(start.blanks + 1)))


def size_of(result):
    return len(result.removed), len(result.added)


@cache
def scattered(seed):
    """A board with a few random givens, and the smallest repair towards its nearest solutions."""
    random, room = Random(seed), Board(MATS).room
    squares = random.sample(room.squares, 2 + seed % 6)
    board = Board(room).with_numbers((*square, random.randint(1, 3)) for square in squares)
    wrong = [len(set(marks_of(board.givens)) - set(marks_of(solution))) for solution in SOLUTIONS]
    nearest = [
        solution for solution, count in zip(SOLUTIONS, wrong, strict=True) if count == min(wrong)
    ]
    return board, {solution: smallest_repair(board, solution) for solution in nearest}


def ties(removes, adds):
    """Boards whose smallest repairs are of this kind, and lead to more than one solution."""
    found = []
    for board, sizes in map(scattered, range(40)):
        least = min(sizes.values())
        tied = [list(solution) for solution, size in sizes.items() if size == least]
        if len(tied) > 1 and (bool(least[0]), bool(least[1])) == (removes, adds):
            found.append((board, least, tied))
    assert found
    return found


@pytest.mark.parametrize(("removes", "adds"), [(False, True), (True, False), (True, True)])
def test_any_solution_that_ties_can_be_had(removes, adds):
    for board, least, tied in ties(removes, adds):
        for solution in tied:
            result = repair(board, prefer=solution)
            assert (check(result.board).solution, size_of(result)) == (solution, least)
            assert result.proven


def test_a_preference_never_makes_a_repair_larger():
    for board, sizes in map(scattered, range(16)):
        found = {size_of(repair(board, prefer=solution)) for solution in SOLUTIONS}
        assert found == {min(sizes.values())}


def test_the_preferred_removal_need_not_be_among_those_compared(monkeypatch):
    monkeypatch.setattr(repairs, "MOST_REMOVALS_TRIED", 1)
    for board, _, tied in ties(removes=True, adds=False):
        assert [check(repair(board, prefer=solution).board).solution for solution in tied] == tied


def test_the_preference_holds_among_greedy_removals():
    for board, least, tied in ties(removes=True, adds=False):
        for solution in tied:
            result = repair(board, prefer=solution, budget=0)
            assert (check(result.board).solution, size_of(result)) == (solution, least)


@pytest.mark.parametrize("budget", [100, 200_000])
def test_the_preference_holds_among_long_repairs(budget):
    """Renaming the numbers of an empty board's repair gives another, just as small."""
    empty = Board(made((4, 8, 4))[0].room)
    plain = repair(empty, budget=budget)
    assert len(plain.added) > repairs.ALWAYS_SEARCHED
    renamed = [row.translate(str.maketrans("1234", "2341")) for row in check(plain.board).solution]
    result = repair(empty, budget=budget, prefer=renamed)
    assert check(result.board).solution == renamed
    assert len(result.added) <= len(plain.added)


def test_a_preference_that_breaks_the_rules_changes_nothing():
    for board, _ in map(scattered, range(8)):
        assert repair(board, prefer=["111111"] * 3) == repair(board)
