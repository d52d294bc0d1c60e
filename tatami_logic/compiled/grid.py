"""A room and a grid of candidates as fixed-size records, and the two ways to change a grid.

Records reach a function as one pointer, with no reference counting. Everything counts from 0.
A square is `row * STRIDE + column`; line `row` is a row, and line `STRIDE + column` a column.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from noguess_core.compiling.bits import lowest, wide

from ..model.room import MAX_MAT, UPRIGHT, Line, Room
from ..model.terms import Square
from .jit import inlined, inner

STRIDE_BITS = 5
STRIDE = 1 << STRIDE_BITS
LINES = 2 * STRIDE
SQUARES = STRIDE * STRIDE
NUMBER_BITS = MAX_MAT.bit_length()
ROOM_HEADER = 3  # height, width and mat length come before a packed room's layout
PLACE_IN_MAT = UPRIGHT - 1  # the rest of a layout's byte

# Masking an index shows the compiler that it isn't negative, which saves a test at each use.
PLACE_MASK = STRIDE - 1
LINE_MASK = LINES - 1
SQUARE_MASK = SQUARES - 1
NUMBER_MASK = (1 << NUMBER_BITS) - 1
QUEUE_MASK = (SQUARES << NUMBER_BITS) - 1

NO_TROUBLE, NO_CANDIDATE, FORCED_CLASH, MAT_SHORT, LINE_SHORT, LINE_OVER = range(6)
REST_OVER, REST_SHORT, RUNS_SHORT = range(6, 9)  # these count only inside a what-if

Bytes: TypeAlias = NDArray[np.uint8]
Integers: TypeAlias = NDArray[np.integer[Any]]


class RoomMasks:
    """A room's lines and mats, as masks with a bit for each square of a line."""

    height: Annotated[int, np.int64]
    width: Annotated[int, np.int64]
    mat_length: Annotated[int, np.int64]
    lines: Annotated[int, np.int64]  # a bit for each line that the room has
    mat_count: Annotated[int, np.int64]
    whole: Annotated[Integers, np.int32, LINES]  # all the squares of each line
    quota: Annotated[Integers, np.int8, LINES]
    rest: Annotated[Integers, np.int32, LINES]  # those outside the mats that lie along the line
    rest_quota: Annotated[Integers, np.int8, LINES]
    mat_line: Annotated[Integers, np.uint8, SQUARES]  # the line along which each square's mat lies
    mat: Annotated[Integers, np.int32, SQUARES]  # the mat's squares on that line
    mat_start: Annotated[Integers, np.int16, SQUARES]  # each mat's first square


class Grid:
    """What is written and what is still possible, and the changes not yet followed up."""

    empty: Annotated[int, np.int64]
    trouble: Annotated[int, np.int64]
    trouble_place: Annotated[int, np.int64]  # a square or a line, by the kind of trouble
    trouble_number: Annotated[int, np.int64]
    queued: Annotated[int, np.int64]
    watches_mats: Annotated[bool, np.bool_]  # whether to follow up what a written square loses
    uncounted: Annotated[Integers, np.int64, MAX_MAT]  # by number: lines changed since counted
    unspaced: Annotated[Integers, np.int64, MAX_MAT]  # likewise, since their runs were looked at
    can: Annotated[Integers, np.int32, (MAX_MAT, LINES)]
    written: Annotated[Integers, np.int32, (MAX_MAT, LINES)]
    candidates: Annotated[Integers, np.int16, SQUARES]
    cell: Annotated[Integers, np.uint8, SQUARES]  # the written number plus one, or 0
    queue: Annotated[Integers, np.uint16, SQUARES * MAX_MAT]  # removals still to follow up


def as_array(data: bytes) -> Bytes:
    """Writable, like every other array here, so that numba compiles each function once."""
    return np.frombuffer(bytearray(data), np.uint8)


def line_of(room: Room, line: int) -> Line:
    """The row or column that compiled code numbers so."""
    return room.lines[line if line < STRIDE else room.height + line - STRIDE]


def square_of(square: int) -> Square:
    """The square that compiled code numbers so."""
    return square // STRIDE + 1, square % STRIDE + 1


def code_of(square: Square) -> int:
    """The reverse of `square_of`."""
    return (square[0] - 1) * STRIDE + square[1] - 1


@inlined
def square_at(line: int, place: int) -> int:
    return line * STRIDE + place if line < STRIDE else place * STRIDE + line - STRIDE


@inlined
def row_of(square: int) -> int:
    return square >> STRIDE_BITS & PLACE_MASK


@inlined
def column_of(square: int) -> int:
    return square & PLACE_MASK


