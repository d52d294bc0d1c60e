"""Simulated players. They see the board and nothing else."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.compiling.random_stream import random_below, scramble

from .flat_rules import ANY_PAIR, MOST_PAIRS, FlatRules
from .foresight import link_neighbours, pairs_after
from .jit import Records, dtype_of, entry, inlined, inner
from .live_board import (
    FROM_START,
    LiveBoard,
    Start,
    add_copies,
    connection_of,
    lay_out,
    list_pairs,
    may_add,
    move_of,
    take_pair,
)
from .packing import AN_ADD, FAMILY_MASK, FIVES, ends_of, row_of

CERTAIN = 1 << 15
"""Chances are whole numbers out of this."""
FEW_IN_SIGHT = 2
PLAIN_LOOK, CHECKING_WRAP = range(2)
_NUMBER_LEFT_COST = CERTAIN
"""For each number that a pair leaves in its row. A draw of less than this breaks ties."""
_FIVES_IGNORED_COST = 2 * _NUMBER_LEFT_COST
_ABOVE_ANY_COST = 1 << 62
_PAIR_WORTH, _PLANNING_NOISE = 2 * CERTAIN, 3 * CERTAIN
"""Looking ahead misjudges the pairs that a move leaves by up to one and a half."""


class Play:
    won: Annotated[bool, np.bool_]
    ran_out: Annotated[bool, np.bool_]
    adds_used: Annotated[int, np.int16]
    hints_used: Annotated[int, np.int32]
    score: Annotated[int, np.int64]


PLAY = dtype_of(Play)


class Habits(NamedTuple):
    """A `Player`, as compiled code takes it."""

    overlook: NDArray[np.int64]
    """A chance for each connection, in a row for each way of looking."""
    overlooks_any: bool
    empty_rows: int
    check_wrap: int
    hold_adds: int
    mind_fives: int
    impatience: int
    opening_adds: int
    look_ahead: int


@inlined
def _happens(board: LiveBoard, chance: int) -> bool:
    return chance > 0 and random_below(board, CERTAIN) < chance


@inlined
def _look(board: LiveBoard, rules: FlatRules, habits: Habits, pairs: int) -> int:
    """Move the pairs seen on this look to the front, and return how many they are."""
    look = CHECKING_WRAP if _happens(board, habits.check_wrap) else PLAIN_LOOK
    seen = 0
    for index in range(pairs):
        pair = board.pairs[index]
        board.pairs[index], board.pairs[seen] = board.pairs[seen], pair
        seen += (
            random_below(board, CERTAIN) >= habits.overlook[look, connection_of(board, rules, pair)]
        )
    return seen


@inlined
def _live_in_row(board: LiveBoard, index: int) -> int:
    """How many live numbers share this one's row."""
    row, start, end = row_of(board.live[index]), index, index + 1
    while start > 0 and row_of(board.live[start - 1]) == row:
        start -= 1
    while end < board.live_count and row_of(board.live[end]) == row:
        end += 1
    return end - start


@inlined
def _left_in_row(board: LiveBoard, pair: int) -> int:
    """What the pair would leave in the emptier of its rows."""
    first, second = ends_of(pair)
    if row_of(board.live[first]) == row_of(board.live[second]):
        return _live_in_row(board, first) - 2
    return min(_live_in_row(board, first), _live_in_row(board, second)) - 1


@inlined
def _helps_a_five(board: LiveBoard, pair: int) -> bool:
    """Whether the pair is two fives, or clears a five's neighbour in reading order."""
    helps = False
    for end in ends_of(pair):
        for index in range(max(end - 1, 0), min(end + 2, board.live_count)):
            helps |= board.live[index] & FAMILY_MASK == FIVES
    return helps


@inner
def _planned(board: LiveBoard, rules: FlatRules, pairs: int, seen: int) -> int:
    """The pair in sight that seems to leave the most pairs."""
    link_neighbours(board, rules)
    best, most = 0, -1
    for index in range(seen):
        worth = pairs_after(board, rules, pairs, board.pairs[index]) * _PAIR_WORTH
        worth += random_below(board, _PLANNING_NOISE)
        if worth > most:
            best, most = board.pairs[index], worth
    return best


