"""noguess convert, and the clean form of a record."""

from typing import Annotated

from typer import Option

from tatami_logic import Board

from ..job import Job
from ..output.formats import Format
from ..output.rows import Data, Layout, Row
from ..output.terminal import plain
from ..reading.model import Record
from ..reading.records import KEYS

_IN_A_HEADING = ("id", "level", "adds_left", "hints_left", "moves")


def convert(
    job: Job,
    drawn: Annotated[
        bool, Option("--drawn", help="Draw the boards; the same as --format table.")
    ] = False,
) -> None:
    """Write what was read as clean records or drawn boards, to see what was understood."""
    job.format = Format.TABLE if drawn else job.format
    job.write(Layout(KEYS), job.each(record_row, 1024))
    job.sum_up("record", "converted")


def record_row(record: Record, more: Data | None = None) -> Row:
    data = clean_record(record) | (more or {})
    return Row(data, detail=lambda: _drawn(record, data))


def clean_record(record: Record) -> Data:
    data: Data = {"id": record.id, "level": record.level}
    if isinstance(record.puzzle, Board):
        data |= {"mats": record.board.mats, "givens": record.board.givens}
        if record.solution:
            data["solution"] = record.solution
        if record.entries:
            data["entries"] = Board(record.board.room).with_numbers(record.entries).givens
        return data
    position = record.position
    data |= {
        "rows": position.rows,
        "adds_left": position.adds_left,
        "hints_left": position.hints_left,
    }
    return data | ({"moves": record.moves} if record.moves else {})


def _drawn(record: Record, data: Data) -> str:
    """In a form that reads back as the same record."""
    lines = [
        plain(f"{key}: {' '.join(data[key]) if key == 'moves' else data[key]}")
        for key in _IN_A_HEADING
        if data.get(key) is not None
    ]
    lines += [f"{key}: {'/'.join(data[key])}" for key in ("solution", "entries") if key in data]
    lines += [f"# {data['reason']}"] if data.get("reason") else []
    return "\n".join([*lines, str(record.puzzle)])
