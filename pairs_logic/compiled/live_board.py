"""The game on a list of just the live numbers, in reading order."""

import threading
from typing import Annotated, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from noguess_core.compiling.random_stream import RandomStream

from ..game.moves import Connection
from ..game.position import Position
from ..game.rules import MAX_COLUMNS, MAX_SQUARES
from .flat_rules import AFTER_LAST_NUMBER, ANY_TIME, NEW_ROW, FlatRules
from .jit import Records, dtype_of, inlined, inner
from .packing import (
    ABOVE_FIVE,
    COLUMN_MASK,
    COLUMN_SHIFT,
    DIGIT_MASK,
    FAMILY_BITS,
    FAMILY_MASK,
    FIRST_SHIFT,
    FIVES,
    INDEX_MASK,
    ONE_ROW,
    ROW_SHIFT,
    column_of,
    ends_of,
    mask_for,
    row_of,
)

ADJACENT, GAP, DIAGONAL, WRAP = range(4)
CONNECTIONS = {
    ADJACENT: Connection.ADJACENT,
    GAP: Connection.GAP,
    DIAGONAL: Connection.DIAGONAL,
    WRAP: Connection.WRAP,
}

_MAX_DIAGONALS = MAX_SQUARES + MAX_COLUMNS + 1
_MAX_PAIRS = 4 * MAX_SQUARES  # a number looks back along its column, two diagonals and the rows
_DIAGONAL_MASK, _PAIRS_MASK = mask_for(_MAX_DIAGONALS), mask_for(_MAX_PAIRS)
_ALL_BITS = -1
FROM_START = cast(int, np.int64(0))  # numba would compile `list_pairs` again for a plain 0
LINE_KINDS, BEFORE, AFTER, NOBODY = 4, 0, 1, -1
_local = threading.local()

Cells: TypeAlias = NDArray[np.uint8]


class LiveBoard(RandomStream):
    live_count: Annotated[int, np.int64]
    squares: Annotated[int, np.int64]  # live and cleared
    adds_left: Annotated[int, np.int64]
    score: Annotated[int, np.int64]
    wanted_add: Annotated[bool, np.bool_]  # a search met a position that lacked only an add
    # The last pair that a player took: its two numbers, and the live indices just after them.
    last_taken: Annotated[NDArray[np.int32], np.int32, 2]
    read_from: Annotated[NDArray[np.int32], np.int32, 2]
    # While pairs are listed: the latest live number met on each line, as index and family.
    on_column: Annotated[NDArray[np.int32], np.int32, COLUMN_MASK + 1]
    on_falling: Annotated[NDArray[np.int32], np.int32, _MAX_DIAGONALS]
    on_rising: Annotated[NDArray[np.int32], np.int32, _MAX_DIAGONALS]
    # Each has a spare slot, which loops without branches touch.
    live: Annotated[NDArray[np.int32], np.int32, MAX_SQUARES + 1]
    neighbours: Annotated[NDArray[np.int32], np.int32, (MAX_SQUARES + 1, LINE_KINDS, 2)]
    # Once pairs are ranked, by live index: those that start, and end, before it; and its partners.
    pairs_before: Annotated[NDArray[np.int32], np.int32, (MAX_SQUARES + 2, 2)]
    partners: Annotated[NDArray[np.int32], np.int32, (MAX_SQUARES + 1, LINE_KINDS)]
    pairs: Annotated[NDArray[np.int64], np.int64, _PAIRS_MASK + 1]  # room for two lists


LIVE_BOARD = dtype_of(LiveBoard)


class Start(NamedTuple):
    """What a board is laid out from."""

    cells: Cells
    adds_left: int


def thread_board() -> Records[LiveBoard]:
    """An array of one board. Each thread keeps its own, since a fresh one costs page faults."""
    if not hasattr(_local, "boards"):
        _local.boards = np.empty(1, LIVE_BOARD)
    boards: Records[LiveBoard] = _local.boards
    return boards


def cells_of(*positions: Position) -> Cells:
    return np.frombuffer(bytearray().join(position.cells for position in positions), np.uint8)


@inner
def lay_out(board: LiveBoard, rules: FlatRules, start: Start) -> None:
    board.live_count = board.score = row = column = 0
    board.squares, board.adds_left = len(start.cells), start.adds_left
    for cell in start.cells:
        if cell:
            digit = cell if cell <= FIVES else 10 - cell + ABOVE_FIVE
            board.live[board.live_count] = row << ROW_SHIFT | column << COLUMN_SHIFT | digit
            board.live_count += 1
        column += 1
        if column == rules.columns:
            row, column = row + 1, 0


