"""A grid found in a text or a sheet, and what it looks like."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt
from typing import Any

from tatami_logic import BoardError, Room
from tatami_logic.room import MAX_MAT, MAX_SIDE

from .cells import BLANKS, Cells, cut


@dataclass
class Block:
    """Rows of cells with no blank line or heading among them."""

    line: int
    rows: Cells
    heading: dict[str, Any] = field(default_factory=dict)
    size: tuple[int, int] | None = None
    """As a line above it declares."""
    footer: dict[str, Any] = field(default_factory=dict)
    """What settings below it say."""

    @cached_property
    def is_room(self) -> bool:
        try:
            Room.of(self.rows)
        except BoardError:
            return False
        return True

    @cached_property
    def is_mats(self) -> bool:
        """Whether it is meant as mats, even if one is bent: most labels recur, but none a lot."""
        if "role" in self.heading:
            return bool(self.heading["role"] == "mats")
        if self.is_room:
            return True
        if len(self.rows) > 2 * MAX_SIDE or len(self.rows[0]) > 2 * MAX_SIDE:
            return False
        label = {(r, c): cell for r, row in enumerate(self.rows) for c, cell in enumerate(row)}
        counts = Counter(label.values())
        joined = sum(
            cell in map(label.get, ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))
            for (r, c), cell in label.items()
            if cell not in BLANKS or (cell.isalnum() and counts[cell] <= MAX_MAT)
        )
        return joined > 0.7 * len(label) > 1.5 * max(counts.values(), default=0)

    @property
    def is_full(self) -> bool:
        return not any(cell in BLANKS for row in self.rows for cell in row)

    @property
    def fields(self) -> dict[str, Any]:
        return {key: value for key, value in (self.heading | self.footer).items() if key != "role"}


def grids_in(block: Block) -> list[Block]:
    """A block may hold several grids, one under another or two side by side."""
    rows, width = block.rows, len(block.rows[0])
    if block.size is None and block.is_room:
        return [block]
    heights = [block.size[0]] if block.size else [len(rows) // 2, width, len(rows) // 3]
    if block.size is None and len(rows) <= width and block.is_mats:
        heights = heights[:1]  # more likely spoilt mats than three squat grids
    stacks = [
        _stacked(block, each) for each in heights if 1 < each < len(rows) and len(rows) % each == 0
    ]
    for grids in stacks:
        if block.size or _pair_up(*grids[:2]):
            return grids
    halves = [
        Block(
            block.line, [list(part[0]) if len(part) == 1 else part for part in parts], block.fields
        )
        for parts in ([row[: width // 2] for row in rows], [row[width // 2 :] for row in rows])
    ]
    if width > 1 and _pair_up(*halves):
        return halves
    side = isqrt(width)
    if side * side == width and side > 4 and len(rows) <= 3:  # each line may be a whole room
        flat = [replace(block, rows=cut(row, side)) for row in rows]
        if any(grid.is_room for grid in flat):
            return flat
    return next((grids for grids in stacks if grids[0].is_mats != grids[1].is_mats), [block])


def _pair_up(one: Block, other: Block) -> bool:
    return (one.is_room and not other.is_mats) or (other.is_room and not one.is_mats)


def _stacked(block: Block, height: int) -> list[Block]:
    first, *later = (
        Block(block.line + at, block.rows[at : at + height], size=block.size)
        for at in range(0, len(block.rows), height)
    )
    return [replace(first, heading=block.heading, footer=block.footer), *later]
