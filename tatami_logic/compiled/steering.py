"""Steer dug boards into a band of difficulty, by moving their givens and then by adding more."""

from typing import NamedTuple

import numpy as np

from noguess_core.compiling.random_stream import random_below

from ..model.terms import TIER_WEIGHTS
from .digging import MadeBoards, copy_cells, set_pair
from .grid import Bytes, Integers, load_room, save_cells
from .jit import Records, entry, inner, new_records
from .rounds import RoundWorkspace, round_workspace, survey, write_use
from .search import Search
from .solver import deduce, finished, load_givens

NOT_STEERED = -1
_TRIES = 1500
_TRIES_BEFORE_ADDING = 25  # in a row, with no gain
_FAR_TOO_HARD = 2  # times the band's top: moving givens won't be enough


class Aim(NamedTuple):
    lowest: int
    highest: int
    tier: int  # 0 for any
    extra_givens: int
    most_givens: int
    allowed: int
    within_gate: int  # the allowed techniques, up to the highest tier
    twin: Integers


class _Scratch(NamedTuple):
    rounds: RoundWorkspace
    searches: Records[Search]  # for its random stream
    solution: Bytes
    cells: Bytes
    any_number: Integers


def steer(aim: Aim, seeds: list[int], made: MadeBoards) -> list[int]:
    """Change the givens in place. Returns each difficulty; NOT_STEERED for the wrong tier."""
    squares = made.givens.shape[1]
    cells = np.zeros((2, squares), np.uint8)
    any_number = np.full(squares, -1, np.int64)
    scratch = _Scratch(round_workspace(), new_records(Search), cells[0], cells[1], any_number)
    difficulties = np.full(len(seeds), NOT_STEERED, np.int64)
    _steer_all(aim, ~np.array(seeds, np.uint64), made, scratch, difficulties)
    return list(difficulties.tolist())


@inner
def _tier(scratch: _Scratch, givens: Bytes, allowed: int) -> int:
    """0 unless the board is `logic`."""
    room, grid = scratch.rounds.rooms[0], scratch.rounds.grids[0]
    load_givens(room, grid, givens)
    tier = deduce(room, grid, allowed)
    return tier if finished(grid) else 0


@inner
def _difficulty(scratch: _Scratch, givens: Bytes, allowed: int) -> int:
    room, grid, notes = scratch.rounds.rooms[0], scratch.rounds.grids[0], scratch.rounds.notes[0]
    cells, difficulty = scratch.cells, 0
    copy_cells(givens, cells)
    while True:
        tier = survey(room, grid, notes, cells, allowed)
        if not tier:
            return difficulty
        difficulty += TIER_WEIGHTS[tier - 1] * grid.empty
        for index in range(notes.use_count):
            write_use(room, notes.uses[index], cells, scratch.any_number)


@inner
def _any_square(search: Search, givens: Bytes, given: bool) -> int:
    while True:
        index = random_below(search, len(givens))
        if (givens[index] != 0) == given:
            return index


@inner
def _miss(aim: Aim, difficulty: int) -> int:
    return max(aim.lowest - difficulty, difficulty - aim.highest, 0)


@inner
def _steer(aim: Aim, scratch: _Scratch, givens: Bytes) -> int:
    """A change is kept if the board is still `logic`, of its tier, and no further from the band."""
    search, solution, spare = scratch.searches[0], scratch.solution, aim.most_givens
    for index in range(len(givens)):
        spare -= givens[index] != 0
    extra = min(aim.extra_givens, spare)
    while extra > 0:
        index = _any_square(search, givens, False)
        added = set_pair(givens, solution, index, aim.twin[index], True)
        extra, spare = extra - added, spare - added
    tier, stale = _tier(scratch, givens, aim.within_gate), 0
    difficulty = _difficulty(scratch, givens, aim.allowed)
    for _ in range(_TRIES):
        if not (_miss(aim, difficulty) and difficulty):
            break
        is_stuck = stale >= _TRIES_BEFORE_ADDING or difficulty // _FAR_TOO_HARD > aim.highest
        adds = difficulty > aim.highest and spare > 0 and is_stuck
        new, old = _any_square(search, givens, False), _any_square(search, givens, True)
        added = set_pair(givens, solution, new, aim.twin[new], True)
        added -= set_pair(givens, solution, old, aim.twin[old], adds) * (not adds)
        new_tier, stale = _tier(scratch, givens, aim.within_gate), stale + 1
        if new_tier and (new_tier == tier or not aim.tier):
            reached = _difficulty(scratch, givens, aim.allowed)
            gain = _miss(aim, difficulty) - _miss(aim, reached)
            if gain > 0 or (gain == 0 and not adds):
                difficulty, spare, stale = reached, spare - added, 0 if gain else stale
                continue
        set_pair(givens, solution, new, aim.twin[new], False)
        set_pair(givens, solution, old, aim.twin[old], True)
    return difficulty


@entry
def _steer_all(
    aim: Aim, seeds: Integers, made: MadeBoards, scratch: _Scratch, difficulties: Integers
) -> None:
    room, grid = scratch.rounds.rooms[0], scratch.rounds.grids[0]
    for index in range(len(seeds)):
        load_room(room, made.rooms[index])
        tier = _tier(scratch, made.givens[index], aim.within_gate)
        if tier and (tier == aim.tier or not aim.tier):
            save_cells(room, grid, scratch.solution)
            scratch.searches[0].random_state = seeds[index]
            difficulties[index] = _steer(aim, scratch, made.givens[index])