@inner
def list_pairs(board: LiveBoard, rules: FlatRules, kept: int) -> int:
    """Fill `board.pairs`, after the first `kept`, and return how many. No branch to mispredict."""
    rows = row_of(board.live[board.live_count - 1]) + 1
    for line in range(rules.columns):
        board.on_column[line] = 0
    for line in range(rows + rules.columns):
        board.on_falling[line] = board.on_rising[line] = 0
    slanted = _ALL_BITS if rules.diagonals else 0
    found, previous = kept, 0
    for index in range(board.live_count):
        number = board.live[index]
        family, row, column = number & FAMILY_MASK, row_of(number), column_of(number)
        falling, rising = (column - row + rows) & _DIAGONAL_MASK, column + row
        above, left, right = (
            board.on_column[column],
            board.on_falling[falling],
            board.on_rising[rising],
        )
        if (previous == above) | (previous == left) | (previous == right):
            previous = 0  # connected in two ways, but one pair
        for other in (np.int64(above), np.int64(left), np.int64(right), np.int64(previous)):
            board.pairs[found & _PAIRS_MASK] = other >> FAMILY_BITS << FIRST_SHIFT | index
            found += other & FAMILY_MASK == family
        previous = board.on_column[column] = index << FAMILY_BITS | family
        board.on_falling[falling] = board.on_rising[rising] = previous & slanted
    return found - kept


@inlined
def connection_of(board: LiveBoard, rules: FlatRules, pair: int) -> int:
    first, second = ends_of(pair)
    down = row_of(board.live[second]) - row_of(board.live[first])
    across = abs(column_of(board.live[second]) - column_of(board.live[first]))
    straight = ADJACENT if down + across == 1 else GAP
    slanted = DIAGONAL if (down == across) & rules.diagonals else WRAP
    return slanted if down * across else straight


@inlined
def _clear_number(board: LiveBoard, rules: FlatRules, index: int) -> int:
    """Return how far the later numbers rose: ONE_ROW if this one's row went, else 0."""
    row, last = row_of(board.live[index]), board.live_count - 1
    shared = (index > 0) & (row_of(board.live[max(index - 1, 0)]) == row)
    shared |= (index < last) & (row_of(board.live[index + 1]) == row)
    rise = 0 if shared | rules.emptied_rows_stay else ONE_ROW
    for later in range(index & INDEX_MASK, last):
        board.live[later] = board.live[later + 1] - rise
    board.live_count = last
    if not shared:
        length = min(rules.columns, board.squares - row * rules.columns)
        board.squares -= length if rise else 0
        if length == rules.columns or rules.short_row_pays:
            board.score += rules.row_points
    return rise


@inner
def put_back(board: LiveBoard, index: int, number: int, rise: int) -> None:
    """Undo `_clear_number`, but for the score and the number of squares."""
    for later in range(board.live_count, index, -1):
        board.live[later] = board.live[later - 1] + rise
    board.live[index] = number
    board.live_count += 1


@inlined
def take_pair(board: LiveBoard, rules: FlatRules, pair: int) -> tuple[int, int]:
    """Remove a pair, and return the rise that clearing its first and its second number caused."""
    first, second = ends_of(pair)
    if rules.gap_bonus | rules.diagonal_bonus | rules.wrap_bonus:
        connection = connection_of(board, rules, pair)
        board.score += rules.gap_bonus * (connection == GAP)
        board.score += rules.wrap_bonus * (connection == WRAP)
        board.score += rules.diagonal_bonus * (connection == DIAGONAL)
    second_rise = _clear_number(board, rules, second)
    first_rise = _clear_number(board, rules, first)
    board.score += rules.pair_points
    if board.live_count == 0:
        unused_adds = 0 if rules.unlimited_adds else board.adds_left
        board.score += rules.clear_points + rules.unused_add_points * unused_adds
    return first_rise, second_rise


@inlined
def _copies_start(board: LiveBoard, rules: FlatRules) -> int:
    if rules.copies_start == AFTER_LAST_NUMBER:
        last = board.live[board.live_count - 1]
        return row_of(last) * rules.columns + column_of(last) + 1
    if rules.copies_start == NEW_ROW:
        return board.squares + -board.squares % rules.columns
    return board.squares


@inlined
def add_fits(board: LiveBoard, rules: FlatRules, pairs: int) -> bool:
    """Whether an add is allowed, if one is left."""
    is_time = rules.add_when == ANY_TIME or pairs == 0
    most_squares = rules.max_rows * rules.columns if rules.max_rows else MAX_SQUARES
    return is_time and _copies_start(board, rules) + board.live_count <= most_squares


@inlined
def may_add(board: LiveBoard, rules: FlatRules, pairs: int) -> bool:
    return board.adds_left > 0 and add_fits(board, rules, pairs)


@inlined
def move_of(first: int, second: int) -> int:
    """Two live numbers as a move of a line, which needs no board to be read."""
    return int(np.int64(first & ~DIGIT_MASK) << FIRST_SHIFT | second & ~DIGIT_MASK)


@inner
def add_copies(board: LiveBoard, rules: FlatRules) -> None:
    start, count = _copies_start(board, rules), board.live_count
    row, column = divmod(start, rules.columns)
    for index in range(count):
        digit = board.live[index] & DIGIT_MASK
        board.live[count + index] = row << ROW_SHIFT | column << COLUMN_SHIFT | digit
        column += 1
        if column == rules.columns:
            row, column = row + 1, 0
    board.live_count, board.squares = 2 * count, start + count
    board.adds_left -= 1
