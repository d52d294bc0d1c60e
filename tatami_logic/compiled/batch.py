"""Verdicts for a batch of boards in one call."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..terms import Verdict
from .grid import (
    NO_TROUBLE,
    ROOM_HEADER,
    STRIDE,
    Bytes,
    Records,
    Room,
    as_array,
    copy,
    load_room,
    save_cells,
)
from .jit import entry, spliced
from .search import RESTART_SEED, Search, find_solutions, save_solution, workspace
from .solver import deduce, finished, load_givens, obeys_rules, reopen
from .techniques import MAT_PLACE, MAT_SUPPLY

VERDICTS = tuple(Verdict)
LOGIC, STUCK, AMBIGUOUS, UNSOLVABLE, UNKNOWN = range(5)
NEEDS_PLACE, NEEDS_SUPPLY, NEEDS_EITHER = 1, 2, 4

OUTCOME = np.dtype(
    [
        ("verdict", np.int8),
        ("tier", np.int8),
        ("needs", np.int8),
        ("trouble", np.int8),
        ("trouble_at", np.int16),
        ("trouble_number", np.int16),
        ("nodes", np.int64),
    ],
    align=True,
)
Outcome: TypeAlias = Any


class Findings(NamedTuple):
    """An outcome for each board; the other arrays run over all squares, board after board."""

    outcomes: Records
    solution: Bytes  # or, at a contradiction, the numbers written by then
    second_solution: Bytes
    candidates: NDArray[np.int16]


def judge(rooms: list[bytes], cells: list[bytes], allowed: int, budget: int) -> Findings:
    givens = as_array(b"".join(cells))
    findings = Findings(
        np.zeros(len(cells), OUTCOME),
        np.zeros(len(givens), np.uint8),
        np.zeros(len(givens), np.uint8),
        np.zeros(len(givens), np.int16),
    )
    room, stack, search = workspace(max(map(len, cells), default=0))
    search["budget"], search["wanted"] = min(budget, 1 << 62), 2
    _judge_all(as_array(b"".join(rooms)), givens, allowed, room, stack, search, *findings)
    return findings


@spliced
def _assumed_needs(room: Room, stack: Records, cells: Bytes, allowed: int) -> int:
    """Which assumed techniques a `logic` board can't do without."""
    plain = allowed & ~(MAT_PLACE | MAT_SUPPLY)
    load_givens(room, stack[0], cells)
    deduce(room, stack[0], plain)
    if finished(stack[0]):
        return 0
    needs = NEEDS_EITHER
    for technique, flag in ((MAT_PLACE, NEEDS_PLACE), (MAT_SUPPLY, NEEDS_SUPPLY)):
        copy(room, stack[0], stack[1])
        reopen(room, stack[1], allowed & ~technique & ~plain)
        deduce(room, stack[1], allowed & ~technique)
        if not finished(stack[1]):
            needs |= flag
    return needs


@spliced
def _search_verdict(room: Room, stack: Records, search: Search) -> int:
    search.random, search.guided = RESTART_SEED, True
    if not find_solutions(room, stack, search):
        return UNKNOWN
    if search.found == 0:
        return UNSOLVABLE
    return STUCK if search.found == 1 else AMBIGUOUS


@entry
def _judge_all(
    packed: Bytes,
    givens: Bytes,
    allowed: int,
    rooms: Records,
    stack: Records,
    searches: Records,
    outcomes: Records,
    solution: Bytes,
    second_solution: Bytes,
    candidates: NDArray[np.int16],
) -> None:
    room, grid, search = rooms[0], stack[0], searches[0]
    end = 0
    for index in range(len(outcomes)):
        outcome, start = outcomes[index], end
        load_room(room, packed[start + index * ROOM_HEADER :])
        end = start + room.height * room.width
        load_givens(room, grid, givens[start:end])
        tier = deduce(room, grid, allowed)
        if finished(grid) and obeys_rules(room, grid):
            outcome.verdict, outcome.tier = LOGIC, tier
            save_cells(room, grid, solution[start:end])
            outcome.needs = _assumed_needs(room, stack, givens[start:end], allowed)
        elif grid.trouble != NO_TROUBLE or grid.empty == 0:
            outcome.verdict, outcome.trouble = UNSOLVABLE, grid.trouble
            save_cells(room, grid, solution[start:end])
            outcome.trouble_at, outcome.trouble_number = grid.trouble_at, grid.trouble_number
        else:
            for at in range(end - start):
                square = at // room.width * STRIDE + at % room.width
                candidates[start + at] = grid.candidates[square]
            outcome.verdict = _search_verdict(room, stack, search)
            outcome.nodes = search.nodes
            for which in range(search.found):
                save_solution(room, search, which, (second_solution if which else solution)[start:])
