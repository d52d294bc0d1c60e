"""Lines of moves, as compiled code leaves them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..game.moves import ADD, COMMON_MOVES, move_text, squares_of
from .packing import AN_ADD, COLUMN_SHIFT, FIRST_SHIFT, ROW_SHIFT, square_of


def moves_in(line: NDArray[np.int64]) -> tuple[str, ...]:
    return tuple(map(_move, line.tolist()))


@lru_cache(maxsize=COMMON_MOVES)
def _move(packed: int) -> str:
    ends = map(square_of, divmod(packed, 1 << FIRST_SHIFT))
    return ADD if packed == AN_ADD else move_text(*ends)


def line_of(moves: Iterable[str]) -> NDArray[np.int64]:
    """Return legal moves as compiled code has them."""

    def packed(move: str) -> int:
        squares = sorted(squares_of(move))
        ends = [(row - 1) << ROW_SHIFT | (column - 1) << COLUMN_SHIFT for row, column in squares]
        return ends[0] << FIRST_SHIFT | ends[1] if ends else AN_ADD

    return np.array(list(map(packed, moves)), np.int64)
