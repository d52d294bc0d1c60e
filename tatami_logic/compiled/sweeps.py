"""Solve `logic` boards round by round, and count what a grade is made of.

What a round removes depends only on the numbers written, and never comes back. So where `survey`
starts afresh, this keeps two grids up to date: one for tier 1, and one with the counting too. A
round writes all its openings, so new ones can only be where a grid has changed since.
"""

from noguess_core.compiling.bits import lowest, only_if, wide

from ..model.room import MAX_MAT
from ..model.terms import require_every_technique
from . import techniques as use
from .grid import (
    LINE_MASK,
    NUMBER_MASK,
    ROOM_HEADER,
    SQUARE_MASK,
    STRIDE,
    Bytes,
    Grid,
    RoomMasks,
    as_array,
    bit_on,
    clear,
    column_of,
    dequeue,
    load_room,
    row_of,
    square_at,
    write,
)
from .jit import entry, inner
from .openings import Openings, Sweeps, count_openings, new_sweeps, note_openings
from .rounds import REMOVE_AROUND_WRITTEN, RoundNotes, RoundWorkspace, round_workspace
from .solver import remove_along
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
)

_AROUND_WRITTEN = sum(REMOVE_AROUND_WRITTEN)
_LAST_PLACE = 1 << STRIDE - 1  # so that an empty mask too has a lowest bit
require_every_technique(
    "a sweep",
    _AROUND_WRITTEN | LAST_NUMBER | MAT_PLACE | LINE_FULL | LINE_NEEDS | MAT_SUPPLY | RUN_SPACING,
)


def sweep(rooms: list[bytes], cells: list[bytes], allowed: int, credits: bool = True) -> Sweeps:
    """Without `credits`, the uses of techniques that only remove aren't counted."""
    packed, givens, sweeps = as_array(b"".join(rooms)), as_array(b"".join(cells)), new_sweeps(cells)
    sweep_all(packed, givens, allowed, EVERY_TECHNIQUE * credits, round_workspace(), sweeps)
    return sweeps


@inner
def _follow_up(
    room: RoomMasks,
    plain: Grid,
    counted: Grid,
    notes: RoundNotes,
    square: int,
    allowed: int,
    credits: bool,
) -> None:
    """Remove all that a number which has just been written rules out.

    Here `notes.cause` gathers every technique that would remove a candidate.
    """
    square = square & SQUARE_MASK
    number = plain.cell[square] - 1 & NUMBER_MASK
    for other in range(room.mat_length):
        notes.cause[square, other] = 0
    for line in (row_of(square), STRIDE + column_of(square) & LINE_MASK):
        empty, bit = wide(room.whole[line]), bit_on(line, square)
        for other in range(room.mat_length):
            empty &= ~plain.written[other, line]
        written, quota, rest_quota = (
            plain.written[number, line],
            room.quota[line],
            room.rest_quota[line],
        )
        in_mat = only_if(line == room.mat_line[square], use.mat_taken(empty, bit, room.mat[square]))
        full = only_if(allowed & LINE_FULL != 0, use.line_full(empty, written, quota))
        supplied, _ = use.mat_supply(empty, written, room.rest[line], rest_quota)
        supplied = only_if(allowed & MAT_SUPPLY != 0 and rest_quota < quota, supplied)
        touched = use.touch(empty, bit)
        lost = only_if(credits, in_mat | touched | full | supplied)
        while lost:
            place = lowest(lost)
            lost &= lost - 1
            causes = (in_mat >> place & 1) * MAT_TAKEN | (touched >> place & 1) * TOUCH
            causes |= (full >> place & 1) * LINE_FULL | (supplied >> place & 1) * MAT_SUPPLY
            notes.cause[square_at(line, place) & SQUARE_MASK, number] |= causes
        remove_along(plain, line, (in_mat | touched) & plain.can[number, line], number)
        lost = (in_mat | touched | full | supplied) & counted.can[number, line]
        remove_along(counted, line, lost, number)


