"""Lines of moves, as compiled code leaves them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .moves import ADD, COMMON_MOVES, move_text
from .position import Position


def copies_made(position: Position, adds: int) -> list[int]:
    """The most numbers that each of so many adds could copy."""
    half_cap, live = position.rules.max_rows * position.rules.columns // 2, position.live
    return [
        min(live << add, half_cap) if position.rules.max_rows else live << add
        for add in range(adds)
    ]


def longest_line(position: Position, adds: int) -> int:
    return (position.live + sum(copies_made(position, adds))) // 2 + adds + 1


def moves_in(line: NDArray[np.int64]) -> tuple[str, ...]:
    return tuple(map(_move, line.tolist()))


@lru_cache(maxsize=COMMON_MOVES)
def _move(packed: int) -> str:
    from .compiled import packing

    ends = map(packing.square_of, divmod(packed, 1 << packing.FIRST_SHIFT))
    return ADD if packed == packing.AN_ADD else move_text(*ends)
