"""Clearing lines with the fewest adds."""

from dataclasses import dataclass

import numpy as np

from .game import Status, replay
from .moves import ADD, move_text
from .position import Position
from .seeds import seed_from

DEFAULT_BUDGET = 2_000_000
"""Search nodes for each number of adds that is tried."""

QUICK_BUDGET = 8000
"""Enough for nearly every deal."""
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


def solve(position: Position, *, budget: int = DEFAULT_BUDGET, seed: int = 0) -> Solution:
    """A clearing line with the fewest adds. The plain game replays it before it is returned."""
    least = 1 if position.odd_families else 0
    by_parity = least
    complete = True
    for adds in range(least, position.adds_left + 1):
        moves, complete = _search(position, adds, budget, seed)
        if moves is not None:
            game, fault = replay(position, moves)
            if fault or game.status is not Status.CLEARED:
                raise AssertionError(f"the line found for {position!r} doesn't clear it: {fault}")
            used = moves.count(ADD)
            return Solution(moves, game.score, used, used == least, _why(used, least, by_parity))
        if complete:
            least = adds + 1
    if by_parity > position.adds_left:
        reason = f"no line exists: no add is left, and {position.odd_families[0]} is an odd family"
    elif complete:
        reason = "no line exists: a complete search found none"
    else:
        reason = f"none found within the budget of {budget:,} nodes; one may exist"
    return Solution((), None, None, complete, reason)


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


def _search(
    position: Position, adds: int, budget: int, seed: int
) -> tuple[tuple[str, ...] | None, bool]:
    """A line with at most so many adds, and whether the search ran to its end."""
    from .compiled import searching, table

    cells, laws = table.cells_of(position), table.laws_of(position.rules)
    tables = table.own_table()
    frames = np.empty((position.live << adds) // 2 + adds + 1, searching.FRAME)
    # Nearly every deal falls at once, and shouldn't pay for clearing a large memory.
    for nodes in (min(budget, QUICK_BUDGET), min(budget - QUICK_BUDGET, 1 << 62)):
        if nodes <= 0:
            break
        dead = np.zeros(
            min(1 << (nodes // _NODES_PER_DEAD_POSITION).bit_length(), _MOST_DEAD_POSITIONS),
            np.uint64,
        )
        stream = seed_from(position.cells, seed, nodes > QUICK_BUDGET)
        result, _, length = searching.find_line(
            cells, adds, laws, nodes, stream, tables, frames, dead
        )
        if result == searching.NONE_EXISTS:
            return None, True
        if result == searching.FOUND:
            line = zip(
                *(frames[key][:length].tolist() for key in ("pair", "first", "second")), strict=True
            )
            return tuple(
                ADD if pair == searching.AN_ADD else move_text(*map(table.square_of, ends))
                for pair, *ends in line
            ), True
    return None, False
