"""An Excel workbook: each of its sheets is read as a CSV file would be."""

from collections.abc import Iterator
from itertools import takewhile
from typing import BinaryIO

from pairs_logic.game.rules import MAX_COLUMNS

from ... import limits
from ..model import InputFormat, Notice, Unreadable
from ..names import Item, Names, RawRecord, unreadable
from ..syntax.csv_rows import stripped
from ..syntax.xlsx import Sheet, sheets
from ..typed.assembly import records_in
from ..typed.titles import title_of
from . import table
from .sheet import sheet_parts

_LONGEST_SQUARE = 3


def from_workbook(stream: BinaryIO, names: Names) -> Iterator[Item]:
    for sheet in sheets(stream):
        name = title_of(0, sheet.name, names)
        said = names.said_by(name.fields) if name.fields else None
        try:
            items = list(_items(sheet, names))
        except Unreadable as error:
            items = [unreadable(error.line, str(error))]
        filled = {line for line, cells in sheet.rows if cells}
        if items and name.fields and name.problem:
            items.insert(0, unreadable(0, name.problem))
        if filled and not items:
            items = [Notice(0, "skipped this sheet, which has no records")]
        elif filled and sheet.is_hidden:
            items.append(Notice(0, "this sheet is hidden, and is read all the same", is_note=True))
        elif hidden := sorted(filled & sheet.hidden_rows):
            text = "this row is hidden, and is read all the same"
            items += (Notice(line, text, is_note=True) for line in hidden)
        for item in items:
            item.sheet = sheet.name
            if isinstance(item, RawRecord) and said:
                item.around = said.within(item.around) if item.around else said
            yield item


def _items(sheet: Sheet, names: Names) -> list[Item]:
    rows, header, layout = sheet.rows, None, names.reading.input_format
    has_cells = any(cells for _, cells in rows)
    if layout is not InputFormat.SHEET:
        header = table.record_header(names, list(stripped(rows[: table.HEADER_WITHIN])))
    _fill_merged(sheet, header)
    if header:
        items = list(table.from_table(header, iter(rows), names))
    elif layout is InputFormat.TABLE and has_cells:
        raise Unreadable(table.no_header(next(cells for _, cells in rows if cells)))
    elif sum(len(cells) for _, cells in rows) > limits.GRID_FILE // 2:
        raise Unreadable(f"over {limits.GRID_FILE // 2:,} cells, the limit for a sheet of squares")
    else:
        width = min(max((len(cells) for _, cells in rows), default=0), MAX_COLUMNS)
        padded = ((line, cells + [""] * (width - len(cells))) for line, cells in rows)
        items = records_in(sheet_parts(stripped(padded), names), names)
    is_of_notes = has_cells and not (items or header)
    if sheet.uncalculated and not is_of_notes:
        raise Unreadable(
            f"the formula in {sheet.name}!{sheet.uncalculated} has no saved result; "
            "open the workbook in a spreadsheet, calculate it, and save it"
        )
    return items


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
