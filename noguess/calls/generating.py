"""What the two `generate` calls share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import pairs_logic as pairs
import tatami_logic as tatami

from ..reading.model import Record
from ..writing.clean import record_row
from ..writing.rows import Layout, Row
from .call import Call
from .results import Results

GAVE_UP = (tatami.UnreachableTarget, pairs.UnreachableTarget)
ROWS_PER_WRITE = 256


def generated(
    call: Call,
    columns: list[str],
    counts: Mapping[int | None, int],
    make: Callable[[int | None], Iterator[Record]],
) -> Results[Any]:
    """Make each level's records. One whose target can't be reached fails, and the others go on."""

    def batches() -> Iterator[list[Row]]:
        rows: list[Row] = []
        with call.workers.stage("making", lambda: sum(counts.values())) as advance:
            for level in counts:
                try:
                    for record in make(level):
                        rows.append(record_row(record))
                        advance(1)
                        if len(rows) == ROWS_PER_WRITE:
                            yield rows
                            rows = []
                except GAVE_UP as error:
                    where = "" if level is None else f" on level {level}"
                    call.messages.fail(f"gave up{where}: {error}")
                    call.output.is_incomplete = True
        yield rows

    results = call.output.collect(Layout(columns), batches())
    call.messages.say(f"made {len(results):,} of {sum(counts.values()):,}")
    return results


def named_records(
    puzzles: Iterable[tatami.Board | pairs.Position],
    prefix: str,
    level: int | None,
    seed: int,
    aim: str = "",
) -> Iterator[Record]:
    """Give each puzzle an id such as t5-12, the twelfth board of level 5, with any aim and seed."""
    suffix = f"{aim}-s{seed}" if seed else aim
    for number, puzzle in enumerate(puzzles, 1):
        record = Record(f"{prefix}{level or ''}-{number}{suffix}", level, puzzle)
        if isinstance(puzzle, pairs.Position):  # it was made, and proved, for just these
            record.states_adds, record.states_hints = puzzle.add_limit is not None, True
        yield record
