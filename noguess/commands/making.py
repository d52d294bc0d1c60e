"""What the two generate commands share."""

from collections.abc import Callable, Iterator
from typing import Annotated

from typer import Option

import pairs_logic as pairs
import tatami_logic as tatami

from ..job import Job
from ..output import terminal
from ..output.rows import Layout, Row
from ..reading.model import Record
from .convert import record_row

ROWS_PER_WRITE = 256

CountOption = Annotated[int, Option(help="How many for each level.", min=1)]
LevelsOption = Annotated[
    str | None, Option(help="Levels, such as 5, 1-40 or 1,3,5-8.", show_default=False)
]
BandOption = Annotated[
    str | None, Option(help="Aim at this range, or at a named band.", metavar="LOW-HIGH")
]


def write_fresh(
    job: Job,
    layout: Layout,
    prefix: str,
    levels: list[int | None],
    count: int,
    make: Callable[[int | None], Iterator[tatami.Board | pairs.Position]],
) -> None:
    """A level whose target can't be reached gets a message, and the others still run."""

    def batches() -> Iterator[list[Row]]:
        rows: list[Row] = []
        with terminal.progress("making", lambda: len(levels) * count) as advance:
            for level in levels:
                try:
                    for number, puzzle in enumerate(make(level), 1):
                        rows.append(
                            record_row(
                                Record(fresh_id(prefix, job.seed, level, number), level, puzzle)
                            )
                        )
                        advance(1)
                        if len(rows) == ROWS_PER_WRITE:
                            yield rows
                            rows = []
                except (tatami.UnreachableTarget, pairs.UnreachableTarget) as error:
                    job.fail(f"gave up{'' if level is None else f' on level {level}'}: {error}")
                    job.fell_short = True
        yield rows

    job.write(layout, batches())
    terminal.say(f"made {job.statuses.total():,} of {len(levels) * count:,}")


def fresh_id(prefix: str, seed: int, level: int | None, number: int) -> str:
    """Such as t5-12, the twelfth Tatami board of level 5; a seed other than 0 is added to it."""
    return f"{prefix}{level or ''}-{number}{f'-s{seed}' if seed else ''}"
