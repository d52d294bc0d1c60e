"""Rows under a header, a record in each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ... import limits
from ..model import Fields, Unreadable
from ..names import Item, Names, squeezed, unreadable
from ..syntax.csv_rows import RowList, Rows, csv_rows, stripped
from ..typed.titles import has_row, is_comment, title_of

DELIMITERS = ",;\t"
HEADER_WITHIN = 30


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
    """Return the header and the rows, by the delimiter that gives the most known columns."""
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


def is_header_like(cells: list[str]) -> bool:
    """Return whether a row is three or more different names, and so no title and no squares."""
    are_names = all(re.fullmatch(r"[^\W\d]\w++", cell) for cell in cells)
    return are_names and len(set(cells)) == len(cells) > 2 and max(map(len, cells)) > 3


def no_header(cells: list[str]) -> str:
    return (
        "no header has mats and givens, or rows; the first row has "
        f"{', '.join(cell[:30] for cell in cells[:12]) or 'nothing'}. "
        "--columns mats=HEADER,givens=HEADER or rows=HEADER names them"
    )


def record_header(names: Names, head: RowList) -> Header | None:
    """Find the header of a table of boards or deals among a file's first rows."""
    for index, (line, cells) in enumerate(head[:HEADER_WITHIN]):
        keys = list(map(names.key_of, cells))
        meaning = names.raw(line, dict.fromkeys(cells, "")).meaning
        if not (meaning and meaning.game):
            continue
        if "id" in keys or (meaning.is_whole and "mats" in keys):
            return Header(line, cells, keys)
        # A lone word such as Deal may be a title over a grid.
        shortest = names.reading.rules.columns + 1 if sum(map(bool, cells)) == 1 else 2
        below = [cells for _, cells in head[index + 1 :] if any(cells)][:5]
        deals = (
            cell for row in below for key, cell in zip(keys, row, strict=False) if key == "rows"
        )
        if any(len(deal) >= shortest and not deal[0].isalpha() for deal in deals):
            return Header(line, cells, keys)
    return None


def from_table(header: Header, rows: Rows, names: Names) -> Iterator[Item]:
    columns, said = _column_names(header), Fields()
    if has_row(" ".join(header.cells)):
        yield unreadable(header.line, "the header has a row of squares in it")
    for line, cells in stripped(takewhile(lambda row: row[0] < header.line, rows)):
        if any(cells) and not is_comment(cells[0]):
            title = title_of(line, as_one_line(cells), names)
            said |= title.fields
            if title.problem:
                yield unreadable(line, f"above the header, {title.problem}")
    around = names.said_by(said).without_id() if said else None
    has_other_grid = sum(key in ("mats", "givens", "rows") for key in header.keys) > 1
    for line, cells in rows:
        if any(cells) and not is_note(cells) and list(map(str.strip, cells)) != header.cells:
            raw = names.raw(line, _members(columns, cells, has_other_grid), around)
            raw.problem = row_fault(header, cells)
            yield raw


def as_one_line(cells: list[str]) -> str:
    """Return a row that is no record as text. Two cells are a name and its value."""
    filled = [cell for cell in cells if cell]
    is_setting = len(filled) == 2 and re.fullmatch(r"[^\W\d]\D*+", filled[0])
    return f"{filled[0].rstrip(':')}: {filled[1]}" if is_setting else " ".join(filled)


def is_note(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1 and is_comment("".join(cells))


def _members(columns: list[tuple[str, bool]], cells: list[str], has_other_grid: bool) -> Fields:
    """An empty cell is null under one of our names, and left out under the user's own."""
    members: Fields = {}
    for (name, is_ours), cell in zip(columns, cells, strict=False):
        if (
            has_other_grid
            and squeezed(name) == "rows"
            and re.fullmatch(r"[0-9]{1,2}", cell)
            and any(len(other) > 9 for other in cells)
        ):
            members[name] = int(cell)  # a height
        elif cell or is_ours:
            members[name] = unguarded(cell) or None
    return members


def _column_names(header: Header) -> list[tuple[str, bool]]:
    """Return each column's name, and whether that is one of ours. No two are alike."""
    columns, counts = [], Counter[str]()
    for index, (cell, key) in enumerate(zip(header.cells, header.keys, strict=True), 1):
        counts[squeezed(cell)] += 1
        is_first = counts[squeezed(cell)] == 1
        if key and not is_first:
            raise Unreadable(f"two columns are headed {cell}", header.line)
        columns.append(
            (unguarded(cell) if cell and is_first else f"{cell or 'column'}#{index}", bool(key))
        )
    return columns


def row_fault(header: Header, cells: list[str]) -> str | None:
    if any(cells[len(header.cells) :]):
        return f"the row has {len(cells)} cells, but the header has {len(header.cells)}"
    for key, cell in zip(header.keys, cells, strict=False):
        if (
            "\n" in cell
            and key in (None, "id", "player")
            and _swallows_rows(cell, len(header.cells))
        ):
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
    if not cell.startswith(("=", "'")):
        return cell
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return (
        cell[1:] if re.match(r"'[' ]*+[-=+@\uff1d\uff0b\uff0d\uff20]|'[.0-9/]++$", cell) else cell
    )
