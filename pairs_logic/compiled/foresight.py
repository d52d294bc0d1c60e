"""How many pairs a move would leave, mostly without making it.

Numbers lie on lines of four kinds: the reading order, columns, and the two diagonals. Unless a row
goes, clearing a number only joins its two neighbours on each of its lines.
"""

from .flat_rules import FlatRules
from .jit import inlined, inner
from .live_board import (
    AFTER,
    BEFORE,
    LINE_KINDS,
    NOBODY,
    LiveBoard,
    list_pairs,
    put_back,
    take_pair,
)
from .packing import FAMILY_MASK, INDEX_MASK, column_of, ends_of, row_of

_READING_ORDER, _COLUMN, _FALLING, _RISING = range(LINE_KINDS)


@inner
def link_neighbours(board: LiveBoard, rules: FlatRules) -> None:
    rows = row_of(board.live[board.live_count - 1]) + 1
    for line in range(rules.columns):
        board.on_column[line] = NOBODY
    for line in range(rows + rules.columns):
        board.on_falling[line] = board.on_rising[line] = NOBODY
    for index in range(board.live_count):
        row, column = row_of(board.live[index]), column_of(board.live[index])
        falling, rising = column - row + rows, column + row
        _link(board, _READING_ORDER, index - 1, index)
        _link(board, _COLUMN, board.on_column[column], index)
        _link(board, _FALLING, board.on_falling[falling], index)
        _link(board, _RISING, board.on_rising[rising], index)
        board.on_column[column] = index
        board.on_falling[falling] = board.on_rising[rising] = index if rules.diagonals else NOBODY


@inlined
def _link(board: LiveBoard, kind: int, earlier: int, later: int) -> None:
    board.neighbours[later, kind, BEFORE], board.neighbours[later, kind, AFTER] = earlier, NOBODY
    board.neighbours[earlier, kind, AFTER] = later  # nobody has the spare slot, at the end


@inlined
def _is_pair(board: LiveBoard, rules: FlatRules, kind: int, earlier: int, later: int) -> bool:
    """Two that also share a column or a diagonal count there, not in the reading order."""
    one, other = board.live[earlier], board.live[later]
    match = (earlier != NOBODY) & (later != NOBODY) & ((one ^ other) & FAMILY_MASK == 0)
    if kind != _READING_ORDER:
        return bool(match)
    down, across = row_of(other) - row_of(one), abs(column_of(other) - column_of(one))
    return bool(match & (across != 0) & ((down != across) | (not rules.diagonals)))


@inlined
def _gain(board: LiveBoard, rules: FlatRules, kind: int, around: tuple[int, int, int]) -> int:
    before, cleared, after = around
    lost = _is_pair(board, rules, kind, before, cleared) + _is_pair(
        board, rules, kind, cleared, after
    )
    return _is_pair(board, rules, kind, before, after) - lost


@inlined
def _leaves_company(board: LiveBoard, index: int, partner: int) -> bool:
    """Whether a number's row has another than the pair."""
    before, after = index - 1 - (index - 1 == partner), index + 1 + (index + 1 == partner)
    row = row_of(board.live[index])
    if before >= 0 and row_of(board.live[before & INDEX_MASK]) == row:
        return True
    return after < board.live_count and row_of(board.live[after & INDEX_MASK]) == row


@inlined
def pairs_after(board: LiveBoard, rules: FlatRules, pairs: int, pair: int) -> int:
    """After `link_neighbours`, on a board with so many pairs. The board is left as it was."""
    first, second = ends_of(pair)
    if not (_leaves_company(board, first, second) and _leaves_company(board, second, first)):
        return _by_making_it(board, rules, pairs, pair)
    for kind in range(LINE_KINDS):
        before, after = board.neighbours[first, kind, BEFORE], board.neighbours[first, kind, AFTER]
        pairs += _gain(board, rules, kind, (before, first, after))
        next_before = before if after == second else board.neighbours[second, kind, BEFORE]
        pairs += _gain(
            board, rules, kind, (next_before, second, board.neighbours[second, kind, AFTER])
        )
    return pairs


@inner
def _by_making_it(board: LiveBoard, rules: FlatRules, pairs: int, pair: int) -> int:
    first, second = ends_of(pair)
    one, other, squares, score = board.live[first], board.live[second], board.squares, board.score
    first_rise, second_rise = take_pair(board, rules, pair)
    left = list_pairs(board, rules, pairs) if board.live_count else 0
    put_back(board, first, one, first_rise)
    put_back(board, second, other, second_rise)
    board.squares, board.score = squares, score
    return left
