"""The sheets of an Excel workbook: their values by openpyxl, and what its quick mode leaves out."""

import io
import warnings
import zipfile
from dataclasses import dataclass, field
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from ... import limits
from ..model import Unreadable
from .csv_rows import RowList
from .decoding import too_large

_MOST_DIGITS = 1e15
"""A spreadsheet keeps no more of a number."""
_BOOK = "xl/workbook.xml"
_TRUE = ("1", "true")


@dataclass
class Sheet:
    name: str
    is_hidden: bool
    rows: RowList = field(default_factory=list)
    merged: list[tuple[range, range]] = field(default_factory=list)
    """The rows and the columns of each range, counted from 0."""
    hidden_rows: set[int] = field(default_factory=set)
    uncalculated: str | None = None
    """The first cell whose formula has no result."""


def sheets(stream: BinaryIO) -> list[Sheet]:
    data = stream.read(limits.WHOLE_FILE + 1)
    if len(data) > limits.WHOLE_FILE:
        raise too_large(limits.WHOLE_FILE, "a workbook")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.WHOLE_FILE:
                raise too_large(limits.WHOLE_FILE, "an unpacked workbook")
            if _BOOK not in archive.namelist():
                raise Unreadable(
                    "this is a zip file but no .xlsx workbook; unpack it, or save it as .xlsx"
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            return _read(ExcelReader(io.BytesIO(data), read_only=True, data_only=True))
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise Unreadable(f"the workbook is damaged ({error!s:.80})") from None


def _read(book: Any) -> list[Sheet]:
    book.read()
    # A program that can't calculate writes 0 for each result, and asks Excel to do it on loading.
    settings = (element for _, element in iterparse(book.archive.open(_BOOK)))
    zero_is_none = any(setting.get("fullCalcOnLoad") in _TRUE for setting in settings)
    paths = {sheet.name: link.target for sheet, link in book.parser.find_sheets()}
    found = [Sheet(tab.title, tab.sheet_state != "visible") for tab in book.wb.worksheets]
    cells_left, length = limits.WORKBOOK_CELLS, 0
    for sheet in found:
        cells_left -= _survey(sheet, book.archive.open(paths[sheet.name]), zero_is_none)
        if cells_left < 0:
            raise Unreadable(f"its sheets span over {limits.WORKBOOK_CELLS:,} cells, the limit")
    for sheet, tab in zip(found, book.wb.worksheets, strict=True):
        tab.reset_dimensions()  # a stated size may be wrong, and would cut rows off
        for line, values in enumerate(tab.values, 1):
            cells = ["" if value is None else _text(value) for value in values]
            while cells and not cells[-1]:
                cells.pop()
            sheet.rows.append((line, cells))
            if (length := length + sum(map(len, cells))) > limits.WHOLE_FILE:
                raise too_large(limits.WHOLE_FILE, "the text of a workbook")
    return found


def _survey(sheet: Sheet, xml: BinaryIO, zero_is_none: bool) -> int:
    """Note its merged cells, hidden rows and formulas. Returns how many cells it spans."""
    cells = last_row = 0
    for _, element in iterparse(xml):
        if element.tag.endswith("}mergeCell"):
            left, top, right, bottom = (
                edge or 1 for edge in range_boundaries(element.attrib["ref"])
            )
            sheet.merged.append((range(top - 1, bottom), range(left - 1, right)))
            cells += (bottom - top + 1) * (right - left + 1)
        elif element.tag.endswith("}row"):
            last_row = max(int(float(element.get("r", 0))), last_row + 1)
            place = element[-1].get("r") if len(element) else None
            cells += max(coordinate_to_tuple(place)[1] if place else 0, len(element))
            if element.get("hidden") in _TRUE:
                sheet.hidden_rows.add(last_row)
            for cell in element.findall("*[{*}f]"):
                result = cell.findtext("{*}v")
                is_missing = not result and (zero_is_none or cell.get("t", "n") == "n")
                if is_missing or (zero_is_none and result == "0"):
                    sheet.uncalculated = sheet.uncalculated or cell.get("r", f"row {last_row}")
            element.clear()
    return cells + last_row * limits.WORKBOOK_CELLS // limits.ROWS


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.14E}" if abs(value) >= _MOST_DIGITS else str(value).removesuffix(".0")
    text = str(value)
    if "_x" in text:  # two escapes may make one character
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16")
    return "" if text.isspace() else text.replace("\r\n", "\n").replace("\r", "\n")
