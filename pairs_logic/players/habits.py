"""A `Player`, as compiled code takes it."""

from functools import lru_cache
from math import log

import numpy as np

from ..compiled.live_board import ADJACENT, CONNECTIONS, DIAGONAL, GAP, WRAP
from ..compiled.playing import CERTAIN, CHECKING_WRAP, PLAIN_LOOK, WEIGHT, Habits
from ..compiled.traits import Trait
from .player import Player

WEIGHTS = [trait.name.lower() for trait in Trait]
"""The fields of a `Player` that weigh each trait."""
_DRAWS = 1024
_LUCK = np.array([round(-WEIGHT * log(-log((n + 0.5) / _DRAWS))) for n in range(_DRAWS)], np.int64)


def _whole(chance: float) -> int:
    return round(float(chance) * CERTAIN)


@lru_cache(maxsize=64)
def habits_of(player: Player) -> Habits:
    overlook = np.empty((2, len(CONNECTIONS)), np.int64)
    overlook[:, ADJACENT] = _whole(player.overlook_adjacent)
    overlook[:, GAP] = _whole(player.overlook_gap)
    overlook[:, DIAGONAL] = _whole(player.overlook_diagonal)
    overlook[:, WRAP] = _whole(player.overlook_wrap)
    # A wrap that is looked for is no harder to see than a gap.
    overlook[CHECKING_WRAP, WRAP] = min(overlook[PLAIN_LOOK, WRAP], overlook[PLAIN_LOOK, GAP])
    weights = np.array([round(getattr(player, name) * WEIGHT) for name in WEIGHTS], np.int64)
    return Habits(
        overlook=overlook,
        overlooks_any=bool(np.count_nonzero(overlook)),
        empty_rows=_whole(player.empty_rows),
        check_wrap=_whole(player.check_wrap),
        hold_adds=_whole(player.hold_adds),
        mind_fives=_whole(player.mind_fives),
        impatience=_whole(player.impatience),
        opening_adds=player.opening_adds,
        look_ahead=_whole(player.look_ahead),
        idle_adds=_whole(player.idle_adds),
        wanders=_whole(player.wanders),
        traits=np.flatnonzero(weights).astype(np.int64),
        weights=weights[weights != 0],
        luck=_LUCK,
    )
