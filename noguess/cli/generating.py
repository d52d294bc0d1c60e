"""What the two `generate` commands share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated

from typer import Option

import pairs_logic as pairs
import tatami_logic as tatami

from ..output import terminal
from ..output.rows import Layout, Row
from ..reading.model import Record
from .job import Job, record_row

GAVE_UP = (tatami.UnreachableTarget, pairs.UnreachableTarget)
ROWS_PER_WRITE = 256

CountOption = Annotated[int, Option(help="How many for each level.", min=1)]
LevelsOption = Annotated[
    str | None, Option(help="Levels, such as 5, 1-40 or 1,3,5-8.", show_default=False)
]
BandOption = Annotated[
    str | None, Option(help="Aim at this range, or at a named band.", metavar="LOW-HIGH")
]


def write_generated(
    job: Job,
    columns: list[str],
    counts: Mapping[int | None, int],
    make: Callable[[int | None], Iterator[Record]],
) -> None:
    """A level whose target can't be reached gets a message, and the others still run."""

    def batches() -> Iterator[list[Row]]:
        rows: list[Row] = []
        with terminal.progress("making", lambda: sum(counts.values())) as advance:
            for level in counts:
                try:
                    for record in make(level):
                        rows.append(record_row(record))
                        advance(1)
                        if len(rows) == ROWS_PER_WRITE:
                            yield rows
                            rows = []
                except GAVE_UP as error:
                    job.fail(f"gave up{'' if level is None else f' on level {level}'}: {error}")
                    job.fell_short = True
        yield rows

    job.write(Layout(columns), batches())
    terminal.say(f"made {job.statuses.total():,} of {sum(counts.values()):,}")


def named_records(
    puzzles: Iterable[tatami.Board | pairs.Position],
    prefix: str,
    level: int | None,
    seed: int,
    aim: str = "",
) -> Iterator[Record]:
    """Such as t5-12, the twelfth Tatami board of level 5. An aim, and a seed but 0, follow."""
    suffix = f"{aim}-s{seed}" if seed else aim
    for number, puzzle in enumerate(puzzles, 1):
        record = Record(f"{prefix}{level or ''}-{number}{suffix}", level, puzzle)
        if isinstance(puzzle, pairs.Position):  # it was made, and proved, for just these
            record.states_adds, record.states_hints = puzzle.add_limit is not None, True
        yield record
