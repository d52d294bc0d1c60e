"""Results for a person to read. A table streams, so its first rows set its columns' widths."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any
from unicodedata import category, east_asian_width

from ..messages import SharedMessages
from ..text import counted, plain
from .keys import keyed
from .rows import Column, Layout, Row
from .sink import Sink

SHORT = 50
"""A table of up to this many rows is short. It is also the most details shown under one."""
WIDEST = 40


class TableWriter:
    def __init__(self, sink: Sink, layout: Layout[Any]) -> None:
        self._sink, self._layout = sink, layout
        self._held: list[Row] = []
        self._detailed: list[Row] = []
        self._widths: list[int] = []
        self._rows = self._details = 0
        self._faults = SharedMessages()

    def add(self, rows: list[Row]) -> None:
        self._rows += len(rows)
        rows = [row for row in rows if not row.fault or self._faults.add(*row.fault)]
        if not self._layout.columns:
            self._sink.write_table("".join(f"{story(row)}\n\n" for row in rows))
            return
        detailed = [row for row in rows if row.detail]
        self._details += len(detailed)
        self._detailed += detailed[: SHORT - len(self._detailed)]
        self._held += rows
        if self._only_failures:
            self._held = [row for row in self._held if row.status]
        if len(self._held) > SHORT or self._widths:
            self._flush()

    def finish(self) -> None:
        self._flush()
        notes = [story(row) for row in self._detailed]
        if self._details > SHORT:
            notes.append(f"Only the first {SHORT} of {self._details:,} are shown in detail.")
        for cause in self._faults.counts:
            if others := self._faults.others(cause):
                first = self._faults.first(cause)
                notes.append(plain(f"Failing for the same reason as {first} are {others}"))
        if self._only_failures:
            listed = "only those that fail are listed" if self._widths else "none fails"
            notes.append(
                f"{counted(self._rows, 'record')}; {listed}. --format jsonl gives them all."
            )
        footnote = self._layout.footnote
        notes += filter(None, [footnote() if callable(footnote) else footnote])
        text = "".join(f"\n{note}\n" for note in notes)
        self._sink.write_table(text if self._widths else text.removeprefix("\n"))

    @property
    def _only_failures(self) -> bool:
        return self._layout.only_failures_if_long and self._rows > SHORT

    def _flush(self) -> None:
        columns = self._layout.columns
        lines = [line for row in self._held for line in cell_lines(row, columns)]
        self._held = []
        if lines and not self._widths:
            lines.insert(0, [column.title for column in columns])
            whole = [line for line in lines if len(line) == len(columns)]
            self._widths = [
                min(max(map(_width_of, cells)), WIDEST) for cells in zip(*whole, strict=True)
            ]
            lines.insert(1, ["-" * width for width in self._widths])
        if lines:
            self._sink.write_table("".join(map(self._line, lines)))

    def _line(self, cells: list[str]) -> str:
        padded = []
        for cell, width, column in zip(cells, self._widths, self._layout.columns, strict=False):
            padding = " " * (width - _width_of(cell))
            padded.append(padding + cell if column.numeric else cell + padding)
        return "  ".join(padded).rstrip() + "\n"


def _width_of(text: str) -> int:
    """Return how many columns a text takes, where some characters take two and accents none."""
    if text.isascii():
        return len(text)
    shown = [mark for mark in text if category(mark) not in ("Mn", "Me", "Cf")]
    return sum(2 if east_asian_width(mark) in "WF" else 1 for mark in shown)


def cell_lines(row: Row, columns: Sequence[Column[Any]]) -> list[list[str]]:
    """Return a row's cells. One that is a list takes a line for each item."""
    if row.invalid and "verdict" not in [column.title for column in columns]:
        return [[story(row)]]
    values = (
        column.cell(row.result)
        if column.cell and not row.invalid
        else getattr(row.result, column.title, None)
        for column in columns
    )
    stacks = [value if isinstance(value, list) else [value] for value in values]
    return [list(map(_text, line)) for line in zip_longest(*stacks)]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "ok" if value else "FAIL"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else plain(value)


def story(row: Row) -> str:
    if row.invalid:
        return plain("{id}  invalid  {reason}".format_map(keyed(row.result)))
    return row.detail() if row.detail else ""
