"""What each of a batch of stuck boards needs, or one entry of a solve."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from noguess_core.compiling.bits import count, lowest, wide

from ...compiled.grid import (
    LINES,
    ROOM_HEADER,
    SQUARES,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    as_array,
    code_of,
    load_room,
    remove,
    square_at,
)
from ...compiled.jit import Records, entry, inlined, inner, new_records
from ...compiled.solver import deduce, finished, load_givens, obeys_rules
from ...compiled.solves import load_position
from ...model.board import Board
from ...model.entries import Entry
from ...model.terms import Mark
from ..terms import Beyond
from .line_fill import Filling, line_fill
from .what_if import what_if

_LINE_FILL, _WHAT_IF, _DEEPER, _UNKNOWN = range(4)
_ANSWERS = {
    _LINE_FILL: Beyond.LINE_FILL,
    _WHAT_IF: Beyond.WHAT_IF,
    _DEEPER: Beyond.DEEPER,
    _UNKNOWN: Beyond.UNKNOWN,
}


class _Workspace(NamedTuple):
    rooms: Records[RoomMasks]
    grids: Records[Grid]  # the board's, and a what-if's
    lines: Records[Filling]  # it holds the board's budget
    settled: Integers  # how many candidates each line had when line-fill last left it
    harmless: Integers  # by square: the candidates that some what-if wrote with no contradiction


def _workspace() -> _Workspace:
    return _Workspace(
        new_records(RoomMasks),
        new_records(Grid, 2),
        new_records(Filling),
        np.zeros(LINES, np.int64),
        np.zeros(SQUARES, np.int64),
    )


def entry_needs(
    position: Board, struck: Iterable[Mark], wanted: Entry, allowed: int, budget: int
) -> Beyond:
    """What it takes to get to an entry that the documented techniques stall before."""
    workspace, masks = _workspace(), np.zeros(SQUARES, np.int16)
    for row, column, number in struck:
        masks[code_of((row, column))] |= 1 << number - 1
    workspace.lines[0].nodes_left, bit = budget, 1 << wanted.number - 1
    packed, cells = as_array(position.room.packed), as_array(position.cells)
    goal = code_of(wanted.square), bit if wanted.remove else ~bit
    return _ANSWERS[_judge_entry(packed, cells, masks, allowed, workspace, *goal)]


def needs_beyond(
    rooms: list[bytes],
    cells: list[bytes],
    allowed: int,
    budgets: list[int],
    with_what_if: bool = True,
) -> list[Beyond]:
    workspace = _workspace()
    packed, givens = as_array(b"".join(rooms)), as_array(b"".join(cells))
    answers = np.zeros(len(cells), np.uint8)
    _judge_all(
        packed, givens, allowed, np.array(budgets, np.int64), with_what_if, workspace, answers
    )
    return [_ANSWERS[code] for code in answers.tolist()]


@inlined
def _candidates_on(room: RoomMasks, grid: Grid, line: int) -> int:
    total = 0
    for number in range(room.mat_length):
        total += count(grid.can[number, line])
    return total


@inner
def fill_line_of(room: RoomMasks, grid: Grid, line: int, filling: Filling) -> None:
    """Leave in `filling` the candidates that line-fill keeps."""
    filling.length, filling.mat_length = count(room.whole[line]), room.mat_length
    filling.rest = room.rest[line]
    for place in range(filling.length):
        filling.candidates[place] = grid.candidates[square_at(line, place)]
    line_fill(filling)


@inner
def _fill_lines(room: RoomMasks, grid: Grid, filling: Filling, settled: Integers) -> bool:
    """Use line-fill on changed lines until it removes something. False if it doesn't."""
    lines = room.lines
    while lines:
        line = lowest(lines)
        lines &= lines - 1
        before, length = _candidates_on(room, grid, line), count(room.whole[line])
        if before == length or before == settled[line]:
            continue
        fill_line_of(room, grid, line, filling)
        if filling.nodes_left < 0:
            return False
        for place in range(length):
            square = square_at(line, place)
            while grid.candidates[square] != filling.candidates[place]:
                remove(grid, square, lowest(grid.candidates[square] ^ filling.candidates[place]))
        settled[line] = _candidates_on(room, grid, line)
        if settled[line] < before:
            return True
    return False


@inner
def _try_what_ifs(room: RoomMasks, workspace: _Workspace, allowed: int) -> bool:
    """Use what-if on each candidate, at a node each. False if none goes."""
    grid, trial, filling = workspace.grids[0], workspace.grids[1], workspace.lines[0]
    harmless, squares, progress = workspace.harmless, room.height * STRIDE, False
    for square in range(squares):
        harmless[square] = 0
    for row in range(room.height):
        for square in range(row * STRIDE, row * STRIDE + room.width):
            for number in range(room.mat_length):
                untried = grid.candidates[square] & ~harmless[square]
                if grid.cell[square] or not untried >> number & 1:
                    continue
                filling.nodes_left -= 1
                if filling.nodes_left < 0:
                    return False
                if what_if(room, grid, trial, square, number, allowed):
                    remove(grid, square, number)
                    deduce(room, grid, allowed)
                    progress = True
                else:
                    for other in range(squares):
                        harmless[other] |= 1 << wide(trial.cell[other]) >> 1
    return progress


@inner
def _go_on(
    room: RoomMasks,
    workspace: _Workspace,
    allowed: int,
    with_what_if: bool,
    square: int,
    unwanted: int,
) -> int:
    """What it takes to finish the grid, or to rid the square of any `unwanted` candidates."""
    grid, filling, answer = workspace.grids[0], workspace.lines[0], _LINE_FILL
    for line in range(LINES):
        workspace.settled[line] = 0
    while True:
        deduce(room, grid, allowed)
        is_rid = unwanted != 0 and not grid.candidates[square] & unwanted
        if is_rid or (finished(grid) and obeys_rules(room, grid)):
            return answer
        if not _fill_lines(room, grid, filling, workspace.settled):
            answer = _WHAT_IF
            if not (with_what_if and _try_what_ifs(room, workspace, allowed)):
                return _UNKNOWN if filling.nodes_left < 0 else _DEEPER


@entry
def _judge_entry(
    packed: Bytes,
    cells: Bytes,
    struck: Integers,
    allowed: int,
    workspace: _Workspace,
    square: int,
    unwanted: int,
) -> int:
    room = workspace.rooms[0]
    load_room(room, packed)
    load_position(room, workspace.grids[0], cells, struck)
    return _go_on(room, workspace, allowed, True, square, unwanted)


@entry
def _judge_all(
    packed: Bytes,
    givens: Bytes,
    allowed: int,
    budgets: Integers,
    with_what_if: bool,
    workspace: _Workspace,
    answers: Bytes,
) -> None:
    room, grid, filling = workspace.rooms[0], workspace.grids[0], workspace.lines[0]
    end = 0
    for index in range(len(answers)):
        start = end
        load_room(room, packed[start + index * ROOM_HEADER :])
        end = start + room.height * room.width
        load_givens(room, grid, givens[start:end])
        filling.nodes_left = budgets[index]
        answers[index] = _go_on(room, workspace, allowed, with_what_if, wide(0), wide(0))
