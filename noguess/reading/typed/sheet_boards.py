"""Where a sheet's boards lie. A row of givens may be blank, so the mats show how far they go."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from tatami_logic.model.room import MAX_SIDE

from ..model import GameName, Notice, Reading
from .blocks import Block, grids_in
from .headings import role_in

Claims = dict[int, tuple[int, list[Block]]]
"""By the index of a first row: the index after the last, and the grids that those rows hold."""
_MOST_SPACING = 11


@dataclass
class SheetRow:
    """A blank row and a title have no cells."""

    line: int
    cells: list[str]
    title: str = ""

    @property
    def span(self) -> tuple[int, int] | None:
        """Where its cells are, if they have no gap among them."""
        filled = [index for index, cell in enumerate(self.cells) if cell]
        is_solid = filled and filled[-1] - filled[0] < len(filled)
        return (filled[0], filled[-1] + 1) if is_solid else None

    def within(self, left: int, right: int) -> list[str]:
        cells = self.cells[left:right]
        return cells + [""] * (right - left - len(cells))


class _Mats(NamedTuple):
    start: int
    span: tuple[int, int]
    grid: Block

    @property
    def end(self) -> int:
        return self.start + len(self.grid.rows)


def claimed_by_boards(rows: list[SheetRow], reading: Reading) -> tuple[Claims, list[Notice]]:
    """Nothing is claimed in a sheet with no blank square, which reads as typed grids do."""
    found = list(_mats_in(rows))
    if not found or not _has_blank_squares(rows, found, reading):
        return {}, []
    mats_first = _mats_come_first(rows, found)
    # A spreadsheet leaves out blank rows at the end.
    rows = rows + [SheetRow(rows[-1].line + index, []) for index in range(1, MAX_SIDE + 1)]
    edges = [0, *(edge for mats in found for edge in (mats.start, mats.end)), len(rows)]
    between = list(map(range, edges[::2], edges[1::2]))
    claims: Claims = {}
    notices: list[Notice] = []
    for mats, (above, below) in zip(found, pairwise(between), strict=True):
        claims[mats.start] = mats.end, [mats.grid]
        givens = _givens(rows, below if mats_first else above[::-1], mats, notices)
        for role, window in (("givens", givens), ("entries", _entries(rows, below, mats))):
            if window:
                claims[window[0]] = (
                    window[-1] + 1,
                    [_grid([rows[index] for index in window], mats, role)],
                )
    return _without_overlaps(claims), notices


def _has_blank_squares(rows: list[SheetRow], found: list[_Mats], reading: Reading) -> bool:
    if reading.game is GameName.PAIRS and not any(mats.grid.is_room for mats in found):
        return False
    filled, spans = [row for row in rows if row.cells], {mats.span for mats in found}
    has_only_mats = len(filled) == sum(mats.end - mats.start for mats in found)
    return any(row.span not in spans for row in filled) or (
        has_only_mats and reading.game is GameName.TATAMI
    )


def _mats_come_first(rows: list[SheetRow], found: list[_Mats]) -> bool:
    above, below = rows[: found[0].start], rows[found[-1].end :]
    if any(row.cells for row in above):
        return False
    return len(above) < len(found[0].grid.rows) or any(row.cells for row in below)


def _entries(rows: list[SheetRow], below: range, mats: _Mats) -> list[int]:
    """The rows under the label `Entries`, if there is one."""
    label = next((index for index in below if role_in(rows[index].title) == "entries"), below.stop)
    window = range(label + 1, below.stop)[: len(mats.grid.rows)]
    return [] if any(rows[index].title for index in window) else list(window)


def _without_overlaps(claims: Claims) -> Claims:
    """One claim mustn't hide another, so the rows of the later one are left to be refused."""
    kept: Claims = {}
    end = 0
    for start in sorted(claims):
        if start >= end:
            kept[start], end = claims[start], claims[start][0]
    return kept


def _mats_in(rows: list[SheetRow]) -> Iterator[_Mats]:
    start = 0
    for span, group in groupby(rows, lambda row: row.span):
        run = list(group)
        if span and len(run) > 1:
            whole = Block(run[0].line, [row.within(*span) for row in run])
            yield from (
                _Mats(
                    start + index,
                    span,
                    Block(run[index].line, grid.rows, role="mats", is_one_grid=True),
                )
                for index, grid in _mats_among(whole)
            )
        start += len(run)


