"""A CSV file of board ids and the seconds that real plays took."""

import re
from collections import defaultdict
from pathlib import Path

from tatami_logic.timing import MOST_SECONDS

from .. import limits
from ..errors import UserError
from .layouts.table import Header, RowList, csv_table, is_note, row_fault, unguarded
from .model import Unreadable
from .names import squeezed
from .sources import Source

_NAMES = {
    "id": ("id", "boardid", "board", "puzzleid", "puzzle", "name"),
    "seconds": ("seconds", "secs", "sec", "time", "times", "timeseconds", "solvetime", "duration"),
}
_CLOCK_TIME = re.compile(r"(?:([0-9]+):)?([0-9]+):([0-5][0-9](?:[.,][0-9]+)?)")


def _header(head: RowList) -> Header | None:
    for line, cells in head:
        names = list(map(squeezed, cells))
        best = {
            key: next((names.index(name) for name in choices if name in names), None)
            for key, choices in _NAMES.items()
        }
        if None not in best.values():
            by_column = {at: key for key, at in best.items()}
            return Header(line, cells, list(map(by_column.get, range(len(cells)))))
    return None


def read_timings(path: Path) -> dict[str, list[float]]:
    timings = defaultdict(list)
    try:
        found = csv_table(Source(str(path)).whole_text(limits.WHOLE_FILE), _header)
        if found is None:
            raise Unreadable("expected a header with the columns id and seconds")
        header, rows = found
        if unit := re.search(
            r"\((?!s\b|sec)([^()]*)\)", header.cells[header.keys.index("seconds")], re.I
        ):
            raise Unreadable(f"the times are in {unit[1]!r}; give them in seconds")
        for line, cells in rows:
            if line <= header.line or not any(cells) or cells == header.cells or is_note(cells):
                continue
            fields = dict(zip(header.keys, map(unguarded, cells), strict=False))
            try:
                if (fault := row_fault(header, cells)) or not fields.get("id"):
                    raise ValueError(fault or "the id is missing")
                timings[fields["id"]].append(_seconds(fields.get("seconds", "")))
            except ValueError as error:
                raise UserError(f"{path}:{line}: {error}") from None
    except Unreadable as error:
        raise UserError(f"{path}: {error}") from None
    return dict(timings)


def _seconds(text: str) -> float:
    """From 95.5, 95,5, 95.5 s or 1:35.5."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise ValueError(
            f"in {text!r} the comma could mark decimals or thousands; write it without"
        )
    number = re.sub(r"s(ec(ond)?s?)?$", "", text).strip().replace(",", ".")
    try:
        clock = _CLOCK_TIME.fullmatch(number)
        seconds = (
            int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3])
            if clock
            else float(number)
        )
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MOST_SECONDS:
        raise ValueError(
            f"seconds: expected a number above 0 and up to {MOST_SECONDS:,}, not {text!r}"
        )
    return seconds
