"""The search for a clearing line: depth first, with restarts and a memory of dead positions."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.compiling.random_stream import random_below, scramble

from .flat_rules import FlatRules
from .jit import Records, dtype_of, entry, inlined, inner
from .live_board import (
    FROM_START,
    Cells,
    LiveBoard,
    Start,
    add_copies,
    add_fits,
    lay_out,
    list_pairs,
    move_of,
    put_back,
    take_pair,
)
from .packing import ABOVE_FIVE, AN_ADD, ends_of

FOUND, NONE_EXISTS, GAVE_UP = range(3)
NUMBERS_PER_NODE = 128
"""A position with more live numbers is charged as several nodes, so a budget bounds the work."""

_FIRST_NODES, _FIRST_NODES_PER_SQUARE = 64, 4
_GROWTH_DIVISOR = 32
"""Each restart is allowed the nodes of the one before, and that over this."""
_EAGER_EVERY, _EARLY_ADD_ODDS = 4, 8
"""One descent in so many is eager: at one node in so many, it tries the add before the pairs."""
_ROTATIONS = 1 << 30

_KEY_ADDS_BITS = 8
_KEY_MULTIPLIER, _KEY_SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(29)


class Frame:
    """A position on the way down, and what it takes to undo the move made from it."""

    key: Annotated[np.uint64, np.uint64]
    pair: Annotated[int, np.int64]  # or AN_ADD
    first: Annotated[int, np.int32]  # the pair's two live numbers
    second: Annotated[int, np.int32]
    first_rise: Annotated[int, np.int32]
    second_rise: Annotated[int, np.int32]
    squares: Annotated[int, np.int32]
    tried: Annotated[int, np.int32]
    rotation: Annotated[int, np.int32]  # where in the list of pairs the tries begin
    add_first: Annotated[bool, np.bool_]


class Task:
    """One position to search. The search fills in `result` and the line's `length`."""

    squares: Annotated[int, np.int64]
    adds: Annotated[int, np.int64]
    seed: Annotated[int, np.int64]
    result: Annotated[int, np.int64]
    length: Annotated[int, np.int64]
    wanted_add: Annotated[bool, np.bool_]  # whether one more would have opened other lines


FRAME, TASK = dtype_of(Frame), dtype_of(Task)


class Memory(NamedTuple):
    frames: Records[Frame]
    dead: NDArray[np.uint64]
    """The keys of positions with no line. Its length is a power of two."""


class Batch(NamedTuple):
    tasks: Records[Task]
    cells: Cells
    """Those of every task, end to end."""
    lines: NDArray[np.int64]
    """A row for each task. A move is AN_ADD, or a `move_of`."""


@inner
def key_of(board: LiveBoard, squares: int) -> np.uint64:
    """Positions that differ only within families share a key."""
    key = scramble(np.uint64(squares << _KEY_ADDS_BITS | board.adds_left))
    for index in range(board.live_count):
        key = (key ^ np.uint64(board.live[index] & ~ABOVE_FIVE)) * _KEY_MULTIPLIER
        key ^= key >> _KEY_SHIFT
    return key


@inner
def next_move(board: LiveBoard, rules: FlatRules, frame: Frame) -> bool:
    """Make the frame's next untried move; an add is one of them even while pairs remain."""
    pairs = list_pairs(board, rules, FROM_START)
    adds = 0
    if (board.adds_left or rules.unlimited_adds) and add_fits(board, rules, pairs):
        adds = min(board.adds_left, 1)
        board.wanted_add |= adds == 0
    if frame.tried == pairs + adds:
        return False
    frame.squares = board.squares
    if adds and frame.tried == (0 if frame.add_first else pairs):
        frame.pair = AN_ADD
        add_copies(board, rules)
    else:
        frame.pair = board.pairs[(frame.rotation + frame.tried) % pairs]
        first, second = ends_of(frame.pair)
        frame.first, frame.second = board.live[first], board.live[second]
        frame.first_rise, frame.second_rise = take_pair(board, rules, frame.pair)
    frame.tried += 1
    return True


@inner
def undo(board: LiveBoard, frame: Frame) -> None:
    board.squares = frame.squares
    if frame.pair == AN_ADD:
        board.live_count //= 2
        board.adds_left += 1
    else:
        first, second = ends_of(frame.pair)
        put_back(board, first, frame.first, frame.first_rise)
        put_back(board, second, frame.second, frame.second_rise)


@inlined
def move_made(frame: Frame) -> int:
    return AN_ADD if frame.pair == AN_ADD else move_of(frame.first, frame.second)


@inner
def _descend(
    board: LiveBoard, rules: FlatRules, memory: Memory, allowance: int, eager: bool
) -> tuple[int, int, int]:
    """(Result, nodes spent, length of the line). Only fully searched positions are noted dead."""
    frames, dead = memory.frames, memory.dead
    depth = nodes = 0
    slot_mask = np.uint64(len(dead) - 1)
    while board.live_count:
        nodes += 1 + board.live_count // NUMBERS_PER_NODE
        if nodes > allowance:
            return GAVE_UP, nodes, 0
        frame = frames[depth]
        # Cleared squares at the end matter only to an add.
        frame.key = key_of(board, board.squares if board.adds_left or rules.unlimited_adds else 0)
        frame.tried, frame.rotation = 0, random_below(board, _ROTATIONS)
        frame.add_first = eager and random_below(board, _EARLY_ADD_ODDS) == 0
        while dead[frame.key & slot_mask] == frame.key or not next_move(board, rules, frame):
            dead[frame.key & slot_mask] = frame.key
            if depth == 0:
                return NONE_EXISTS, nodes, 0
            depth -= 1
            frame = frames[depth]
            undo(board, frame)
        depth += 1
    return FOUND, nodes, depth


@inner
def _find_line(
    board: LiveBoard, rules: FlatRules, start: Start, budget: int, memory: Memory
) -> tuple[int, int]:
    """Leave a line in the frames; return the result and the line's length."""
    spent = restarts = 0
    allowance = _FIRST_NODES + _FIRST_NODES_PER_SQUARE * len(start.cells)
    # On a long board, nodes cost so much that a descent would never reach the end.
    allowance += len(start.cells) // (4 * NUMBERS_PER_NODE) * 2 * len(start.cells)
    while spent < budget:
        lay_out(board, rules, start)
        limit = min(allowance, budget - spent)
        eager = (restarts + 1) % _EAGER_EVERY == 0
        result, nodes, length = _descend(board, rules, memory, limit, eager)
        spent += nodes
        if result != GAVE_UP:
            return result, length
        restarts += 1
        allowance += allowance // _GROWTH_DIVISOR
    return GAVE_UP, 0


@entry
def find_lines(
    batch: Batch, rules: FlatRules, budget: int, boards: Records[LiveBoard], memory: Memory
) -> None:
    """Search for each task in turn."""
    board, offset = boards[0], 0
    for index in range(len(batch.tasks)):
        task = batch.tasks[index]
        for slot in range(len(memory.dead)):
            memory.dead[slot] = 0
        board.random_state, board.wanted_add = scramble(np.uint64(task.seed)), False
        start = Start(batch.cells[offset : offset + task.squares], task.adds)
        task.result, task.length = _find_line(board, rules, start, budget, memory)
        for depth in range(task.length):
            frame = memory.frames[depth]
            batch.lines[index, depth] = move_made(frame)
        task.wanted_add = board.wanted_add
        offset += task.squares
