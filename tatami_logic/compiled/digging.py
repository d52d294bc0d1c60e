"""Make boards: lay mats, fill the room, then remove givens until none more can go."""

from typing import NamedTuple

import numpy as np

from noguess_core.compiling.bits import wide
from noguess_core.compiling.random_stream import random_below

from ..model.room import UPRIGHT
from .grid import (
    NO_TROUBLE,
    PLACE_IN_MAT,
    ROOM_HEADER,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    as_array,
    load_room,
    remove,
)
from .jit import Records, entry, inner
from .search import Search, SearchWorkspace, find_solutions, save_solution, search_workspace
from .solver import deduce, finished, load_givens
from .techniques import EVERY_TECHNIQUE

FILL_NODES_PER_SQUARE = 20
REFILLS = 100
PATCH_SIDE = 10
TURNS_TO_MIX = 8  # for each place of a block, and each step across the room
_UPRIGHT_SEEDS = np.uint64(1 << 63)


class Recipe(NamedTuple):
    height: int
    width: int
    mat_length: int
    allowed: int
    dig_with: int  # some or all of the allowed techniques
    unique_only: bool
    extra_givens: int
    keeps_tier: bool  # whether the extra givens must leave the tier as it is
    budget: int
    lays_mats: bool
    twin: Integers  # by square: the one that is given or empty together with it, or itself


class MadeBoards(NamedTuple):
    """A row for each board. A tier is the one before the extra givens; 0 if the try failed."""

    rooms: Bytes
    givens: Bytes
    tiers: Integers


def make(recipe: Recipe, seeds: list[int], rooms: list[bytes]) -> MadeBoards:
    """`rooms` has one for each seed, unless the recipe lays mats."""
    squares = recipe.height * recipe.width
    made = MadeBoards(
        np.zeros((len(seeds), ROOM_HEADER + squares), np.uint8),
        np.zeros((len(seeds), squares), np.uint8),
        np.zeros(len(seeds), np.int64),
    )
    made.rooms[:, :ROOM_HEADER] = recipe.height, recipe.width, recipe.mat_length
    if rooms:
        made.rooms[:] = list(map(as_array, rooms))
    solution, order = np.zeros(squares, np.uint8), np.zeros(squares, np.int64)
    _make_all(recipe, np.array(seeds, np.uint64), search_workspace(squares), solution, order, made)
    return made


@inner
def _lay_mats(recipe: Recipe, search: Search, layout: Bytes) -> None:
    """Turn random k×k blocks of parallel mats. Such turns reach every tiling, equally often."""
    height, width, length = recipe.height, recipe.width, recipe.mat_length
    # A seed's boards must never change, and they rest on its top bit here and on a skipped draw.
    upright = search.random_state >= _UPRIGHT_SEEDS
    random_below(search, wide(1))
    for index in range(height * width):
        layout[index] = UPRIGHT + index // width % length if upright else index % width % length
    rows, columns = height - length + 1, width - length + 1
    for _ in range(
        rows * columns * (rows + columns) * TURNS_TO_MIX + random_below(search, wide(2))
    ):
        corner = random_below(search, rows) * width + random_below(search, columns)
        first = layout[corner]
        parallel = first & PLACE_IN_MAT == 0
        for step in range(1, length if parallel else 0):
            parallel &= layout[corner + (step if first else step * width)] == first
        if parallel:
            for row in range(length):
                for column in range(length):
                    layout[corner + row * width + column] = column if first else UPRIGHT + row


@inner
def _complete(
    room: RoomMasks, stack: Records[Grid], search: Search, cells: Bytes, into: Bytes
) -> bool:
    """Write a random solution of `cells` into `into`, if a short search finds one."""
    load_givens(room, stack[0], cells)
    search.wanted, search.guided = 1, False
    search.budget = FILL_NODES_PER_SQUARE * stack[0].empty
    find_solutions(room, stack, search)
    if search.found:
        save_solution(room, search, search.found - 1, into)
    return bool(search.found)


