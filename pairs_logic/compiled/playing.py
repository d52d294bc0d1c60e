"""Simulated players at the table. They see the board and nothing else."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .jit import entry, inlined, inner
from .table import (
    FAMILY,
    FIVES,
    GAP,
    WRAP,
    Bytes,
    Laws,
    Records,
    Table,
    add,
    below,
    connection,
    ends_of,
    lay_out,
    list_pairs,
    may_add,
    mix,
    row_of,
    take,
)

CERTAIN = 1 << 15
"""Chances are whole numbers out of this."""
FEW_IN_SIGHT = 2

PLAY = np.dtype(
    [
        ("won", np.bool_),
        ("ran_out", np.bool_),
        ("adds_used", np.int16),
        ("hints_used", np.int32),
        ("score", np.int64),
    ],
    align=True,
)
Play: TypeAlias = Any


class Habits(NamedTuple):
    """A `Player`, as compiled code takes it."""

    overlook: int  # 16 bits for each kind of connection
    empty_rows: int
    check_wrap: int
    hold_adds: int
    mind_fives: int
    impatience: int
    opening_adds: int


@inlined
def _happens(table: Table, chance: int) -> bool:
    return chance > 0 and below(table, CERTAIN) < chance


@inner
def _look(table: Table, laws: Laws, habits: Habits, pairs: int) -> int:
    """Move the pairs seen on this look to the front, and return how many they are."""
    overlook, seen = habits.overlook, 0
    if _happens(table, habits.check_wrap):
        # A wrap that is looked for is no harder to see than a gap.
        wrap = min(overlook >> 16 * WRAP, overlook >> 16 * GAP & 0xFFFF)
        overlook = overlook & (1 << 16 * WRAP) - 1 | wrap << 16 * WRAP
    for index in range(pairs):
        pair = table.pairs[index]
        table.pairs[index], table.pairs[seen] = table.pairs[seen], pair
        seen += below(table, CERTAIN) >= overlook >> 16 * connection(table, laws, pair) & 0xFFFF
    return seen


@inner
def _in_row(table: Table, index: int) -> int:
    """How many live numbers share this one's row."""
    row, start, end = row_of(table.live[index]), index, index + 1
    while start > 0 and row_of(table.live[start - 1]) == row:
        start -= 1
    while end < table.count and row_of(table.live[end]) == row:
        end += 1
    return end - start


@inner
def _left_in_row(table: Table, pair: int) -> int:
    """What the pair would leave in the emptier of its rows."""
    first, second = ends_of(pair)
    if row_of(table.live[first]) == row_of(table.live[second]):
        return _in_row(table, first) - 2
    return min(_in_row(table, first), _in_row(table, second)) - 1


@inner
def _helps_a_five(table: Table, pair: int) -> bool:
    """Whether the pair is two fives, or clears a five's neighbour in reading order."""
    helps = False
    for end in ends_of(pair):
        for index in range(max(end - 1, 0), min(end + 2, table.count)):
            helps |= table.live[index] & FAMILY == FIVES
    return helps


@inner
def _choose(table: Table, habits: Habits, seen: int) -> int:
    rows, fives = _happens(table, habits.empty_rows), _happens(table, habits.mind_fives)
    if seen == 1 or not (rows or fives):
        return int(table.pairs[below(table, seen)])
    best, least = 0, 1 << 62
    for index in range(seen):
        pair = table.pairs[index]
        cost = _left_in_row(table, pair) * CERTAIN if rows else 0
        if fives and not _helps_a_five(table, pair):
            cost += 2 * CERTAIN  # as bad as leaving two more numbers in the row
        cost += below(table, CERTAIN)
        if cost < least:
            best, least = pair, cost
    return best


@inner
def _turn(table: Table, laws: Laws, habits: Habits, hints: int, pairs: int, play: Play) -> None:
    seen = _look(table, laws, habits, pairs) if habits.overlook else pairs
    if seen == 0 and habits.overlook:
        if play.hints_used == hints:
            play.ran_out |= pairs > 0
        elif pairs:
            play.hints_used += 1
            take(table, laws, table.pairs[below(table, pairs)])
            return
        elif laws.idle_hint_spent:
            play.hints_used += 1
    if may_add(table, laws, pairs) and (
        seen == 0
        or (
            seen <= FEW_IN_SIGHT
            and _happens(table, habits.impatience)
            and not _happens(table, habits.hold_adds)
        )
    ):
        add(table, laws)
        return
    while seen == 0:
        seen = _look(table, laws, habits, pairs)
    take(table, laws, _choose(table, habits, seen))


@entry
def play_many(
    cells: Bytes,
    adds_left: int,
    laws: Laws,
    habits: Habits,
    seed: int,
    hints: NDArray[np.int64],
    tables: Records,
    plays: Records,
) -> None:
    """Fill `plays`. Play i starts with `hints[i]`, and has a random stream of its own."""
    table = tables[0]
    for index in range(len(plays)):
        play = plays[index]
        lay_out(table, laws, cells, adds_left)
        table.random = mix(np.uint64(seed) + np.uint64(index))
        while table.count:
            pairs = list_pairs(table, laws)
            if pairs == 0 and table.adds_left == 0:
                break
            if adds_left - table.adds_left < habits.opening_adds and may_add(table, laws, pairs):
                add(table, laws)
            else:
                _turn(table, laws, habits, hints[index], pairs, play)
        play.won, play.score = table.count == 0, table.score
        play.adds_used = adds_left - table.adds_left
