"""How far the documented techniques account for each entry of a solve."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from noguess_core.compiling.bits import lowest, wide

from ..model.board import Board
from ..model.entries import Entry
from .grid import (
    NO_TROUBLE,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    as_array,
    code_of,
    column_of,
    load_room,
    remove,
    row_of,
    square_at,
)
from .jit import Records, entry, inner, new_records
from .ordering import NO_SQUARE, easiest
from .rounds import REMOVE_BY_COUNTING, RoundNotes, RoundWorkspace, round_workspace, survey
from .solver import deduce, load_givens
from .techniques import RUN_SPACING

UNREACHED, AHEAD = 0, 4
"""An entry's reach, if it isn't a tier."""

_BY_COUNTING = sum(REMOVE_BY_COUNTING)


class JudgedEntry:
    square: Annotated[int, np.int64]
    number: Annotated[int, np.int64]
    removes: Annotated[bool, np.bool_]
    reach: Annotated[int, np.int64]
    is_within: Annotated[bool, np.bool_]  # whether the gate's tiers get to it, now or later
    is_repeat: Annotated[bool, np.bool_]  # whether its number was there already
    is_hinted: Annotated[bool, np.bool_]  # whether a hint would have named it


def judge_solve(
    board: Board, entries: Sequence[Entry], allowed: int, within: int
) -> Records[JudgedEntry]:
    """`within` are those of the `allowed` techniques whose tiers the gate lets pass."""
    judged = new_records(JudgedEntry, len(entries))
    columns = np.asarray(judged)
    columns["square"] = [code_of(entry.square) for entry in entries]
    columns["number"] = [entry.number - 1 for entry in entries]
    columns["removes"] = [entry.remove for entry in entries]
    packed, cells = as_array(board.room.packed), as_array(board.cells)
    _judge_all(packed, cells, allowed, within, round_workspace(), judged)
    return judged


@inner
def load_position(room: RoomMasks, grid: Grid, cells: Bytes, struck: Integers) -> None:
    """The numbers written, less the candidates struck from each square."""
    load_givens(room, grid, cells)
    for row in range(room.height):
        for square in range(row * STRIDE, row * STRIDE + room.width):
            while struck[square] & grid.candidates[square]:
                remove(grid, square, lowest(struck[square] & grid.candidates[square]))


@inner
def _opening_tier(notes: RoundNotes, judged: JudgedEntry, lowest_tier: int) -> int:
    """Among the uses noted, none of which is below `lowest_tier`."""
    for index in range(notes.use_count):
        use = notes.uses[index]
        taken = wide(use.taken if use.number == judged.number else 0)
        while taken:
            if square_at(wide(use.line), lowest(taken)) == judged.square:
                return 3 if use.technique == RUN_SPACING else lowest_tier
            taken &= taken - 1
    return UNREACHED


@inner
def _tier_of(
    room: RoomMasks,
    workspace: RoundWorkspace,
    cells: Bytes,
    allowed: int,
    judged: JudgedEntry,
    last: int,
) -> int:
    grid, notes, square = workspace.grids[0], workspace.notes[0], judged.square
    notes.every_tier = judged.removes
    lowest_tier = survey(room, grid, notes, cells, allowed)
    if judged.removes:
        if grid.candidates[square] >> judged.number & 1:
            return UNREACHED
        return 2 if notes.cause[square, judged.number] & _BY_COUNTING else 1
    if grid.cell[square]:
        judged.is_repeat = grid.cell[square] == judged.number + 1
        return 1 if judged.is_repeat else UNREACHED
    hinted_square, hinted_number = easiest(room, grid, notes, last)
    judged.is_hinted = hinted_square == square and hinted_number == judged.number
    tier = _opening_tier(notes, judged, lowest_tier)
    if tier:
        return tier
    notes.every_tier = True
    survey(room, grid, notes, cells, allowed)
    return _opening_tier(notes, judged, wide(2))


@inner
def _follows(
    room: RoomMasks, workspace: RoundWorkspace, cells: Bytes, allowed: int, judged: JudgedEntry
) -> bool:
    """Whether deduction gets to it. On the way to a contradiction, nothing counts."""
    grid = workspace.grids[1]
    load_position(room, grid, cells, workspace.notes[0].struck)
    deduce(room, grid, allowed)
    if grid.trouble != NO_TROUBLE:
        return False
    if judged.removes:
        return not grid.candidates[judged.square] >> judged.number & 1
    return wide(grid.cell[judged.square]) == judged.number + 1


@entry
def _judge_all(
    packed: Bytes,
    cells: Bytes,
    allowed: int,
    within: int,
    workspace: RoundWorkspace,
    entries: Records[JudgedEntry],
) -> None:
    """Takes every entry as made. The caller drops those that follow a guess or a wrong one."""
    room, notes, last = workspace.rooms[0], workspace.notes[0], wide(NO_SQUARE)
    load_room(room, packed)
    for index in range(len(entries)):
        judged = entries[index]
        judged.reach = _tier_of(room, workspace, cells, allowed, judged, last)
        if not judged.reach and _follows(room, workspace, cells, allowed, judged):
            judged.reach = AHEAD
        judged.is_within = judged.reach != UNREACHED and (
            within == allowed
            or judged.reach == 1
            or _follows(room, workspace, cells, within, judged)
        )
        if judged.removes:
            notes.struck[judged.square] |= 1 << judged.number
        else:
            last = judged.square
            cells[row_of(last) * room.width + column_of(last)] = judged.number + 1
