"""Results as JSON lines, CSV or a table. Each writer takes them as they come."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain, repeat
from typing import Any

import msgspec

from .keys import encodable, keyed
from .rows import Layout, Row
from .sink import Sink
from .table import TableWriter
from .terminal import warn_once

ROWS_FOR_A_HEADER = 1024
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
_NEEDS_QUOTES = re.compile(r'[",;\r\n]')
_IN_ASCII = str.maketrans({"–": "-", "×": "x", "…": "..."})  # with no BOM, Excel garbles the rest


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
        user_keys = (
            dict.fromkeys(key for key in found if key not in self._keys) if self._is_open else {}
        )
        for key in user_keys if self._started else ():
            warn_once(f"the key {key[:60]!r} first comes too late for a column; JSON lines keep it")
        self._keys |= {} if self._started else user_keys
        if self._held or not self._started:
            self._sink.write(csv_text(list(self._keys), self._held, not self._started))
        self._held, self._started = [], True


Writer = JsonWriter | CsvWriter | TableWriter
WRITERS: dict[Format, type[Writer]] = {
    Format.JSONL: JsonWriter,
    Format.CSV: CsvWriter,
    Format.TABLE: TableWriter,
}


def csv_text(keys: Sequence[str], results: Iterable[dict[str, Any]], header: bool = True) -> str:
    """The csv module wouldn't quote the semicolons at which some spreadsheets split."""
    rows = list(results)
    columns = [_cells(_column(rows, key), key == "reason") for key in keys]
    lines = chain([list(map(_cell, keys))] * header, zip(*columns, strict=True))
    return "".join(f"{','.join(line)}\n" for line in lines)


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
        text = "'" * risky + (value.translate(_IN_ASCII) if is_our_text else value)
    elif isinstance(value, bool | list | tuple | dict):
        text = msgspec.json.encode(value).decode()
    else:
        return "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
