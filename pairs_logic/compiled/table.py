"""The game on a list of just the live numbers, in reading order.

A live number is packed into one integer: family, whether it is above five, column, row.
"""

import threading
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..position import Position
from ..rules import MAX_COLUMNS, MAX_SQUARES, AddWhen, CopiesStart, Rules
from .jit import inlined, inner

FAMILY, HIGH, COLUMN_SHIFT, ROW_SHIFT = 7, 8, 4, 11
ONE_ROW = 1 << ROW_SHIFT
FIVES = 5
ADJACENT, GAP, DIAGONAL, WRAP = range(4)
AFTER_LAST_SQUARE, AFTER_LAST_NUMBER, NEW_ROW = range(3)
_local = threading.local()
_DIAGONALS = MAX_SQUARES + MAX_COLUMNS + 1

TABLE = np.dtype(
    [
        ("count", np.int64),  # live numbers
        ("squares", np.int64),  # live and cleared
        ("adds_left", np.int64),
        ("score", np.int64),
        ("random", np.uint64),
        # While pairs are listed: the latest live number met on each line, as index and family.
        ("on_column", np.int32, 1 << (ROW_SHIFT - COLUMN_SHIFT)),
        ("on_falling", np.int32, _DIAGONALS),
        ("on_rising", np.int32, _DIAGONALS),
        ("live", np.int32, MAX_SQUARES + 1),
        ("pairs", np.int64, 4 * MAX_SQUARES + 1),  # two indices of `live` in each
    ],
    align=True,
)
Table: TypeAlias = Any
Records: TypeAlias = NDArray[Any]
Bytes: TypeAlias = NDArray[np.uint8]


class Laws(NamedTuple):
    """`Rules`, as compiled code takes them."""

    columns: int
    diagonals: bool
    copies_start: int
    add_any_time: bool
    short_row_pays: bool
    idle_hint_spent: bool
    pair_points: int
    row_points: int
    clear_points: int
    unused_add_points: int


@lru_cache(maxsize=64)
def laws_of(rules: Rules) -> Laws:
    return Laws(
        rules.columns,
        bool(rules.diagonals),
        list(CopiesStart).index(rules.copies_start),
        rules.add_when is AddWhen.ANY_TIME,
        bool(rules.short_row_pays),
        bool(rules.idle_hint_spent),
        rules.pair_points,
        rules.row_points,
        rules.clear_points,
        rules.unused_add_points,
    )


def own_table() -> Records:
    """One for each thread, since a fresh one costs page faults."""
    if not hasattr(_local, "table"):
        _local.table = np.empty(1, TABLE)
    tables: Records = _local.table
    return tables


def cells_of(*positions: Position) -> Bytes:
    return np.frombuffer(bytearray().join(each.cells for each in positions), np.uint8)


def square_of(number: int) -> tuple[int, int]:
    """A packed number's row and column, counted from 1."""
    return (number >> ROW_SHIFT) + 1, (number % ONE_ROW >> COLUMN_SHIFT) + 1


@inlined
def row_of(number: int) -> int:
    return number >> ROW_SHIFT & 0x1FFFF


@inlined
def column_of(number: int) -> int:
    return number >> COLUMN_SHIFT & 127


@inlined
def ends_of(pair: int) -> tuple[int, int]:
    return pair >> 32 & 0x1FFFF, pair & 0x1FFFF


@inlined
def below(table: Table, limit: int) -> int:
    """A random number below `limit`, from the high bits of a 64-bit linear congruence."""
    table.random = table.random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(table.random >> np.uint64(33)) * limit >> 31)


@inlined
def mix(bits: Any) -> Any:
    """Scramble 64 bits, so that inputs that are alike give outputs that aren't."""
    for multiplier in (np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(30)) * multiplier
    return bits ^ bits >> np.uint64(31)


@inner
def lay_out(table: Table, laws: Laws, cells: Bytes, adds_left: int) -> None:
    table.count = table.score = row = column = 0
    table.squares, table.adds_left = len(cells), adds_left
    for cell in cells:
        if cell:
            kind = cell if cell <= FIVES else 10 - cell + HIGH
            table.live[table.count] = row << ROW_SHIFT | column << COLUMN_SHIFT | kind
            table.count += 1
        column += 1
        if column == laws.columns:
            row, column = row + 1, 0


