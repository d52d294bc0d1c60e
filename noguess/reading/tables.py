"""CSV with a header, and a record in each row."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from .. import limits
from .headings import is_comment
from .model import RawRecord, Reading, Unreadable
from .records import KEYS, meaning, squeezed

DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_SPACE_AFTER_QUOTE = re.compile(r'(?<!")" +(?=[,;\t|]|$)')
_OTHER_NAMES = {
    "id": ("name", "boardid", "puzzleid", "dealid"),
    "mats": ("regions", "layout", "tiling", "room"),
    "givens": ("clues", "puzzle"),
    "rows": ("deal", "digits", "numbers", "grid", "board", "row1"),
    "adds_left": ("adds",),
    "hints_left": ("hints",),
}

Names = Mapping[str, Sequence[str]]
"""Our key → the headers that mean it, squeezed, the best first."""


def csv_rows(text: str, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line where it starts."""
    csv.field_size_limit(limits.RECORD_LENGTH)
    lines = (
        _SPACE_AFTER_QUOTE.sub('"', line) if '" ' in line else line for line in io.StringIO(text)
    )
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if not (len(cells) <= 2 and cells and cells[0].lower().startswith("sep=")):
                yield line, [cell.strip().strip("\ufeff\x1a") for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quote isn't closed" if "end of data" in str(error) else error
        raise Unreadable(f"line {line} is not valid CSV ({cause}), so the rest is unread") from None


class Table:
    """The rows under a header that has all the keys of one of the `required` sets."""

    def __init__(
        self, text: str, delimiter: str, line: int, header: list[str], columns: dict[str, int]
    ) -> None:
        self._text, self._delimiter, self._line = text, delimiter, line
        self.header, self.columns = header, columns
        self.row_columns = [
            at for at, each in enumerate(header) if re.fullmatch(r"row\d+", squeezed(each))
        ]

    @classmethod
    def find(cls, text: str, names: Names, required: Sequence[set[str]]) -> "Table | None":
        head = "\n".join(text[: limits.MB // 8].split("\n")[:_HEADER_WITHIN])
        tables = []
        for delimiter in DELIMITERS:
            for line, cells in csv_rows(head, delimiter, strict=False):
                headers = [squeezed(re.sub(r"\(.*\)", "", cell)) for cell in cells]
                columns = {
                    key: next(headers.index(name) for name in choices if name in headers)
                    for key, choices in names.items()
                    if set(choices) & set(headers)
                }
                if any(keys <= set(columns) for keys in required):
                    tables.append(cls(text, delimiter, line, cells, columns))
                    break
        return max(tables, key=lambda table: (len(table.columns), len(table.header)), default=None)

    def rows(self) -> Iterator[RawRecord]:
        for key, at in self.columns.items():
            if list(map(squeezed, self.header)).count(squeezed(self.header[at])) > 1:
                raise Unreadable(f"line {self._line}: two columns are headed {key}")
        for line, cells in csv_rows(self._text, self._delimiter):
            filled = [cell for cell in cells if cell]
            is_note = len(filled) == 1 and is_comment(filled[0])
            if line <= self._line or not filled or cells == self.header or is_note:
                continue
            fields = {
                key: _unguarded(cells[at])
                for key, at in self.columns.items()
                if at < len(cells) and cells[at]
            }
            if parts := [cells[at] for at in self.row_columns if at < len(cells) and cells[at]]:
                fields["rows"] = "/".join(parts)
            problem = None
            if any(cells[len(self.header) :]):
                problem = f"the row has {len(cells)} cells, but the header has {len(self.header)}"
            yield RawRecord(line, fields, problem)


def record_table(text: str, source: str, reading: Reading) -> Table | None:
    names = {
        key: (squeezed(key), *_OTHER_NAMES.get(key, ()))
        for key in (*KEYS, "size", "width", "height")
    }
    names |= {key: (squeezed(header),) for key, header in reading.headers.items()}
    table = Table.find(
        text, names, [{"mats", "givens"}, {"rows"}, {"mats", "id"}, {"givens", "id"}]
    )
    if table is None or not _has_whole_grids(table, reading.rules.columns):
        return None
    if (
        "mats" in table.columns
        and "rows" in table.columns
        and squeezed(table.header[table.columns["rows"]]) != "rows"
    ):
        table.columns.setdefault("givens", table.columns.pop("rows"))
    if missing := [header for key, header in reading.headers.items() if key not in table.columns]:
        raise Unreadable(f"--columns names {missing[0]!r}, but no column has that header")
    for at, header in enumerate(table.header):
        meant, _ = meaning(header)
        if meant and at not in table.columns.values() and meant not in table.columns:
            reading.warn_once(
                ("key", header),
                f"{source}: the column {header!r} is ignored; did you mean {meant}?",
            )
    return table


def _has_whole_grids(table: Table, columns: int) -> bool:
    """Whether the rows are records. If not, what looked like a header is a title over a grid."""
    shortest = columns + 1 if sum(map(bool, table.header)) == 1 else 2
    cells = (
        found.fields.get(key, "") for found in islice(table.rows(), 5) for key in ("mats", "rows")
    )
    return "id" in table.columns or any(len(cell) >= shortest for cell in cells)


def _unguarded(cell: str) -> str:
    """Undo what keeps a spreadsheet from taking text for a formula or a number."""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return cell[1:] if re.match(r"'[' ]*[-=+@]|'[.0-9/]+$", cell) else cell
