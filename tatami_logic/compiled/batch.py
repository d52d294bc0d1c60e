"""Verdicts for a batch of boards in one call."""

from typing import Annotated, NamedTuple

import numpy as np

from ..model.terms import ASSUMED, TIERS, Verdict, allowed_bits
from .grid import (
    NO_TROUBLE,
    ROOM_HEADER,
    STRIDE,
    Bytes,
    Grid,
    Integers,
    RoomMasks,
    as_array,
    clear,
    copy,
    load_room,
    save_cells,
)
from .jit import Records, entry, inner, new_records
from .search import MOST_SOLUTIONS, SearchWorkspace, find_solutions, save_solution, search_workspace
from .solver import deduce, finished, force_mats, load_givens, obeys_rules, place_givens, reopen
from .techniques import TechniqueBits

LOGIC, STUCK, AMBIGUOUS, UNSOLVABLE, UNKNOWN = range(5)
VERDICTS = {
    LOGIC: Verdict.LOGIC,
    STUCK: Verdict.STUCK,
    AMBIGUOUS: Verdict.AMBIGUOUS,
    UNSOLVABLE: Verdict.UNSOLVABLE,
    UNKNOWN: Verdict.UNKNOWN,
}

# The one likelier to be enough comes first.
_ASSUMED_BITS = tuple(technique.bit for technique in reversed(ASSUMED))
_ALL_ASSUMED = sum(_ASSUMED_BITS)
_UP_TO_TIER = tuple(allowed_bits((), tier) for tier in TIERS)
_SEARCH_SEED = np.uint64(1)  # the same for every board, so that a batch's order doesn't matter


class Outcome:
    """A board's verdict, and the figures that go with it."""

    verdict: Annotated[int, np.int8]
    tier: Annotated[int, np.int8]
    needs: Annotated[int, TechniqueBits]  # the assumed techniques that it stalls without, alone
    needs_assumed: Annotated[bool, np.bool_]  # whether it stalls without them all
    trouble: Annotated[int, np.int8]
    trouble_place: Annotated[int, np.int16]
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
    packed = as_array(b"".join(rooms))
    if deduce_all(packed, givens, allowed, workspace, judged):  # so good boards compile no search
        _search_stalls(packed, givens, allowed, budget, workspace, judged)
    return judged


@inner
def _finishes_with(room: RoomMasks, stack: Records[Grid], allowed: int) -> int:
    """Deduce in `stack[1]` from where the stated techniques stall in `stack[0]`.

    Each stall brings in one more assumed technique. Returns the techniques that were enough, or 0.
    """
    grid, in_use = stack[1], allowed & ~_ALL_ASSUMED
    copy(room, stack[0], grid)
    for technique in _ASSUMED_BITS:
        if technique & allowed and not finished(grid):
            in_use |= technique
            reopen(room, grid, technique)
            deduce(room, grid, in_use)
    return in_use if finished(grid) else 0


@inner
def _prove(
    room: RoomMasks, stack: Records[Grid], cells: Bytes, allowed: int, outcome: Outcome, into: Bytes
) -> bool:
    """Whether the board is `logic`; if so, note its tier, its needs and its solution.

    The stated techniques go first, tier by tier, and each question goes on from where they stall.
    """
    grid, tier, enough = stack[0], 0, 0
    clear(room, grid)
    grid.watches_mats = False  # only mat-place needs that: `obeys_rules` finds any fault
    place_givens(room, grid, cells)
    force_mats(room, grid, allowed & ~_ALL_ASSUMED)
    for rank in range(len(_UP_TO_TIER)):
        if rank and not finished(grid):
            deduce(room, grid, allowed & _UP_TO_TIER[rank] & ~_ALL_ASSUMED)
        if not enough:
            tier, enough = rank + 1, _finishes_with(room, stack, allowed & _UP_TO_TIER[rank])
    if not (enough and obeys_rules(room, stack[1])):
        return False
    save_cells(room, stack[1], into)
    outcome.verdict, outcome.tier, outcome.needs_assumed = LOGIC, tier, not finished(grid)
    for technique in _ASSUMED_BITS:
        could_be_needed = outcome.needs_assumed and enough & technique
        if could_be_needed and not _finishes_with(room, stack, allowed & ~technique):
            outcome.needs |= technique
    return True


@entry.vectorised
def deduce_all(
    packed: Bytes, givens: Bytes, allowed: int, workspace: SearchWorkspace, judged: JudgedBoards
) -> bool:
    """A board that stalls is left UNKNOWN. Returns whether any did."""
    room, stack = workspace.rooms[0], workspace.stack
    grid, end, any_stalled = stack[0], 0, False
    for index in range(len(judged.outcomes)):
        outcome, start = judged.outcomes[index], end
        load_room(room, packed[start + index * ROOM_HEADER :])
        end = start + room.height * room.width
        cells, solution = givens[start:end], judged.solution[start:end]
        if _prove(room, stack, cells, allowed, outcome, solution):
            continue
        load_givens(room, grid, cells)  # afresh, to meet the contradiction that is easiest to see
        deduce(room, grid, allowed)
        if grid.trouble == NO_TROUBLE and grid.empty:
            outcome.verdict, any_stalled = UNKNOWN, True
        else:
            save_cells(room, grid, solution)
            outcome.verdict, outcome.trouble = UNSOLVABLE, grid.trouble
            outcome.trouble_place, outcome.trouble_number = grid.trouble_place, grid.trouble_number
    return any_stalled


@entry
def _search_stalls(
    packed: Bytes,
    givens: Bytes,
    allowed: int,
    budget: int,
    workspace: SearchWorkspace,
    judged: JudgedBoards,
) -> None:
    room, stack, search = workspace.rooms[0], workspace.stack, workspace.searches[0]
    search.budget, search.wanted, end = budget, MOST_SOLUTIONS, 0
    for index in range(len(judged.outcomes)):
        outcome, start = judged.outcomes[index], end
        load_room(room, packed[start + index * ROOM_HEADER :])
        end = start + room.height * room.width
        if outcome.verdict != UNKNOWN:
            continue
        load_givens(room, stack[0], givens[start:end])
        deduce(room, stack[0], allowed)
        for offset in range(end - start):
            square = offset // room.width * STRIDE + offset % room.width
            judged.candidates[start + offset] = stack[0].candidates[square]
        search.random_state, search.guided = _SEARCH_SEED, True
        if find_solutions(room, stack, search):
            outcome.verdict = (UNSOLVABLE, STUCK, AMBIGUOUS)[search.found]
        outcome.nodes = search.nodes
        for which in range(search.found):
            into = judged.second_solution if which else judged.solution
            save_solution(room, search, which, into[start:])
