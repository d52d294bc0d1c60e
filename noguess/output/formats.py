"""Results as JSON lines, CSV or a table. Each writer takes them as they come."""

import csv
import io
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

import msgspec

from .keys import Result, encodable, keyed
from .rows import Layout, Row
from .sink import Sink
from .table import TableWriter

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


class JsonWriter:
    def __init__(self, sink: Sink, _layout: Layout[Any]) -> None:
        self._sink, self._encoder = sink, msgspec.json.Encoder()

    def add(self, rows: list[Row]) -> None:
        self._sink.write(self._encoder.encode_lines(encodable([row.result for row in rows])))

    def finish(self) -> None:
        """Every line is complete as it stands."""


class CsvWriter:
    def __init__(self, sink: Sink, layout: Layout[Any]) -> None:
        self._sink, self._keys, self._started = sink, layout.csv, False

    def add(self, rows: list[Row]) -> None:
        self._sink.write(csv_text(self._keys, (row.result for row in rows), not self._started))
        self._started = True

    def finish(self) -> None:
        """Every line is complete as it stands."""


Writer = JsonWriter | CsvWriter | TableWriter
WRITERS: dict[Format, type[Writer]] = {
    Format.JSONL: JsonWriter,
    Format.CSV: CsvWriter,
    Format.TABLE: TableWriter,
}


class _Lines(io.StringIO):
    """The csv module quotes a lone CR only if lines end in CRLF; this then ends them in LF."""

    def write(self, line: str) -> int:
        return super().write(line.removesuffix("\r\n") + "\n")


def csv_text(keys: Sequence[str], results: Iterable[Result], header: bool = True) -> str:
    text, paths = _Lines(), [key.split(".") for key in keys]
    writer = csv.writer(text)
    if header:
        writer.writerow(keys)
    writer.writerows([_cell(_find(own, path)) for path in paths] for own in map(keyed, results))
    return text.getvalue()


def _find(value: Any, path: list[str]) -> Any:
    for key in path:
        value = value.get(key) if value else None
    return value


def _cell(value: Any) -> object:
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        value = "/".join(value)
    if isinstance(value, str):
        # An apostrophe keeps a spreadsheet from running text as a formula.
        risky = value.startswith(FORMULA_STARTS) or value.lstrip("' ").startswith(FORMULA_STARTS)
        return f"'{value}" if risky else value
    if isinstance(value, bool | list | tuple | dict):
        return msgspec.json.encode(value).decode()
    return value
