"""Verdicts for a batch of boards in one call."""

from typing import Annotated, NamedTuple

import numpy as np

from ..terms import ASSUMED, Verdict, allowed_bits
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
from .jit import Records, entry, inner, new_records
from .search import (
    MOST_SOLUTIONS,
    SearchWorkspace,
    find_solutions,
    save_solution,
    search_workspace,
)
from .solver import deduce, finished, force_mats, load_givens, obeys_rules, reopen
from .techniques import RUN_SPACING, TechniqueBits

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
_TIER_1 = allowed_bits((), 1)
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
    packed = as_array(b"".join(rooms))
    if _deduce_all(packed, givens, allowed, workspace, judged):  # so good boards compile no search
        _search_stalls(packed, givens, allowed, budget, workspace, judged)
    return judged


@inner
def _goes_on(room: RoomMasks, stack: Records[Grid], had: int, allowed: int) -> int:
    """Deduce in `stack[1]` from the stall in `stack[0]`. The hardest tier, or 0 unless it ends."""
    copy(room, stack[0], stack[1])
    reopen(room, stack[1], allowed & ~had)
    tier = deduce(room, stack[1], allowed)
    return tier if finished(stack[1]) else 0


@inner
def _prove(
    room: RoomMasks, stack: Records[Grid], cells: Bytes, allowed: int, outcome: Outcome, into: Bytes
) -> bool:
    """Whether the board is `logic`; if so, note its tier, its needs and its solution.

    The stated techniques go first, and each other question goes on from where they stall.
    """
    grid, stated = stack[0], allowed & ~_ALL_ASSUMED
    load_givens(room, grid, cells)
    force_mats(room, grid, stated)
    is_tier_1 = _goes_on(room, stack, stated, allowed & _TIER_1) > 0
    tier, solved = deduce(room, grid, stated & ~RUN_SPACING), grid
    if not finished(grid):
        tier, solved = _goes_on(room, stack, stated & ~RUN_SPACING, allowed), stack[1]
    if not (tier and obeys_rules(room, solved)):
        return False
    save_cells(room, solved, into)
    outcome.verdict, outcome.tier = LOGIC, 1 if is_tier_1 else max(tier, 2)
    deduce(room, grid, stated)
    outcome.needs_assumed = not finished(grid)
    for technique in _EACH_ASSUMED:
        if outcome.needs_assumed and not _goes_on(room, stack, stated, allowed & ~technique):
            outcome.needs |= technique
    return True


@entry
def _deduce_all(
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
            outcome.trouble_at, outcome.trouble_number = grid.trouble_at, grid.trouble_number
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
        for at in range(end - start):
            square = at // room.width * STRIDE + at % room.width
            judged.candidates[start + at] = stack[0].candidates[square]
        search.random_state, search.guided = _SEARCH_SEED, True
        if find_solutions(room, stack, search):
            outcome.verdict = (UNSOLVABLE, STUCK, AMBIGUOUS)[search.found]
        outcome.nodes = search.nodes
        for which in range(search.found):
            into = judged.second_solution if which else judged.solution
            save_solution(room, search, which, into[start:])