@inner
def _fill(
    room: RoomMasks, stack: Records[Grid], search: Search, givens: Bytes, solution: Bytes
) -> None:
    """A random fill. Where a search from nothing is too hard, rework a known fill in patches."""
    for index in range(len(givens)):
        givens[index] = 0
    if _complete(room, stack, search, givens, solution):
        return
    for index in range(len(givens)):
        solution[index] = (index // room.width + index % room.width) % room.mat_length + 1
    for _ in range(REFILLS):
        top, left = random_below(search, room.height), random_below(search, room.width)
        one = random_below(search, room.mat_length) + 1
        other = random_below(search, room.mat_length) + 1
        for index in range(len(givens)):
            down, across = index // room.width - top, index % room.width - left
            in_patch = down % room.height < PATCH_SIDE and across % room.width < PATCH_SIDE
            givens[index] = 0 if in_patch or solution[index] in (one, other) else solution[index]
        _complete(room, stack, search, givens, solution)


@inner
def _still_unique(
    room: RoomMasks, stack: Records[Grid], search: Search, index: int, number: int
) -> bool:
    """Whether a search shows that no solution has another number where `number` was given."""
    grid, square = stack[0], index // room.width * STRIDE + index % room.width
    if grid.cell[square]:
        return True
    remove(grid, square, number)
    deduce(room, grid, wide(EVERY_TECHNIQUE))
    if grid.trouble != NO_TROUBLE:
        return True
    search.wanted, search.guided = 1, False
    return find_solutions(room, stack, search) and search.found == 0


@inner
def _dig(
    recipe: Recipe,
    room: RoomMasks,
    stack: Records[Grid],
    search: Search,
    order: Integers,
    givens: Bytes,
) -> None:
    """One pass is enough: a given that is needed now is needed with fewer others too."""
    search.budget = recipe.budget
    for index in order:
        twin = recipe.twin[index]
        if twin < index:
            continue
        given, twin_given, can_go = givens[index], givens[twin], True
        givens[index] = givens[twin] = 0
        for turn in range(1 + (twin != index)):
            load_givens(room, stack[0], givens)
            deduce(room, stack[0], recipe.dig_with)
            if finished(stack[0]):
                break
            cell, number = (twin, twin_given) if turn else (index, given)
            if not (recipe.unique_only and _still_unique(room, stack, search, cell, number - 1)):
                can_go = False
                break
        if not can_go:
            givens[index], givens[twin] = given, twin_given


@inner
def copy_cells(source: Bytes, target: Bytes) -> None:
    for cell in range(len(source)):
        target[cell] = source[cell]


@inner
def set_pair(givens: Bytes, solution: Bytes, cell: int, twin: int, given: bool) -> int:
    """Give or empty a square and its twin. Returns how many squares that is."""
    givens[cell], givens[twin] = solution[cell] * given, solution[twin] * given
    return 1 + (twin != cell)


@inner
def shuffle(search: Search, order: Integers) -> None:
    for index in range(len(order)):
        other = random_below(search, index + 1)
        order[index] = order[other]
        order[other] = index


@inner
def _tier(recipe: Recipe, room: RoomMasks, grid: Grid, givens: Bytes) -> int:
    """0 unless the board is `logic`."""
    load_givens(room, grid, givens)
    tier = deduce(room, grid, recipe.allowed)
    return tier if finished(grid) else 0


@inner
def _add_extra_givens(
    recipe: Recipe,
    room: RoomMasks,
    grid: Grid,
    tier: int,
    order: Integers,
    solution: Bytes,
    givens: Bytes,
) -> bool:
    """Returns False if the board must keep its tier, and can't with so many more givens."""
    extra, has_skipped = recipe.extra_givens, False
    for cell in order:
        if extra > 0 and not givens[cell]:
            added = set_pair(givens, solution, cell, recipe.twin[cell], True)
            if recipe.keeps_tier and _tier(recipe, room, grid, givens) != tier:
                set_pair(givens, solution, cell, recipe.twin[cell], False)
                has_skipped = True
            else:
                extra -= added
    return extra <= 0 or not has_skipped


@entry
def _make_all(
    recipe: Recipe,
    seeds: Integers,
    workspace: SearchWorkspace,
    solution: Bytes,
    order: Integers,
    made: MadeBoards,
) -> None:
    room, stack, search = workspace.rooms[0], workspace.stack, workspace.searches[0]
    for index in range(len(seeds)):
        search.random_state, givens = seeds[index], made.givens[index]
        if recipe.lays_mats:
            _lay_mats(recipe, search, made.rooms[index][ROOM_HEADER:])
        load_room(room, made.rooms[index])
        _fill(room, stack, search, givens, solution)
        copy_cells(solution, givens)
        shuffle(search, order)
        _dig(recipe, room, stack, search, order, givens)
        tier = _tier(recipe, room, stack[0], givens)
        shuffle(search, order)
        is_eased = _add_extra_givens(recipe, room, stack[0], tier, order, solution, givens)
        made.tiers[index] = tier if is_eased else 0
