"""The Tatami half of an analysis."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

import tatami_logic as tatami
from tatami_logic import Check, Grade, LevelSummary, Technique, Verdict

from ..batches import chunks
from ..commands.tatami_check import Gate
from ..commands.tatami_grade import CHUNK, graded_boards
from ..commands.tatami_make import SLOW_TO_REPAIR, repair_record
from ..job import Job
from ..output import terminal
from ..reading.model import Game, Record

FAILURES_SHOWN = 36


@dataclass(slots=True)
class Graded:
    record: Record
    check: Check
    grade: Grade | None
    fault: str | None
    repair: tatami.Repair | None = None
    """Worked out only for the failing boards that the page draws."""


@dataclass(frozen=True)
class BoardsAnalysis:
    boards: list[Graded]
    verdicts: Counter[Verdict]
    levels: list[LevelSummary]
    reach: dict[str, list[float | None]]
    """By player: the estimated chance of getting to each of `levels`."""
    techniques: dict[Technique, tuple[int, int]]
    """Uses in all, and boards with a use."""
    still_fall: dict[str, int]
    failing: list[Graded]
    shown_failing: list[Graded]
    extremes: dict[int | None, tuple[Graded, Graded]]
    """Each level's easiest and hardest board."""

    @property
    def logic(self) -> int:
        return self.verdicts[Verdict.LOGIC]


def analyse_boards(
    job: Job, records: list[Record], invalid: list[Record], player: str
) -> BoardsAnalysis:
    gate, boards = Gate(job.config.schedule), list[Graded]()
    curve = tatami.Curve(job.config.schedule, job.config.time_models[player])
    with terminal.progress("grading boards", lambda: len(records)) as advance:
        for done in job.map(partial(graded_boards, job), chunks(records, CHUNK)):
            for check, grade in done:
                record = records[len(boards)]
                boards.append(Graded(record, check, grade, gate.fault(record, check)))
                curve.add(record.id, record.level, check, grade)
            advance(len(done))
    for record in invalid:
        if record.game is Game.TATAMI and record.level is not None:
            curve.add_invalid(record.level)
    failing = [board for board in boards if board.fault]
    return BoardsAnalysis(
        boards,
        Counter(board.check.verdict for board in boards),
        curve.levels(),
        {
            name: [level.reach_chance for level in curve.levels(model)]
            for name, model in job.config.time_models.items()
        },
        _technique_use([board.grade for board in boards if board.grade]),
        _still_fall([board.check for board in boards if board.grade]),
        failing,
        _repaired(job, _of_each_verdict(failing)),
        _extremes(boards),
    )


def _technique_use(grades: list[Grade]) -> dict[Technique, tuple[int, int]]:
    uses = {each: [grade.techniques[each] for grade in grades] for each in Technique}
    return {each: (sum(counts), sum(map(bool, counts))) for each, counts in uses.items()}


def _still_fall(logic: list[Check]) -> dict[str, int]:
    return {
        "as set": len(logic),
        "without mat-place": sum(Technique.MAT_PLACE not in check.needs for check in logic),
        "without mat-supply": sum(Technique.MAT_SUPPLY not in check.needs for check in logic),
        "with neither": sum(not check.needs_assumed for check in logic),
    }


def _of_each_verdict(failing: list[Graded]) -> list[Graded]:
    """The first failures, taken in turn from each verdict so that no kind is crowded out."""
    kinds = [[board for board in failing if board.check.verdict is each] for each in Verdict]
    in_turn = (
        board
        for turn in zip_longest(*(kind[:FAILURES_SHOWN] for kind in kinds))
        for board in turn
        if board
    )
    chosen = {id(board) for board in list(in_turn)[:FAILURES_SHOWN]}
    return [board for board in failing if id(board) in chosen]


def _repaired(job: Job, boards: list[Graded]) -> list[Graded]:
    wanted = [
        each for each in boards if not each.grade and each.record.board.blanks <= SLOW_TO_REPAIR
    ]
    with terminal.progress("repairing", lambda: len(wanted)) as advance:
        repairs = job.map(partial(repair_record, job), [board.record for board in wanted])
        for board, repair in zip(wanted, repairs, strict=True):
            board.repair = repair
            advance(1)
    return boards


def _extremes(boards: list[Graded]) -> dict[int | None, tuple[Graded, Graded]]:
    def difficulty(board: Graded) -> int:
        return board.grade.difficulty if board.grade else 0

    by_level: dict[int | None, list[Graded]] = {}
    for board in boards:
        if board.grade:
            by_level.setdefault(board.record.level, []).append(board)
    return {
        level: (min(by_level[level], key=difficulty), max(by_level[level], key=difficulty))
        for level in sorted(by_level, key=lambda level: (level is None, level))
    }
