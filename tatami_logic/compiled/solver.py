"""Deduction: apply the techniques, cheapest first, until they stall or reach a contradiction."""

from noguess_core.compiling.bits import count, lowest, only_if, wide

from ..model.terms import require_every_technique
from . import techniques as use
from .grid import (
    FORCED_CLASH,
    LINE_MASK,
    LINE_OVER,
    LINE_SHORT,
    MAT_SHORT,
    NO_CANDIDATE,
    NO_TROUBLE,
    NUMBER_MASK,
    SQUARE_MASK,
    STRIDE,
    Bytes,
    Grid,
    RoomMasks,
    bit_on,
    clear,
    column_of,
    dequeue,
    enqueue,
    note_trouble,
    remove,
    row_of,
    square_at,
    write,
)
from .jit import inlined, inner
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

_ON_CHANGED_LINES = LINE_FULL | LINE_NEEDS | MAT_SUPPLY | RUN_SPACING
require_every_technique(
    "the solver", TOUCH | MAT_TAKEN | LAST_NUMBER | MAT_PLACE | _ON_CHANGED_LINES
)


@inlined
def remove_along(grid: Grid, line: int, squares: int, number: int) -> None:
    while squares:
        remove(grid, square_at(line, lowest(squares)), number)
        squares &= squares - 1


@inner
def place(room: RoomMasks, grid: Grid, square: int, number: int) -> None:
    """Write a number, and take it from the squares that it touches and from its mat."""
    square, number = square & SQUARE_MASK, number & NUMBER_MASK
    if not grid.candidates[square] >> number & 1:
        note_trouble(grid, wide(FORCED_CLASH), square, number)
        return
    write(grid, square, number)
    along = room.mat_line[square] & LINE_MASK
    across = STRIDE + column_of(square) if along < STRIDE else row_of(square)
    can, bit = grid.can[number, along], bit_on(along, square)
    lost = use.touch(can, bit) | use.mat_taken(can, bit, room.mat[square])
    remove_along(grid, along, lost, number)
    remove_along(grid, across, use.touch(grid.can[number, across], bit_on(across, square)), number)


@inlined
def place_along(room: RoomMasks, grid: Grid, line: int, squares: int, number: int) -> None:
    while squares:
        place(room, grid, square_at(line, lowest(squares)), number)
        squares &= squares - 1


@inlined
def watch_square(room: RoomMasks, grid: Grid, square: int, number: int) -> None:
    """Note a square with no candidate, or its mat with no place for the number."""
    if grid.candidates[square] == 0:
        note_trouble(grid, wide(NO_CANDIDATE), square, number)
    if grid.can[number, room.mat_line[square]] & room.mat[square] == 0:
        note_trouble(grid, wide(MAT_SHORT), square, number)


@inlined
def watch_line(room: RoomMasks, grid: Grid, line: int, number: int) -> None:
    """Note a line with more of a number than its quota, or too few places for it."""
    if count(grid.written[number, line]) > room.quota[line]:
        note_trouble(grid, wide(LINE_OVER), line, number)
    if count(grid.can[number, line]) < room.quota[line]:
        note_trouble(grid, wide(LINE_SHORT), line, number)


@inner
def force_mats(room: RoomMasks, grid: Grid, allowed: int) -> None:
    """Tier 1: follow up each queued removal in its square and its mat."""
    while grid.queued and grid.trouble == NO_TROUBLE:
        square, number = dequeue(grid)
        watch_square(room, grid, square, number)
        line = room.mat_line[square] & LINE_MASK
        taken = use.mat_place(grid.can[number, line], grid.written[number, line], room.mat[square])
        if only_if(allowed & MAT_PLACE != 0, taken):
            place(room, grid, square_at(line, lowest(taken)), number)
        only = use.last_number(grid.candidates[square])
        if only_if(grid.cell[square] == 0, only):
            place(room, grid, square, lowest(only))


