"""The complete search for the best score: depth first, with a memory of each position's worth."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .flat_rules import FlatRules
from .jit import Records, entry
from .live_board import LiveBoard, Start, lay_out
from .searching import Frame, key_of, move_made, next_move, undo

GAVE_UP = -1


class PointValues(NamedTuple):
    frames: Records[Frame]
    scores: NDArray[np.int64]
    """By depth: the score on arrival."""
    most: NDArray[np.int64]
    """By depth: the most that the moves tried from there add to it."""
    keys: NDArray[np.uint64]
    """With `gains`, the positions that are fully searched. Its length is a power of two."""
    gains: NDArray[np.int64]


@entry
def best_line(
    start: Start,
    rules: FlatRules,
    budget: int,
    boards: Records[LiveBoard],
    worths: PointValues,
    line: NDArray[np.int64],
) -> int:
    """Leave a line of the highest score in `line`, and return its length; or GAVE_UP.

    A position that is met again is searched again only if it would now lead to a better line.
    """
    board, slot_mask = boards[0], np.uint64(len(worths.keys) - 1)
    lay_out(board, rules, start)
    depth = length = best = 0
    for _ in range(budget):
        if board.score > best or (board.score == best and board.live_count == 0):
            best, length = board.score, depth
            for made in range(depth):
                line[made] = move_made(worths.frames[made])
        frame = worths.frames[depth]
        frame.key, frame.tried, frame.rotation = key_of(board, board.squares), 0, 0
        frame.add_first, worths.scores[depth], worths.most[depth] = True, board.score, 0
        slot = frame.key & slot_mask
        is_done = board.live_count == 0
        if worths.keys[slot] == frame.key and board.score + worths.gains[slot] <= best:
            is_done, worths.most[depth] = True, worths.gains[slot]
        while is_done or not next_move(board, rules, frame):
            slot, is_done = frame.key & slot_mask, False
            worths.keys[slot], worths.gains[slot] = frame.key, worths.most[depth]
            if depth == 0:
                return length
            gain = worths.scores[depth] + worths.most[depth] - worths.scores[depth - 1]
            depth -= 1
            frame, worths.most[depth] = worths.frames[depth], max(worths.most[depth], gain)
            undo(board, frame)
            board.score = worths.scores[depth]
        depth += 1
    return GAVE_UP
