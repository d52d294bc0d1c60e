"""A `Player`, as compiled code takes it."""

from functools import lru_cache

import numpy as np

from ..compiled.live_board import ADJACENT, CONNECTIONS, DIAGONAL, GAP, WRAP
from ..compiled.playing import CERTAIN, CHECKING_WRAP, PLAIN_LOOK, Habits
from .player import Player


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
    )
