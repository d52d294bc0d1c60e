"""Tell a file's layout. Each test looks at the file's form, and none depends on a trial reading."""

import re
from collections.abc import Iterator
from itertools import chain

from .. import limits
from .columns import Run
from .layouts import json_records
from .layouts.headings import is_comment
from .layouts.json_syntax import ASSIGNMENT, parses
from .model import InputFormat, Item, RawRecord, Reading, Unreadable
from .sources import USE_JSON_LINES, Source, is_workbook, joined, text_lines

JSON_LINES = (".jsonl", ".ndjson")
_LINES_TO_TELL_BY, _MOST_LINES_SKIPPED = 3, 10_000


def items_in(source: Source, reading: Reading) -> Iterator[Item | Run]:
    try:
        with source.opened() as stream:
            if is_workbook(stream):
                from .layouts.workbook import from_workbook  # only when needed, to start sooner

                yield from from_workbook(stream, reading)
            else:
                yield from _in_text(text_lines(stream), source, reading)
    except Unreadable as error:
        yield RawRecord(0, {}, str(error))


def _in_text(lines: Iterator[str], source: Source, reading: Reading) -> Iterator[Item | Run]:
    head: list[str] = []
    told_by: list[str] = []
    for line in lines:
        head.append(line)
        if line.strip() and not is_comment(line):
            told_by.append(line)
        is_enough = len(told_by) == _LINES_TO_TELL_BY or len(head) > _MOST_LINES_SKIPPED
        if is_enough or len(line) > limits.RECORD_LENGTH:
            break
    layout = reading.input_format or _json_layout([*told_by, "", "", ""], source)
    everything = chain(head, lines)
    if layout is InputFormat.JSONL:
        return json_records.from_lines(everything, reading)
    what = "a JSON document" if layout is InputFormat.JSON else "a table or text"
    text = joined(everything, limits.WHOLE_FILE, what, USE_JSON_LINES)
    if layout is InputFormat.JSON:
        return json_records.from_document(text, reading)
    return _typed(text, layout, source, reading)


def _json_layout(lines: list[str], source: Source) -> InputFormat | None:
    first, second, third = (line.strip() for line in lines[:3])
    if re.match(ASSIGNMENT, first):
        return InputFormat.JSON
    if not re.match(r"\{|/\*|\[(?!(?!null|true|false)[^\W\d])", first):
        is_lines = source.suffix in (*JSON_LINES, ".json") or second.startswith('{"')
        return InputFormat.JSONL if is_lines else None
    if len(lines[0]) > limits.RECORD_LENGTH:
        return InputFormat.JSONL if source.suffix in JSON_LINES else InputFormat.JSON
    # A first line that is broken mustn't take the lines after it along.
    lines_follow = (
        lines[1].startswith("{")
        and second[1:]
        and not second.endswith(",")
        and not third.startswith(("]", ","))
    )
    return InputFormat.JSONL if parses(first) or lines_follow else InputFormat.JSON


def _typed(
    text: str, layout: InputFormat | None, source: Source, reading: Reading
) -> Iterator[Item]:
    from .layouts import keywords, markup, table

    if layout is None and keywords.has_keywords(text):
        layout = InputFormat.KEYWORDS
    elif layout is None and markup.is_markup(text):
        layout = InputFormat.XML
    if layout in (None, InputFormat.CSV, InputFormat.TABLE):
        if found := table.csv_table(text, table.RecordHeader(reading)):
            return table.from_table(*found, reading)
        if layout is InputFormat.TABLE or any(reading.mapping.values()):
            raise Unreadable(table.no_header(table.first_row(text)))
    _check_grid_limits(text)
    items = list(_grids(text, layout, reading))
    if not items and text.strip() and not source.in_folder:
        raise Unreadable(
            "it has no board or deal: no JSON, no table header, no grid and no drawing"
        )
    return iter(items)


def _grids(text: str, layout: InputFormat | None, reading: Reading) -> Iterator[Item]:
    from .layouts import keywords, markup, sheet, table
    from .layouts.text import from_text

    if layout is InputFormat.KEYWORDS:
        return keywords.from_keywords(text)
    if layout is InputFormat.XML:
        return markup.from_markup(text, reading)
    delimiter = None if layout is InputFormat.TEXT else sheet.delimiter_of(text) or (layout and ",")
    if delimiter:
        return sheet.from_sheet(table.csv_rows(text, delimiter), reading)
    return from_text(enumerate(text.split("\n"), 1), reading)


def _check_grid_limits(text: str) -> None:
    joined([text], limits.GRID_FILE, "grids and drawings", USE_JSON_LINES)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.GRID_LINE:
            raise Unreadable(
                f"line {number} is over {limits.GRID_LINE:,} characters, the limit in a grid"
            )
