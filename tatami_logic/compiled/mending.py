"""Search for givens that would let the techniques finish a stalled board."""

from typing import Annotated, NamedTuple, cast

import numpy as np

from ..model.terms import Mark
from .grid import NO_TROUBLE, STRIDE, Bytes, Integers, as_array, copy, load_room
from .jit import Records, dtype_of, entry
from .search import SearchWorkspace
from .solver import deduce, finished, load_givens, place

FOUND, NONE_EXISTS, OUT_OF_BUDGET = range(3)


class Option:
    """A given that could be added."""

    square: Annotated[int, np.int64]
    number: Annotated[int, np.int64]


class StalledBoard(NamedTuple):
    packed: Bytes
    cells: Bytes
    allowed: int
    options: Records[Option]


def stalled_board(room: bytes, cells: bytes, allowed: int, options: list[Mark]) -> StalledBoard:
    from_zero = [((row - 1) * STRIDE + column - 1, number - 1) for row, column, number in options]
    records = cast("Records[Option]", np.array(from_zero, dtype_of(Option)))
    return StalledBoard(as_array(room), as_array(cells), allowed, records)


@entry
def choose_givens(
    board: StalledBoard, budget: int, workspace: SearchWorkspace, chosen: Integers
) -> tuple[int, int]:
    """Try every way to fill `chosen` with indices of options; return (result, nodes spent).

    No solution is fixed beforehand: any choice that the techniques finish has exactly one.
    A choice is built on the deductions of its first part, which no further given can undo.
    """
    room, stack = workspace.rooms[0], workspace.stack
    allowed, options = board.allowed, board.options
    load_room(room, board.packed)
    load_givens(room, stack[0], board.cells)
    deduce(room, stack[0], allowed)
    depth = nodes = 0
    chosen[0] = -1
    while depth >= 0:
        chosen[depth] += 1
        if chosen[depth] == len(options):
            depth -= 1
            continue
        option = chosen[depth]
        square, number = options[option].square, options[option].number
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
def squares_left(board: StalledBoard, workspace: SearchWorkspace, left: Integers) -> None:
    """Fill `left` with how many squares stay empty after adding each option alone."""
    room, stack = workspace.rooms[0], workspace.stack
    allowed, options = board.allowed, board.options
    load_room(room, board.packed)
    load_givens(room, stack[0], board.cells)
    deduce(room, stack[0], allowed)
    for option in range(len(options)):
        square, number = options[option].square, options[option].number
        copy(room, stack[0], stack[1])
        if not stack[1].cell[square]:
            place(room, stack[1], square, number)
            deduce(room, stack[1], allowed)
        left[option] = stack[1].empty
