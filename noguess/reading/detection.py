"""Tell a file's layout. Each test looks at the file's form, and none depends on a trial reading."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from .. import limits
from .layouts import json_records, keywords, markup, sheet, table
from .model import InputFormat, Unreadable
from .names import PUZZLE_KEYS, Item, Names, unreadable
from .sources import Source
from .syntax.csv_rows import csv_rows, stripped
from .syntax.decoding import ZIP, joined, text_blocks
from .syntax.elements import is_markup
from .syntax.json_text import json_layout
from .typed.assembly import records_in
from .typed.text import parts_of
from .typed.titles import is_comment

_NONE_FOR_LINES = "; JSON lines have no such limit"


def items_in(source: Source, names: Names) -> Iterator[Item]:
    try:
        with source.opened() as stream:
            if stream.peek(len(ZIP)).startswith(ZIP):
                from .layouts.workbook import from_workbook  # only when needed, to start sooner

                yield from from_workbook(stream, names)
                return
            layout, blocks = text_of(stream, source, names.reading.encoding)
            layout = names.reading.input_format or layout
            if layout is InputFormat.JSONL:
                yield from json_records.from_lines(blocks, names)
            elif layout is InputFormat.JSON:
                yield from json_records.from_document(whole(blocks), names)
            else:
                yield from _in_text(whole(blocks), layout, names)
    except Unreadable as error:
        yield unreadable(error.line, str(error))


def text_of(
    stream: io.BufferedReader, source: Source, encoding: str | None
) -> tuple[InputFormat | None, Iterator[str]]:
    """Return which kind of JSON a file is, if any, and its text in blocks."""
    blocks = text_blocks(stream, encoding)
    head = next(blocks, "")
    lines = (line for line in head.split("\n") if line.strip() and not is_comment(line))
    return json_layout(lines, source.suffix), chain([head], blocks)


def whole(blocks: Iterator[str]) -> str:
    return joined(blocks, limits.WHOLE_FILE, f"a JSON document or a table{_NONE_FOR_LINES}")


def _in_text(text: str, layout: InputFormat | None, names: Names) -> Iterable[Item]:
    if layout is None and keywords.has_keywords(text):
        layout = InputFormat.KEYWORDS
    elif layout is None and is_markup(text):
        layout = InputFormat.XML
    if layout in (None, InputFormat.CSV, InputFormat.TABLE):
        if found := table.csv_table(text, partial(table.record_header, names)):
            return table.from_table(*found, names)
        if layout is InputFormat.TABLE or any(map(names.reading.mapping.get, PUZZLE_KEYS)):
            raise Unreadable(table.no_header(table.first_row(text)))
    joined([text], limits.GRID_FILE, f"grids, drawings and XML{_NONE_FOR_LINES}")
    if layout is InputFormat.XML:
        return markup.from_markup(text, names)
    lines = list(enumerate(text.split("\n"), 1))
    if too_long := next((number for number, line in lines if len(line) > limits.GRID_LINE), None):
        raise Unreadable(f"over {limits.GRID_LINE:,} characters, the limit in a grid", too_long)
    if layout is InputFormat.KEYWORDS:
        return keywords.from_keywords(text, names)
    if layout is not InputFormat.TEXT and (mark := sheet.delimiter_of(text) or (layout and ",")):
        if layout is not InputFormat.SHEET and table.is_header_like(first := table.first_row(text)):
            raise Unreadable(table.no_header(first))
        return records_in(sheet.sheet_parts(stripped(csv_rows(text, mark)), names), names)
    return records_in(parts_of(lines, names), names)
