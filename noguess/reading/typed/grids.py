"""A block of rows in a text or a sheet, and the grids that it is made of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tatami_logic import BoardError, Room
from tatami_logic.model.room import MAX_SIDE

from ..model import Fields
from ..names import Around
from ..values.cells import BLANKS, DIGITS

Cells = list[list[str]]
_NO_LABELS = {"", *"._-*? "}
_LEAST_JOINED, _MOST_OF_ONE_LABEL = 0.7, 0.4
"""Shares of the squares, in mats that have a fault."""


@dataclass
class Block:
    """Rows of cells with no blank line or title among them."""

    line: int
    rows: Cells
    typed: list[str] | None = None
    """The rows as they were typed, where a space may be a blank square."""
    fields: Fields = field(default_factory=dict)
    """What the titles above it and the settings below it say."""
    around: Around | None = None
    drawn_mats: Cells | None = None
    problem: str | None = None

    @cached_property
    def is_room(self) -> bool:
        if len(self.rows) > MAX_SIDE or any(_NO_LABELS.intersection(row) for row in self.rows):
            return False
        try:
            Room.of(self.rows)
        except BoardError:
            return False
        return True

    def is_mats(self, expects_boards: bool) -> bool:
        """Return whether it is meant as mats, even if they have a fault."""
        if self.is_room or not 1 < len(self.rows) <= 2 * MAX_SIDE:
            return self.is_room
        labels = Counter(cell for row in self.rows for cell in row)
        if not _NO_LABELS.isdisjoint(labels) or not (
            expects_boards or labels.keys() - DIGITS - BLANKS
        ):
            return False
        beside = zip([[], *self.rows], self.rows, [*self.rows[1:], []], strict=False)
        joined = sum(sum(joins(*rows)) for rows in beside)
        return (
            joined > _LEAST_JOINED * labels.total()
            and max(labels.values()) < _MOST_OF_ONE_LABEL * labels.total()
        )

    @property
    def is_full(self) -> bool:
        return all(BLANKS.isdisjoint(row) and "?" not in row for row in self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


def joins(above: Sequence[str], row: Sequence[str], below: Sequence[str]) -> list[bool]:
    """Return for each cell whether a neighbour has its label, as in a mat."""
    return [
        cell in (*row[max(index - 1, 0) : index], *row[index + 1 : index + 2])
        or cell in (*above[index : index + 1], *below[index : index + 1])
        for index, cell in enumerate(row)
    ]


def grids_in(block: Block, expects_boards: bool) -> list[Block]:
    """Split a block that has mats and one or two more grids, one under another or side by side."""
    if block.is_room or block.problem or len(block.rows) > 3 * MAX_SIDE:
        return [block]
    ways = [way(block, count) for count in (2, 3) for way in (_stacked, _side_by_side)]
    for grids in ways:
        if any(grid.is_room for grid in grids[:2]):
            return grids
    for grids in filter(None, ways):
        if grids[0].is_mats(expects_boards) != grids[1].is_mats(
            expects_boards
        ) and not block.is_mats(expects_boards):
            return grids
    return [block]


def _stacked(block: Block, count: int) -> list[Block]:
    height, left_over = divmod(len(block.rows), count)
    if left_over or height < 2:
        return []
    spans = [slice(start, start + height) for start in range(0, len(block.rows), height)]
    return [
        replace(
            block,
            line=block.line + span.start,
            rows=block.rows[span],
            typed=block.typed and block.typed[span],
        )
        for span in spans
    ]


def _side_by_side(block: Block, count: int) -> list[Block]:
    whole_width = len(block.rows[0])
    width, left_over = divmod(whole_width, count)
    if left_over or width < 2 or any(len(row) != whole_width for row in block.rows):
        return []
    return [
        replace(block, rows=[row[start : start + width] for row in block.rows], typed=None)
        for start in range(0, whole_width, width)
    ]
