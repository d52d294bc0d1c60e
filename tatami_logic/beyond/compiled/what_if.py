"""what-if: a candidate goes if writing it leads the documented techniques to a contradiction."""

from noguess_core.compiling.bits import count, lowest, wide

from ...compiled.grid import (
    NO_TROUBLE,
    REST_OVER,
    REST_SHORT,
    RUNS_SHORT,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    copy,
    load_room,
    note_trouble,
)
from ...compiled.jit import entry, inner
from ...compiled.rounds import RoundWorkspace, survey, watch_board, write_use
from ...compiled.solver import deduce, place
from ...compiled.solves import load_position
from ...compiled.techniques import MAT_SUPPLY, RUN_SPACING
from .line_fill import runs_fit

NO_CONTRADICTION = -1


@inner
def _watch_supposition(room: RoomMasks, grid: Grid, allowed: int) -> None:
    """Note the contradictions that count only in a what-if. With them, order doesn't matter."""
    lines = room.lines if grid.trouble == NO_TROUBLE else 0
    while lines:
        line = lowest(lines)
        lines &= lines - 1
        rest, rest_quota = room.rest[line], room.rest_quota[line]
        for number in range(room.mat_length):
            can = wide(grid.can[number, line])
            if allowed & MAT_SUPPLY and count(grid.written[number, line] & rest) > rest_quota:
                note_trouble(grid, wide(REST_OVER), line, number)
            if allowed & MAT_SUPPLY and count(can & rest) < rest_quota:
                note_trouble(grid, wide(REST_SHORT), line, number)
            if allowed & RUN_SPACING and runs_fit(can) < room.quota[line]:
                note_trouble(grid, wide(RUNS_SHORT), line, number)


@inner
def what_if(
    room: RoomMasks, grid: Grid, trial: Grid, square: int, number: int, allowed: int
) -> bool:
    """Whether the candidate goes. `trial` is left as far as deduction got."""
    copy(room, grid, trial)
    place(room, trial, square, number)
    deduce(room, trial, allowed)
    _watch_supposition(room, trial, allowed)
    return trial.trouble != NO_TROUBLE


@entry
def screen(
    packed: Bytes, cells: Bytes, allowed: int, workspace: RoundWorkspace, untried: Integers
) -> int:
    """Find the next of a stall's `untried` candidates that what-if removes, in reading order.

    `untried` has a mask for each square, and loses that one and those shown to be harmless.
    Returns its square's index times the mat length, plus its number from 0; or NO_CONTRADICTION.
    """
    room, grid, trial = workspace.rooms[0], workspace.grids[0], workspace.grids[1]
    load_room(room, packed)
    load_position(room, grid, cells, workspace.notes[0].struck)
    deduce(room, grid, allowed)
    for index in range(len(cells)):
        square = index // room.width * STRIDE + index % room.width
        while untried[index]:
            number = lowest(untried[index])
            untried[index] &= untried[index] - 1
            if what_if(room, grid, trial, square, number, allowed):
                return index * room.mat_length + number
            for row in range(room.height):
                for column in range(room.width):
                    written = 1 << wide(trial.cell[row * STRIDE + column]) >> 1
                    untried[row * room.width + column] &= ~written
    return NO_CONTRADICTION


@entry
def follow(
    packed: Bytes, cells: Bytes, wanted: Integers, allowed: int, workspace: RoundWorkspace
) -> int:
    """Write in `cells`, round by round, those of the `wanted` candidates that follow.

    Returns how many rounds it takes to reach a contradiction, or NO_CONTRADICTION.
    """
    room, grid, notes = workspace.rooms[0], workspace.grids[0], workspace.notes[0]
    load_room(room, packed)
    notes.every_tier = True
    for rounds in range(len(cells) + 1):
        survey(room, grid, notes, cells, allowed)
        watch_board(room, grid)
        _watch_supposition(room, grid, allowed)
        if grid.trouble != NO_TROUBLE:
            return rounds
        wrote = False
        for index in range(notes.use_count):
            wrote |= write_use(room, notes.uses[index], cells, wanted)
        if not wrote:
            break
    return NO_CONTRADICTION
