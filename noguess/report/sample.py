"""A small sample of both games, for a report with no input."""

from collections.abc import Iterable

import pairs_logic as pairs
import tatami_logic as tatami

from ..commands.making import fresh_id
from ..commands.pairs_make import deals_for
from ..commands.tatami_make import boards_for
from ..errors import UserError
from ..job import Job
from ..reading.model import Record

BOARDS_PER_LEVEL, TATAMI_LEVELS = 6, 40
CARELESS_LEVELS = range(5, 41, 5)
"""These levels also get a board dug for uniqueness alone, to show what the gate catches."""
DEALS_PER_LEVEL, PAIRS_LEVELS = 2, 8


def sample_records(job: Job) -> list[Record]:
    records: list[Record] = []
    seen: set[bytes] = set()

    def add(prefix: str, level: int, made: Iterable[tatami.Board | pairs.Position]) -> None:
        for number, puzzle in enumerate(made, 1):
            records.append(Record(fresh_id(prefix, job.seed, level, number), level, puzzle))

    try:
        for number, level in list(job.config.schedule.items())[:TATAMI_LEVELS]:
            add("t", number, boards_for(job, number, level, BOARDS_PER_LEVEL, seen))
            if number in CARELESS_LEVELS:
                add("u", number, boards_for(job, number, level, 1, seen, unique_only=True))
        for number in range(1, PAIRS_LEVELS + 1):
            add("p", number, deals_for(job, number, DEALS_PER_LEVEL, seen))
    except (tatami.UnreachableTarget, pairs.UnreachableTarget) as error:
        raise UserError(f"no sample can be made with this config: {error}") from None
    return records
