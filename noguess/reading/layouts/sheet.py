"""Rows laid out as a grid, a square to a cell. An empty cell is a blank square."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from tatami_logic.model.room import MAX_SIDE

from ..model import GameName
from ..names import Names
from ..syntax.csv_rows import Rows
from ..typed.assembly import Gap, Part
from ..typed.grids import Block
from ..typed.text import parts_of
from ..typed.titles import DATE, is_comment, stated_title
from ..values.cells import cell_text
from .sheet_boards import SheetRow, with_boards_marked
from .table import as_one_line

_LONGEST_SQUARE = 3
_MOST_BLANK_ROWS = 2 * MAX_SIDE
"""More in a run mean nothing more, as no grid is that tall."""


def delimiter_of(text: str) -> str | None:
    """Return the delimiter of at least half of the lines, not counting the commas of titles."""
    lines = [
        line for line in text[:100_000].split("\n") if line.strip(" ") and not is_comment(line)
    ]
    lines = [
        line for line in lines if not re.search("[a-z]{3}", line) or not re.search(r"\w,? ", line)
    ] or lines
    counts = {mark: sum(mark in line for line in lines) for mark in ";,"}
    counts["\t"] = sum("\t" in line.strip() or line.count("\t") > 1 for line in lines)
    best = max(counts, key=lambda mark: counts[mark])
    return best if 0 < 2 * counts[best] >= len(lines) else None


def sheet_parts(numbered: Rows, names: Names) -> Iterator[Part]:
    """Yield a sheet's blocks, titles and gaps. A row of longer cells is read as typed text."""
    rows = [
        _row(line, cells, names)
        for line, cells in _without_long_gaps(numbered)
        if not (cells and is_comment(cells[0]) and cells[0] not in names.reading.cleared_marks)
    ]
    if names.reading.game is not GameName.PAIRS:
        rows = with_boards_marked(rows)
    for (is_text, has_cells), group in groupby(rows, lambda row: (bool(row.text), bool(row.cells))):
        run = list(group)
        if is_text:
            yield from parts_of(((row.line, row.text) for row in run), names)
        elif has_cells:
            yield _block(run, names.reading.rules.columns)
        else:
            yield Gap()


def _without_long_gaps(rows: Rows) -> Rows:
    for is_filled, run in groupby(rows, lambda row: any(row[1])):
        yield from islice(run, None if is_filled else _MOST_BLANK_ROWS)


def _row(line: int, cells: list[str], names: Names) -> SheetRow:
    squares = [cell and cell_text(cell, "a cell") for cell in cells]
    if not any(squares):
        return SheetRow(line, [])
    text, filled = as_one_line(cells).replace("\n", " "), [square for square in squares if square]
    are_long = [
        len(square) > _LONGEST_SQUARE or bool(re.search(r"[^\W\d][a-z]{2}", square))
        for square in filled
    ]
    is_text = 2 * sum(are_long) >= len(filled) and (
        len(filled) > 1 or not filled[0].startswith("#")
    )
    if is_text or DATE.match(text) or (len(filled) == 2 and stated_title(line, text, names)):
        return SheetRow(line, [], text)
    return SheetRow(line, squares)


def _block(rows: list[SheetRow], columns: int) -> Block:
    """Cut off the empty columns around a block, but not those that are within a deal's width."""
    used = [index for row in rows for index, cell in enumerate(row.cells) if cell]
    left, right = min(used), max(used) + 1
    has_mats = any(row.is_of_board for row in rows)
    if right - left < columns and not has_mats:
        left = min(left, max(right - columns, 0))
        right = left + columns
    return Block(rows[0].line, [row.cells[left:right] for row in rows])
