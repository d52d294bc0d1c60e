"""The records of many files, one after another, each with its place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from .. import limits
from ..tally import Tally
from .detection import items_in
from .fields.clean import CleanRecords
from .fields.names import KEYS, has_member
from .model import Notice, RawRecord, Reading, Record
from .records import to_record
from .sources import Source
from .syntax.json_values import JSON_LINES

Say = Callable[[str], None]
_REPEATS_NAMED, _MOST_HELD = 10, 1000


class _Messages:
    """They are held to the end, so that one that many records share is given once."""

    def __init__(self, warn: Say, note: Say, reading: Reading) -> None:
        self._warn, self._note = warn, note
        self._warnings, self._notes, self._repeats = Tally(), Tally(), 0
        self._unmet = {key: path for key, path in reading.mapping.items() if path and key in KEYS}

    def warn(self, place: str, text: str) -> None:
        if self._warnings.add(place, text) and len(self._warnings.counts) > _MOST_HELD:
            self._tell()

    def note(self, place: str, text: str) -> None:
        if self._notes.add(place, text) and len(self._notes.counts) > _MOST_HELD:
            self._tell()

    def repeated(self, place: str, record: Record) -> None:
        self._repeats += 1
        if self._repeats <= _REPEATS_NAMED:
            self.warn(place, f"the id {record.id!r} is repeated")

    def met(self, raw: RawRecord) -> None:
        for key, path in list(self._unmet.items()):
            if key in raw.around.mapped or has_member(raw.members, path):
                del self._unmet[key]

    def sum_up(self) -> None:
        self._tell()
        if self._repeats > _REPEATS_NAMED:
            self._warn(f"{self._repeats:,} records in all have a repeated id")
        for path in self._unmet.values():
            self._warn(f"--columns: no record has {path!r}")

    def _tell(self) -> None:
        for say, tally in ((self._warn, self._warnings), (self._note, self._notes)):
            for message in tally.messages():
                say(message)
        self._warnings, self._notes = Tally(), Tally()


class _Ids:
    """Names a record that has no id by its place, and warns of an id that comes again."""

    def __init__(self, messages: _Messages) -> None:
        self._messages, self._seen = messages, set[int]()
        self._last_place, self._in_place = ("", "", -1), 0

    def settle(self, file: str, sheet: str, lines: Sequence[int], records: list[Record]) -> None:
        """Records that come together are each on a line of its own."""
        if records[1:]:
            keys = {hash(str(record.id)) for record in records}
            if len(keys) == len(records) and hash("") not in keys and self._are_new(keys):
                return
        for line, record in zip(lines, records, strict=True):
            self._in_place = self._in_place + 1 if (file, sheet, line) == self._last_place else 1
            self._last_place = file, sheet, line
            if record.id == "":
                record.id = _place(file, sheet, line, self._in_place)
            if not self._are_new({hash(str(record.id))}):
                self._messages.repeated(_place(file, sheet, line), record)

    def start_file(self) -> None:
        self._last_place = "", "", -1

    def _are_new(self, keys: set[int]) -> bool:
        """If so, they are now seen."""
        are_new = self._seen.isdisjoint(keys)
        if are_new and len(self._seen) < limits.IDS_COMPARED:
            self._seen |= keys
        return are_new


def read_batches(
    sources: Iterable[Source], reading: Reading, warn: Say, note: Say
) -> Iterator[list[Record]]:
    messages = _Messages(warn, note, reading)
    ids = _Ids(messages)
    for source in sources:
        ids.start_file()
        file, records = source.name, []
        for item in items_in(source, reading):
            if isinstance(item, CleanRecords):
                ids.settle(file, "", item.lines, records := item.records)
                yield records
                continue
            place = _place(file, item.sheet, item.line)
            warn_here, note_here = partial(messages.warn, place), partial(messages.note, place)
            if isinstance(item, Notice):
                (note_here if item.is_note else warn_here)(item.text)
                continue
            messages.met(item)
            records = [to_record(item, place, reading, warn_here, note_here)]
            ids.settle(file, item.sheet, [item.line], records)
            yield records
        if not records:
            warn(f"skipped {file}: it has no records")
    messages.sum_up()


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
