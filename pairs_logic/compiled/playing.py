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
from .packing import AN_ADD, ends_of
from .traits import (
    Trait,
    forget_last_pair,
    helps_a_five,
    left_in_row,
    rank_pairs,
    remember_pair,
    trait_of,
)

CERTAIN = 1 << 15
"""Chances are whole numbers out of this."""
WEIGHT = 1 << 10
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
    numbers_left: Annotated[int, np.int32]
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
    idle_adds: int
    wanders: int
    traits: NDArray[np.int64]
    """Those that it cares about."""
    weights: NDArray[np.int64]
    """For each of those, in units of `WEIGHT`."""
    luck: NDArray[np.int64]
    """Gumbel's quantiles. The pair whose worth and luck sum highest is then a softmax's draw."""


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


@inner
def _by_habit(board: LiveBoard, rules: FlatRules, habits: Habits, pairs: int, seen: int) -> int:
    """Return the pair in sight that its traits and some luck make worth most."""
    rank_pairs(board, pairs)
    if habits.traits[-1] == Trait.LEAVES_PAIRS:
        link_neighbours(board, rules)
    best, most = 0, -_ABOVE_ANY_COST
    for index in range(seen):
        pair, worth = board.pairs[index], habits.luck[random_below(board, len(habits.luck))]
        for place in range(len(habits.traits)):
            worth += habits.weights[place] * trait_of(
                board, rules, habits.traits[place], pairs, pair
            )
        if worth > most:
            best, most = pair, worth
    return best


@inlined
def _choose(board: LiveBoard, rules: FlatRules, habits: Habits, pairs: int, seen: int) -> int:
    if seen > 1 and _happens(board, habits.look_ahead):
        return _planned(board, rules, pairs, seen)
    rows, fives = _happens(board, habits.empty_rows), _happens(board, habits.mind_fives)
    if seen > 1 and len(habits.traits) and not (rows or fives or _happens(board, habits.wanders)):
        return _by_habit(board, rules, habits, pairs, seen)
    if seen == 1 or not (rows or fives):
        return int(board.pairs[random_below(board, seen)])
    best, least = 0, _ABOVE_ANY_COST
    for index in range(seen):
        pair = board.pairs[index]
        cost = left_in_row(board, pair) * _NUMBER_LEFT_COST if rows else 0
        if fives and not helps_a_five(board, pair):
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
        or _happens(board, habits.idle_adds)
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
        forget_last_pair(board)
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
                remember_pair(board, move)
                take_pair(board, rules, move)
        play.won, play.score = board.live_count == 0, board.score
        play.numbers_left = board.live_count
        play.adds_used = start.adds_left - board.adds_left
    return moves
