"""The rounds of stuck boards. Where no tier has an opening, a round goes on in passes.

A pass removes all that it can at once, so no scan order leaks into a grade. There is no budget
for the same reason; these boards are known to be solved within one.
"""

from typing import NamedTuple

import numpy as np

from noguess_core.arguments import NO_LIMIT
from noguess_core.compiling.bits import lowest, wide

from ...compiled.grid import (
    ROOM_HEADER,
    SQUARES,
    STRIDE,
    Bytes,
    Integers,
    RoomMasks,
    as_array,
    column_of,
    load_room,
    row_of,
    square_at,
)
from ...compiled.jit import Records, entry, inner, new_records
from ...compiled.openings import RoundCounts, Sweeps, count_openings, new_sweeps, note_openings
from ...compiled.rounds import RoundWorkspace, round_workspace, survey
from ...compiled.techniques import EVERY_TECHNIQUE
from .batch import fill_line_of
from .line_fill import Filling
from .what_if import what_if

_LINE_FILL, _WHAT_IF = range(2)


class _Workspace(NamedTuple):
    rounds: RoundWorkspace
    lines: Records[Filling]
    harmless: Integers  # by square: the candidates that some what-if wrote with no contradiction


def _workspace() -> _Workspace:
    harmless = np.zeros(SQUARES, np.int64)
    return _Workspace(round_workspace(), new_records(Filling), harmless)


def sweep_stuck(rooms: list[bytes], cells: list[bytes], allowed: int) -> Sweeps:
    packed, givens, sweeps = as_array(b"".join(rooms)), as_array(b"".join(cells)), new_sweeps(cells)
    _sweep_all(packed, givens, allowed, _workspace(), sweeps)
    return sweeps


def pass_on(cells: Bytes, allowed: int, rounds: RoundWorkspace) -> tuple[int, int]:
    """Go past one stall, which `rounds` has just surveyed. Returns the passes of each kind."""
    counts = new_records(RoundCounts)
    _pass_on_alone(cells, allowed, _workspace()._replace(rounds=rounds), counts)
    line_fills, what_ifs = counts[0].passes
    return int(line_fills), int(what_ifs)


@inner
def _line_fill_pass(room: RoomMasks, workspace: _Workspace) -> bool:
    grid, notes, filling = workspace.rounds.grids[0], workspace.rounds.notes[0], workspace.lines[0]
    lines, removes = room.lines, False
    while lines:
        line = lowest(lines)
        lines &= lines - 1
        filling.nodes_left = NO_LIMIT
        fill_line_of(room, grid, line, filling)
        for place in range(filling.length):
            square = square_at(line, place)
            lost = grid.candidates[square] & ~filling.candidates[place]
            notes.struck[square] |= lost
            removes |= lost != 0
    return removes


@inner
def _what_if_pass(room: RoomMasks, workspace: _Workspace, allowed: int) -> bool:
    grid, trial = workspace.rounds.grids[0], workspace.rounds.grids[1]
    notes, harmless, removes = workspace.rounds.notes[0], workspace.harmless, False
    for square in range(room.height * STRIDE):
        harmless[square] = 0
    for row in range(room.height):
        for square in range(row * STRIDE, row * STRIDE + room.width):
            for number in range(0 if grid.cell[square] else room.mat_length):
                if not (grid.candidates[square] & ~harmless[square]) >> number & 1:
                    continue
                if what_if(room, grid, trial, square, number, allowed):
                    notes.struck[square] |= 1 << number
                    removes = True
                else:
                    for other in range(room.height * STRIDE):
                        harmless[other] |= 1 << wide(trial.cell[other]) >> 1
    return removes


@inner
def _pass_on(
    room: RoomMasks, workspace: _Workspace, cells: Bytes, allowed: int, counts: RoundCounts
) -> bool:
    """From a stall, until the notes have the openings of every tier. False if they never do."""
    grid, notes = workspace.rounds.grids[0], workspace.rounds.notes[0]
    notes.every_tier = True
    while grid.empty and not notes.use_count:
        kind = _LINE_FILL if _line_fill_pass(room, workspace) else _WHAT_IF
        if kind == _WHAT_IF and not _what_if_pass(room, workspace, allowed):
            break
        counts.rounds += 1
        counts.passes[kind] += 1
        counts.swept_beyond[kind] += grid.empty
        survey(room, grid, notes, cells, allowed)
    notes.every_tier = False
    for square in range(room.height * STRIDE):
        notes.struck[square] = 0
    return notes.use_count != 0


@entry
def _pass_on_alone(
    cells: Bytes, allowed: int, workspace: _Workspace, counts: Records[RoundCounts]
) -> None:
    _pass_on(workspace.rounds.rooms[0], workspace, cells, allowed, counts[0])


@entry
def _sweep_all(
    packed: Bytes, givens: Bytes, allowed: int, workspace: _Workspace, sweeps: Sweeps
) -> None:
    room, grid = workspace.rounds.rooms[0], workspace.rounds.grids[0]
    notes, openings, start = workspace.rounds.notes[0], sweeps.openings[0], 0
    for board in range(len(sweeps.counts)):
        load_room(room, packed[start + board * ROOM_HEADER :])
        counts, cells = sweeps.counts[board], givens[start:]
        while True:
            tier = survey(room, grid, notes, cells, allowed)
            if tier:
                counts.rounds += 1
                counts.swept[tier - 1] += grid.empty
            elif not _pass_on(room, workspace, cells, allowed, counts):
                break
            openings.count, openings.mat_length = 0, room.mat_length
            openings.removers = EVERY_TECHNIQUE
            for index in range(notes.use_count):
                use = notes.uses[index]
                technique, line, number = wide(use.technique), wide(use.line), wide(use.number)
                note_openings(
                    openings, notes, technique, line, number, wide(use.scope), wide(use.taken)
                )
            count_openings(sweeps, counts, tier)
            for index in range(openings.count):
                square = wide(openings.squares[index])
                cell = row_of(square) * room.width + column_of(square)
                cells[cell] = openings.by_square[square].number + 1
        counts.left = grid.empty
        start += room.height * room.width
