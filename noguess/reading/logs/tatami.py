"""A log of Tatami plays."""

import re
from collections.abc import Container
from typing import Any, NamedTuple

from tatami_logic import Outcome
from tatami_logic.difficulty.timing import MOST_SECONDS

from ..model import Record
from ..records import RecordMaker
from ..values.cells import shown, whole_number
from ..values.durations import read_clock, typed_seconds
from .rows import PLAYER_NAMES, LogForm, LogRow, id_in, player_in, truth

FORM = LogForm(
    {
        "mats": "mats areas regions tiling",
        "givens": "givens clues",
        "id": "boardid puzzleid id board puzzle name",
        "board": "board puzzle",
        "seconds": "seconds secs sec timeseconds durationseconds elapsedseconds times durations "
        "solvetime duration elapsed time",
        "ms": "ms millis milliseconds timems durationms elapsedms",
        "player": PLAYER_NAMES,
        "level": "level lvl stage",
        "clock": "clock",
        "outcome": "outcome result status state end ending reason",
        "finished": "finished solved won win completed cleared success "
        "isfinished issolved iswon iswin iscompleted",
        "timeout": "timeout timedout",
        "quit": "quit abandoned gaveup",
    },
    ("seconds|ms", "id|board|mats"),
)


class LoggedTime(NamedTuple):
    place: str
    board: Record | str
    """Or its id."""
    seconds: float | None
    """None for a timeout that gives no time."""
    outcomes: tuple[Outcome, ...]
    """Those that it may have had. Of two, the clock tells: the first, unless it ran out."""
    player: str | None
    level: int | None
    clock: float | None


def logged_play(ids: Container[str], maker: RecordMaker, row: LogRow) -> LoggedTime:
    key = "ms" if "ms" in row.fields and not _is_plainly_seconds(row) else "seconds"
    outcomes, typed = _outcomes(row), row.fields[key]
    untimed = typed is None and outcomes == (Outcome.TIMEOUT,)
    seconds = None if untimed else _seconds(typed, row.spelt[key], key == "ms")
    board = _board(row, ids, maker)
    level = whole_number(row.fields.get("level"), "level")
    clock = (
        read_clock(row.fields.get("clock"))
        if maker.names.reading.mapping.get("clock") != ""
        else None
    )
    return LoggedTime(row.place, board, seconds, outcomes, player_in(row), level, clock)


def _is_plainly_seconds(row: LogRow) -> bool:
    """Beside a column of milliseconds, `time` is more likely the time of day."""
    return "sec" in row.spelt.get("seconds", "").lower()


def _board(row: LogRow, ids: Container[str], maker: RecordMaker) -> Record | str:
    fields = row.fields
    members = next(
        (value for value in map(fields.get, ("board", "id")) if isinstance(value, dict)), None
    )
    if members is None and fields.get("mats") is not None:
        members = {"mats": fields["mats"], "givens": fields.get("givens")}
    if members is None:
        if name := id_in(row, ids):
            return name
        raise ValueError("the board's id is missing")
    record = maker.record(maker.names.raw(0, members))
    if record.problem:
        raise ValueError(f"the board: {record.problem}")
    return record


def _outcomes(row: LogRow) -> tuple[Outcome, ...]:
    if (said := row.fields.get("outcome")) is not None and truth(said) is None:
        return (row.ending(said),)
    flags = {outcome: row.fields[outcome] for outcome in Outcome if outcome in row.fields}
    flags |= (
        {Outcome.FINISHED: said} if "outcome" in row.fields and not (flags and said is None) else {}
    )
    for name, value in flags.items():
        if truth(value) is None and (value is not None or name is Outcome.FINISHED):
            raise ValueError(f"outcome: expected finished, timeout or quit, not {shown(value)}")
    if len(true := tuple(ending for ending, value in flags.items() if truth(value))) > 1:
        raise ValueError(f"outcome: it is both {true[0]} and {true[1]}")
    left = [ending for ending in (Outcome.FINISHED, Outcome.QUIT) if ending not in flags][:1]
    return (
        true or (*left, *([] if Outcome.TIMEOUT in flags else [Outcome.TIMEOUT])) or (Outcome.QUIT,)
    )


def _seconds(typed: Any, column: str, is_in_ms: bool) -> float:
    """From 95.5, 95,5, 95.5 s or 1:35.5; or in milliseconds, if the column's name says so."""
    seconds = typed if type(typed) in (int, float) else typed_seconds(str(typed))
    if is_in_ms or re.search(r"\((ms|millis\w*)\)", column, re.I):
        seconds = min(seconds, 10**12) / 1000
    elif unit := re.search(r"\((?!s\b|sec)([^()]*)\)", column, re.I):
        raise ValueError(f"the times are in {unit[1]!r}; give them in seconds")
    if not 0 < seconds <= MOST_SECONDS:
        wanted = f"a number above 0 and up to {MOST_SECONDS:,}"
        raise ValueError(f"seconds: expected {wanted}, not {shown(typed)}")
    return float(seconds)
