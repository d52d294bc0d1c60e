"""Turn dug boards into lessons: few empty squares, and no first number without one technique."""

from typing import NamedTuple

import numpy as np

from .digging import MadeBoards, copy_cells, shuffle
from .grid import Bytes, Integers, load_room, save_cells
from .jit import Records, entry, inner, new_records
from .rounds import RoundWorkspace, round_workspace, survey, write_use
from .search import Search
from .solver import deduce, load_givens

_ATTEMPTS = 4


class _Scratch(NamedTuple):
    rounds: RoundWorkspace
    searches: Records[Search]  # for its random stream
    solution: Bytes
    stall: Bytes
    lesson: Bytes
    trial: Bytes
    order: Integers
    any_number: Integers
    twin: Integers


def make_lessons(
    made: MadeBoards, seeds: list[int], allowed: int, taught: int, twin: Integers
) -> None:
    """Change the givens in place. A board that doesn't need the technique is left full."""
    solution, stall, lesson, trial = np.zeros((4, len(twin)), np.uint8)
    order, any_number = np.zeros(len(twin), np.int64), np.full(len(twin), -1, np.int64)
    cells = solution, stall, lesson, trial
    scratch = _Scratch(round_workspace(), new_records(Search), *cells, order, any_number, twin)
    _teach_all(made, ~np.array(seeds, np.uint64), allowed, allowed & ~taught, scratch)


@inner
def _give_what_follows(scratch: _Scratch, cells: Bytes, known: int) -> int:
    """Give all that the known techniques write, and its twins. Returns how many stay empty."""
    room, grid, notes = scratch.rounds.rooms[0], scratch.rounds.grids[0], scratch.rounds.notes[0]
    while True:
        for cell in range(len(cells)):
            if cells[scratch.twin[cell]]:
                cells[cell] = scratch.solution[cell]
        if not survey(room, grid, notes, cells, known):
            return grid.empty
        for index in range(notes.use_count):
            write_use(room, notes.uses[index], cells, scratch.any_number)


@inner
def _shrink(scratch: _Scratch, known: int, empty: int) -> int:
    """Give each square after which the known techniques still stall."""
    lesson, trial = scratch.lesson, scratch.trial
    shuffle(scratch.searches[0], scratch.order)
    for cell in scratch.order:
        if not lesson[cell]:
            copy_cells(lesson, trial)
            trial[cell] = scratch.solution[cell]
            left = _give_what_follows(scratch, trial, known)
            if left:
                copy_cells(trial, lesson)
                empty = left
    return empty


@entry
def _teach_all(
    made: MadeBoards, seeds: Integers, allowed: int, known: int, scratch: _Scratch
) -> None:
    room, grid = scratch.rounds.rooms[0], scratch.rounds.grids[0]
    for index in range(len(seeds)):
        givens, scratch.searches[0].random_state = made.givens[index], seeds[index]
        load_room(room, made.rooms[index])
        load_givens(room, grid, givens)
        deduce(room, grid, allowed)
        save_cells(room, grid, scratch.solution)
        at_stall = fewest = _give_what_follows(scratch, givens, known)
        copy_cells(givens, scratch.stall)
        for _ in range(_ATTEMPTS if at_stall else 0):
            copy_cells(scratch.stall, scratch.lesson)
            empty = _shrink(scratch, known, at_stall)
            if empty < fewest:
                copy_cells(scratch.lesson, givens)
                fewest = empty
