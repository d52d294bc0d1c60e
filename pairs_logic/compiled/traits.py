"""The traits of a pair that a player may care about. Playing and fitting both read them here."""

from enum import IntEnum

import numpy as np

from .flat_rules import FlatRules
from .foresight import pairs_after
from .jit import inlined, inner
from .live_board import DIAGONAL, GAP, LINE_KINDS, NOBODY, WRAP, LiveBoard, connection_of
from .packing import DIGIT_MASK, FAMILY_MASK, FIVES, column_of, ends_of, row_of

_FIRST, _SECOND = range(2)


class Trait(IntEnum):
    """Each has the `Player`'s weight of that name, which makes a pair with more of it likelier."""

    FROM_TOP = 0
    FROM_BOTTOM = 1
    ONWARD = 2
    ONWARD_FROM_END = 3
    NEAR_LAST = 4
    BESIDE_LAST = 5
    FROM_LEFT = 6
    SHORT = 7
    ACROSS_GAP = 8
    ON_DIAGONAL = 9
    ON_WRAP = 10
    UPRIGHT = 11
    EQUAL_DIGITS = 12
    LOW_DIGITS = 13
    FIVES_FIRST = 14
    SPARSE_ROWS = 15
    EMPTIES_ROW = 16
    TOP_ROWS = 17
    CENTRAL = 18
    LEAVES_PAIRS = 19


TRAITS = len(Trait)


@inlined
def _live_in_row(board: LiveBoard, index: int) -> int:
    """Return how many live numbers share this one's row."""
    row, start, end = row_of(board.live[index]), index, index + 1
    while start > 0 and row_of(board.live[start - 1]) == row:
        start -= 1
    while end < board.live_count and row_of(board.live[end]) == row:
        end += 1
    return end - start


@inlined
def left_in_row(board: LiveBoard, pair: int) -> int:
    """Return what the pair would leave in the emptier of its rows."""
    first, second = ends_of(pair)
    if row_of(board.live[first]) == row_of(board.live[second]):
        return _live_in_row(board, first) - 2
    return min(_live_in_row(board, first), _live_in_row(board, second)) - 1


@inlined
def helps_a_five(board: LiveBoard, pair: int) -> bool:
    """Return whether the pair is two fives, or clears a five's neighbour in reading order."""
    helps = False
    for end in ends_of(pair):
        for index in range(max(end - 1, 0), min(end + 2, board.live_count)):
            helps |= board.live[index] & FAMILY_MASK == FIVES
    return helps


@inlined
def forget_last_pair(board: LiveBoard) -> None:
    board.last_taken[_FIRST] = NOBODY
    board.read_from[_FIRST] = board.read_from[_SECOND] = 0


@inlined
def remember_pair(board: LiveBoard, pair: int) -> None:
    """Note where a pair is, just before it is taken."""
    first, second = ends_of(pair)
    board.last_taken[_FIRST], board.last_taken[_SECOND] = board.live[first], board.live[second]
    board.read_from[_FIRST], board.read_from[_SECOND] = first, second - 1


@inner
def rank_pairs(board: LiveBoard, pairs: int) -> None:
    """Count the listed pairs that start, and that end, before each number."""
    for index in range(board.live_count + 1):
        board.pairs_before[index, _FIRST] = board.pairs_before[index, _SECOND] = 0
    for index in range(pairs):
        first, second = ends_of(board.pairs[index])
        board.partners[first, board.pairs_before[first + 1, _FIRST] % LINE_KINDS] = second
        board.pairs_before[first + 1, _FIRST] += 1
        board.pairs_before[second + 1, _SECOND] += 1
    for index in range(board.live_count):
        board.pairs_before[index + 1, _FIRST] += board.pairs_before[index, _FIRST]
        board.pairs_before[index + 1, _SECOND] += board.pairs_before[index, _SECOND]


@inlined
def _rank_from_top(board: LiveBoard, first: int, second: int) -> int:
    rank = int(board.pairs_before[first, _FIRST])
    for partner in range(board.pairs_before[first + 1, _FIRST] - rank):
        rank += board.partners[first, partner] < second
    return rank


@inlined
def _steps(one: int, other: int) -> int:
    return abs(row_of(one) - row_of(other)) + abs(column_of(one) - column_of(other))


@inlined
def _length(down: int, across: int) -> int:
    return int(np.sqrt(down * down + across * across) + 0.5)


@inlined
def _of_place(board: LiveBoard, kind: int, pairs: int, pair: int) -> int:
    first, second = ends_of(pair)
    if kind == Trait.FROM_BOTTOM:
        return int(board.pairs_before[second + 1, _SECOND]) - pairs
    rank = _rank_from_top(board, first, second)
    if kind != Trait.FROM_TOP:
        start = board.read_from[_FIRST if kind == Trait.ONWARD else _SECOND]
        rank -= board.pairs_before[start, _FIRST]
    return -(rank + pairs if rank < 0 else rank)


@inlined
def _of_nearness(board: LiveBoard, kind: int, one: int, other: int) -> int:
    start, end = int(board.last_taken[_FIRST]), int(board.last_taken[_SECOND])
    if start == NOBODY:
        return 0
    if kind == Trait.BESIDE_LAST:
        return -min(_steps(one, start), _steps(one, end), _steps(other, start), _steps(other, end))
    down = row_of(one) + row_of(other) - row_of(start) - row_of(end)
    across = column_of(one) + column_of(other) - column_of(start) - column_of(end)
    return -_length(down, across)  # in half squares


@inlined
def trait_of(board: LiveBoard, rules: FlatRules, kind: int, pairs: int, pair: int) -> int:
    """Return how much of a trait a pair has, after `rank_pairs` and `link_neighbours`."""
    first, second = ends_of(pair)
    one, other = int(board.live[first]), int(board.live[second])
    if kind <= Trait.ONWARD_FROM_END:
        return _of_place(board, kind, pairs, pair)
    if kind <= Trait.BESIDE_LAST:
        return _of_nearness(board, kind, one, other)
    if kind == Trait.FROM_LEFT:
        return -column_of(one)
    if kind == Trait.TOP_ROWS:
        return -row_of(one)
    if kind == Trait.CENTRAL:
        down = row_of(one) + row_of(other) - row_of(board.live[board.live_count - 1])
        return -_length(down, column_of(one) + column_of(other) - rules.columns + 1)
    if kind == Trait.SHORT:
        return -max(row_of(other) - row_of(one), abs(column_of(other) - column_of(one)))
    if kind <= Trait.ON_WRAP:
        wanted = (
            GAP if kind == Trait.ACROSS_GAP else DIAGONAL if kind == Trait.ON_DIAGONAL else WRAP
        )
        return int(connection_of(board, rules, pair) == wanted)
    if kind == Trait.UPRIGHT:
        return int(column_of(one) == column_of(other))
    if kind == Trait.EQUAL_DIGITS:
        return int((one ^ other) & DIGIT_MASK == 0)
    if kind == Trait.LOW_DIGITS:
        return -(one & FAMILY_MASK)
    if kind == Trait.FIVES_FIRST:
        return int(helps_a_five(board, pair))
    if kind == Trait.LEAVES_PAIRS:
        return pairs_after(board, rules, pairs, pair) - pairs
    left = left_in_row(board, pair)
    return -left if kind == Trait.SPARSE_ROWS else int(left == 0)
