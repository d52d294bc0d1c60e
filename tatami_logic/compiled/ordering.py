"""The order in which a proof writes a board's squares, without its sentences."""

import numpy as np

from noguess_core.compiling.bits import lowest, wide

from .grid import (
    ROOM_HEADER,
    SQUARES,
    Bytes,
    Integers,
    RoomMasks,
    as_array,
    column_of,
    load_room,
    row_of,
    square_at,
)
from .jit import entry, inner
from .rounds import RoundNotes, RoundWorkspace, round_workspace, survey
from .techniques import TEACHING_ORDER


def writing_order(rooms: list[bytes], cells: list[bytes], allowed: int) -> list[int]:
    """The squares written, in reading order's numbers, board after board."""
    givens = as_array(b"".join(cells))
    order = np.zeros(len(givens), np.int64)
    count = _order_all(as_array(b"".join(rooms)), givens, allowed, round_workspace(), order)
    return list(order[:count].tolist())


@inner
def _easiest(notes: RoundNotes, last: int) -> int:
    """As in the walkthrough: the simplest technique, nearest to the last square written."""
    best, least = 0, len(TEACHING_ORDER) * SQUARES
    for index in range(notes.use_count):
        use = notes.uses[index]
        first = square_at(wide(use.line), lowest(use.taken))
        effort = abs(row_of(first) - row_of(last)) + abs(column_of(first) - column_of(last))
        for rank in range(len(TEACHING_ORDER)):
            effort += rank * SQUARES * (use.technique == TEACHING_ORDER[rank])
        if effort < least:
            best, least = index, effort
    return best


@inner
def write_easiest(
    room: RoomMasks, notes: RoundNotes, cells: Bytes, order: Integers, count: int, last: int
) -> tuple[int, int]:
    """Write one use after the first `count` of `order`. Returns the new count and last square."""
    use = notes.uses[_easiest(notes, last)]
    taken = wide(use.taken)
    while taken:
        last = square_at(wide(use.line), lowest(taken))
        taken &= taken - 1
        order[count] = row_of(last) * room.width + column_of(last)
        cells[order[count]], count = use.number + 1, count + 1
    return count, last


@entry
def _order_all(
    packed: Bytes, givens: Bytes, allowed: int, workspace: RoundWorkspace, order: Integers
) -> int:
    room, grid, notes = workspace.rooms[0], workspace.grids[0], workspace.notes[0]
    boards = start = count = wide(0)
    while start < len(givens):
        load_room(room, packed[start + boards * ROOM_HEADER :])
        cells, last = givens[start:], wide(0)
        while survey(room, grid, notes, cells, allowed):
            count, last = write_easiest(room, notes, cells, order, count, last)
        boards, start = boards + 1, start + room.height * room.width
    return count