@inner
def list_pairs(table: Table, laws: Laws) -> int:
    """Fill `table.pairs` and return how many there are. The loop has no branch to mispredict."""
    rows = row_of(table.live[table.count - 1]) + 1
    for line in range(laws.columns):
        table.on_column[line] = 0
    for line in range(rows + laws.columns):
        table.on_falling[line] = table.on_rising[line] = 0
    slanted = -1 if laws.diagonals else 0
    found = previous = 0
    for index in range(table.count):
        number = table.live[index]
        family, row, column = number & FAMILY, row_of(number), column_of(number)
        falling, rising = (column - row + rows) & 0x3FFFF, column + row
        above, left, right = (
            table.on_column[column],
            table.on_falling[falling],
            table.on_rising[rising],
        )
        if (previous == above) | (previous == left) | (previous == right):
            previous = 0  # connected in two ways, but one pair
        for other in (np.int64(above), np.int64(left), np.int64(right), np.int64(previous)):
            table.pairs[found & 0x7FFFF] = other >> 3 << 32 | index
            found += other & FAMILY == family
        previous = table.on_column[column] = index << 3 | family
        table.on_falling[falling] = table.on_rising[rising] = previous & slanted
    return found


@inlined
def connection(table: Table, laws: Laws, pair: int) -> int:
    first, second = ends_of(pair)
    down = row_of(table.live[second]) - row_of(table.live[first])
    across = abs(column_of(table.live[second]) - column_of(table.live[first]))
    straight = ADJACENT if down + across == 1 else GAP
    slanted = DIAGONAL if (down == across) & laws.diagonals else WRAP
    return slanted if down * across else straight


@inner
def lift(table: Table, laws: Laws, index: int) -> int:
    """Clear one number. Return ONE_ROW if that removed its row, else 0."""
    row, last = row_of(table.live[index]), table.count - 1
    shared = (index > 0) & (row_of(table.live[max(index - 1, 0)]) == row)
    shared |= (index < last) & (row_of(table.live[index + 1]) == row)
    rise = 0 if shared else ONE_ROW
    for later in range(index & 0x1FFFF, last):
        table.live[later] = table.live[later + 1] - rise
    table.count = last
    if rise:
        length = min(laws.columns, table.squares - row * laws.columns)
        table.squares -= length
        if length == laws.columns or laws.short_row_pays:
            table.score += laws.row_points
    return rise


@inner
def put_back(table: Table, index: int, number: int, rise: int) -> None:
    """Undo `lift`, but for the score and the number of squares."""
    for later in range(table.count, index, -1):
        table.live[later] = table.live[later - 1] + rise
    table.live[index] = number
    table.count += 1


@inner
def take(table: Table, laws: Laws, pair: int) -> tuple[int, int]:
    """Remove a pair, and return what `lift` said of its first and second number."""
    first, second = ends_of(pair)
    second_rise = lift(table, laws, second)
    first_rise = lift(table, laws, first)
    table.score += laws.pair_points
    if table.count == 0:
        table.score += laws.clear_points + laws.unused_add_points * table.adds_left
    return first_rise, second_rise


@inlined
def may_add(table: Table, laws: Laws, pairs: int) -> bool:
    return bool(table.adds_left > 0 and (laws.add_any_time or pairs == 0))


@inner
def add(table: Table, laws: Laws) -> None:
    start, count = table.squares, table.count
    if laws.copies_start == AFTER_LAST_NUMBER:
        start = row_of(table.live[count - 1]) * laws.columns + column_of(table.live[count - 1]) + 1
    elif laws.copies_start == NEW_ROW:
        start += -start % laws.columns
    row, column = divmod(start, laws.columns)
    for index in range(count):
        kind = table.live[index] & (FAMILY | HIGH)
        table.live[count + index] = row << ROW_SHIFT | column << COLUMN_SHIFT | kind
        column += 1
        if column == laws.columns:
            row, column = row + 1, 0
    table.count, table.squares = 2 * count, start + count
    table.adds_left -= 1
