"""The records that a call is given, from files or from Python."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from io import IOBase
from itertools import chain, groupby
from numbers import Number
from typing import Any

from ..errors import Status, UserError
from ..messages import Messages, SharedMessages
from ..reading.model import GameName, Reading, Record
from ..reading.reader import Reader, expected_records
from ..reading.sources import Source, find_sources
from ..text import counted
from .given import as_lines

Puzzles = object
"""A path, a puzzle, or any iterable of paths, records, dicts, results, Boards and Positions."""


def items_of(source: Puzzles) -> list[object]:
    """Return the paths, as texts, and the puzzles in a source, however its lists are nested."""
    if isinstance(source, os.PathLike):
        return [os.fsdecode(source)]
    if isinstance(source, IOBase):
        raise UserError("give a file's path, rather than the open file")
    if hasattr(source, "to_dict") and hasattr(source, "index"):
        return _rows_of_pandas(source)
    if isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable):
        return [source]
    items = source.tolist() if hasattr(source, "tolist") else list(source)
    if items and _is_grid(items):
        return [items]
    return [inner for item in items for inner in items_of(item)]


def _rows_of_pandas(table: Any) -> list[object]:
    """A Series is one record. A DataFrame's index is a column too, if it has a name."""
    if not hasattr(table, "columns"):
        return [table.to_dict()]
    return list((table.reset_index() if any(table.index.names) else table).to_dict("records"))


def _is_grid(items: list[Any]) -> bool:
    """Return whether a list is the numbers of a deal, or its rows of numbers."""
    first = items[0][0] if isinstance(items[0], list | tuple) and items[0] else items[0]
    return first is None or isinstance(first, Number)


@dataclass
class Input:
    """Reads a call's records once, as they are asked for, and counts them."""

    reading: Reading
    messages: Messages
    items: list[object] = field(default_factory=list)
    """The files and the Python objects, in order."""
    only_id: str | int | None = None
    only_game: GameName | None = None
    only_levels: Collection[int | None] | None = None
    is_baseline: bool = False
    """Such records may be in another form than --columns declares for the new ones."""
    has_source: bool = False
    """Whether anything was given, even an empty folder."""
    count: int = 0
    at_other_levels: int = 0
    _passed_over: list[str] = field(default_factory=list)

    def add(self, given: Iterable[object]) -> None:
        """Add objects, and the files that paths stand for."""
        for item in given:
            self.has_source = True
            self.items += find_sources([item], self._skip) if isinstance(item, str) else [item]

    def _skip(self, path: str, why: str) -> None:
        self.messages.warn(f"skipped {path}: {why}")

    @property
    def sources(self) -> list[Source]:
        return [item for item in self.items if isinstance(item, Source)]

    def leave_out(self, sources: Collection[Source]) -> None:
        self.items = [
            item for item in self.items if not (isinstance(item, Source) and item in sources)
        ]

    def expected_count(self) -> int | None:
        """Return how many records there seem to be, if that is quick to tell."""
        in_files = expected_records(self.sources)
        return None if in_files is None else in_files + len(self.items) - len(self.sources)

    def records(self) -> Iterator[Record]:
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[list[Record]]:
        reader, has_puzzles = Reader(self.reading, self.messages.warn, self.messages.note), False
        is_choosy = self.only_id is not None or self.only_game or self.only_levels
        for batch in self._read(reader):
            has_puzzles = has_puzzles or any(record.puzzle for record in batch)
            records = list(filter(self._is_wanted, batch)) if is_choosy else batch
            self.count += len(records)
            yield records
        reader.sum_up()
        if self._passed_over:  # they may be why the id isn't found
            first, *others = self._passed_over
            self.messages.warn(f"{first} (and {len(others):,} more unread)" if others else first)
        has_own_names = any(isinstance(item, Source | Mapping) for item in self.items)
        if has_puzzles and has_own_names and reader.unmet and not self.is_baseline:
            raise UserError(f"--columns: no record has {reader.unmet[0]!r}")
        if not (self.count or self.at_other_levels):
            wanted = "" if self.only_id is None else f" with the id {str(self.only_id)!r}"
            raise UserError(f"there are no records{wanted}")

    def _read(self, reader: Reader) -> Iterator[list[Record]]:
        for kind, run in groupby(enumerate(self.items, 1), lambda pair: _kind_of(pair[1])):
            numbers, items = zip(*run, strict=True)
            if kind is Source:
                yield from chain.from_iterable(map(reader.read, items))
            elif kind is Record:
                yield list(items)
            else:
                yield from reader.read_lines("item", as_lines(items, self.reading), numbers[0])

    def _is_wanted(self, record: Record) -> bool:
        if self.only_game and record.puzzle and record.game_of_puzzle is not self.only_game:
            self.messages.note(f"{record.game_of_puzzle.capitalize()} records are passed over")
            return False
        if self.only_levels and record.puzzle and record.level not in self.only_levels:
            self.at_other_levels += 1
            return False
        is_wanted = self.only_id is None or str(self.only_id) == str(record.id)
        if record.problem and not is_wanted:
            self._passed_over.append(record.problem)
        return is_wanted

    def records_by_id(self) -> dict[str, Record]:
        """Return the records that a log may refer to."""
        found: dict[str, Record] = {}
        for record in self.valid_records():
            if found.setdefault(str(record.id), record).puzzle != record.puzzle:
                raise UserError(f"two different records have the id {str(record.id)!r}")
        return found

    def valid_records(self) -> Iterator[Record]:
        """Yield the valid records, and give an error for the others, which get no result."""
        faults = SharedMessages()
        for record in self.records():
            if record.problem:
                faults.add(record.place, record.cause)
                self.messages.worsen(Status.BAD_INPUT)
            else:
                yield record
        for message in faults.messages():
            self.messages.error(f"invalid: {message}")

    def as_dealt(self, record: Record) -> Record:
        """Return a record, with a warning if it has moves, which the caller won't play."""
        if record.moves:
            self.messages.warn(
                "a record's moves are ignored here; only replay, hint and review play them"
            )
        return record

    def expect_count(self, expected: int | None) -> None:
        """Fail the call unless it has read just so many records."""
        if expected is not None and self.count != expected:
            self.messages.fail(f"expected {counted(expected, 'record')}, but read {self.count:,}")


def _kind_of(item: object) -> type:
    """A file is read, an invalid record stays as it is, and any other object is a line of JSON."""
    is_invalid = isinstance(item, Record) and item.problem
    return Source if isinstance(item, Source) else Record if is_invalid else object
