"""The search for solutions. It tells failing verdicts apart and fills rooms; it proves no step."""

from typing import Any, TypeAlias

import numpy as np

from .bits import count, lowest, wide
from .grid import (
    GRID,
    LINE_SHORT,
    LINES,
    NO_TROUBLE,
    ROOM,
    SQUARES,
    STRIDE,
    Grid,
    Records,
    Room,
    column_of,
    copy,
    remove,
    row_of,
)
from .jit import inner
from .solver import deduce, place, reopen
from .techniques import EVERY_TECHNIQUE

SEARCH = np.dtype(
    [
        ("random", np.int64),
        ("nodes", np.int64),
        ("budget", np.int64),
        ("wanted", np.int64),  # how many solutions, 1 or 2
        ("found", np.int64),
        ("guided", np.bool_),  # whether to try each square's `guide` first
        ("guide", np.uint8, SQUARES),
        ("blame", np.int64, LINES),  # dead ends met on each line
        ("solutions", np.uint8, (2, SQUARES)),
        ("chosen_square", np.int16, SQUARES),  # by depth
        ("chosen_number", np.int16, SQUARES),
    ],
    align=True,
)
Search: TypeAlias = Any

RESTART_SEED = 1
SPARE_GRIDS = 4


def workspace(squares: int) -> tuple[Records, Records, Records]:
    """A room, a stack of grids deep enough for a board of so many squares, and a search."""
    return np.zeros(1, ROOM), np.empty(squares + SPARE_GRIDS, GRID), np.zeros(1, SEARCH)


@inner
def below(search: Search, limit: int) -> int:
    """A random number below `limit`, from the high bits of a 64-bit linear congruence."""
    search.random = search.random * 6364136223846793005 + 1442695040888963407
    return int((search.random >> 33 & 0x7FFFFFFF) * limit >> 31)


@inner
def _choose_square(room: Room, grid: Grid, search: Search) -> int:
    """Few candidates, on lines where the search has often failed; ties at random."""
    best, best_score = 0, -1
    for row in range(room.height):
        for column in range(room.width):
            square = row * STRIDE + column
            if not grid.cell[square]:
                blame = 1 + search.blame[row] + search.blame[STRIDE + column]
                score = blame * 2520 // count(grid.candidates[square]) << 8
                if score | 255 > best_score:
                    score |= below(search, 256)
                    if score > best_score:
                        best, best_score = square, score
    return best


@inner
def _choose_number(grid: Grid, search: Search, square: int) -> int:
    candidates = wide(grid.candidates[square])
    if search.guided and candidates >> search.guide[square] & 1:
        return wide(search.guide[square])
    for _ in range(below(search, count(candidates))):
        candidates &= candidates - 1
    return lowest(candidates)


@inner
def _blame(grid: Grid, search: Search) -> None:
    if grid.trouble >= LINE_SHORT:
        search.blame[grid.trouble_at] += 1
    else:
        search.blame[row_of(grid.trouble_at)] += 1
        search.blame[STRIDE + column_of(grid.trouble_at)] += 1


@inner
def _keep_solution(room: Room, grid: Grid, search: Search) -> None:
    """Keep a solution, unless an earlier descent found the same one."""
    new = search.found == 0
    for square in range(room.height * STRIDE):
        search.solutions[search.found, square] = grid.cell[square]
        search.guide[square] = max(grid.cell[square], 1) - 1
        new |= grid.cell[square] != search.solutions[0, square]
    search.found += new


@inner
def _descend(room: Room, stack: Records, search: Search, limit: int) -> bool:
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
                _blame(grid, search)
            depth -= 1
            if depth == 0 or search.found == search.wanted:
                return True
            remove(stack[depth], search.chosen_square[depth], search.chosen_number[depth])
        deduce(room, stack[depth], every)


@inner
def find_solutions(room: Room, stack: Records, search: Search) -> bool:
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
        search.blame[line] = 0
    alternate = search.guided
    for row in range(room.height):
        for column in range(room.width):
            search.guide[row * STRIDE + column] = (row + column) % room.mat_length
    allowance = 64 + stack[0].empty
    while not _descend(room, stack, search, min(search.nodes + allowance, search.budget)):
        if search.nodes >= search.budget:
            return False
        allowance += allowance >> 3
        search.guided = alternate and not search.guided
    return True


@inner
def save_solution(room: Room, search: Search, which: int, cells: Records) -> None:
    for row in range(room.height):
        for column in range(room.width):
            cells[row * room.width + column] = search.solutions[which, row * STRIDE + column]
