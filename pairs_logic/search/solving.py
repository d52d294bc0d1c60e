"""Clearing lines with the fewest adds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from noguess_core.seeds import seed_from

from ..game.lines import longest_line
from ..game.moves import ADD
from ..game.plain_game import Game, Status, replay
from ..game.position import Position
from ..game.rules import MAX_ADDS, Rules, require
from .trying import tried_line

DEFAULT_BUDGET = 2_000_000
"""Search nodes for each number of adds that is tried."""

QUICK_BUDGET = 8000
"""Nearly every deal is solved within this, and so needn't pay for clearing a large memory."""
_MOST_UNDECIDED = 3  # with unlimited adds: numbers of adds to try past one that was undecided
_TRIES_PER_NODE, _CUTS = 8, 12
_NODES_PER_DEAD_POSITION = 2
_MOST_DEAD_POSITIONS = 1 << 22


@dataclass(frozen=True)
class Solution:
    moves: tuple[str, ...]
    score: int | None
    min_adds: int | None
    """The adds in `moves`; None if no line was found."""
    proven: bool
    """No line uses fewer adds; or, if none was found, none exists."""
    reason: str

    @property
    def found(self) -> bool:
        return self.min_adds is not None


class _Outcome(NamedTuple):
    moves: tuple[str, ...] | None
    complete: bool
    """Whether the search ran to its end."""
    wanted_add: bool = False


def solve(position: Position, *, budget: int = DEFAULT_BUDGET, seed: int = 0) -> Solution:
    """A clearing line with the fewest adds. The plain game replays it before it is returned."""
    require.instance("position", position, Position)
    return solve_many([position], budget=budget, seed=seed)[0]


def solve_by_a_pair(position: Position, *, budget: int = DEFAULT_BUDGET, seed: int = 0) -> Solution:
    """Return what `solve` does, but with a pair first if one is found that costs no more adds."""
    line = solve(position, budget=budget, seed=seed)
    if line.moves[:1] != (ADD,) or line.min_adds is None:
        return line
    game = Game(position)
    pairs = game.pairs()
    for nodes in dict.fromkeys((min(budget, QUICK_BUDGET), budget)):
        for pair in pairs:
            (outcome,) = _search([(game.after(pair).position, line.min_adds)], nodes, seed)
            if outcome.moves is not None:
                found = _replayed(position, (str(pair), *outcome.moves), 0, 0)
                return replace(found, proven=line.proven, reason=line.reason)
    return line


def solve_many(
    positions: Iterable[Position], *, budget: int = DEFAULT_BUDGET, seed: int = 0
) -> list[Solution]:
    """As `solve`, but the first search of each is one compiled call, which frees the GIL."""
    budget, solutions = require.budget(budget), []
    for _, alike in groupby(require.items("positions", positions, "positions"), _rules_of):
        batch = [(position, 1 if position.odd_families else 0) for position in alike]
        possible = [
            (position, least) for position, least in batch if least <= _most_tried(position)
        ]
        firsts = iter(_search(possible, min(budget, QUICK_BUDGET), seed))
        for position, least in batch:
            first = next(firsts) if least <= _most_tried(position) else _Outcome(None, True)
            solutions.append(_finish(position, least, first, budget, seed))
    return solutions


def _most_tried(position: Position) -> int:
    return MAX_ADDS if position.rules.unlimited_adds else position.adds_left


def _rules_of(position: Position) -> Rules:
    require.instance("each of positions", position, Position)
    return position.rules


