"""Rows under a header, a record in each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from ... import limits
from ..fields.leftovers import set_aside
from ..fields.names import GRID_KEYS, KEYS, SIZE_KEYS, fits, key_of, keys_by_spelling, squeezed
from ..model import Around, Fields, Item, RawRecord, Reading, Unreadable
from ..syntax.csv_rows import RowList, Rows, csv_rows, stripped
from ..typed.headings import Heading, is_comment, level_in_title

DELIMITERS = ",;\t|"
HEADER_WITHIN = 30
_A_ROW_OF_A_DEAL = re.compile(r"row\d+")
_OF_EVERY_ROW = ("level", "adds_left", "hints_left", *SIZE_KEYS)
_ENOUGH = ({"mats", "givens"}, {"rows"}, {"mats", "id"}, {"givens", "id"})


class Header(NamedTuple):
    line: int
    cells: list[str]
    keys: list[str | None]
    """What each column holds, if it is known."""


def _heads(text: str) -> Iterator[tuple[str, RowList]]:
    for delimiter in DELIMITERS:
        rows = csv_rows(text[: limits.MB // 8], delimiter, strict=False)
        yield delimiter, list(stripped(islice(rows, HEADER_WITHIN + 5)))


def csv_table(text: str, find: Callable[[RowList], Header | None]) -> tuple[Header, Rows] | None:
    """With the delimiter that gives the header the most known columns."""
    found = [(header, delimiter) for delimiter, head in _heads(text) if (header := find(head))]
    if not found:
        return None
    header, delimiter = max(
        found, key=lambda candidate: (len(set(candidate[0].keys) - {None}), len(candidate[0].cells))
    )
    return header, csv_rows(text, delimiter)


def first_row(text: str) -> list[str]:
    return max(
        (next((cells for _, cells in head if any(cells)), []) for _, head in _heads(text)), key=len
    )


def no_header(cells: list[str]) -> str:
    return (
        "no header has mats and givens, or rows; the first row has "
        f"{', '.join(cell[:30] for cell in cells[:12]) or 'nothing'}. "
        "--columns mats=HEADER,givens=HEADER or rows=HEADER names them"
    )


@dataclass(frozen=True)
class RecordHeader:
    """Finds the header of a table of boards or deals among a file's first rows."""

    reading: Reading

    def __call__(self, head: RowList) -> Header | None:
        mapped = keys_by_spelling(self.reading.mapping)
        for index, (line, cells) in enumerate(head[:HEADER_WITHIN]):
            keys = [
                mapped.get(squeezed(cell))
                or ("rows" if _A_ROW_OF_A_DEAL.fullmatch(squeezed(cell)) else key_of(cell))
                for cell in cells
            ]
            is_tiling = "mats" in keys and not self.reading.needs_givens
            if is_tiling or any(enough <= set(keys) for enough in _ENOUGH):
                header = Header(line, cells, keys)
                return header if self._has_records(header, head[index + 1 :]) else None
        return None

    def _has_records(self, header: Header, below: RowList) -> bool:
        """If not, what looked like a header is a title over a grid."""
        shortest = self.reading.rules.columns + 1 if sum(map(bool, header.cells)) == 1 else 2
        rows = [cells for _, cells in below if any(cells) and not is_comment(cells[0])][:5]
        grids = (
            cell
            for cells in rows
            for key, cell in zip(header.keys, cells, strict=False)
            if key in ("mats", "rows")
        )
        return "id" in header.keys or any(len(cell) >= shortest for cell in grids)


