"""One player, one position, many plays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .players import TIPS, Player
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
    from .compiled import playing, table

    check_count("plays", plays, 1, MAX_PLAYS)
    in_hand = np.empty(plays, np.int64)
    in_hand[:] = position.hints_left if hints is None else hints
    overlook = (
        player.overlook_adjacent,
        player.overlook_gap,
        player.overlook_diagonal,
        player.overlook_wrap,
    )
    chances = [round(getattr(player, name) * playing.CERTAIN) for name in (*TIPS, "impatience")]
    packed = sum(round(each * playing.CERTAIN) << 16 * kind for kind, each in enumerate(overlook))
    results = np.zeros(plays, playing.PLAY)
    playing.play_many(
        table.cells_of(position),
        position.adds_left,
        table.laws_of(position.rules),
        playing.Habits._make([packed, *chances, player.opening_adds]),
        seed_from(position.cells, seed),
        in_hand,
        table.own_table(),
        results,
    )
    return results
