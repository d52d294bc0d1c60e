"""Tell each file's layout, and give its records one after another."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from .. import limits
from . import json_files
from .headings import is_comment
from .model import InputFormat, RawRecord, Reading, Record, Unreadable
from .records import to_record
from .sources import USE_JSON_LINES, Source, joined

_JSON_LINES = (".jsonl", ".ndjson")
_REPEATS_NAMED = 10
_LINES_TO_TELL_BY = 3


def read_records(
    sources: Iterable[Source], reading: Reading, proofs: bool = False
) -> Iterator[Record]:
    seen: set[int] = set()
    repeats = 0
    for source in sources:
        name, last_line, on_line = source.name, -1, 0
        for found in _found_in(source, reading):
            on_line = on_line + 1 if found.line == last_line else 1
            last_line = found.line
            own_name = f"{name}:{last_line}" if last_line else name
            record = to_record(
                found, name, own_name if on_line == 1 else f"{own_name}#{on_line}", reading, proofs
            )
            key = hash(str(record.id))
            if key in seen:
                repeats += 1
                if repeats <= _REPEATS_NAMED:
                    reading.warn(f"{own_name}: the id {record.id!r} is repeated")
            elif len(seen) < limits.IDS_COMPARED:
                seen.add(key)
            yield record
    if repeats > _REPEATS_NAMED:
        reading.warn(f"{repeats:,} records in all have a repeated id")


def expected_records(sources: Iterable[Source]) -> int | None:
    """For a progress bar: known only for files of JSON lines."""
    total = 0
    for source in sources:
        if source.suffix not in _JSON_LINES or not Path(source.path).is_file():
            return None
        with Path(source.path).open("rb") as file:
            while block := file.read(limits.MB):
                total += block.count(b"\n")
    return total


def _found_in(source: Source, reading: Reading) -> Iterator[RawRecord]:
    try:
        found = find_records(source.lines(), source, reading)
        if first := next(found, None):
            yield first
            yield from found
        else:
            reading.warn(f"skipped {source.name}: it has no records")
    except Unreadable as error:
        yield RawRecord(0, {}, str(error))


def find_records(lines: Iterator[str], source: Source, reading: Reading) -> Iterator[RawRecord]:
    head: list[str] = []
    told_by: list[str] = []
    for line in lines:
        head.append(line)
        if line.strip() and not is_comment(line):
            told_by.append(line)
        if (
            len(told_by) == _LINES_TO_TELL_BY
            or len(line) > limits.RECORD_LENGTH
            or len(head) > 10_000
        ):
            break
    layout = reading.input_format or _json_layout([*told_by, "", "", ""], source)

    def skipped(key: str) -> None:
        message = f"{source.name}: skipped the key {key[:60]!r}, which holds no board or deal"
        reading.warn_once(message, message)

    everything = chain(head, lines)
    if layout is InputFormat.JSONL:
        return json_files.from_lines(everything, skipped)
    if layout is InputFormat.JSON:
        return json_files.from_document(
            joined(everything, limits.WHOLE_FILE, "a JSON document", USE_JSON_LINES), skipped
        )
    from .typed_files import from_typed  # loaded only when needed, to start sooner

    return from_typed(everything, layout, source, reading)


def _json_layout(lines: list[str], source: Source) -> InputFormat | None:
    first, second, third = (line.strip() for line in lines[:3])
    if re.match(json_files.ASSIGNMENT, first):
        return InputFormat.JSON
    if not re.match(r"\{|/\*|\[(?![^\W\d])", first):
        is_lines = source.suffix in (*_JSON_LINES, ".json") or second.startswith('{"')
        return InputFormat.JSONL if is_lines else None
    if len(lines[0]) > limits.RECORD_LENGTH:
        return InputFormat.JSONL if source.suffix in _JSON_LINES else InputFormat.JSON
    # A first line that is broken mustn't take the lines after it along.
    lines_follow = (
        lines[1].startswith("{")
        and second[1:]
        and not second.endswith(",")
        and not third.startswith(("]", ","))
    )
    return InputFormat.JSONL if json_files.parses(first) or lines_follow else InputFormat.JSON
