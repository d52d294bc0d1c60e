"""Boards with the gate's ruling on each, and what `check` and `grade` give for it."""

from functools import partial
from itertools import chain
from typing import NamedTuple

from tatami_logic import Ruling

from ..calls.setup import Setup
from ..calls.workers import TrackedMap, chunks
from ..reading.model import Record
from ..tatami.checks import CheckResult, check_result
from ..tatami.grades import Grader, GradeResult
from ..tatami.judging import CHUNK, rulings


class Graded(NamedTuple):
    record: Record
    ruling: Ruling
    checked: CheckResult
    timed: GradeResult


def graded_boards(
    setup: Setup, tracked_map: TrackedMap, records: list[Record], player: str
) -> list[Graded]:
    work = partial(graded_chunk, setup, Grader(setup, player), True)
    done = tracked_map("grading boards", work, list(chunks(records, CHUNK)))
    return list(chain.from_iterable(done))


def graded_chunk(setup: Setup, grader: Grader, beyond: bool, records: list[Record]) -> list[Graded]:
    return [
        Graded(record, ruling, check_result(False, record, ruling), grader.result(record, ruling))
        for record, ruling in zip(records, rulings(setup, records, beyond=beyond), strict=True)
    ]
