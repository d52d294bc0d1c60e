"""Rows laid out as a grid, a square to a cell. An empty cell is a blank square."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from tatami_logic.model.room import MAX_SIDE

from ..fields.cells import cell_text
from ..fields.leftovers import set_aside
from ..model import GameName, Item, Notice, Reading, TrailingBlanks
from .assembly import are_boards, deals_in, records_in
from .blocks import Block, grids_in
from .headings import Heading, has_words, is_comment, is_mostly_squares, is_surely_heading
from .parts import Gap, Part, with_headings
from .sheet_boards import Claims, SheetRow, claimed_by_boards, side_by_side
from .text import from_text

_MOST_BLANK_ROWS = 2 * MAX_SIDE
"""More in a run mean nothing more, as no grid is that tall."""


def delimiter_of(text: str) -> str | None:
    """The delimiter of at least half of the lines, not counting the commas of titles."""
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


def from_sheet(numbered: Iterable[tuple[int, list[str]]], reading: Reading) -> Iterator[Item]:
    kept = []
    for line, cells in _without_long_gaps(numbered):
        if cells and is_comment(cells[0]):
            yield from set_aside(line, " ".join(cells), "comment")
        else:
            kept.append((line, cells))
    rows = [_row(*numbered) for numbered in kept]
    if _holds_text(rows):
        yield from from_text(_as_text(kept, rows), reading)
        return
    blocks = [part for part in _parts(rows, {}) if isinstance(part, Block)]
    claims, notices = side_by_side(rows, blocks) or claimed_by_boards(rows, reading)
    parts = with_headings(_parts(rows, claims))
    yield from notices
    if claims or are_boards(
        [grid for block in blocks for grid in grids_in(_trimmed(block))], reading
    ):
        yield from _boards(parts, reading)
    else:
        yield from _deals(parts, reading)


def _without_long_gaps(rows: Iterable[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    for is_filled, run in groupby(rows, lambda row: any(row[1])):
        yield from islice(run, None if is_filled else _MOST_BLANK_ROWS)


def _boards(parts: Iterable[Block | Item], reading: Reading) -> list[Item]:
    trimmed = (_trimmed(part) if isinstance(part, Block) else part for part in parts)
    return records_in(trimmed, replace(reading, game=GameName.TATAMI))


def _deals(parts: Iterable[Block | Item], reading: Reading) -> Iterator[Item]:
    blocks = []
    for part in parts:
        if isinstance(part, Block):
            yield from _shape_as_deal(part, reading)
            blocks.append(part)
        else:
            yield part
    yield from deals_in(blocks, reading)


def _row(line: int, cells: list[str]) -> SheetRow:
    filled = [cell for cell in cells if cell]
    if not filled:
        return SheetRow(line, [])
    words = " ".join(filled)
    setting = f"{filled[0].rstrip(':')}: {filled[1]}" if len(filled) == 2 else ""
    if is_surely_heading(setting) and has_words(filled[0]):
        return SheetRow(line, [], setting)
    is_prose = any(
        " " in cell or cell[1:].islower() or len(filled) == 1 for cell in filled if has_words(cell)
    )
    if (
        len(filled) <= 3
        and not is_mostly_squares(words)
        and (is_surely_heading(words) or (is_prose and len(set(filled)) == len(filled)))
    ):
        return SheetRow(line, [], words)
    return SheetRow(line, [cell and cell_text(cell, "a cell") for cell in cells])


def _holds_text(rows: list[SheetRow]) -> bool:
    """Whether its cells are whole rows or whole grids, rather than squares."""
    filled = [[cell for cell in row.cells if cell] for row in rows]
    has_long_cell = any(len(cell) > 3 for cells in filled for cell in cells) or not any(filled)
    return has_long_cell and all(
        len(cells) <= 2 or (len(cells) <= 4 and max(map(len, cells)) > 8) for cells in filled
    )


def _as_text(kept: list[tuple[int, list[str]]], rows: list[SheetRow]) -> Iterator[tuple[int, str]]:
    """With no header, a short cell before a whole grid is its id."""
    for (line, cells), row in zip(kept, rows, strict=True):
        first, *rest = [cell for cell in cells if cell] or [""]
        is_grid = re.compile(r"[-0-9._xX]{18,}|\S{2,}/\S+|[0-9][.,0-9]*E\+[0-9]{2}").fullmatch
        if (
            rest
            and all(map(is_grid, rest))
            and not is_grid(first)
            and not is_surely_heading(f"{first}: x")
        ):
            yield from ((line, f"id: {first}"), (line, " ".join(rest)), (line, ""))
        else:
            yield line, (row.title or " ".join(row.cells)).replace("\n", " ")


def _parts(rows: list[SheetRow], claims: Claims) -> Iterator[Part]:
    """Every row is in a claimed grid, a title, blank, or in a block of its own."""
    index = 0
    while index < len(rows):
        row, end = rows[index], index + 1
        if index in claims:
            end, grids = claims[index]
            yield from grids
        elif row.cells:
            while end < len(rows) and rows[end].cells and end not in claims:
                end += 1
            yield Block(row.line, [row.cells for row in rows[index:end]])
        else:
            yield Heading(row.line, row.title) if row.title else Gap()
        index = end


def _used_columns(block: Block) -> tuple[int, int]:
    used = [index for row in block.rows for index, cell in enumerate(row) if cell]
    return min(used, default=0), max(used, default=0) + 1


def _trimmed(block: Block) -> Block:
    if block.is_one_grid:
        return block
    left, right = _used_columns(block)
    return replace(block, rows=[row[left:right] or [""] for row in block.rows])


def _shape_as_deal(block: Block, reading: Reading) -> Iterator[Notice]:
    columns, (left, right) = reading.rules.columns, _used_columns(block)
    margin = min(left, max(right - columns, 0))
    if right - margin > columns:  # a whole deal in each row, or a fault to be named later
        block.rows = [row[margin:right] for row in block.rows]
        return
    if max(map(len, block.rows)) < columns:
        return
    if any(len(row) < margin + columns for row in block.rows[:-1]):
        yield Notice(
            block.line,
            f"rows with fewer than {columns} cells are read as ending in cleared squares",
        )
    rows = [SheetRow(0, row).within(margin, margin + columns) for row in block.rows[:-1]]
    last = block.rows[-1][margin : margin + columns]
    yield from _end_last_row(last, block.line, reading)
    block.rows = [[cell or "." for cell in row] for row in (*rows, last)]


def _end_last_row(last: list[str], line: int, reading: Reading) -> Iterator[Notice]:
    end = max((index + 1 for index, cell in enumerate(last) if cell), default=0)
    if reading.trailing_blanks is TrailingBlanks.ABSENT or "" in reading.absent_marks:
        del last[end:]
    elif last[end:] and reading.trailing_blanks is None and "" not in reading.cleared_marks:
        yield Notice(
            line,
            f"the blank cells at the end of the last row ({len(last) - end}) are read as cleared "
            "squares, so an add lands after them; "
            "--trailing-blanks absent reads them as no squares",
        )
