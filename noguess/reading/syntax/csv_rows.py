"""The rows of a CSV file."""

import csv
import io
import re
from collections.abc import Iterator

from ... import limits
from ..model import Unreadable

Rows = Iterator[tuple[int, list[str]]]
"""Each with the line where it starts."""
RowList = list[tuple[int, list[str]]]


def csv_rows(text: str, delimiter: str, strict: bool = True) -> Rows:
    """Spaces around a cell are dropped, unless they are inside its quotes."""
    if text.count("\n") > limits.ROWS:
        raise Unreadable(f"over {limits.ROWS:,} rows, the limit for a table")
    csv.field_size_limit(limits.RECORD_LENGTH)
    edge = f"[^\n{re.escape(delimiter)}]"
    if '" ' in text:  # csv takes no spaces after a closing quote
        quoted = rf'(?<!{edge})( *+"[^"]*+(?:""[^"]*+)*") *+(?!{edge})'
        text = re.sub(quoted, r"\1", text)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict
    )
    done = 0
    try:
        for cells in reader:
            typed = "".join(lines[done : reader.line_num])
            if not re.fullmatch(r"sep=.?", "".join(cells[:3]), re.I | re.S) or cells[2:]:
                yield done + 1, [cell and _trimmed(cell, typed) for cell in cells]
            done = reader.line_num
    except csv.Error as error:
        cause = "a quote isn't closed" if "end of data" in str(error) else error
        raise Unreadable(
            f"line {done + 1} is not valid CSV ({cause}), so the rest is unread"
        ) from None


def _trimmed(cell: str, typed: str) -> str:
    bare = cell.strip().strip("\ufeff\x1a")
    is_quoted = bare and bare != cell and '"{}"'.format(cell.replace('"', '""')) in typed
    return cell if is_quoted else bare


def stripped(rows: Rows | RowList) -> Rows:
    """For where a cell is a square or a header, and its spaces mean nothing."""
    return ((line, list(map(str.strip, cells))) for line, cells in rows)
