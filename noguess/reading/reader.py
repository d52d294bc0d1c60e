"""The records of many files, one after another, each with its place."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from .. import limits
from .detection import JSON_LINES, items_in
from .model import GameName, Item, Notice, RawRecord, Reading, Record
from .names import KEYS, has_member
from .records import plain_board, to_record
from .sources import Source

_PLACES_NAMED, _REPEATS_NAMED = 3, 10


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

    def met(self, raw: RawRecord) -> None:
        self._unmet = [path for path in self._unmet if not has_member(raw.members, path)]

    def sum_up(self) -> None:
        for text, count in self._counts.items():
            if count > _PLACES_NAMED:
                self._warn(f"in {count:,} places in all: {text}")
        if self._repeats > _REPEATS_NAMED:
            self._warn(f"{self._repeats:,} records in all have a repeated id")
        for path in self._unmet:
            self._warn(f"--columns: no record has {path!r}")


def read_records(
    sources: Iterable[Source], reading: Reading, warn: Callable[[str], None]
) -> Iterator[Record]:
    warnings, seen = _Warnings(warn, reading), set[int]()
    may_be_plain = not (reading.proofs or reading.mapping or reading.game is GameName.PAIRS)
    for source in sources:
        file, last_line, last_sheet, in_place = source.name, -1, "", 0
        for item in items_in(source, reading):
            if isinstance(item, Notice):
                warnings.at(_place(file, item), item.text)
                continue
            in_place = in_place + 1 if item.line == last_line and item.sheet == last_sheet else 1
            last_line, last_sheet = item.line, item.sheet
            record = (may_be_plain and plain_board(item)) or _record(file, item, reading, warnings)
            if record.id == "":
                record.id = _place(file, item, in_place)
            key = hash(str(record.id))
            if key in seen:
                warnings.repeated(_place(file, item), record)
            elif len(seen) < limits.IDS_COMPARED:
                seen.add(key)
            yield record
        if not in_place:
            warn(f"skipped {file}: it has no records")
    warnings.sum_up()


def _record(file: str, raw: RawRecord, reading: Reading, warnings: _Warnings) -> Record:
    place = _place(file, raw)
    warnings.met(raw)
    return to_record(raw, place, reading, partial(warnings.at, place))


def _place(file: str, item: Item, number: int = 1) -> str:
    """`number` tells apart records on one line."""
    sheet, line = f"[{item.sheet}]" if item.sheet else "", f":{item.line}" if item.line else ""
    return f"{file}{sheet}{line}{f'#{number}' if number > 1 else ''}"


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