@inner
def _open_mats(
    room: RoomMasks, grid: Grid, notes: RoundNotes, openings: Openings, allowed: int
) -> None:
    while grid.queued:
        square, number = dequeue(grid)
        line, mat = room.mat_line[square] & LINE_MASK, wide(room.mat[square])
        only = only_if(grid.cell[square] == 0, use.last_number(grid.candidates[square]))
        if only_if(openings.by_square[square].writer != LAST_NUMBER, only):
            bit = bit_on(line, square)
            note_openings(openings, notes, wide(LAST_NUMBER), line, lowest(only), bit, bit)
        taken = use.mat_place(grid.can[number, line], grid.written[number, line], mat)
        is_new = (
            openings.by_square[square_at(line, lowest(taken | _LAST_PLACE)) & SQUARE_MASK].writer
            == 0
        )
        if only_if(is_new & (allowed & MAT_PLACE != 0), taken):
            note_openings(openings, notes, wide(MAT_PLACE), line, number, mat, taken)


@inner
def _open_lines(
    room: RoomMasks, grid: Grid, notes: RoundNotes, openings: Openings, allowed: int
) -> None:
    for number in range(room.mat_length):
        lines = grid.uncounted[number]
        grid.uncounted[number], grid.unspaced[number] = 0, grid.unspaced[number] | lines
        while lines:
            line = lowest(lines) & LINE_MASK
            lines &= lines - 1
            can, written = grid.can[number, line], grid.written[number, line]
            whole, quota = wide(room.whole[line]), room.quota[line]
            taken = only_if(allowed & LINE_NEEDS != 0, use.line_needs(can, written, quota))
            if taken:
                note_openings(openings, notes, wide(LINE_NEEDS), line, number, whole, taken)
            rest = only_if(room.rest_quota[line] < quota, wide(room.rest[line]))
            _, taken = use.mat_supply(can, written, rest, room.rest_quota[line])
            if only_if(allowed & MAT_SUPPLY != 0, taken):
                note_openings(openings, notes, wide(MAT_SUPPLY), line, number, rest, taken)


@inner
def _open_runs(room: RoomMasks, grid: Grid, notes: RoundNotes, openings: Openings) -> None:
    for number in range(room.mat_length):
        while grid.unspaced[number]:
            line = lowest(grid.unspaced[number]) & LINE_MASK
            grid.unspaced[number] &= ~(1 << line)
            can, written, whole = (
                grid.can[number, line],
                grid.written[number, line],
                wide(room.whole[line]),
            )
            taken = use.run_spacing(can, written, room.quota[line])
            if taken:
                note_openings(openings, notes, wide(RUN_SPACING), line, number, whole, taken)


@entry.vectorised
def sweep_all(
    packed: Bytes,
    givens: Bytes,
    allowed: int,
    removers: int,
    workspace: RoundWorkspace,
    sweeps: Sweeps,
) -> None:
    room, notes, openings = workspace.rooms[0], workspace.notes[0], sweeps.openings[0]
    plain, counted, start = workspace.grids[0], workspace.grids[1], 0
    for board in range(len(sweeps.counts)):
        load_room(room, packed[start + board * ROOM_HEADER :])
        clear(room, plain)
        clear(room, counted)
        counts, openings.count, openings.mat_length = sweeps.counts[board], 0, room.mat_length
        for row in range(room.height):
            for square in range(row * STRIDE, row * STRIDE + room.width):
                for number in range(MAX_MAT):
                    notes.cause[square, number] = 0
                openings.squares[openings.count] = square
                openings.by_square[square].number = givens[start] - 1
                openings.count, start = openings.count + (givens[start] != 0), start + 1
        while True:
            for index in range(openings.count):
                square = wide(openings.squares[index])
                write(plain, square, wide(openings.by_square[square].number))
                write(counted, square, wide(openings.by_square[square].number))
            for index in range(openings.count):
                _follow_up(
                    room,
                    plain,
                    counted,
                    notes,
                    wide(openings.squares[index]),
                    allowed,
                    removers != 0,
                )
            tier, openings.count, openings.removers = 1, 0, removers & _AROUND_WRITTEN
            _open_mats(room, plain, notes, openings, allowed)
            if plain.empty and not openings.count:
                tier, openings.removers = 2, removers
                _open_mats(room, counted, notes, openings, allowed)
                _open_lines(room, counted, notes, openings, allowed)
            if plain.empty and not openings.count and allowed & RUN_SPACING:
                tier = 3
                _open_runs(room, counted, notes, openings)
            if not openings.count:
                break
            counts.rounds += 1
            counts.swept[tier - 1] += plain.empty
            count_openings(sweeps, counts, tier)
        counts.left = plain.empty
