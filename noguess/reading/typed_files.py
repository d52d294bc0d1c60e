"""Files that aren't JSON: tell a table from a sheet, and a sheet from typed grids."""

from collections.abc import Iterable, Iterator

from .. import limits
from .model import InputFormat, RawRecord, Reading, Unreadable
from .sheets import from_sheet, sheet_delimiter
from .sources import USE_JSON_LINES, Source, joined
from .tables import record_table
from .text_files import from_text


def from_typed(
    lines: Iterable[str], layout: InputFormat | None, source: Source, reading: Reading
) -> Iterator[RawRecord]:
    text = joined(lines, limits.WHOLE_FILE, "a table or text", USE_JSON_LINES)
    if layout in (None, InputFormat.CSV, InputFormat.TABLE):
        if table := record_table(text, source.name, reading):
            return table.rows()
        if layout is InputFormat.TABLE or reading.headers:
            raise Unreadable(
                "no header has mats and givens, or rows; --columns mats=HEADER,... names them"
            )
    return _grids(text, layout, source, reading)


def _grids(
    text: str, layout: InputFormat | None, source: Source, reading: Reading
) -> Iterator[RawRecord]:
    joined([text], limits.GRID_FILE, "grids and drawings", USE_JSON_LINES)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.GRID_LINE:
            raise Unreadable(
                f"line {number} is over {limits.GRID_LINE:,} characters, the limit in a grid"
            )
    delimiter = None if layout is InputFormat.TEXT else sheet_delimiter(text)
    if delimiter or layout in (InputFormat.SHEET, InputFormat.CSV):
        found = list(from_sheet(text, delimiter or ",", source.name, reading))
    else:
        found = list(from_text(text, source.name, reading))
    if not found and text.strip() and not source.in_folder:
        raise Unreadable(
            "it has no board or deal: no JSON, no table header, no grid and no drawing"
        )
    return iter(found)