def _mats_among(solid: Block) -> list[tuple[int, Block]]:
    """Each with its offset. A row of givens with no blank may lie right against the mats."""
    for offset, rows in ((0, solid.rows), (1, solid.rows[1:]), (0, solid.rows[:-1])):
        if (grid := Block(0, rows)).is_room:
            return [(offset, grid)]
    stack = grids_in(solid)
    if len(stack[0].rows[0]) != len(solid.rows[0]):
        stack = [solid]
    return [(index * len(grid.rows), grid) for index, grid in enumerate(stack) if grid.is_mats]


def _givens(rows: list[SheetRow], nearby: range, mats: _Mats, notices: list[Notice]) -> list[int]:
    """`nearby` leads away from the mats. Blank rows there may be spacing or rows with no given."""
    height = len(mats.grid.rows)
    near = [rows[index] for index in nearby[: _MOST_SPACING + 2 * height + 1]]
    gaps = _spacings(near, height)
    if not gaps:
        filled = [
            index
            for index in takewhile(lambda index: not rows[index].title, nearby)
            if rows[index].cells
        ]
        if len(filled) == height:  # then every blank row among them is spacing
            return sorted(filled)
        mats.grid.problem = (
            f"expected {height} rows of givens above or below these mats. Give every square a "
            "mat, and mark an empty row with dots"
        )
        return []
    gap = next((gap for gap in gaps if gap), 0)
    chosen = sorted(nearby[gap : gap + height])
    if len({tuple(bool(row.cells) for row in near[gap : gap + height]) for gap in gaps}) > 1:
        doubt = "blank rows leave it open where the givens start, and they are read from here"
        notices.append(Notice(rows[chosen[0]].line, f"{doubt}. A dot in an empty row settles it"))
    return chosen


def _spacings(near: list[SheetRow], height: int) -> list[int]:
    """Each number of rows to skip that leaves just a grid's worth with no title and no stray."""
    filled = [index for index, row in enumerate(near) if row.cells]
    most = min(filled[0] if filled else 1, _MOST_SPACING, len(near) - height)
    return [
        gap
        for gap in range(most + 1)
        if gap + height not in filled and not any(row.title for row in near[gap : gap + height])
    ]


def _grid(rows: list[SheetRow], mats: _Mats, role: str) -> Block:
    left, right = mats.span
    grid = Block(
        rows[0].line, [row.within(left, right) for row in rows], role=role, is_one_grid=True
    )
    if stray := [row.line for row in rows if any(row.cells[:left] + row.cells[right:])]:
        grid.problem = f"line {stray[0]} has a cell outside the columns of the mats"
    return grid


def side_by_side(rows: list[SheetRow], blocks: list[Block]) -> tuple[Claims, list[Notice]] | None:
    """Mats and givens in the same rows, with one blank column between them."""
    index_of = {row.line: index for index, row in enumerate(rows)}
    claims = {
        index_of[block.line]: (index_of[block.line] + len(block.rows), grids)
        for block in blocks
        if (grids := _beside(block))
    }
    return (
        (claims, [Notice(0, "mats and givens are read as one blank column apart")])
        if claims
        else None
    )


def _beside(block: Block) -> list[Block]:
    if len(block.rows) > MAX_SIDE:
        return []
    width, start = max(map(len, block.rows)), 0
    rows = [SheetRow(0, row) for row in block.rows]
    columns = zip(*(row.within(0, width) for row in rows), strict=True)
    for is_full, run in groupby(map(all, columns)):
        end = start + len(list(run))
        mats = Block(
            block.line, [row.within(start, end) for row in rows], role="mats", is_one_grid=True
        )
        if is_full and mats.is_room:
            on_left = any(any(row.cells[:start]) for row in rows)
            left = max(2 * start - end - 1, 0) if on_left else end + 1
            givens = Block(
                block.line,
                [row.within(left, left + end - start) for row in rows],
                role="givens",
                is_one_grid=True,
            )
            if 0 < _filled(givens) == _filled(block) - _filled(mats):
                return [givens, mats]
            return []
        start = end
    return []


def _filled(block: Block) -> int:
    return sum(bool(cell) for row in block.rows for cell in row)
