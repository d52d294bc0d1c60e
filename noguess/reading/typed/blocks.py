"""A grid found in a text or a sheet, and what it looks like."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt

from tatami_logic import BoardError, Room
from tatami_logic.model.room import MAX_MAT, MAX_SIDE

from ..fields.cells import BLANKS, Cells, cut
from ..model import Fields

_LEAST_JOINED, _MOST_OF_ONE_LABEL = 0.7, 7 / 15
"""Shares of the squares, in a grid that is meant as mats."""


@dataclass
class Block:
    """Rows of cells with no blank line or heading among them."""

    line: int
    rows: Cells
    fields: Fields = field(default_factory=dict)
    """What the lines above and below it say."""
    role: str | None = None
    """Which of a board's grids it is, if a label or its place has settled that."""
    size: tuple[int, int] | None = None
    """As a size line above it declares."""
    size_in_title: str | None = None
    drawn_mats: Cells | None = None
    problem: str | None = None
    is_one_grid: bool = False

    @cached_property
    def is_room(self) -> bool:
        if len(self.rows) > MAX_SIDE or "adds_left" in self.fields:
            return False
        try:
            Room.of(self.rows)
        except BoardError:
            return False
        return True

    @cached_property
    def is_mats(self) -> bool:
        """Whether it is meant as mats, even if one is bent: most labels recur, but none a lot."""
        if self.role or self.is_room:
            return self.role in (None, "mats")
        if not 1 < len(self.rows) <= 2 * MAX_SIDE or len(self.rows[0]) > 2 * MAX_SIDE:
            return False
        label = {(r, c): cell for r, row in enumerate(self.rows) for c, cell in enumerate(row)}
        counts = Counter(label.values())
        if "adds_left" in self.fields or (
            len(self.rows[0]) > 18 and set(counts) <= {*"0123456789."}
        ):
            return False  # lines that are each a deal, and much alike
        joined = sum(
            cell in map(label.get, ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))
            for (r, c), cell in label.items()
            if cell not in BLANKS or (cell.isalnum() and counts[cell] <= MAX_MAT)
        )
        most_join = joined > _LEAST_JOINED * len(label)
        none_prevails = max(counts.values(), default=0) < _MOST_OF_ONE_LABEL * len(label)
        return most_join and none_prevails

    @property
    def is_full(self) -> bool:
        return not any(cell in BLANKS for row in self.rows for cell in row)

    @property
    def size_fault(self) -> str | None:
        if self.size is None or self.size == (len(self.rows), len(self.rows[0])):
            return None
        found = f"{len(self.rows)} by {len(self.rows[0])}"
        return "the size line says {} by {}, but the grid is {}".format(*self.size, found)

    def starts_anew(self, before: Fields) -> bool:
        """Whether its heading is that of another record."""
        return any(
            self.fields.get(key) not in (None, before.get(key)) for key in ("id", "name", "level")
        )


def grids_in(block: Block) -> list[Block]:
    """A block may hold several grids, one under another or two side by side."""
    if block.is_one_grid or (block.size is None and block.is_room):
        return [block]
    stacks = _stacks(block)
    ways = [*stacks, _halves(block)]
    if paired := next(
        (grids for grids in ways if grids[1:] and (block.size or _pair_up(*grids[:2]))), None
    ):
        return paired if paired in stacks or not block.size or block.size_fault else [block]
    if rooms := _flat_rooms(block):
        return rooms
    return next((grids for grids in stacks if grids[0].is_mats != grids[1].is_mats), [block])


def _pair_up(one: Block, other: Block) -> bool:
    return (
        any(grid.is_room and grid.is_mats and not _has_dots(grid) for grid in (one, other))
        and one.is_mats != other.is_mats
    )


def _has_dots(grid: Block) -> bool:
    """A few sparse givens can tile like mats."""
    return any(cell in BLANKS and not cell.isalnum() for row in grid.rows for cell in row)


def _parted(block: Block, parts: list[tuple[int, Cells]]) -> list[Block]:
    """The first part keeps what was said of the whole."""
    first, *later = (Block(line, rows, size=block.size) for line, rows in parts)
    return [replace(block, rows=first.rows), *later]


def _stacks(block: Block) -> list[list[Block]]:
    count, width = len(block.rows), len(block.rows[0])
    heights = [block.size[0]] if block.size else [count // 2, width, count // 3]
    if block.size is None and count <= width and block.is_mats:
        heights = heights[:1]  # more likely spoilt mats than three squat grids
    return [
        _parted(
            block,
            [
                (block.line + index, block.rows[index : index + height])
                for index in range(0, count, height)
            ],
        )
        for height in heights
        if 1 < height < count and count % height == 0
    ]


def _halves(block: Block) -> list[Block]:
    middle = len(block.rows[0]) // 2
    if not middle or (block.size and block.size[1] != middle):
        return []
    sides = [row[:middle] for row in block.rows], [row[middle:] for row in block.rows]
    return _parted(
        block,
        [(block.line, [list(row[0]) if len(row) == 1 else row for row in side]) for side in sides],
    )


def _flat_rooms(block: Block) -> list[Block]:
    """Each line may be a whole square grid."""
    side = isqrt(len(block.rows[0]))
    if side * side != len(block.rows[0]) or side <= 4 or len(block.rows) > 3:
        return []
    grids = _parted(block, [(block.line, cut(row, side)) for row in block.rows])
    return grids if any(grid.is_room for grid in grids) else []
