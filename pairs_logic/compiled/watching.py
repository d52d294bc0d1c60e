"""What a player could have done at each move of a logged game."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .flat_rules import FlatRules
from .foresight import link_neighbours
from .jit import Records, dtype_of, entry
from .live_board import (
    FROM_START,
    LiveBoard,
    Start,
    add_copies,
    connection_of,
    lay_out,
    list_pairs,
    may_add,
    move_of,
    take_pair,
)
from .packing import AN_ADD, ends_of
from .traits import TRAITS, forget_last_pair, rank_pairs, remember_pair, trait_of


class Turn:
    pairs: Annotated[int, np.int64]
    taken: Annotated[int, np.int64]
    """The place of the pair that was taken among those, or AN_ADD."""
    may_add: Annotated[bool, np.bool_]


TURN = dtype_of(Turn)


class Options(NamedTuple):
    """A row for each legal pair of each turn."""

    traits: NDArray[np.int64]
    connections: NDArray[np.int64]


@entry
def watch_game(
    start: Start,
    rules: FlatRules,
    line: NDArray[np.int64],
    boards: Records[LiveBoard],
    turns: Records[Turn],
    options: Options,
) -> int:
    """Fill `turns` for a legal line, and as many `options` as fit. Returns how many there are."""
    board, row = boards[0], 0
    lay_out(board, rules, start)
    forget_last_pair(board)
    for number in range(len(line)):
        turn, pairs = turns[number], list_pairs(board, rules, FROM_START)
        turn.pairs, turn.taken, turn.may_add = pairs, AN_ADD, may_add(board, rules, pairs)
        rank_pairs(board, pairs)
        link_neighbours(board, rules)
        for index in range(pairs):
            pair = board.pairs[index]
            first, second = ends_of(pair)
            if move_of(board.live[first], board.live[second]) == line[number]:
                turn.taken = index
            if row < len(options.connections):
                options.connections[row] = connection_of(board, rules, pair)
                for kind in range(TRAITS):
                    options.traits[row, kind] = trait_of(board, rules, kind, pairs, pair)
            row += 1
        if turn.taken == AN_ADD:
            add_copies(board, rules)
        else:
            remember_pair(board, board.pairs[turn.taken])
            take_pair(board, rules, board.pairs[turn.taken])
    return row