@inner
def _hinted(board: LiveBoard, rules: FlatRules, pairs: int) -> int:
    """Of pairs that are alike, the least packed one is the first in reading order."""
    if rules.hint_shows == ANY_PAIR:
        return int(board.pairs[random_below(board, pairs)])
    if rules.hint_shows == MOST_PAIRS:
        link_neighbours(board, rules)
    best, most = 0, -1
    for index in range(pairs):
        pair = board.pairs[index]
        left = pairs_after(board, rules, pairs, pair) if rules.hint_shows == MOST_PAIRS else 0
        if left > most or (left == most and pair < best):
            best, most = pair, left
    return best


@inlined
def _choose(board: LiveBoard, rules: FlatRules, habits: Habits, pairs: int, seen: int) -> int:
    if seen > 1 and _happens(board, habits.look_ahead):
        return _planned(board, rules, pairs, seen)
    rows, fives = _happens(board, habits.empty_rows), _happens(board, habits.mind_fives)
    if seen == 1 or not (rows or fives):
        return int(board.pairs[random_below(board, seen)])
    best, least = 0, _ABOVE_ANY_COST
    for index in range(seen):
        pair = board.pairs[index]
        cost = _left_in_row(board, pair) * _NUMBER_LEFT_COST if rows else 0
        if fives and not _helps_a_five(board, pair):
            cost += _FIVES_IGNORED_COST
        cost += random_below(board, _NUMBER_LEFT_COST)
        if cost < least:
            best, least = pair, cost
    return best


@inlined
def _move(
    board: LiveBoard, rules: FlatRules, habits: Habits, hints: int, pairs: int, play: Play
) -> int:
    seen = _look(board, rules, habits, pairs) if habits.overlooks_any else pairs
    if seen == 0 and habits.overlooks_any:
        if play.hints_used == hints:
            play.ran_out |= pairs > 0
        elif pairs:
            play.hints_used += 1
            return _hinted(board, rules, pairs)
        elif rules.idle_hint_spent:
            play.hints_used += 1
    if may_add(board, rules, pairs) and (
        seen == 0
        or (
            seen <= FEW_IN_SIGHT
            and _happens(board, habits.impatience)
            and not _happens(board, habits.hold_adds)
        )
    ):
        return AN_ADD
    while seen == 0:
        seen = _look(board, rules, habits, pairs)
    return _choose(board, rules, habits, pairs, seen)


@entry
def play_many(
    start: Start,
    rules: FlatRules,
    habits: Habits,
    seed: int,
    hints: NDArray[np.int64],
    boards: Records[LiveBoard],
    plays: Records[Play],
    line: NDArray[np.int64],
) -> int:
    """Fill `plays`. Play i starts with `hints[i]`, and has a random stream of its own.

    `line` gets as many of the last play's moves as it has room for. Returns how many that is.
    """
    board, moves = boards[0], 0
    for index in range(len(plays)):
        play = plays[index]
        lay_out(board, rules, start)
        board.random_state = scramble(np.uint64(seed) + np.uint64(index))
        moves = 0
        while board.live_count:
            pairs = list_pairs(board, rules, FROM_START)
            if pairs == 0 and not may_add(board, rules, pairs):
                break
            move, adds_used = AN_ADD, start.adds_left - board.adds_left
            if adds_used >= habits.opening_adds or not may_add(board, rules, pairs):
                move = _move(board, rules, habits, hints[index], pairs, play)
            if moves < len(line):
                first, second = ends_of(max(move, 0))
                line[moves] = move if move < 0 else move_of(board.live[first], board.live[second])
                moves += 1
            if move == AN_ADD:
                add_copies(board, rules)
            else:
                take_pair(board, rules, move)
        play.won, play.score = board.live_count == 0, board.score
        play.adds_used = start.adds_left - board.adds_left
    return moves