@inlined
def bit_on(line: int, square: int) -> int:
    """A square's bit in the masks of one of its two lines."""
    return 1 << (column_of(square) if line < STRIDE else row_of(square))


@inner
def load_room(room: RoomMasks, packed: Bytes) -> None:
    height, width, length = wide(packed[0]), wide(packed[1]), wide(packed[2])
    room.height, room.width, room.mat_length = height, width, length
    room.lines = (1 << height) - 1 | ((1 << width) - 1) << STRIDE
    for first, lines, squares in ((0, height, width), (STRIDE, width, height)):
        for line in range(first, first + lines):
            room.whole[line] = room.rest[line] = (1 << squares) - 1
            room.quota[line] = room.rest_quota[line] = squares // length
    mats = 0
    for row in range(height):
        for column in range(width):
            code = packed[ROOM_HEADER + row * width + column]
            line, place = (STRIDE + column, row) if code & UPRIGHT else (row, column)
            square = row * STRIDE + column
            room.mat_line[square] = line
            room.mat[square] = ((1 << length) - 1) << (place - (code & PLACE_IN_MAT))
            room.rest[line] &= ~(1 << place)
            starts_mat = code & PLACE_IN_MAT == 0
            room.rest_quota[line] -= starts_mat
            room.mat_start[mats] = square
            mats += starts_mat
    room.mat_count = mats


@inner
def clear(room: RoomMasks, grid: Grid) -> None:
    """Empty the grid: every square can hold every number."""
    grid.empty = room.height * room.width
    grid.trouble = NO_TROUBLE
    grid.queued, grid.watches_mats = 0, True
    for number in range(room.mat_length):
        grid.uncounted[number] = grid.unspaced[number] = 0
        for line in range(LINES):
            grid.can[number, line] = room.whole[line]
            grid.written[number, line] = 0
    everything = (1 << room.mat_length) - 1
    for square in range(room.height * STRIDE):
        grid.candidates[square] = everything
        grid.cell[square] = 0


@inner
def copy(room: RoomMasks, source: Grid, target: Grid) -> None:
    """Copy a grid on which deduction has ended."""
    target.empty = source.empty
    target.trouble = source.trouble
    target.queued, target.watches_mats = 0, source.watches_mats
    for number in range(room.mat_length):
        target.uncounted[number] = target.unspaced[number] = 0
        for line in range(LINES):
            target.can[number, line] = source.can[number, line]
            target.written[number, line] = source.written[number, line]
    for square in range(room.height * STRIDE):
        target.candidates[square] = source.candidates[square]
        target.cell[square] = source.cell[square]


@inner
def save_cells(room: RoomMasks, grid: Grid, cells: Bytes) -> None:
    for row in range(room.height):
        for column in range(room.width):
            cells[row * room.width + column] = grid.cell[row * STRIDE + column]


@inlined
def note_trouble(grid: Grid, kind: int, index: int, number: int) -> None:
    if grid.trouble == NO_TROUBLE:
        grid.trouble, grid.trouble_place, grid.trouble_number = kind, index, number


@inlined
def enqueue(grid: Grid, square: int, number: int) -> None:
    grid.queue[grid.queued & QUEUE_MASK] = square << NUMBER_BITS | number
    grid.queued += 1


@inlined
def dequeue(grid: Grid) -> tuple[int, int]:
    """The square and the number of the latest removal."""
    grid.queued -= 1
    removal = grid.queue[grid.queued & QUEUE_MASK]
    return removal >> NUMBER_BITS & SQUARE_MASK, removal & NUMBER_MASK


@inlined
def remove(grid: Grid, square: int, number: int) -> None:
    """Take away a candidate that the square still has."""
    square, number = square & SQUARE_MASK, number & NUMBER_MASK
    row, column = row_of(square), column_of(square)
    grid.candidates[square] &= ~(1 << number)
    grid.can[number, row] &= ~(1 << column)
    grid.can[number, STRIDE + column] &= ~(1 << row)
    grid.uncounted[number] |= 1 << row | 1 << (STRIDE + column)
    enqueue(grid, square, number)


@inlined
def write(grid: Grid, square: int, number: int) -> None:
    """Write a number in an empty square, which loses its other candidates."""
    square, number = square & SQUARE_MASK, number & NUMBER_MASK
    row, column = row_of(square), column_of(square)
    grid.cell[square] = number + 1
    grid.empty -= 1
    grid.written[number, row] |= 1 << column
    grid.written[number, STRIDE + column] |= 1 << row
    grid.uncounted[number] |= 1 << row | 1 << (STRIDE + column)
    others, queued = grid.candidates[square] & ~(1 << number), grid.queued
    while others:
        remove(grid, square, lowest(others))
        others &= others - 1
    if not grid.watches_mats:
        grid.queued = queued
