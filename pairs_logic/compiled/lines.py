"""Lines of moves, as compiled code leaves them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..game.moves import ADD, COMMON_MOVES, move_text
from .packing import AN_ADD, FIRST_SHIFT, square_of


def moves_in(line: NDArray[np.int64]) -> tuple[str, ...]:
    return tuple(map(_move, line.tolist()))


@lru_cache(maxsize=COMMON_MOVES)
def _move(packed: int) -> str:
    ends = map(square_of, divmod(packed, 1 << FIRST_SHIFT))
    return ADD if packed == AN_ADD else move_text(*ends)