def _finish(
    position: Position, by_parity: int, first: _Outcome, budget: int, seed: int
) -> Solution:
    least, outcome, is_unlimited = by_parity, first, position.rules.unlimited_adds
    for adds in range(by_parity, _most_tried(position) + 1):
        if adds > by_parity:
            (outcome,) = _search([(position, adds)], min(budget, QUICK_BUDGET), seed)
        if not outcome.complete and budget > QUICK_BUDGET:
            (outcome,) = _search([(position, adds)], budget - QUICK_BUDGET, seed)
        if outcome.moves is not None:
            return _replayed(position, outcome.moves, least, by_parity)
        if outcome.complete:
            least = adds + 1
        if is_unlimited and (adds - least >= _MOST_UNDECIDED or outcome == (None, True, False)):
            break
    complete = outcome.complete and not outcome.wanted_add
    may_try = not outcome.complete and budget > QUICK_BUDGET
    if may_try and (moves := tried_line(position, _TRIES_PER_NODE * budget, seed)):
        return _replayed(
            position, _tightened(position, moves, least, budget, seed), least, by_parity
        )
    if by_parity > _most_tried(position):
        reason = f"no line exists: no add is left, and {position.odd_families[0]} is an odd family"
    elif complete:
        reason = "no line exists: a complete search found none"
    elif outcome.complete:
        reason = f"none has up to {MAX_ADDS} adds; one with more may exist"
    else:
        reason = f"none found within the budget of {budget:,} positions; one may exist"
    return Solution((), None, None, complete, reason)


def _replayed(position: Position, moves: tuple[str, ...], least: int, by_parity: int) -> Solution:
    """Return a line's Solution. No line has fewer adds than `least`."""
    game, fault = replay(position, moves)
    if fault or game.status is not Status.CLEARED:
        raise AssertionError(f"the line found for {position!r} doesn't clear it: {fault}")
    used = moves.count(ADD)
    return Solution(moves, game.score, used, used == least, _why(used, least, by_parity))


def _tightened(
    position: Position, moves: tuple[str, ...], least: int, budget: int, seed: int
) -> tuple[str, ...]:
    """Search for an ending with fewer adds, from places along the line up to its last add."""
    if (adds := moves.count(ADD)) <= least:
        return moves
    last_add = len(moves) - 1 - moves[::-1].index(ADD)
    for cut in range(last_add, 0, -(last_add // _CUTS + 1)):
        start = moves[:cut]
        task = replay(position, start)[0].position, adds - 1 - start.count(ADD)
        (outcome,) = _search([task], budget // _CUTS, seed)
        if outcome.moves is not None:
            return _tightened(position, start + outcome.moves, least, budget, seed)
    return moves


def _why(used: int, least: int, by_parity: int) -> str:
    if used > least:
        return f"not proved least: the search for a line with fewer adds gave up at {least}"
    if not used:
        return "it needs no add"
    return (
        "an odd family needs an add"
        if used == by_parity
        else "a complete search found none with fewer"
    )


def _search(batch: list[tuple[Position, int]], nodes: int, seed: int) -> list[_Outcome]:
    """For each position, all under the same rules: a line with at most so many adds."""
    from ..compiled import flat_rules, live_board, searching
    from ..compiled.lines import moves_in

    if not batch:
        return []
    longest = max(longest_line(*task) for task in batch)
    positions, is_long = [position for position, _ in batch], nodes > QUICK_BUDGET
    tasks, lines = np.zeros(len(batch), searching.TASK), np.empty((len(batch), longest), np.int64)
    tasks["squares"] = [len(position.cells) for position in positions]
    tasks["adds"] = [adds for _, adds in batch]
    tasks["seed"] = [seed_from(position.cells, seed, is_long) for position in positions]
    slots = min(1 << (nodes // _NODES_PER_DEAD_POSITION).bit_length(), _MOST_DEAD_POSITIONS)
    searching.find_lines(
        searching.Batch(tasks, live_board.cells_of(*positions), lines),
        flat_rules.flatten(positions[0].rules),
        nodes,
        live_board.thread_board(),
        searching.Memory(np.empty(longest, searching.FRAME), np.empty(slots, np.uint64)),
    )
    ends = tasks[["result", "length", "wanted_add"]].tolist()
    return [
        _Outcome(
            moves_in(line[:length]) if result == searching.FOUND else None,
            result != searching.GAVE_UP,
            bool(wanted_add),
        )
        for (result, length, wanted_add), line in zip(ends, lines, strict=True)
    ]
