"""An Excel workbook: each of its sheets is read as a CSV file would be."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import BinaryIO

from pairs_logic.game.rules import MAX_COLUMNS

from ... import limits
from ..fields.cells import DATE
from ..fields.leftovers import could_be_puzzle, is_grid
from ..model import Around, InputFormat, Item, Notice, RawRecord, Reading, Unreadable
from ..syntax.csv_rows import RowList, stripped
from ..syntax.xlsx import Sheet, sheets
from ..typed.headings import Heading
from ..typed.sheet import from_sheet
from . import table

_LONGEST_SQUARE = 3
_A_WORD = re.compile(r"[^\W\d_][a-z]{2}|[^\x00-\xff]{2}|[A-Z]{2} [A-Z]{3}")


def from_workbook(stream: BinaryIO, reading: Reading) -> Iterator[Item]:
    for sheet in sheets(stream):
        level = Heading(0, sheet.name).fields.get("level")
        try:
            items = list(_items(sheet, reading))
        except Unreadable as error:
            items = [RawRecord(0, {}, str(error))]
        filled = {line for line, cells in sheet.rows if cells}
        if filled and not items:
            items = [Notice(0, "skipped this sheet, which has no records")]
        elif filled and sheet.is_hidden:
            items.append(Notice(0, "this sheet is hidden, and is read all the same", is_note=True))
        elif hidden := sorted(filled & sheet.hidden_rows):
            text = "this row is hidden, and is read all the same"
            items += (Notice(line, text, is_note=True) for line in hidden)
        for item in items:
            item.sheet = sheet.name
            if isinstance(item, RawRecord) and level:
                item.around = Around({"level": level}).within(item.around)
            yield item


def _items(sheet: Sheet, reading: Reading) -> Iterator[Item]:
    rows, header = sheet.rows, None
    if reading.input_format is not InputFormat.SHEET:
        header = table.RecordHeader(reading)(list(stripped(rows[: table.HEADER_WITHIN])))
    if not header and _are_notes(rows):
        return iter(())
    if sheet.uncalculated:
        raise Unreadable(
            f"the formula in {sheet.name}!{sheet.uncalculated} has no saved result; "
            "open the workbook in a spreadsheet, calculate it, and save it"
        )
    _fill_merged(sheet, header)
    if header:
        return table.from_table(header, iter(rows), reading)
    is_table = reading.input_format is InputFormat.TABLE or any(reading.mapping.values())
    if is_table and reading.input_format is not InputFormat.SHEET:
        raise Unreadable(table.no_header(next((cells for _, cells in rows if cells), [])))
    if sum(len(cells) for _, cells in rows) > limits.GRID_FILE // 2:
        raise Unreadable(f"over {limits.GRID_FILE // 2:,} cells, the limit for a sheet of squares")
    width = min(max((len(cells) for _, cells in rows), default=0), MAX_COLUMNS)
    padded = ((line, cells + [""] * (width - len(cells)) if cells else []) for line, cells in rows)
    return from_sheet(stripped(padded), reading)


def _are_notes(rows: RowList) -> bool:
    """Every row has words or a date, and nothing in them could be a puzzle."""
    lines = [" ".join(filter(None, cells)) for _, cells in rows if cells]
    return (
        all(_A_WORD.search(line) or DATE.match(line) for line in lines)
        and not any(is_grid(cell) for _, cells in rows for cell in cells if cell)
        and not could_be_puzzle("\n".join(lines), even_a_row=True)
    )


def _fill_merged(sheet: Sheet, header: table.Header | None) -> None:
    """A value holds for its whole range. But a title stays one cell, and a tall record one row."""
    rows = [cells for _, cells in sheet.rows]
    counts = [sum(map(bool, cells)) for cells in rows]
    for down, across in sheet.merged:
        first = rows[down.start] if down.start < len(rows) else []
        if not (value := "".join(first[across.start : across.start + 1])):
            continue
        has_label = any(len(cell) > _LONGEST_SQUARE for cell in first)
        is_square, width = not (header or has_label), 1
        if header and down.start >= header.line and counts[down.start] > 1:
            width = len(list(takewhile(bool, header.cells[across.start : across.stop]))) or 1
        width = len(across) if is_square else width
        for index in down:
            if is_square and index == len(rows):
                rows.append([])
                sheet.rows.append((len(rows), rows[-1]))
            if is_square or (index < len(counts) and counts[index]):
                rows[index] += [""] * (across.start - len(rows[index]))
                rows[index][across.start : across.start + width] = [value] * width
