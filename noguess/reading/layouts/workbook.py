"""An Excel workbook: each of its sheets is read as a CSV file would be."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

import openpyxl

from pairs_logic.game.rules import MAX_COLUMNS

from ... import limits
from ..model import InputFormat, Item, Notice, RawRecord, Reading, Unreadable
from . import table
from .headings import Heading
from .sheet import from_sheet

_MOST_DIGITS = 1e15
"""A spreadsheet keeps no more of a number."""
_TOO_LARGE = f"unpacked, it is over {limits.WHOLE_FILE // limits.MB} MB, the limit for a workbook"


def from_workbook(stream: BinaryIO, reading: Reading) -> Iterator[Item]:
    for name, rows in _sheets(stream):
        level = Heading(0, name).fields.get("level")
        try:
            items = list(_items(rows, reading))
        except Unreadable as error:
            items = [RawRecord(0, {}, str(error))]
        if not items and any(cells for _, cells in rows):
            items = [Notice(0, "skipped this sheet, which has no records")]
        for item in items:
            item.sheet = name
            if isinstance(item, RawRecord) and level:
                item.around = {"level": level} | (item.around or {})
            yield item


def _items(rows: table.RowList, reading: Reading) -> Iterator[Item]:
    if reading.input_format is not InputFormat.SHEET:
        if header := table.RecordHeader(reading)(rows[: table.HEADER_WITHIN]):
            return table.from_table(header, iter(rows), reading)
        if rows and (reading.input_format is InputFormat.TABLE or any(reading.mapping.values())):
            raise Unreadable(table.no_header(next((cells for _, cells in rows if cells), [])))
    width = min(max((len(cells) for _, cells in rows), default=0), MAX_COLUMNS)
    padded = ((line, cells + [""] * (width - len(cells)) if cells else []) for line, cells in rows)
    return from_sheet(padded, reading)


def _sheets(stream: BinaryIO) -> list[tuple[str, table.RowList]]:
    data = stream.read(limits.WHOLE_FILE + 1)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if (
                max(len(data), sum(each.file_size for each in archive.infolist()))
                > limits.WHOLE_FILE
            ):
                raise Unreadable(_TOO_LARGE)
            if "xl/workbook.xml" not in archive.namelist():
                raise Unreadable(
                    "this is a zip file but no .xlsx workbook; unpack it, or save it as .xlsx"
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            return [
                (one.title, _rows(one, other)) for one, other in zip(values, formulas, strict=True)
            ]
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        cause = (
            _TOO_LARGE
            if len(data) > limits.WHOLE_FILE
            else f"the workbook is damaged ({error!s:.80})"
        )
        raise Unreadable(cause) from None


def _rows(values: Any, formulas: Any) -> table.RowList:
    rows, cells_read = [], 0
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # a stated size may be wrong, and would cut rows off
    for line, (own, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        cells_read += len(own) + 1
        if cells_read > limits.WORKBOOK_CELLS:
            raise Unreadable(
                f"a sheet spans over {limits.WORKBOOK_CELLS:,} cells, which is the limit"
            )
        for cell, formula in zip(own, written, strict=True):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise Unreadable(
                    f"the formula in {values.title}!{formula.coordinate} has no saved result; "
                    "open the workbook in a spreadsheet, and save it"
                )
        cells = [_text(cell.value) for cell in own]
        while cells and not cells[-1]:
            cells.pop()
        rows.append((line, cells))
    return rows


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.14E}" if abs(value) >= _MOST_DIGITS else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()
