"""One round: all that the easiest useful tier would write, given only the numbers written so far.

The walkthrough and the grader are both built on it.
"""

from typing import Any, TypeAlias

import numpy as np

from ..room import MAX_MAT
from . import techniques as use
from .bits import lowest, wide
from .grid import (
    GRID,
    LINES,
    NO_TROUBLE,
    ROOM,
    SQUARES,
    STRIDE,
    Bytes,
    Grid,
    Records,
    Room,
    bit_on,
    clear,
    column_of,
    load_room,
    remove,
    row_of,
    square_at,
    write,
)
from .jit import entry, inner
from .solver import watch_line, watch_square
from .techniques import (
    LAST_NUMBER,
    LINE_FULL,
    LINE_NEEDS,
    MAT_PLACE,
    MAT_SUPPLY,
    MAT_TAKEN,
    RUN_SPACING,
    TOUCH,
)

# A use of a writing technique: it looked at `scope` on `line`, and writes `number` in `squares`.
TECHNIQUE, LINE, NUMBER, SCOPE, TAKEN = range(5)
ROUND = np.dtype(
    [
        ("count", np.int64),
        ("uses", np.int32, (2 * SQUARES + 3 * LINES * MAX_MAT, 5)),
        ("cause", np.uint8, (SQUARES, MAX_MAT)),  # the easiest technique that removes a candidate
        ("origin", np.int16, (SQUARES, MAX_MAT)),  # its written square, or for tier 2 its line
    ],
    align=True,
)
Round: TypeAlias = Any


def round_workspace() -> tuple[Records, Records, Records]:
    return np.zeros(1, ROOM), np.zeros(1, GRID), np.zeros(1, ROUND)


@inner
def _rule_out(
    grid: Grid, found: Round, line: int, squares: int, number: int, cause: int, origin: int
) -> None:
    while squares:
        square = square_at(line, lowest(squares))
        squares &= squares - 1
        remove(grid, square, number)
        found.cause[square, number], found.origin[square, number] = cause, origin


@inner
def _note_use(found: Round, technique: int, line: int, number: int, scope: int, taken: int) -> None:
    if taken:
        noted = found.uses[found.count]
        noted[TECHNIQUE], noted[LINE], noted[NUMBER] = technique, line, number
        noted[SCOPE], noted[TAKEN] = scope, taken
        found.count += 1


@inner
def _remove_around_written(room: Room, grid: Grid, found: Round) -> None:
    for cause in (MAT_TAKEN, TOUCH):
        for row in range(room.height):
            for square in range(row * STRIDE, row * STRIDE + room.width):
                if not grid.cell[square]:
                    continue
                number, along = grid.cell[square] - 1, wide(room.mat_line[square])
                for line in (row_of(square), STRIDE + column_of(square)):
                    can, bit = grid.can[number, line], bit_on(line, square)
                    if cause == TOUCH:
                        lost = use.touch(can, bit)
                    else:
                        lost = use.mat_taken(can, bit, room.mat[square]) if line == along else 0
                    _rule_out(grid, found, line, lost, number, cause, square)


@inner
def _remove_by_counting(room: Room, grid: Grid, found: Round, allowed: int) -> None:
    for cause in (LINE_FULL, MAT_SUPPLY):
        lines = room.lines if allowed & cause else 0
        while lines:
            line = lowest(lines)
            lines &= lines - 1
            for number in range(room.mat_length):
                can, written = grid.can[number, line], grid.written[number, line]
                lost = 0
                if cause == LINE_FULL:
                    lost = use.line_full(can, written, room.quota[line])
                elif room.rest_quota[line] < room.quota[line]:
                    lost, _ = use.mat_supply(can, written, room.rest[line], room.rest_quota[line])
                _rule_out(grid, found, line, lost, number, cause, line)


@inner
def _note_forced_mats(room: Room, grid: Grid, found: Round, allowed: int) -> None:
    for row in range(room.height):
        for column in range(room.width):
            square = row * STRIDE + column
            if grid.cell[square]:
                continue
            candidates, line = grid.candidates[square], wide(room.mat_line[square])
            if use.last_number(candidates):
                bit = 1 << column
                _note_use(found, wide(LAST_NUMBER), row, lowest(candidates), bit, bit)
            mat = wide(room.mat[square])
            for number in range(room.mat_length if allowed & MAT_PLACE else 0):
                taken = use.mat_place(grid.can[number, line], grid.written[number, line], mat)
                taken &= bit_on(line, square)
                _note_use(found, wide(MAT_PLACE), line, number, mat, taken)


@inner
def _note_line_uses(room: Room, grid: Grid, found: Round, technique: int) -> None:
    lines = room.lines
    while lines:
        line = lowest(lines)
        lines &= lines - 1
        scope = wide(room.rest[line] if technique == MAT_SUPPLY else room.whole[line])
        for number in range(room.mat_length):
            can, written = grid.can[number, line], grid.written[number, line]
            taken = 0
            if technique == LINE_NEEDS:
                taken = use.line_needs(can, written, room.quota[line])
            elif technique == RUN_SPACING:
                taken = use.run_spacing(can, written, room.quota[line])
            elif room.rest_quota[line] < room.quota[line]:
                _, taken = use.mat_supply(can, written, scope, room.rest_quota[line])
            _note_use(found, technique, line, number, scope, taken)


@inner
def survey(room: Room, grid: Grid, found: Round, cells: Bytes, allowed: int) -> int:
    """Fill `found` for the lowest tier that would write anything, and return it; 0 at a stall."""
    clear(room, grid)
    found.count = 0
    for row in range(room.height):
        for column in range(room.width):
            square = row * STRIDE + column
            for number in range(MAX_MAT):
                found.cause[square, number] = 0
            if cells[row * room.width + column]:
                write(grid, square, cells[row * room.width + column] - 1)
    _remove_around_written(room, grid, found)
    _note_forced_mats(room, grid, found, allowed)
    if found.count:
        return 1
    _remove_by_counting(room, grid, found, allowed)
    _note_forced_mats(room, grid, found, allowed)
    for technique in (LINE_NEEDS, MAT_SUPPLY, RUN_SPACING):
        if technique == RUN_SPACING and found.count:
            return 2
        if allowed & technique:
            _note_line_uses(room, grid, found, technique)
    return 3 if found.count else 0


@entry
def survey_board(
    packed: Bytes, cells: Bytes, allowed: int, rooms: Records, grids: Records, rounds: Records
) -> int:
    """As `survey`, and note any contradiction in the grid."""
    room, grid = rooms[0], grids[0]
    load_room(room, packed)
    tier = survey(room, grid, rounds[0], cells, allowed)
    for number in range(room.mat_length):
        for row in range(room.height):
            for square in range(row * STRIDE, row * STRIDE + room.width):
                watch_square(room, grid, square, number)
        for line in range(LINES):
            if room.lines >> line & 1:
                watch_line(room, grid, line, number)
    return tier if grid.trouble == NO_TROUBLE else 0
