"""A room and a grid of candidates as fixed-size records, and the two ways to change a grid.

Records reach a function as one pointer, with no reference counting. Everything counts from 0.
A square is `row * STRIDE + column`; line `row` is a row, and line `STRIDE + column` a column.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..room import MAX_MAT, UPRIGHT, Line
from ..room import Room as PlainRoom
from .bits import lowest
from .jit import inlined, inner

STRIDE = 32
LINES = 2 * STRIDE
SQUARES = STRIDE * STRIDE
ROOM_HEADER = 3  # height, width and mat length come before a packed room's layout

NO_TROUBLE, NO_CANDIDATE, FORCED_CLASH, MAT_SHORT, LINE_SHORT, LINE_OVER = range(6)

ROOM = np.dtype(
    [
        ("height", np.int64),
        ("width", np.int64),
        ("mat_length", np.int64),
        ("lines", np.int64),  # a bit for each line that the room has
        ("mat_count", np.int64),
        ("whole", np.int32, LINES),  # all the squares of each line
        ("quota", np.int8, LINES),
        ("rest", np.int32, LINES),  # the squares outside the mats that lie along the line
        ("rest_quota", np.int8, LINES),
        ("mat_line", np.uint8, SQUARES),  # the line along which each square's mat lies
        ("mat", np.int32, SQUARES),  # the mat's squares on that line
        ("mat_start", np.int16, SQUARES),  # each mat's first square
    ],
    align=True,
)
GRID = np.dtype(
    [
        ("empty", np.int64),
        ("trouble", np.int64),
        ("trouble_at", np.int64),  # a square or a line, by the kind of trouble
        ("trouble_number", np.int64),
        ("queued", np.int64),
        ("uncounted", np.int64, MAX_MAT),  # by number: the lines changed since last counted
        ("unspaced", np.int64, MAX_MAT),  # likewise, since their runs were last looked at
        ("can", np.int32, (MAX_MAT, LINES)),
        ("written", np.int32, (MAX_MAT, LINES)),
        ("candidates", np.int16, SQUARES),
        ("cell", np.uint8, SQUARES),  # the written number plus one, or 0
        ("queue", np.uint16, SQUARES * MAX_MAT),  # removals whose consequences are still to draw
    ],
    align=True,
)

Room: TypeAlias = Any
Grid: TypeAlias = Any
Records: TypeAlias = NDArray[Any]
Bytes: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.int64]


def as_array(data: bytes) -> Bytes:
    """Writable, like every other array here, so that numba compiles each function once."""
    return np.frombuffer(bytearray(data), np.uint8)


def line_of(room: PlainRoom, line: int) -> Line:
    """The row or column that compiled code numbers so."""
    return room.lines[line if line < STRIDE else room.height + line - STRIDE]


@inlined
def square_at(line: int, place: int) -> int:
    return line * STRIDE + place if line < STRIDE else place * STRIDE + line - STRIDE


@inlined
def row_of(square: int) -> int:
    return square >> 5 & 31


@inlined
def column_of(square: int) -> int:
    return square & 31


@inlined
def bit_on(line: int, square: int) -> int:
    """A square's bit in the masks of one of its two lines."""
    return 1 << (column_of(square) if line < STRIDE else row_of(square))


@inner
def load_room(room: Room, packed: Bytes) -> None:
    height, width, length = np.int64(packed[0]), np.int64(packed[1]), np.int64(packed[2])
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
            room.mat[square] = ((1 << length) - 1) << (place - (code & (UPRIGHT - 1)))
            room.rest[line] &= ~(1 << place)
            starts_mat = code & (UPRIGHT - 1) == 0
            room.rest_quota[line] -= starts_mat
            room.mat_start[mats] = square
            mats += starts_mat
    room.mat_count = mats


@inner
def clear(room: Room, grid: Grid) -> None:
    """Empty the grid: every square can hold every number."""
    grid.empty = room.height * room.width
    grid.trouble = NO_TROUBLE
    grid.queued = 0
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
def copy(room: Room, source: Grid, target: Grid) -> None:
    """Copy a grid on which deduction has ended."""
    target.empty = source.empty
    target.trouble = source.trouble
    target.queued = 0
    for number in range(room.mat_length):
        target.uncounted[number] = target.unspaced[number] = 0
        for line in range(LINES):
            target.can[number, line] = source.can[number, line]
            target.written[number, line] = source.written[number, line]
    for square in range(room.height * STRIDE):
        target.candidates[square] = source.candidates[square]
        target.cell[square] = source.cell[square]


@inner
def save_cells(room: Room, grid: Grid, cells: Bytes) -> None:
    for row in range(room.height):
        for column in range(room.width):
            cells[row * room.width + column] = grid.cell[row * STRIDE + column]


@inlined
def note_trouble(grid: Grid, kind: int, at: int, number: int) -> None:
    if grid.trouble == NO_TROUBLE:
        grid.trouble, grid.trouble_at, grid.trouble_number = kind, at, number


@inlined
def enqueue(grid: Grid, square: int, number: int) -> None:
    grid.queue[grid.queued & 0xFFFF] = square << 4 | number
    grid.queued += 1


@inlined
def remove(grid: Grid, square: int, number: int) -> None:
    """Take away a candidate that the square still has."""
    # Masking an index shows the compiler that it isn't negative, which saves a test at each use.
    square, number = square & (SQUARES - 1), number & 15
    row, column = row_of(square), column_of(square)
    grid.candidates[square] &= ~(1 << number)
    grid.can[number, row] &= ~(1 << column)
    grid.can[number, STRIDE + column] &= ~(1 << row)
    grid.uncounted[number] |= 1 << row | 1 << (STRIDE + column)
    enqueue(grid, square, number)


@inlined
def write(grid: Grid, square: int, number: int) -> None:
    """Write a number in an empty square, which loses its other candidates."""
    square, number = square & (SQUARES - 1), number & 15
    row, column = row_of(square), column_of(square)
    grid.cell[square] = number + 1
    grid.empty -= 1
    grid.written[number, row] |= 1 << column
    grid.written[number, STRIDE + column] |= 1 << row
    grid.uncounted[number] |= 1 << row | 1 << (STRIDE + column)
    others = grid.candidates[square] & ~(1 << number)
    while others:
        remove(grid, square, lowest(others))
        others &= others - 1
