"""CSV laid out as a grid, a square to a cell. An empty cell is a blank square."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from typing import Any

from pairs_logic.rules import MAX_COLUMNS

from .assembly import deals_in, records_in
from .blocks import Block, grids_in
from .cells import cell_text
from .headings import (
    has_words,
    heading_fields,
    is_comment,
    is_mostly_squares,
    is_setting,
    is_surely_heading,
)
from .model import GameName, RawRecord, Reading, TrailingBlanks
from .tables import csv_rows
from .text_files import from_text


@dataclass
class _Row:
    line: int
    cells: list[str]
    title: str = ""

    @property
    def span(self) -> tuple[int, int] | None:
        """Where its cells are, if they have no gap among them."""
        filled = [at for at, cell in enumerate(self.cells) if cell]
        return (
            (filled[0], filled[-1] + 1) if filled and filled[-1] - filled[0] < len(filled) else None
        )

    def within(self, left: int, right: int) -> list[str]:
        return (self.cells + [""] * (right - len(self.cells)))[left:right]


def sheet_delimiter(text: str) -> str | None:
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


def from_sheet(text: str, delimiter: str, source: str, reading: Reading) -> Iterator[RawRecord]:
    rows = [
        _row(line, cells)
        for line, cells in csv_rows(text, delimiter)
        if not (cells and is_comment(cells[0]))
    ]
    content = [row for row in rows if any(row.cells)]
    if all(sum(map(bool, row.cells)) <= 2 for row in content) and any(
        len(cell) > 3 for row in content for cell in row.cells
    ):
        lines = dict.fromkeys(range(1, rows[-1].line + 1), "#")  # whole rows of a grid in one cell
        lines |= {row.line: row.title or " ".join(row.cells) for row in rows}
        return from_text("\n".join(lines.values()), source, reading)
    runs = _mats_runs(rows)
    has_room = any(block.is_room for _, _, block in runs)
    if has_room or (runs and reading.game is not GameName.PAIRS):
        if len({row.span for row in content}) > len(
            {rows[start].span for start, _, _ in runs}
        ) or len(content) == sum(end - start for start, end, _ in runs):
            return _boards(rows, runs, source, reading)
    elif beside := list(_side_by_side(rows, source, reading)):
        return iter(beside)
    if reading.game is GameName.TATAMI or has_room or all(row.span for row in content):
        blocks = [_trimmed(block) for block in _blocks(rows)]
        found = (
            list(records_in(blocks, source, reading)) if reading.game is not GameName.PAIRS else []
        )
        if reading.game is GameName.TATAMI or any("mats" in each.fields for each in found):
            return iter(found)
    return deals_in([_deal(block, source, reading) for block in _blocks(rows)], source, reading)


def _row(line: int, cells: list[str]) -> _Row:
    filled = [cell for cell in cells if cell]
    if not filled:
        return _Row(line, cells[:MAX_COLUMNS])
    words = " ".join(filled)
    setting = f"{filled[0].rstrip(':')}: {filled[1]}" if len(filled) == 2 else ""
    if is_surely_heading(setting) and has_words(filled[0]):
        return _Row(line, [], setting)
    is_prose = any(
        " " in cell or cell[1:].islower() or len(filled) == 1 for cell in filled if has_words(cell)
    )
    if (
        len(filled) <= 3
        and not is_mostly_squares(words)
        and (is_surely_heading(words) or (is_prose and len(set(filled)) == len(filled)))
    ):
        return _Row(line, [], words)
    return _Row(line, [cell and cell_text(cell, "a cell") for cell in cells])


def _heading(rows: list[_Row]) -> dict[str, Any]:
    return {
        key: value for row in rows if row.title for key, value in heading_fields(row.title).items()
    }


def _blocks(rows: list[_Row]) -> list[Block]:
    blocks: list[Block] = []
    heading: dict[str, Any] = {}
    for filled, group in groupby(rows, lambda row: any(row.cells)):
        run = list(group)
        if filled:
            blocks.append(Block(run[0].line, [row.cells for row in run], heading))
            continue
        hanging = list(takewhile(lambda row: is_setting(row.title), run))
        if run[-1] is rows[-1]:
            hanging = [row for row in run if is_setting(row.title)]
        elif len(hanging) == len(run):
            hanging = []  # they touch the next grid too
        if blocks and _heading(hanging).keys().isdisjoint(blocks[-1].heading):
            blocks[-1].footer, run = _heading(hanging), run[len(hanging) :]
        heading = _heading(run)
    return blocks


def _trimmed(block: Block) -> Block:
    used = [at for row in block.rows for at, cell in enumerate(row) if cell]
    return Block(block.line, [row[min(used) : max(used) + 1] for row in block.rows], block.fields)


def _mats_runs(rows: list[_Row]) -> list[tuple[int, int, Block]]:
    """Mats have no blank cell, so they anchor a board whose givens have blank rows."""
    runs, start = [], 0
    for span, group in groupby(rows, lambda row: row.span):
        cells = [row.within(*span) if span else [] for row in group]
        end = start + len(cells)
        if span and len(cells) > 1:
            # A row of givens with no blank may lie right against the mats.
            tries = [
                (start + a, end - b, Block(rows[start + a].line, cells[a : len(cells) - b]))
                for a, b in ((0, 0), (1, 0), (0, 1))
            ]
            if rooms := [each for each in tries if each[2].is_room]:
                runs.append(rooms[0])
            elif len(stack := grids_in(tries[0][2])) > 1 and stack[0].line != stack[1].line:
                height = len(stack[0].rows)
                runs += [
                    (start + at * height, start + (at + 1) * height, grid)
                    for at, grid in enumerate(stack)
                    if grid.is_mats
                ]
            elif tries[0][2].is_mats:
                runs.append(tries[0])
        start = end
    return runs


def _boards(
    rows: list[_Row], runs: list[tuple[int, int, Block]], source: str, reading: Reading
) -> Iterator[RawRecord]:
    edges = [0, *(edge for start, end, _ in runs for edge in (start, end)), len(rows)]
    between = [rows[start:end] for start, end in list(pairwise(edges))[::2]]
    height = len(runs[0][2].rows)
    footer = _heading([row for row in between[-1] if is_setting(row.title)])
    mats_first = not any(any(row.cells) for row in between[0]) and (
        len(between[0]) < height or any(any(row.cells) for row in between[-1])
    )
    for (start, _, mats), above, below in zip(runs, between, between[1:], strict=False):
        left, right = rows[start].span or (0, 0)
        fields = {key: value for key, value in _heading(above).items() if key != "role"}
        try:
            nearby = below if mats_first else above[::-1]
            if below is between[-1]:
                fields = footer | fields
            if (
                below is between[-1] and mats_first
            ):  # a spreadsheet leaves out blank rows at the end
                nearby = below + [_Row(rows[-1].line + at + 1, []) for at in range(len(mats.rows))]
            givens = _givens(nearby, len(mats.rows), source, reading)
            givens = givens if mats_first else givens[::-1]
            if stray := [row.line for row in givens if any(row.cells[:left] + row.cells[right:])]:
                raise ValueError(f"line {stray[0]} has a cell outside the columns of the mats")
            fields |= {"mats": mats.rows, "givens": [row.within(left, right) for row in givens]}
            for row in givens:
                row.cells = []
            if solution := _take_solution(below, len(mats.rows), (left, right)):
                fields["solution"] = solution
            yield RawRecord(min(givens[0].line, mats.line), fields)
        except ValueError as error:
            yield RawRecord(mats.line, fields, str(error))
            for row in below if mats_first else above:
                row.cells = []
    for row in [row for part in between for row in part if any(row.cells)][:1]:
        yield RawRecord(row.line, {}, "these numbers have no grid of mats that goes with them")


def _givens(nearby: list[_Row], height: int, source: str, reading: Reading) -> list[_Row]:
    """`nearby` leads away from the mats. Blank rows there may be spacing or rows with no given."""
    first = next((at for at, row in enumerate(nearby) if any(row.cells)), 0)
    fits = [
        gap
        for gap in range(min(first, 10) + 2)
        if len(window := nearby[gap : gap + height]) == height
        and not any(row.title for row in window)
        and not any(
            any(row.cells) for row in nearby[:gap] + nearby[gap + height : gap + height + 1]
        )
    ]
    if not fits:
        filled = [row for row in takewhile(lambda row: not row.title, nearby) if any(row.cells)]
        if len(filled) == height:  # then every blank row among them is spacing
            return filled
        raise ValueError(
            f"expected {height} rows of givens above or below these mats. Give every square a "
            "mat, and mark an empty row with "
            "dots"
        )
    gap = next((each for each in fits if each), 0)
    window = nearby[gap : gap + height]
    if len({tuple(map(any, (row.cells for row in nearby[at : at + height]))) for at in fits}) > 1:
        lines = sorted(row.line for row in window)
        reading.warn(
            f"{source}: blank rows leave it open where the givens start; they are read from lines "
            f"{lines[0]} to {lines[-1]}. A dot in an empty row settles it"
        )
    return window


def _take_solution(below: list[_Row], height: int, span: tuple[int, int]) -> list[list[str]]:
    grid = [row for row in below if any(row.cells)][:height]
    if len(grid) < height or any(row.span != span for row in grid):
        return []
    solution = [row.within(*span) for row in grid]
    if not Block(0, solution).is_full:
        return []
    for row in grid:
        row.cells = []
    return solution


def _side_by_side(rows: list[_Row], source: str, reading: Reading) -> Iterator[RawRecord]:
    """Mats and givens in the same rows, with one blank column or none between them."""
    boards = []
    for block in _blocks(rows):
        padded = [_Row(0, row).within(0, max(map(len, block.rows))) for row in block.rows]
        full = [all(column) for column in zip(*padded, strict=True)]
        found = RawRecord(
            block.line, block.fields, "expected mats and givens side by side here too"
        )
        start = 0
        for is_full, group in groupby(full):
            width = len(list(group))
            mats = Block(block.line, [row[start : start + width] for row in padded])
            if is_full and mats.is_room:
                on_left = any(any(row[:start]) for row in padded)
                at = max(start - width - 1, 0) if on_left else start + width + 1
                givens = [_Row(0, row).within(at, at + width) for row in padded]
                if _filled(givens + mats.rows) == _filled(padded):
                    found = RawRecord(
                        block.line, block.fields | {"mats": mats.rows, "givens": givens}
                    )
            start += width
        boards.append(found)
    if any(not each.problem for each in boards):
        reading.warn_once(
            (source, "beside"), f"{source}: mats and givens are read as one blank column apart"
        )
        yield from boards


def _filled(rows: list[list[str]]) -> int:
    return sum(bool(cell) for row in rows for cell in row)


def _deal(block: Block, source: str, reading: Reading) -> Block:
    columns = reading.rules.columns
    used = [at for row in block.rows for at, cell in enumerate(row) if cell]
    margin = min(min(used), max(max(used) + 1 - columns, 0))
    if max(used) + 1 - margin > columns:  # a whole deal in each row, or a fault to be named later
        return Block(block.line, [row[margin : max(used) + 1] for row in block.rows], block.fields)
    place = f"{source}:{block.line}"
    if max(map(len, block.rows)) < columns:
        return block
    if any(len(row) < margin + columns for row in block.rows[:-1]):
        reading.warn(
            f"{place}: rows with fewer than {columns} cells are read as ending in cleared squares"
        )
    rows = [_Row(0, row).within(margin, margin + columns) for row in block.rows[:-1]]
    last = block.rows[-1][margin : margin + columns]
    blanks = len(last) - max(at + 1 for at, cell in enumerate(last) if cell)
    if blanks and reading.trailing_blanks is TrailingBlanks.ABSENT:
        last = last[:-blanks]
    elif blanks and reading.trailing_blanks is None:
        reading.warn(
            f"{place}: the blank cells at the end of the last row ({blanks}) are read as cleared "
            "squares, so an add lands after them; --trailing-blanks absent reads them as no squares"
        )
    return Block(block.line, [*rows, last], block.fields)
