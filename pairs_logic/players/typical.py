"""How a player's plays of one deal typically go."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..game.moves import Square
from ..game.position import Position
from ..game.rules import MAX_SQUARES
from .player import Player
from .scoring import costs_of
from .simulating import DEFAULT_PLAYS, line_of_play, most_adds, moves_of_play, simulate

MOST_TRACED = 100


@dataclass(frozen=True)
class TypicalPlays:
    won: tuple[str, ...] | None
    """The moves of the won play of median cost; None if none was won."""
    lost: tuple[str, ...] | None
    """Likewise for the lost play that leaves the median count of numbers."""
    stranded: dict[Square, int]
    """For each square as dealt, the commonest first: the lost plays that leave it, or a copy."""
    traced: int
    """How many lost plays `stranded` is counted over."""


def typical_plays(
    position: Position, player: Player, plays: int = DEFAULT_PLAYS, *, seed: int = 0
) -> TypicalPlays:
    """Pick from the very plays that `simulate` and `score` make with these arguments."""
    results = simulate(position, player, plays, seed=seed)
    won, lost = np.flatnonzero(results["won"]), np.flatnonzero(~results["won"])

    def median_play(indices: NDArray[np.intp], measures: NDArray[np.int64]) -> tuple[str, ...]:
        ranked = indices[np.argsort(measures[indices], kind="stable")]
        return moves_of_play(position, player, seed, int(ranked[len(ranked) // 2]))

    traced = lost[:MOST_TRACED].tolist()
    return TypicalPlays(
        median_play(won, costs_of(results)) if len(won) else None,
        median_play(lost, results["numbers_left"]) if len(lost) else None,
        _stranded(position, [line_of_play(position, player, seed, index) for index in traced]),
        len(traced),
    )


def _stranded(position: Position, lines: list[NDArray[np.int64]]) -> dict[Square, int]:
    from ..compiled import flat_rules, live_board, tracing

    start = live_board.Start(live_board.cells_of(position), most_adds(position))
    rules, origins = flat_rules.flatten(position.rules), np.empty(MAX_SQUARES, np.int64)
    counts = Counter[int]()
    for line in lines:
        left = tracing.trace_origins(start, rules, line, live_board.thread_board(), origins)
        counts.update(sorted(set(origins[:left].tolist())))
    columns = position.rules.columns
    squares = [(at // columns + 1, at % columns + 1) for at, n in enumerate(position.cells) if n]
    return {squares[origin]: count for origin, count in counts.most_common()}
