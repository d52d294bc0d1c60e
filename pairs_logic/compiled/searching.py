"""The search for a clearing line: depth first, with restarts and a memory of dead positions."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .jit import entry, inner
from .table import (
    FAMILY,
    HIGH,
    Bytes,
    Laws,
    Records,
    Table,
    add,
    below,
    ends_of,
    lay_out,
    list_pairs,
    may_add,
    mix,
    put_back,
    take,
)

FOUND, NONE_EXISTS, GAVE_UP = range(3)
AN_ADD = -1
NUMBERS_PER_NODE = 128
"""A position with more live numbers is charged as several nodes, so a budget bounds the work."""
EARLY_ADD_ODDS = 8

FRAME = np.dtype(
    [
        ("key", np.uint64),
        ("pair", np.int64),  # the move made from here, or AN_ADD
        ("first", np.int32),  # its two numbers, packed as on the table
        ("second", np.int32),
        ("first_rise", np.int32),
        ("second_rise", np.int32),
        ("squares", np.int32),
        ("tried", np.int32),
        ("shuffle", np.int32),
        ("add_first", np.bool_),
    ],
    align=True,
)
TASK = np.dtype([(name, np.int64) for name in ("squares", "adds", "seed", "result", "length")])
_KINDS = (FAMILY | HIGH) << 32 | FAMILY | HIGH
Frame: TypeAlias = Any
Keys: TypeAlias = NDArray[np.uint64]


@inner
def _key(table: Table) -> Any:
    """Positions that differ only within families, or in squares no add will follow, share a key."""
    key = mix(np.uint64((table.squares if table.adds_left else 0) << 8 | table.adds_left))
    for index in range(table.count):
        key = (key ^ np.uint64(table.live[index] & ~HIGH)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return key


@inner
def _next_move(table: Table, laws: Laws, frame: Frame) -> bool:
    """Make the frame's next untried move; an add is one of them even while pairs remain."""
    pairs = list_pairs(table, laws)
    adds = 1 if may_add(table, laws, pairs) else 0
    if frame.tried == pairs + adds:
        return False
    frame.squares = table.squares
    if adds and frame.tried == (0 if frame.add_first else pairs):
        frame.pair = AN_ADD
        add(table, laws)
    else:
        frame.pair = table.pairs[(frame.shuffle + frame.tried) % pairs]
        first, second = ends_of(frame.pair)
        frame.first, frame.second = table.live[first], table.live[second]
        frame.first_rise, frame.second_rise = take(table, laws, frame.pair)
    frame.tried += 1
    return True


@inner
def _undo(table: Table, frame: Frame) -> None:
    table.squares = frame.squares
    if frame.pair == AN_ADD:
        table.count >>= 1
        table.adds_left += 1
    else:
        first, second = ends_of(frame.pair)
        put_back(table, first, frame.first, frame.first_rise)
        put_back(table, second, frame.second, frame.second_rise)


@inner
def _descend(
    table: Table, laws: Laws, frames: Records, dead: Keys, allowance: int, eager: bool
) -> tuple[int, int, int]:
    """(Result, nodes spent, length of the line). Only fully searched positions are noted dead."""
    depth = nodes = 0
    slots = np.uint64(len(dead) - 1)
    while table.count:
        nodes += 1 + table.count // NUMBERS_PER_NODE
        if nodes > allowance:
            return GAVE_UP, nodes, 0
        frame = frames[depth]
        frame.key, frame.tried, frame.shuffle = _key(table), 0, below(table, 1 << 30)
        frame.add_first = eager and below(table, EARLY_ADD_ODDS) == 0
        while dead[frame.key & slots] == frame.key or not _next_move(table, laws, frame):
            dead[frame.key & slots] = frame.key
            if depth == 0:
                return NONE_EXISTS, nodes, 0
            depth -= 1
            frame = frames[depth]
            _undo(table, frame)
        depth += 1
    return FOUND, nodes, depth


@inner
def _find_line(
    table: Table, laws: Laws, cells: Bytes, adds: int, budget: int, frames: Records, dead: Keys
) -> tuple[int, int]:
    """Leave in `frames` a line with at most `adds` adds; return the result and its length."""
    spent = restarts = 0
    allowance = 4 * len(cells) + 64
    while spent < budget:
        lay_out(table, laws, cells, adds)
        limit = min(allowance, budget - spent)
        result, nodes, length = _descend(table, laws, frames, dead, limit, restarts % 4 == 3)
        spent += nodes
        if result != GAVE_UP:
            return result, length
        restarts += 1
        allowance += allowance >> 5
    return GAVE_UP, 0


@entry
def find_lines(
    cells: Bytes,
    laws: Laws,
    budget: int,
    tables: Records,
    frames: Records,
    dead: Keys,
    tasks: Records,
    lines: NDArray[np.int64],
) -> None:
    """Search for each task in turn. A move in `lines` is AN_ADD, or two packed numbers."""
    table, start = tables[0], 0
    for index in range(len(tasks)):
        task = tasks[index]
        for slot in range(len(dead)):
            dead[slot] = 0
        table.random = mix(np.uint64(task.seed))
        own = cells[start : start + task.squares]
        task.result, task.length = _find_line(table, laws, own, task.adds, budget, frames, dead)
        for depth in range(task.length):
            frame = frames[depth]
            ends = (np.int64(frame.first) << 32 | frame.second) & ~_KINDS
            lines[index, depth] = AN_ADD if frame.pair == AN_ADD else ends
        start += task.squares
