"""Search for givens that would let the techniques finish a stalled board."""

import numpy as np

from .grid import (
    NO_TROUBLE,
    STRIDE,
    Bytes,
    Numbers,
    Records,
    copy,
    load_room,
)
from .jit import entry
from .solver import deduce, finished, load_givens, place

FOUND, NONE_EXISTS, OUT_OF_BUDGET = range(3)
ROW, COLUMN, NUMBER = range(3)


@entry
def choose_givens(
    packed: Bytes,
    cells: Bytes,
    allowed: int,
    options: Numbers,
    budget: int,
    rooms: Records,
    stack: Records,
    chosen: Numbers,
) -> tuple[int, int]:
    """Try every way to fill `chosen` with indices of `options`; return (result, nodes spent).

    No solution is fixed beforehand: any choice that the techniques finish has exactly one.
    A choice is built on the deductions of its first part, which no further given can undo.
    """
    room = rooms[0]
    load_room(room, packed)
    load_givens(room, stack[0], cells)
    deduce(room, stack[0], allowed)
    depth = nodes = 0
    chosen[0] = -1
    while depth >= 0:
        chosen[depth] += 1
        if chosen[depth] == len(options):
            depth -= 1
            continue
        option = chosen[depth]
        square = (options[option, ROW] - 1) * STRIDE + options[option, COLUMN] - 1
        number = options[option, NUMBER] - 1
        if stack[depth].cell[square] or not stack[depth].candidates[square] >> number & 1:
            continue
        if nodes >= budget:
            return OUT_OF_BUDGET, nodes
        nodes += 1
        grid = stack[depth + 1]
        copy(room, stack[depth], grid)
        place(room, grid, square, number)
        deduce(room, grid, allowed)
        if finished(grid):
            for unused in range(depth + 1, len(chosen)):
                chosen[unused] = option
            return FOUND, nodes
        if grid.trouble == NO_TROUBLE and depth + 1 < len(chosen):
            depth += 1
            chosen[depth] = option
    return NONE_EXISTS, nodes


@entry
def squares_left(
    packed: Bytes, cells: Bytes, allowed: int, options: Numbers, rooms: Records, stack: Records
) -> Numbers:
    """How many squares stay empty after adding each option alone."""
    room, left = rooms[0], np.empty(len(options), np.int64)
    load_room(room, packed)
    load_givens(room, stack[0], cells)
    deduce(room, stack[0], allowed)
    for option in range(len(options)):
        square = (options[option, ROW] - 1) * STRIDE + options[option, COLUMN] - 1
        copy(room, stack[0], stack[1])
        if not stack[1].cell[square]:
            place(room, stack[1], square, options[option, NUMBER] - 1)
            deduce(room, stack[1], allowed)
        left[option] = stack[1].empty
    return left
