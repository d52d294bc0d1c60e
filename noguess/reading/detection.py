"""Tell a file's layout. Each test looks at the file's form, and none depends on a trial reading."""

import io
from collections.abc import Iterator
from itertools import chain

from .. import limits
from .fields.clean import CleanRecords
from .layouts import json_records
from .model import InputFormat, Item, RawRecord, Reading, Unreadable
from .sources import Source
from .syntax.decoding import ZIP, joined, text_blocks
from .syntax.json_values import json_layout
from .typed.headings import is_comment

_NONE_FOR_LINES = "; JSON lines have no such limit"


def items_in(source: Source, reading: Reading) -> Iterator[Item | CleanRecords]:
    try:
        with source.opened() as stream:
            if stream.peek(len(ZIP)).startswith(ZIP):
                from .layouts.workbook import from_workbook  # only when needed, to start sooner

                yield from from_workbook(stream, reading)
                return
            layout, blocks = text_of(stream, source, reading.encoding)
            layout = reading.input_format or layout
            if layout is InputFormat.JSONL:
                yield from json_records.from_lines(blocks, reading)
            elif layout is InputFormat.JSON:
                yield from json_records.from_document(whole(blocks), reading)
            else:
                yield from _in_text(whole(blocks), layout, source, reading)
    except Unreadable as error:
        yield RawRecord(error.line, {}, str(error))


def text_of(
    stream: io.BufferedReader, source: Source, encoding: str | None
) -> tuple[InputFormat | None, Iterator[str]]:
    """Which kind of JSON it is, if any, and its text in blocks."""
    blocks = text_blocks(stream, encoding)
    head = next(blocks, "")
    lines = (line for line in head.split("\n") if line.strip() and not is_comment(line))
    return json_layout(lines, source.suffix), chain([head], blocks)


def whole(blocks: Iterator[str]) -> str:
    return joined(blocks, limits.WHOLE_FILE, f"a JSON document or a table{_NONE_FOR_LINES}")


def _in_text(
    text: str, layout: InputFormat | None, source: Source, reading: Reading
) -> Iterator[Item]:
    from .layouts import markup, table
    from .syntax.csv_rows import csv_rows, stripped
    from .syntax.elements import is_markup
    from .typed import keywords, sheet
    from .typed.text import from_text

    if layout is None and keywords.has_keywords(text):
        layout = InputFormat.KEYWORDS
    elif layout is None and is_markup(text):
        layout = InputFormat.XML
    if layout in (None, InputFormat.CSV, InputFormat.TABLE):
        if table_found := table.csv_table(text, table.RecordHeader(reading)):
            return table.from_table(*table_found, reading)
        if layout is InputFormat.TABLE or any(reading.mapping.values()):
            raise Unreadable(table.no_header(table.first_row(text)))
    joined([text], limits.GRID_FILE, f"grids, drawings and XML{_NONE_FOR_LINES}")
    lines = list(enumerate(text.split("\n"), 1))
    too_long = next((number for number, line in lines if len(line) > limits.GRID_LINE), None)
    if layout is InputFormat.XML:
        found = markup.from_markup(text, reading)
    elif too_long:
        raise Unreadable(f"over {limits.GRID_LINE:,} characters, the limit in a grid", too_long)
    elif layout is InputFormat.KEYWORDS:
        found = keywords.from_keywords(text)
    elif layout is not InputFormat.TEXT and (mark := sheet.delimiter_of(text) or (layout and ",")):
        found = sheet.from_sheet(stripped(csv_rows(text, mark)), reading)
    else:
        found = from_text(lines, reading)
    items = list(found)
    if not items and text.strip() and not source.in_folder:
        raise Unreadable(
            "it has no board or deal: no JSON, no table header, no grid and no drawing"
        )
    return iter(items)
