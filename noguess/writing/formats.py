"""Results as JSON lines, CSV or a table. Each writer takes them as they come."""

import csv
import io
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import repeat
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple, Protocol

import msgspec

from .. import limits
from ..errors import UserError
from .keys import encodable, keyed
from .rows import Layout, Row
from .sink import Sink
from .table import TableWriter

_HELD_IN_MEMORY = 8 * limits.MB
FORMULA_STARTS = (
    "=",
    "+",
    "-",
    "@",
    "\t",
    "\r",
    "\n",
    *"\uff1d\uff0b\uff0d\uff20",
)  # full-width too
_QUOTED_MARKS = ";\r\n"
"""csv quotes a cell that has any mark of its line end. Some spreadsheets split at a semicolon."""
_IN_ASCII = str.maketrans({"–": "-", "×": "x", "…": "..."})  # with no BOM, Excel garbles the rest


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


_BY_SUFFIX = {
    ".csv": Format.CSV,
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".json": Format.JSONL,
}
_NEVER_WRITTEN = (".tsv", ".xlsx", ".xls", ".ods", ".xml", ".html", ".gz", ".bz2", ".zip")


class Writer(Protocol):
    def add(self, rows: list[Row]) -> None: ...
    def finish(self) -> None: ...


class JsonWriter:
    def __init__(self, sink: Sink, _layout: Layout[Any]) -> None:
        self._sink, self._encoder = sink, msgspec.json.Encoder()

    def add(self, rows: list[Row]) -> None:
        self._sink.write(self._encoder.encode_lines(encodable([row.result for row in rows])))

    def finish(self) -> None:
        """Every line is complete as it stands."""


class CsvWriter:
    def __init__(self, sink: Sink, layout: Layout[Any]) -> None:
        self._sink, self._keys, self._has_header = sink, layout.csv, False

    def add(self, rows: list[Row]) -> None:
        results = [keyed(row.result) for row in rows]
        self._sink.write(csv_text(self._keys, results, header=not self._has_header))
        self._has_header = True

    def finish(self) -> None:
        self.add([])


class OwnKeysCsvWriter:
    """Gives each of the user's own keys a column, however late it first comes.

    The header can't be written until the last row is known, so the rows wait in a temporary file.
    """

    def __init__(self, sink: Sink, layout: Layout[Any]) -> None:
        self._sink, self._keys = sink, dict.fromkeys(layout.csv)
        self._waiting = SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115 (`finish` closes it)

    def add(self, rows: list[Row]) -> None:
        results = [keyed(row.result) for row in rows]
        for row, result in zip(rows, results, strict=True):
            if not row.invalid:
                self._keys |= dict.fromkeys(result)
        if len(self._keys) > limits.CSV_COLUMNS:
            raise UserError(
                f"the records have over {limits.CSV_COLUMNS:,} different keys, the limit for the "
                "columns of a CSV file; use --format jsonl"
            )
        self._waiting.write(msgspec.json.encode(results) + b"\n")

    def finish(self) -> None:
        keys = list(self._keys)
        self._sink.write(csv_text(keys, ()))
        with self._waiting:
            self._waiting.seek(0)
            for batch in self._waiting:
                self._sink.write(csv_text(keys, msgspec.json.decode(batch), header=False))


def writer_for(form: Format, sink: Sink, layout: Layout[Any]) -> Writer:
    if form is Format.CSV:
        return OwnKeysCsvWriter(sink, layout) if layout.has_own_keys else CsvWriter(sink, layout)
    return JsonWriter(sink, layout) if form is Format.JSONL else TableWriter(sink, layout)


def format_named_by(out: Path | None) -> Format | None:
    """Return the format that a file's extension stands for, if it stands for one."""
    suffix = out.suffix.lower() if out else ""
    if suffix in _NEVER_WRITTEN:
        raise UserError(
            f"--out {out}: these results can't be written as {suffix}; name a .csv or .jsonl "
            "file, or give --format"
        )
    return _BY_SUFFIX.get(suffix)


def csv_text(keys: Sequence[str], results: Iterable[dict[str, Any]], header: bool = True) -> str:
    """Return results as CSV, with a column for each of these keys."""
    rows = list(results)
    columns = [_cells(_column(rows, key), key == "reason") for key in keys]
    lines = zip(*columns, strict=True)
    text = io.StringIO()
    writer = csv.writer(_WithPlainLineEnds(text), lineterminator=_QUOTED_MARKS)
    if header:
        writer.writerow(map(_cell, keys))
    writer.writerows(lines)
    return text.getvalue()


class _WithPlainLineEnds(NamedTuple):
    """Takes the lines of a CSV writer whose line end is `_QUOTED_MARKS`."""

    text: io.StringIO

    def write(self, line: str) -> None:
        self.text.write(f"{line.removesuffix(_QUOTED_MARKS)}\n")


def _column(results: Sequence[dict[str, Any]], key: str) -> list[Any]:
    """A key with dots leads into nested results, unless it is a user's own."""
    outer, _, inner = key.partition(".")
    values = list(map(dict.get, results, repeat(outer)))
    if not inner:
        return values
    nested = _column([value if isinstance(value, dict) else {} for value in values], inner)
    return list(map(dict.get, results, repeat(key), nested))


def _cells(values: list[Any], is_our_text: bool) -> Iterable[str]:
    """Most columns hold numbers alone, or a few words over and over."""
    kinds = set(map(type, values))
    if kinds <= {int, float}:
        return map(str, values)
    if all(issubclass(kind, str | bool | None) for kind in kinds):
        return map({value: _cell(value, is_our_text) for value in set(values)}.__getitem__, values)
    return [_cell(value, is_our_text) for value in values]


def _cell(value: Any, is_our_text: bool = False) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = "/".join(value)
    if isinstance(value, str):
        # An apostrophe keeps a spreadsheet from running text as a formula.
        risky = value.startswith(FORMULA_STARTS) or value.lstrip("' ").startswith(FORMULA_STARTS)
        text = value.translate(_IN_ASCII) if is_our_text else value
        return f"'{text}" if risky else text
    if isinstance(value, bool | list | tuple | dict):
        return msgspec.json.encode(value).decode()
    return "" if value is None else str(value)
