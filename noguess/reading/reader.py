"""The records of many files, one after another, each with its place."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .. import limits
from .detection import JSON_LINES, items_in
from .model import GameName, Item, Notice, Reading, Record
from .names import KEYS, has_member
from .records import plain_board, to_record
from .sources import Source

_PLACES_NAMED, _REPEATS_NAMED = 3, 10


class _Warnings:
    """Each is given for its first few places, and then counted."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn, self._counts, self._repeats = warn, Counter[str](), 0
        self.place = ""

    def here(self, text: str) -> None:
        self._counts[text] += 1
        if self._counts[text] <= _PLACES_NAMED:
            self._warn(f"{self.place}: {text}")

    def repeated(self, name: str, record: Record) -> None:
        self._repeats += 1
        if self._repeats <= _REPEATS_NAMED:
            self._warn(f"{name}: the id {record.id!r} is repeated")

    def sum_up(self) -> None:
        for text, count in self._counts.items():
            if count > _PLACES_NAMED:
                self._warn(f"in {count:,} places in all: {text}")
        if self._repeats > _REPEATS_NAMED:
            self._warn(f"{self._repeats:,} records in all have a repeated id")


def read_records(
    sources: Iterable[Source], reading: Reading, warn: Callable[[str], None]
) -> Iterator[Record]:
    warnings, seen = _Warnings(warn), set[int]()
    may_be_plain = not (reading.proofs or reading.mapping or reading.game is GameName.PAIRS)
    unmet = {key: path for key, path in reading.mapping.items() if path and key in KEYS}
    for source in sources:
        file, last_line, last_sheet, in_place = source.name, -1, "", 0
        for item in items_in(source, reading):
            if isinstance(item, Notice):
                warnings.place = _place(file, item)
                warnings.here(item.text)
                continue
            in_place = in_place + 1 if item.line == last_line and item.sheet == last_sheet else 1
            last_line, last_sheet = item.line, item.sheet
            is_bare = may_be_plain and not (item.problem or item.around)
            if not (record := plain_board(item.members) if is_bare else None):
                unmet = {
                    key: own for key, own in unmet.items() if not has_member(item.members, own)
                }
                warnings.place = _place(file, item)
                record = to_record(item, warnings.place, reading, warnings.here)
            if record.id == "":
                record.id = _place(file, item) + (f"#{in_place}" if in_place > 1 else "")
            key = hash(str(record.id))
            if key in seen:
                warnings.repeated(_place(file, item), record)
            elif len(seen) < limits.IDS_COMPARED:
                seen.add(key)
            yield record
        if not in_place:
            warn(f"skipped {file}: it has no records")
    warnings.sum_up()
    for path in unmet.values():
        warn(f"--columns: no record has {path!r}")


def _place(file: str, item: Item) -> str:
    return file + (f"[{item.sheet}]" if item.sheet else "") + (f":{item.line}" if item.line else "")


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
