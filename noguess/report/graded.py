"""Boards as both `check` and `grade` see them."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import tatami_logic as tatami
from tatami_logic import Check
from tatami_logic.verdicts.grading import RawGrade

from ..cli.batches import TrackedMap, chunks
from ..cli.job import Setup
from ..reading.model import Record
from ..tatami.check import CheckResult, check_result
from ..tatami.grade import CHUNK, Grader, GradeResult, graded


class Graded(NamedTuple):
    record: Record
    check: Check
    grade: RawGrade | None
    checked: CheckResult
    timed: GradeResult


def graded_boards(
    setup: Setup, tracked_map: TrackedMap, records: list[Record], gate: tatami.Gate, player: str
) -> list[Graded]:
    work = partial(graded_chunk, setup, gate, Grader(setup.config, player), True)
    done = tracked_map("grading boards", work, list(chunks(records, CHUNK)))
    return list(chain.from_iterable(done))


def graded_chunk(
    setup: Setup, gate: tatami.Gate, grader: Grader, beyond: bool, records: list[Record]
) -> list[Graded]:
    return [
        Graded(
            record,
            check,
            grade,
            check_result(gate, False, record, check),
            grader.result(record, check, grade),
        )
        for record, (check, grade) in zip(records, graded(setup, records, beyond), strict=True)
    ]
