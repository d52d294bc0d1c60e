"""One round: all that the easiest useful tier would write, given only the numbers written so far.

The walkthrough, the review and the grade of a stuck board are built on it.
"""

from typing import Annotated, NamedTuple

import numpy as np

from noguess_core.compiling.bits import lowest, only_if, wide

from ..model.room import MAX_MAT
from ..model.terms import require_every_technique
from . import techniques as use
from .grid import (
    LINE_MASK,
    LINES,
    NO_TROUBLE,
    NUMBER_MASK,
    SQUARE_MASK,
    SQUARES,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    bit_on,
    clear,
    column_of,
    load_room,
    remove,
    row_of,
    square_at,
    write,
)
from .jit import Records, dtype_of, entry, inner, new_records
from .solver import watch_line, watch_square
from .techniques import (
    EVERY_TECHNIQUE,
    LAST_NUMBER,
    LINE_FULL,
    LINE_NEEDS,
    MAT_PLACE,
    MAT_SUPPLY,
    MAT_TAKEN,
    RUN_SPACING,
    TOUCH,
    TechniqueBits,
)

# A removal is credited to the first technique here that makes it.
REMOVE_AROUND_WRITTEN = (MAT_TAKEN, TOUCH)
REMOVE_BY_COUNTING = (LINE_FULL, MAT_SUPPLY)
require_every_technique(
    "a round",
    sum({*REMOVE_AROUND_WRITTEN, *REMOVE_BY_COUNTING})
    | LAST_NUMBER | MAT_PLACE | LINE_NEEDS | MAT_SUPPLY | RUN_SPACING,
)  # fmt: skip

STRUCK = EVERY_TECHNIQUE + 1
"""The cause of a removal that was made from outside."""

_MOST_USES = 2 * SQUARES + 3 * LINES * MAX_MAT  # two techniques write by square, three by line


class Use:
    """A technique looked at the squares `scope` of `line`, and writes `number` in those `taken`."""

    technique: Annotated[int, TechniqueBits]
    line: Annotated[int, np.int32]
    number: Annotated[int, np.int32]
    scope: Annotated[int, np.int32]
    taken: Annotated[int, np.int32]


class RoundNotes:
    """What a round would write, and why each candidate that is gone went."""

    struck: Annotated[Integers, np.int16, SQUARES]  # set by the caller: candidates taken as gone
    every_tier: Annotated[bool, np.bool_]  # likewise: whether to note the harder tiers' uses too
    use_count: Annotated[int, np.int64]
    uses: Annotated[Records[Use], dtype_of(Use), _MOST_USES]
    cause: Annotated[Integers, TechniqueBits, (SQUARES, MAX_MAT)]  # the easiest that removes it
    origin: Annotated[Integers, np.int16, (SQUARES, MAX_MAT)]  # its written square, or its line


class RoundWorkspace(NamedTuple):
    """One room, a grid and a spare one, and one set of notes."""

    rooms: Records[RoomMasks]
    grids: Records[Grid]
    notes: Records[RoundNotes]


def round_workspace() -> RoundWorkspace:
    return RoundWorkspace(new_records(RoomMasks), new_records(Grid, 2), new_records(RoundNotes))


@inner
def _rule_out(
    grid: Grid, notes: RoundNotes, line: int, squares: int, number: int, cause: int, origin: int
) -> None:
    while squares:
        square = square_at(line, lowest(squares))
        squares &= squares - 1
        remove(grid, square, number)
        notes.cause[square, number], notes.origin[square, number] = cause, origin


@inner
def _note_use(
    notes: RoundNotes, technique: int, line: int, number: int, scope: int, taken: int
) -> None:
    if taken:
        noted = notes.uses[notes.use_count]
        noted.technique, noted.line, noted.number = technique, line, number
        noted.scope, noted.taken = scope, taken
        notes.use_count += 1


@inner
def _remove_around_written(room: RoomMasks, grid: Grid, notes: RoundNotes, allowed: int) -> None:
    for cause in REMOVE_AROUND_WRITTEN:
        for row in range(room.height if allowed & cause else 0):
            for square in range(row * STRIDE, row * STRIDE + room.width):
                if not grid.cell[square]:
                    continue
                number, along = grid.cell[square] - 1, wide(room.mat_line[square])
                for line in (row_of(square), STRIDE + column_of(square)):
                    can, bit = grid.can[number, line], bit_on(line, square)
                    lost = 0
                    if cause == TOUCH:
                        lost = use.touch(can, bit)
                    elif cause == MAT_TAKEN and line == along:
                        lost = use.mat_taken(can, bit, room.mat[square])
                    _rule_out(grid, notes, line, lost, number, cause, square)


@inner
def _remove_by_counting(room: RoomMasks, grid: Grid, notes: RoundNotes, allowed: int) -> None:
    for cause in REMOVE_BY_COUNTING:
        lines = room.lines if allowed & cause else 0
        while lines:
            line = lowest(lines)
            lines &= lines - 1
            for number in range(room.mat_length):
                can, written = grid.can[number, line], grid.written[number, line]
                lost = 0
                if cause == LINE_FULL:
                    lost = use.line_full(can, written, room.quota[line])
                elif cause == MAT_SUPPLY and room.rest_quota[line] < room.quota[line]:
                    lost, _ = use.mat_supply(can, written, room.rest[line], room.rest_quota[line])
                _rule_out(grid, notes, line, lost, number, cause, line)


