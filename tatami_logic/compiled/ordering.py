"""Which number comes next. Hints, the walkthrough and a pack's order all ask `easiest`."""

import numpy as np

from noguess_core.compiling.bits import count, lowest, wide

from .grid import (
    LINE_MASK,
    ROOM_HEADER,
    SQUARE_MASK,
    SQUARES,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    as_array,
    bit_on,
    column_of,
    load_room,
    row_of,
    square_at,
)
from .jit import entry, inner
from .rounds import RoundNotes, RoundWorkspace, round_workspace, survey

NO_SQUARE = -1

# Each counts as so many squares of distance. docs/review.md says how they were chosen.
_NOT_LAST_IN_MAT = 1
_IN_ANOTHER_MAT = 2
_SEVERAL_CANDIDATES = 6


def writing_order(rooms: list[bytes], cells: list[bytes], allowed: int) -> list[int]:
    """The squares written, in reading order's numbers, board after board."""
    givens = as_array(b"".join(cells))
    order = np.zeros(len(givens), np.int64)
    written = _order_all(as_array(b"".join(rooms)), givens, allowed, round_workspace(), order)
    return list(order[:written].tolist())


@inner
def _effort(room: RoomMasks, grid: Grid, square: int, last: int) -> int:
    """How far a square is from the mind of a player who has just written in `last`."""
    line, mat = room.mat_line[square] & LINE_MASK, wide(room.mat[square])
    empty = mat
    for number in range(room.mat_length):
        empty &= ~grid.written[number, line]
    effort = _NOT_LAST_IN_MAT * (count(empty) > 1)
    effort += _SEVERAL_CANDIDATES * (count(grid.candidates[square]) > 1)
    if last != NO_SQUARE:
        is_in_same_mat = room.mat_line[last] == line and mat & bit_on(line, last) != 0
        effort += _IN_ANOTHER_MAT * (not is_in_same_mat)
        effort += abs(row_of(square) - row_of(last)) + abs(column_of(square) - column_of(last))
    return effort


@inner
def easiest(room: RoomMasks, grid: Grid, notes: RoundNotes, last: int) -> tuple[int, int]:
    """The square and the number, of the round just surveyed. Ties go by reading order."""
    best_square, best_number, least = wide(NO_SQUARE), wide(0), wide(0)
    for index in range(notes.use_count):
        use = notes.uses[index]
        taken = wide(use.taken)
        while taken:
            square = square_at(wide(use.line), lowest(taken)) & SQUARE_MASK
            taken &= taken - 1
            rank = _effort(room, grid, square, last) * SQUARES + square
            if best_square == NO_SQUARE or rank < least:
                best_square, best_number, least = square, wide(use.number), rank
    return best_square, best_number


@entry
def easiest_of_round(workspace: RoundWorkspace, last: int) -> tuple[int, int]:
    return easiest(workspace.rooms[0], workspace.grids[0], workspace.notes[0], last)


@entry
def _order_all(
    packed: Bytes, givens: Bytes, allowed: int, workspace: RoundWorkspace, order: Integers
) -> int:
    room, grid, notes = workspace.rooms[0], workspace.grids[0], workspace.notes[0]
    boards = start = written = wide(0)
    while start < len(givens):
        load_room(room, packed[start + boards * ROOM_HEADER :])
        cells, last = givens[start:], wide(NO_SQUARE)
        while survey(room, grid, notes, cells, allowed):
            last, number = easiest(room, grid, notes, last)
            order[written] = row_of(last) * room.width + column_of(last)
            cells[order[written]] = number + 1
            written += 1
        boards, start = boards + 1, start + room.height * room.width
    return written
