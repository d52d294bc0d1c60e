"""The records of many files, one after another, each with its place."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from .. import limits
from .columns import Run, in_runs
from .detection import JSON_LINES, items_in
from .model import Fields, Item, Notice, RawRecord, Reading, Record
from .names import KEYS, has_member
from .records import to_record, to_records
from .sources import Source

_PLACES_NAMED, _REPEATS_NAMED = 3, 10
LONGEST_RUN, _SHORT_RUN = 128, 16


class _Warnings:
    """Each is given for its first few places, and then counted."""

    def __init__(self, warn: Callable[[str], None], reading: Reading) -> None:
        self._warn, self._counts, self._repeats = warn, Counter[str](), 0
        self._unmet = [path for key, path in reading.mapping.items() if path and key in KEYS]

    def at(self, place: str, text: str) -> None:
        self._counts[text] += 1
        if self._counts[text] <= _PLACES_NAMED:
            self._warn(f"{place}: {text}")

    def repeated(self, place: str, record: Record) -> None:
        self._repeats += 1
        if self._repeats <= _REPEATS_NAMED:
            self._warn(f"{place}: the id {record.id!r} is repeated")

    def met(self, records: Iterable[Fields]) -> None:
        for members in records if self._unmet else ():
            self._unmet = [path for path in self._unmet if not has_member(members, path)]

    def sum_up(self) -> None:
        for text, count in self._counts.items():
            if count > _PLACES_NAMED:
                self._warn(f"in {count:,} places in all: {text}")
        if self._repeats > _REPEATS_NAMED:
            self._warn(f"{self._repeats:,} records in all have a repeated id")
        for path in self._unmet:
            self._warn(f"--columns: no record has {path!r}")


class _Ids:
    """Names a record that has no id by its place, and warns of an id that comes again."""

    def __init__(self, warnings: _Warnings) -> None:
        self._warnings, self._seen = warnings, set[int]()
        self.start_file("")

    def start_file(self, name: str) -> None:
        self._file, self._last_place, self._in_place = name, ("", -1), 0

    def settle(self, sheet: str, lines: Sequence[int], records: list[Record]) -> None:
        ids = [record.id for record in records]
        keys = set(map(hash, map(str, ids)))
        starts_a_line = len(lines) > 1 and lines[-1] != lines[-2]
        if starts_a_line and len(keys) == len(ids) and hash("") not in keys and self._are_new(keys):
            self._last_place, self._in_place = (sheet, lines[-1]), 1
            return
        for line, record in zip(lines, records, strict=True):
            self._in_place = self._in_place + 1 if (sheet, line) == self._last_place else 1
            self._last_place = sheet, line
            if record.id == "":
                record.id = _place(self._file, sheet, line, self._in_place)
            if not self._are_new({hash(str(record.id))}):
                self._warnings.repeated(_place(self._file, sheet, line), record)

    def _are_new(self, keys: set[int]) -> bool:
        """If so, they are now seen."""
        are_new = self._seen.isdisjoint(keys)
        if are_new and len(self._seen) < limits.IDS_COMPARED:
            self._seen |= keys
        return are_new


def read_batches(
    sources: Iterable[Source], reading: Reading, warn: Callable[[str], None]
) -> Iterator[list[Record]]:
    warnings = _Warnings(warn, reading)
    ids = _Ids(warnings)
    for source in sources:
        ids.start_file(source.name)
        is_empty = True
        items = in_runs(items_in(source, reading), 1 if reading.proofs else LONGEST_RUN)
        for sheet, lines, records in _read(items, source.name, reading, warnings):
            ids.settle(sheet, lines, records)
            is_empty = False
            yield records
        if is_empty:
            warn(f"skipped {source.name}: it has no records")
    warnings.sum_up()


def _read(
    items: Iterable[Item | Run], file: str, reading: Reading, warnings: _Warnings
) -> Iterator[tuple[str, Sequence[int], list[Record]]]:
    """Records, after their sheet and their lines."""
    for item in items:
        if isinstance(item, Notice):
            warnings.at(_place(file, item.sheet, item.line), item.text)
        elif isinstance(item, RawRecord):
            place = _place(file, item.sheet, item.line)
            warnings.met([item.members])
            record = to_record(item, place, reading, partial(warnings.at, place))
            yield item.sheet, [item.line], [record]
        elif records := to_records(item, reading):
            warnings.met(each for _, members in item.parts for each in members.rows)
            yield item.first.sheet, item.lines, records
        else:
            shorter = in_runs(item.apart(), _SHORT_RUN if len(item.lines) > _SHORT_RUN else 1)
            yield from _read(shorter, file, reading, warnings)


def _place(file: str, sheet: str, line: int, number: int = 1) -> str:
    """`number` tells apart records on one line."""
    parts = (f"[{sheet}]" if sheet else "", f":{line}" if line else "")
    return f"{file}{''.join(parts)}{f'#{number}' if number > 1 else ''}"


def expected_records(sources: Iterable[Source]) -> int | None:
    """For a progress bar: known only for plain files of JSON lines."""
    total = 0
    for path in (Path(source.path) for source in sources):
        if path.suffix.lower() not in JSON_LINES or not path.is_file():
            return None
        with path.open("rb") as file:
            while block := file.read(limits.MB):
                total += block.count(b"\n")
    return total