def from_table(header: Header, rows: Rows, reading: Reading) -> Iterator[Item]:
    for key, spelt in reading.mapping.items():
        if spelt and key in KEYS and key not in header.keys:
            found = ", ".join(header.cells[:12])
            raise Unreadable(f"--columns names {spelt!r}, but the headers are {found:.200}")
    names, said = _column_names(header), Fields()
    unknown = (cell for cell, key in zip(header.cells, header.keys, strict=True) if not key)
    yield from set_aside(header.line, " ".join(unknown), "header")
    above = list(stripped(takewhile(lambda row: row[0] < header.line, rows)))
    for line, cells in above:
        said |= _above_header(line, cells)
    yield from _no_records_above(above)
    around = Around({key: said[key] for key in said if key not in reading.mapping})
    for line, cells in rows:
        if is_note(cells):
            yield from _no_record(line, cells, "row")
        elif any(cells) and list(map(str.strip, cells)) != header.cells:
            yield RawRecord(line, _members(names, cells), row_fault(header, cells), around, True)


def is_note(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1 and is_comment("".join(cells))


def _members(names: list[str | None], cells: list[str]) -> Fields:
    filled = [(name, unguarded(cell)) for name, cell in zip(names, cells, strict=False) if cell]
    members = {name: cell for name, cell in filled if name}
    if deal := "/".join(cell for name, cell in filled if not name):
        members["Rows" if "rows" in members else "rows"] = deal
    return members


def _above_header(line: int, cells: list[str]) -> Fields:
    """Only a setting counts there, such as `columns: 7`; a title may be about anything."""
    filled = [cell.rstrip(":") for cell in cells if cell]
    text = ": ".join(filled)
    said = Heading(line, text).fields if len(filled) <= 2 and ":" in text else level_in_title(text)
    return {key: said[key] for key in _OF_EVERY_ROW if key in said and fits(key, said[key])}


def _no_records_above(rows: RowList) -> list[Item]:
    """Row by row, and then together, as a grid may be spread over them."""
    what = "row above the header"
    found = [item for line, cells in rows for item in _no_record(line, cells, what)]
    live = [(line, " ".join(cells)) for line, cells in rows if any(cells) and not _is_off(cells)]
    if live[1:] and not any(isinstance(item, RawRecord) for item in found):
        found += set_aside(live[0][0], "\n".join(text for _, text in live), "text above the header")
    return found


def _is_off(cells: list[str]) -> bool:
    return bool(cells) and is_comment(cells[0]) and (is_note(cells) or cells[0][1:2] in " /")


def _no_record(line: int, cells: list[str], what: str) -> Iterator[Item]:
    return set_aside(line, "\n".join(cells), "comment" if _is_off(cells) else what)


def _column_names(header: Header) -> list[str | None]:
    """Each once, so that no cell is lost; None for `row1`, `row2` and so on."""
    names: list[str | None] = []
    counts = Counter[str]()
    for index, (cell, key) in enumerate(zip(header.cells, header.keys, strict=True), 1):
        counts[squeezed(cell)] += 1
        is_first = counts[squeezed(cell)] == 1
        if key and not is_first:
            raise Unreadable(f"line {header.line}: two columns are headed {key}")
        name = unguarded(cell) if cell and is_first else f"{cell or 'column'}#{index}"
        names.append(None if _A_ROW_OF_A_DEAL.fullmatch(squeezed(cell)) else name)
    return names


def row_fault(header: Header, cells: list[str]) -> str | None:
    if any(cells[len(header.cells) :]):
        return f"the row has {len(cells)} cells, but the header has {len(header.cells)}"
    for key, cell in zip(header.keys, cells, strict=False):
        if "\n" in cell and key not in GRID_KEYS and _swallows_rows(cell, len(header.cells)):
            return "a quoted cell runs on over what look like other rows; is a quote astray?"
    return None


def _swallows_rows(cell: str, columns: int) -> bool:
    """Two stray quotes make one cell of all that lies between them."""
    lines = cell.split("\n")[1:]
    return any(
        line.count(mark) >= max(columns - 1, 1) and re.search(r"[0-9./]{6}", line)
        for line in lines
        for mark in DELIMITERS
    )


def unguarded(cell: str) -> str:
    """Undo what keeps a spreadsheet from taking text for a formula or a number."""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return (
        cell[1:] if re.match(r"'[' ]*+[-=+@\uff1d\uff0b\uff0d\uff20]|'[.0-9/]++$", cell) else cell
    )
