"""A CSV file of board ids and the seconds that real plays took."""

import re
from collections import defaultdict
from pathlib import Path

from tatami_logic.timing import MOST_SECONDS

from .. import limits
from ..errors import UserError
from .model import Unreadable
from .sources import Source
from .tables import Table

_NAMES = {
    "id": ("id", "boardid", "board", "puzzleid", "puzzle", "name"),
    "seconds": ("seconds", "secs", "sec", "time", "times", "timeseconds", "solvetime", "duration"),
}
_CLOCK_TIME = re.compile(r"(?:([0-9]+):)?([0-9]+):([0-5][0-9](?:[.,][0-9]+)?)")


def read_timings(path: Path) -> dict[str, list[float]]:
    timings = defaultdict(list)
    try:
        text = Source(str(path)).whole_text(limits.WHOLE_FILE)
        table = Table.find(text, _NAMES, [set(_NAMES)])
        if table is None:
            raise Unreadable("expected a header with the columns id and seconds")
        if unit := re.search(r"\((?!s\b|sec)(.*)\)", table.header[table.columns["seconds"]], re.I):
            raise Unreadable(f"the times are in {unit[1]!r}; give them in seconds")
        for found in table.rows():
            try:
                if found.problem or "id" not in found.fields:
                    raise ValueError(found.problem or "the id is missing")
                timings[found.fields["id"]].append(_seconds(found.fields.get("seconds", "")))
            except ValueError as error:
                raise UserError(f"{path}:{found.line}: {error}") from None
    except Unreadable as error:
        raise UserError(f"{path}: {error}") from None
    return dict(timings)


def _seconds(text: str) -> float:
    """From 95.5, 95,5, 95.5 s or 1:35.5."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise ValueError(
            f"in {text!r} the comma could mark decimals or thousands; write it without"
        )
    number = re.sub(r"\s*s(ec(ond)?s?)?$", "", text).replace(",", ".")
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
