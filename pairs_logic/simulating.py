"""One player, one position, many plays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .players import Player
from .position import Position
from .rules import check_count
from .seeds import seed_from

DEFAULT_PLAYS = 500
MAX_PLAYS = 1_000_000

Plays = NDArray[Any]
"""A record for each play: won, ran_out, adds_used, hints_used and score."""


def simulate(
    position: Position,
    player: Player,
    plays: int = DEFAULT_PLAYS,
    *,
    seed: int = 0,
    hints: NDArray[np.int64] | None = None,
) -> Plays:
    """Play a position many times. `hints` gives each play its own number of hints to start with.

    The random streams depend on the digits and the seed alone, so plays under other rules or by
    other players pair up with these.
    """
    from .compiled import flat_rules, live_board, playing

    check_count("plays", plays, 1, MAX_PLAYS)
    in_hand = np.empty(plays, np.int64)
    in_hand[:] = position.hints_left if hints is None else hints
    results = np.zeros(plays, playing.PLAY)
    playing.play_many(
        live_board.Start(live_board.cells_of(position), position.adds_left),
        flat_rules.flatten(position.rules),
        playing.habits_of(player),
        seed_from(position.cells, seed),
        in_hand,
        live_board.thread_board(),
        results,
    )
    return results