@inner
def _note_forced_mats(room: RoomMasks, grid: Grid, notes: RoundNotes, allowed: int) -> None:
    for row in range(room.height):
        empty = wide(room.whole[row])
        for number in range(room.mat_length):
            empty &= ~grid.written[number, row]
        while empty:
            square, bit = row * STRIDE + lowest(empty) & SQUARE_MASK, empty & -empty
            empty &= empty - 1
            candidates, line = wide(grid.candidates[square]), room.mat_line[square] & LINE_MASK
            if allowed & LAST_NUMBER and use.last_number(candidates):
                _note_use(notes, wide(LAST_NUMBER), row, lowest(candidates), bit, bit)
            mat, numbers = wide(room.mat[square]), only_if(allowed & MAT_PLACE != 0, candidates)
            while numbers:
                number = lowest(numbers) & NUMBER_MASK
                numbers &= numbers - 1
                taken = use.mat_place(grid.can[number, line], grid.written[number, line], mat)
                _note_use(notes, wide(MAT_PLACE), line, number, mat, taken)


@inner
def _note_line_uses(room: RoomMasks, grid: Grid, notes: RoundNotes, technique: int) -> None:
    lines = room.lines
    while lines:
        line = lowest(lines) & LINE_MASK
        lines &= lines - 1
        scope = wide(room.rest[line] if technique == MAT_SUPPLY else room.whole[line])
        for number in range(room.mat_length):
            can, written = grid.can[number, line], grid.written[number, line]
            taken = 0
            if technique == LINE_NEEDS:
                taken = use.line_needs(can, written, room.quota[line])
            elif technique == RUN_SPACING:
                taken = use.run_spacing(can, written, room.quota[line])
            elif technique == MAT_SUPPLY and room.rest_quota[line] < room.quota[line]:
                _, taken = use.mat_supply(can, written, scope, room.rest_quota[line])
            _note_use(notes, technique, line, number, scope, taken)


@inner
def survey(room: RoomMasks, grid: Grid, notes: RoundNotes, cells: Bytes, allowed: int) -> int:
    """Fill `notes` for the lowest tier that would write anything, and return it; 0 at a stall."""
    clear(room, grid)
    notes.use_count = 0
    for row in range(room.height):
        for column in range(room.width):
            square = row * STRIDE + column
            for number in range(MAX_MAT):
                notes.cause[square, number] = 0
            if cells[row * room.width + column]:
                write(grid, square, cells[row * room.width + column] - 1)
    _remove_around_written(room, grid, notes, allowed)
    for row in range(room.height):
        for square in range(row * STRIDE, row * STRIDE + room.width):
            while notes.struck[square] & grid.candidates[square]:
                number = lowest(notes.struck[square] & grid.candidates[square])
                _rule_out(grid, notes, row, bit_on(row, square), number, wide(STRUCK), square)
    if not notes.every_tier:
        _note_forced_mats(room, grid, notes, allowed)
    if notes.use_count:
        return 1
    _remove_by_counting(room, grid, notes, allowed)
    _note_forced_mats(room, grid, notes, allowed)
    for technique in (LINE_NEEDS, MAT_SUPPLY):
        if allowed & technique:
            _note_line_uses(room, grid, notes, technique)
    if notes.use_count and not notes.every_tier:
        return 2
    if allowed & RUN_SPACING:
        _note_line_uses(room, grid, notes, wide(RUN_SPACING))
    return 3 if notes.use_count else 0


@inner
def write_use(room: RoomMasks, use: Use, cells: Bytes, wanted: Integers) -> bool:
    """Write it in those empty squares whose mask in `wanted` has its number. False if none."""
    taken, wrote = wide(use.taken), False
    while taken:
        square = square_at(wide(use.line), lowest(taken))
        taken &= taken - 1
        index = row_of(square) * room.width + column_of(square)
        if not cells[index] and wanted[index] >> use.number & 1:
            cells[index], wrote = use.number + 1, True
    return wrote


@inner
def watch_board(room: RoomMasks, grid: Grid) -> None:
    """Note the first contradiction in the grid."""
    for number in range(room.mat_length):
        for row in range(room.height):
            for square in range(row * STRIDE, row * STRIDE + room.width):
                watch_square(room, grid, square, number)
        for line in range(LINES):
            if room.lines >> line & 1:
                watch_line(room, grid, line, number)


@entry
def survey_board(packed: Bytes, cells: Bytes, allowed: int, workspace: RoundWorkspace) -> int:
    """As `survey`, and note any contradiction in the grid."""
    room, grid = workspace.rooms[0], workspace.grids[0]
    load_room(room, packed)
    tier = survey(room, grid, workspace.notes[0], cells, allowed)
    watch_board(room, grid)
    return tier if grid.trouble == NO_TROUBLE else 0