@inner
def count_lines(room: RoomMasks, grid: Grid, allowed: int) -> bool:
    """Tier 2: count each changed line once. True if that wrote or removed anything."""
    progress = False
    for number in range(room.mat_length):
        lines = grid.uncounted[number]
        grid.uncounted[number] = 0
        grid.unspaced[number] |= lines
        while lines:
            line = lowest(lines) & LINE_MASK
            lines &= lines - 1
            can, written = grid.can[number, line], grid.written[number, line]
            quota, rest_quota = room.quota[line], room.rest_quota[line]
            lost = only_if(allowed & LINE_FULL != 0, use.line_full(can, written, quota))
            taken = only_if(allowed & LINE_NEEDS != 0, use.line_needs(can, written, quota))
            if allowed & MAT_SUPPLY:
                rest = only_if(rest_quota < quota, room.rest[line])
                rest_lost, rest_taken = use.mat_supply(can, written, rest, rest_quota)
                lost, taken = lost | rest_lost, taken | rest_taken
            watch_line(room, grid, line, number)
            if lost | taken:
                remove_along(grid, line, lost, number)
                place_along(room, grid, line, taken, number)
                progress = True
    return progress


@inner
def space_runs(room: RoomMasks, grid: Grid) -> bool:
    """Tier 3: use run spacing once. True if that wrote anything."""
    for number in range(room.mat_length):
        while grid.unspaced[number]:
            line = lowest(grid.unspaced[number])
            grid.unspaced[number] &= ~(1 << line)
            can, written = grid.can[number, line], grid.written[number, line]
            taken = use.run_spacing(can, written, room.quota[line])
            if taken:
                place_along(room, grid, line, taken, number)
                return True
    return False


@inner
def deduce(room: RoomMasks, grid: Grid, allowed: int) -> int:
    """Deduce all that the allowed techniques can, and return the hardest tier that was needed.

    A tier is tried only once those below have stalled, so it is also the lowest that would do.
    """
    hardest = 1
    while True:
        force_mats(room, grid, allowed)
        if grid.trouble != NO_TROUBLE:
            return hardest
        if count_lines(room, grid, allowed):
            hardest = max(hardest, 2)
        elif grid.trouble != NO_TROUBLE or not grid.empty:
            return hardest
        elif allowed & RUN_SPACING and space_runs(room, grid):
            hardest = 3
        else:
            return hardest


@inner
def load_givens(room: RoomMasks, grid: Grid, cells: Bytes) -> None:
    clear(room, grid)
    place_givens(room, grid, cells)


@inner
def place_givens(room: RoomMasks, grid: Grid, cells: Bytes) -> None:
    for row in range(room.height):
        for column in range(room.width):
            given = cells[row * room.width + column]
            if given:
                place(room, grid, row * STRIDE + column, given - 1)


@inner
def reopen(room: RoomMasks, grid: Grid, gained: int) -> None:
    """Have a stalled grid looked at afresh, for deduction to go on with the `gained` techniques."""
    for number in range(room.mat_length):
        grid.uncounted[number] = room.lines if gained & _ON_CHANGED_LINES else 0
    grid.watches_mats |= gained & MAT_PLACE != 0
    for mat in range(room.mat_count if gained & MAT_PLACE else 0):
        square = room.mat_start[mat] & SQUARE_MASK
        line = room.mat_line[square] & LINE_MASK
        for number in range(room.mat_length):
            if use.mat_place(grid.can[number, line], grid.written[number, line], room.mat[square]):
                enqueue(grid, square, number)


@inlined
def finished(grid: Grid) -> bool:
    return grid.empty == 0 and grid.trouble == NO_TROUBLE


@inner
def obeys_rules(room: RoomMasks, grid: Grid) -> bool:
    """Whether rules 1 to 3 hold on a full grid. This is the last word before `logic`."""
    faults = 0
    for number in range(room.mat_length):
        lines = room.lines
        while lines:
            line = lowest(lines) & LINE_MASK
            lines &= lines - 1
            written = grid.written[number, line]
            faults |= count(written) ^ room.quota[line] | written & written >> 1
        for mat in range(room.mat_count):
            square = room.mat_start[mat] & SQUARE_MASK
            faults |= count(grid.written[number, room.mat_line[square]] & room.mat[square]) ^ 1
    return faults == 0
