"""Verdicts for a batch of boards in one call."""

from typing import Annotated, NamedTuple

import numpy as np

from ..terms import ASSUMED, Verdict
from .grid import (
    NO_TROUBLE,
    ROOM_HEADER,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    as_array,
    copy,
    load_room,
    save_cells,
)
from .jit import Records, entry, new_records, spliced
from .search import (
    MOST_SOLUTIONS,
    Search,
    SearchWorkspace,
    find_solutions,
    save_solution,
    search_workspace,
)
from .solver import deduce, finished, load_givens, obeys_rules, reopen
from .techniques import TechniqueBits

LOGIC, STUCK, AMBIGUOUS, UNSOLVABLE, UNKNOWN = range(5)
VERDICTS = {
    LOGIC: Verdict.LOGIC,
    STUCK: Verdict.STUCK,
    AMBIGUOUS: Verdict.AMBIGUOUS,
    UNSOLVABLE: Verdict.UNSOLVABLE,
    UNKNOWN: Verdict.UNKNOWN,
}

_EACH_ASSUMED = tuple(technique.bit for technique in ASSUMED)
_ALL_ASSUMED = sum(_EACH_ASSUMED)
_SEARCH_SEED = np.uint64(1)  # the same for every board, so that a batch's order doesn't matter


class Outcome:
    """A board's verdict, and the figures that go with it."""

    verdict: Annotated[int, np.int8]
    tier: Annotated[int, np.int8]
    needs: Annotated[int, TechniqueBits]  # the assumed techniques that it stalls without, alone
    needs_assumed: Annotated[bool, np.bool_]  # whether it stalls without them all
    trouble: Annotated[int, np.int8]
    trouble_at: Annotated[int, np.int16]
    trouble_number: Annotated[int, np.int16]
    nodes: Annotated[int, np.int64]


class JudgedBoards(NamedTuple):
    """An outcome for each board; the other arrays run over all squares, board after board."""

    outcomes: Records[Outcome]
    solution: Bytes  # or, at a contradiction, the numbers written by then
    second_solution: Bytes
    candidates: Integers


def judge(rooms: list[bytes], cells: list[bytes], allowed: int, budget: int) -> JudgedBoards:
    givens = as_array(b"".join(cells))
    judged = JudgedBoards(
        new_records(Outcome, len(cells)),
        np.zeros(len(givens), np.uint8),
        np.zeros(len(givens), np.uint8),
        np.zeros(len(givens), np.int16),
    )
    workspace = search_workspace(max(map(len, cells), default=0))
    _judge_all(as_array(b"".join(rooms)), givens, allowed, budget, workspace, judged)
    return judged


@spliced
def _note_assumed_needs(
    room: RoomMasks, stack: Records[Grid], cells: Bytes, allowed: int, outcome: Outcome
) -> None:
    """Which assumed techniques a `logic` board can't do without."""
    stated = allowed & ~_ALL_ASSUMED
    load_givens(room, stack[0], cells)
    deduce(room, stack[0], stated)
    if finished(stack[0]):
        return
    outcome.needs_assumed = True
    for technique in _EACH_ASSUMED:
        copy(room, stack[0], stack[1])
        reopen(room, stack[1], allowed & ~technique & ~stated)
        deduce(room, stack[1], allowed & ~technique)
        if not finished(stack[1]):
            outcome.needs |= technique


@spliced
def _search_verdict(room: RoomMasks, stack: Records[Grid], search: Search) -> int:
    search.random_state, search.guided = _SEARCH_SEED, True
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
    budget: int,
    workspace: SearchWorkspace,
    judged: JudgedBoards,
) -> None:
    room, stack, search = workspace.rooms[0], workspace.stack, workspace.searches[0]
    grid, outcomes, solution = stack[0], judged.outcomes, judged.solution
    search.budget, search.wanted = budget, MOST_SOLUTIONS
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
            _note_assumed_needs(room, stack, givens[start:end], allowed, outcome)
        elif grid.trouble != NO_TROUBLE or grid.empty == 0:
            outcome.verdict, outcome.trouble = UNSOLVABLE, grid.trouble
            save_cells(room, grid, solution[start:end])
            outcome.trouble_at, outcome.trouble_number = grid.trouble_at, grid.trouble_number
        else:
            for at in range(end - start):
                square = at // room.width * STRIDE + at % room.width
                judged.candidates[start + at] = grid.candidates[square]
            outcome.verdict = _search_verdict(room, stack, search)
            outcome.nodes = search.nodes
            for which in range(search.found):
                into = judged.second_solution if which else solution
                save_solution(room, search, which, into[start:])
