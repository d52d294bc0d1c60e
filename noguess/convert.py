"""noguess convert."""

from typing import Annotated

from typer import Option

from .cli.command import command
from .cli.job import Job, record_row
from .errors import UserError
from .output.clean import CleanBoard, CleanDeal
from .output.formats import Format
from .output.keys import csv_columns
from .output.rows import Layout


@command(format=Format.JSONL, lacks=["without", "budget", "plays"])
def convert(
    job: Job,
    drawn: Annotated[
        bool, Option("--drawn", help="Draw the boards; the same as --format table.")
    ] = False,
) -> None:
    """Write what was read as clean records or drawn boards, to see what was understood."""
    if drawn and job.format is Format.CSV:
        raise UserError("--drawn doesn't go with --format csv")
    job.format = Format.TABLE if drawn else job.format
    layout = Layout[CleanBoard | CleanDeal](csv_columns(CleanBoard, CleanDeal), has_own_keys=True)
    job.write(layout, job.rows_by_record(record_row, 1024))
    job.sum_up("record", "converted")
