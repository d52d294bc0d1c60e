"""Which of a deal's numbers are left, themselves or as copies, at the end of a line."""

import numpy as np
from numpy.typing import NDArray

from .flat_rules import FlatRules
from .jit import Records, entry
from .live_board import (
    FROM_START,
    LiveBoard,
    Start,
    add_copies,
    lay_out,
    list_pairs,
    move_of,
    take_pair,
)
from .packing import AN_ADD, ends_of


@entry
def trace_origins(
    start: Start,
    rules: FlatRules,
    line: NDArray[np.int64],
    boards: Records[LiveBoard],
    origins: NDArray[np.int64],
) -> int:
    """Play a legal line, and return how many numbers are left.

    For each of those, `origins` gets the place among the deal's numbers of the one that it copies.
    """
    board = boards[0]
    lay_out(board, rules, start)
    for index in range(board.live_count):
        origins[index] = index
    for move in line:
        count = board.live_count
        if move == AN_ADD:
            for index in range(count):
                origins[count + index] = origins[index]
            add_copies(board, rules)
            continue
        for index in range(list_pairs(board, rules, FROM_START)):
            first, second = ends_of(board.pairs[index])
            if move_of(board.live[first], board.live[second]) == move:
                for place in range(first, count - 2):
                    origins[place] = origins[place + (1 if place + 1 < second else 2)]
                take_pair(board, rules, board.pairs[index])
                break
    return board.live_count
