"""The search for solutions. It tells failing verdicts apart and fills rooms; it proves no step."""

from math import lcm
from typing import Annotated, NamedTuple

import numpy as np

from noguess_core.compiling.bits import count, lowest, wide
from noguess_core.compiling.random_stream import RandomStream, random_below

from ..model.room import MAX_MAT
from .grid import (
    LINE_OVER,
    LINE_SHORT,
    LINES,
    NO_TROUBLE,
    SQUARES,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    column_of,
    copy,
    remove,
    row_of,
)
from .jit import Records, inner, new_records
from .solver import deduce, place, reopen
from .techniques import EVERY_TECHNIQUE

MOST_SOLUTIONS = 2
_SPARE_GRIDS = 4

_SCORE_SCALE = lcm(*range(1, MAX_MAT + 1))  # any count of candidates divides it
_TIE_BITS = 8
_TIE_MASK = (1 << _TIE_BITS) - 1

_FIRST_SPARE_NODES = 64  # the first descent gets these, and one for each empty square
_ALLOWANCE_GROWTH = 8  # each later one gets an eighth more


class Search(RandomStream):
    """What a search is asked for, how it chooses, and what it has found."""

    nodes: Annotated[int, np.int64]
    budget: Annotated[int, np.int64]
    wanted: Annotated[int, np.int64]  # how many solutions
    found: Annotated[int, np.int64]
    guided: Annotated[bool, np.bool_]  # whether to try each square's `guide` first
    guide: Annotated[Integers, np.uint8, SQUARES]
    dead_ends: Annotated[Integers, np.int64, LINES]  # how many were met on each line
    solutions: Annotated[Integers, np.uint8, (MOST_SOLUTIONS, SQUARES)]
    chosen_square: Annotated[Integers, np.int16, SQUARES]  # by depth
    chosen_number: Annotated[Integers, np.int16, SQUARES]


class SearchWorkspace(NamedTuple):
    """One room, a grid for each depth, and one search."""

    rooms: Records[RoomMasks]
    stack: Records[Grid]
    searches: Records[Search]


def search_workspace(depth: int) -> SearchWorkspace:
    stack = new_records(Grid, depth + _SPARE_GRIDS, np.empty)
    return SearchWorkspace(new_records(RoomMasks), stack, new_records(Search))


@inner
def _choose_square(room: RoomMasks, grid: Grid, search: Search) -> int:
    """Few candidates, on lines where the search has often failed; ties at random."""
    best, best_score = 0, -1
    for row in range(room.height):
        for column in range(room.width):
            square = row * STRIDE + column
            if not grid.cell[square]:
                failures = 1 + search.dead_ends[row] + search.dead_ends[STRIDE + column]
                score = failures * _SCORE_SCALE // count(grid.candidates[square]) << _TIE_BITS
                if score | _TIE_MASK > best_score:
                    score |= random_below(search, 1 << _TIE_BITS)
                    if score > best_score:
                        best, best_score = square, score
    return best


@inner
def _choose_number(grid: Grid, search: Search, square: int) -> int:
    candidates = wide(grid.candidates[square])
    if search.guided and candidates >> search.guide[square] & 1:
        return wide(search.guide[square])
    for _ in range(random_below(search, count(candidates))):
        candidates &= candidates - 1
    return lowest(candidates)


@inner
def _note_dead_end(grid: Grid, search: Search) -> None:
    if grid.trouble == LINE_SHORT or grid.trouble == LINE_OVER:
        search.dead_ends[grid.trouble_place] += 1
    else:
        search.dead_ends[row_of(grid.trouble_place)] += 1
        search.dead_ends[STRIDE + column_of(grid.trouble_place)] += 1


@inner
def _keep_solution(room: RoomMasks, grid: Grid, search: Search) -> None:
    """Keep a solution, unless an earlier descent found the same one."""
    new = search.found == 0
    for square in range(room.height * STRIDE):
        search.solutions[search.found, square] = grid.cell[square]
        search.guide[square] = max(grid.cell[square], 1) - 1
        new |= grid.cell[square] != search.solutions[0, square]
    search.found += new


@inner
def _descend(room: RoomMasks, stack: Records[Grid], search: Search, limit: int) -> bool:
    """Search depth first below `stack[0]`. False if it had to stop at `limit` nodes."""
    every = wide(EVERY_TECHNIQUE)
    depth = 1
    copy(room, stack[0], stack[1])
    while True:
        grid = stack[depth]
        if grid.trouble == NO_TROUBLE and grid.empty:
            if search.nodes >= limit:
                return False
            search.nodes += 1
            square = _choose_square(room, grid, search)
            number = _choose_number(grid, search, square)
            search.chosen_square[depth], search.chosen_number[depth] = square, number
            depth += 1
            copy(room, grid, stack[depth])
            place(room, stack[depth], square, number)
        else:
            if grid.trouble == NO_TROUBLE:
                _keep_solution(room, grid, search)
            else:
                _note_dead_end(grid, search)
            depth -= 1
            if depth == 0 or search.found == search.wanted:
                return True
            square, number = wide(search.chosen_square[depth]), wide(search.chosen_number[depth])
            remove(stack[depth], square, number)
        deduce(room, stack[depth], every)


@inner
def find_solutions(room: RoomMasks, stack: Records[Grid], search: Search) -> bool:
    """Look for `search.wanted` solutions of `stack[0]`. False if the budget ran out first.

    Descents restart with ever more nodes, so one bad early choice can't use up the budget.
    With `search.guided`, every other one leans to (row + column) mod k, which fills any room,
    or, once there is one, to the first solution.
    """
    search.nodes = search.found = 0
    if stack[0].trouble == NO_TROUBLE:
        reopen(room, stack[0], wide(EVERY_TECHNIQUE))
        deduce(room, stack[0], wide(EVERY_TECHNIQUE))
    if stack[0].trouble != NO_TROUBLE:
        return True
    for line in range(LINES):
        search.dead_ends[line] = 0
    alternate = search.guided
    for row in range(room.height):
        for column in range(room.width):
            search.guide[row * STRIDE + column] = (row + column) % room.mat_length
    allowance = _FIRST_SPARE_NODES + stack[0].empty
    while not _descend(room, stack, search, min(search.nodes + allowance, search.budget)):
        if search.nodes >= search.budget:
            return False
        allowance += allowance // _ALLOWANCE_GROWTH
        search.guided = alternate and not search.guided
    return True


@inner
def save_solution(room: RoomMasks, search: Search, which: int, cells: Bytes) -> None:
    for row in range(room.height):
        for column in range(room.width):
            cells[row * room.width + column] = search.solutions[which, row * STRIDE + column]
