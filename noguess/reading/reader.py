"""The records of many files, one after another, each with its place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from .. import limits
from ..messages import SharedMessages
from .detection import items_in
from .layouts.json_records import from_lines
from .model import Notice, Reading, Record
from .names import MOST_KEYS_NAMED, Item, Names, RawRecord, unreadable
from .records import RecordMaker
from .sources import Source
from .syntax.json_text import JSON_LINES

Say = Callable[[str], None]
_BATCH, _REPEATS_NAMED, _MOST_HELD = 512, 10, 1000
_NOTHING = "it has no board or deal: no JSON record, no table header, no grid and no drawing"


class Reader:
    """Reads one set of records. A message that many of them share is given once, at the end."""

    def __init__(self, reading: Reading, warn: Say, note: Say) -> None:
        self._names, self._warn, self._note = Names(reading), warn, note
        self._maker = RecordMaker(self._names, self._warn_of)
        self._warnings, self._notes = SharedMessages(), SharedMessages()
        self._seen, self._repeats = set[int](), 0
        self._file, self._last_place, self._in_place = "", "", 0

    @property
    def unmet(self) -> list[str]:
        """The names that the user has declared, and that no record so far has had."""
        mapping = self._names.reading.mapping
        return [name for key, name in mapping.items() if name and key not in self._names.met]

    def read(self, source: Source) -> Iterator[list[Record]]:
        """Yield a file's records, in batches."""
        return self._batches(source.name, items_in(source, self._names))

    def read_lines(self, name: str, lines: Iterable[str], first: int) -> Iterator[list[Record]]:
        """Yield the records in lines of JSON that come from no file, and count from `first`."""
        return self._batches(name, from_lines(lines, self._names, first))

    def _batches(self, name: str, items: Iterator[Item]) -> Iterator[list[Record]]:
        self._file, self._last_place, count = name, "", 0
        while batch := list(islice(items, _BATCH)):
            raws = [item for item in batch if type(item) is RawRecord]
            if len(raws) < len(batch):
                self._hold_notices(batch)
            count += len(raws)
            yield self._records(raws)
        if not count:
            yield self._records([unreadable(0, _NOTHING)])

    def _records(self, raws: list[RawRecord]) -> list[Record]:
        records = list(map(self._maker.record, raws))
        for raw, record in zip(raws, records, strict=True):
            if record.puzzle is None:
                record.place = _place(self._file, raw.sheet, raw.line)
                record.problem = record.problem and f"{record.place}: {record.problem}"
            if record.id == "":
                record.id = self._named_by_place(raw)
        self._look_for_repeats(raws, records)
        return records

    def _look_for_repeats(self, raws: list[RawRecord], records: list[Record]) -> None:
        keys = [hash(str(record.id)) for record in records]
        has_room = len(self._seen) < limits.IDS_COMPARED
        if self._seen.isdisjoint(keys) and len(set(keys)) == len(keys):
            self._seen.update(keys if has_room else ())
            return
        for raw, record, key in zip(raws, records, keys, strict=True):
            if key in self._seen:
                self._repeats += 1
                if self._repeats <= _REPEATS_NAMED:
                    self._warn_of(raw, f"the id {record.id!r} is repeated")
            elif has_room:
                self._seen.add(key)

    def _named_by_place(self, raw: RawRecord) -> str:
        place = _place(self._file, raw.sheet, raw.line)
        self._in_place = self._in_place + 1 if place == self._last_place else 1
        self._last_place = place
        return place if self._in_place == 1 else f"{place}#{self._in_place}"

    def _hold_notices(self, items: list[Item]) -> None:
        for item in items:
            if isinstance(item, Notice):
                self._hold(self._notes if item.is_note else self._warnings, item, item.text)

    def _warn_of(self, raw: RawRecord, text: str) -> None:
        self._hold(self._warnings, raw, text)

    def _hold(self, tally: SharedMessages, item: Item, text: str) -> None:
        if (
            tally.add(_place(self._file, item.sheet, item.line), text)
            and len(tally.counts) > _MOST_HELD
        ):
            self._tell()

    def _tell(self) -> None:
        for say, tally in ((self._warn, self._warnings), (self._note, self._notes)):
            for message in tally.messages():
                say(message)
        self._warnings, self._notes = SharedMessages(), SharedMessages()

    def sum_up(self) -> None:
        """Give the messages that have been held back. Call it after the last record."""
        self._tell()
        if self._repeats > _REPEATS_NAMED:
            self._warn(f"{self._repeats:,} records in all have a repeated id")
        if own := [key[:60] for key in self._names.own]:
            listed = ", ".join(own[:MOST_KEYS_NAMED]) + (
                " and more" if own[MOST_KEYS_NAMED:] else ""
            )
            self._note(f"these keys are taken as your own, and change no result: {listed}")


def _place(file: str, sheet: str, line: int) -> str:
    return f"{file}{f'[{sheet}]' if sheet else ''}{f':{line}' if line else ''}"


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
