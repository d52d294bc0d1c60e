"""Results as JSON lines, CSV or a table. Each writer takes them as they come."""

import csv
import io
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

import msgspec

from .keys import encodable, keyed
from .rows import Layout, Row
from .sink import Sink
from .table import TableWriter
from .terminal import warn_once

ROWS_FOR_A_HEADER = 1024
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
    """The user's own keys get columns too, if they are among the first results."""

    def __init__(self, sink: Sink, layout: Layout[Any]) -> None:
        self._sink, self._keys, self._is_open = sink, dict.fromkeys(layout.csv), layout.has_own_keys
        self._held: list[dict[str, Any]] = []
        self._started = False

    def add(self, rows: list[Row]) -> None:
        self._held += (keyed(row.result) for row in rows)
        if self._started or not self._is_open or len(self._held) >= ROWS_FOR_A_HEADER:
            self.finish()

    def finish(self) -> None:
        found = (
            key for result in self._held if result.get("verdict") != "invalid" for key in result
        )
        own = dict.fromkeys(key for key in found if key not in self._keys) if self._is_open else {}
        for key in own if self._started else ():
            warn_once(f"the key {key[:60]!r} first comes too late for a column; JSON lines keep it")
        self._keys |= {} if self._started else own
        if self._held or not self._started:
            self._sink.write(csv_text(list(self._keys), self._held, not self._started))
        self._held, self._started = [], True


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


def csv_text(keys: Sequence[str], results: Iterable[dict[str, Any]], header: bool = True) -> str:
    text, paths = _Lines(), [(key, key.split(".")) for key in keys]
    writer = csv.writer(text)
    if header:
        writer.writerow(map(_cell, keys))
    writer.writerows(
        [_cell(own[key] if key in own else _find(own, path)) for key, path in paths]
        for own in results
    )
    return text.getvalue()


def _find(value: Any, path: list[str]) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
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
