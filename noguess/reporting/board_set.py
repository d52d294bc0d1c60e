"""All that a report says of its Tatami boards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import UNSET, Struct, UnsetType

import tatami_logic as tatami
from tatami_logic import Beyond, FaultKind, Technique, Verdict
from tatami_logic.difficulty.playthroughs import progress
from tatami_logic.model.terms import ASSUMED, TECHNIQUES

from ..calls.setup import Setup
from ..calls.workers import TrackedMap
from ..reading.model import Record
from ..tatami.checks import CheckResult
from ..tatami.grades import GradeResult
from ..tatami.level_summaries import LevelResult, LevelTally
from ..tatami.repairs import SLOW_TO_REPAIR, Changes, Mended, changes_of, mended
from ..tatami.totals import CheckTotals
from ..writing.keys import Inline, Result
from .exhibits import BoardExhibit, board_exhibit
from .failures import Failure, failures
from .graded import Graded

SQUARES_OF_EXTREMES = 12_000
"""Proofs of about this many squares fill the page, so no more are worked out."""


class BoardResult(Result, frozen=True):
    """What `check` and `grade` give, together, with the board itself."""

    NOT_IN_CSV = "solution solutions candidates bottlenecks mats givens repair"

    check: Inline[CheckResult]
    grade: Inline[GradeResult]
    mats: Sequence[str]
    givens: Sequence[str]
    repair: Changes | UnsetType
    """Worked out only for the failing boards that the page draws."""

    @property
    def beyond(self) -> Beyond | None:
        return self.grade.beyond


class Extremes(Struct, frozen=True):
    """A level with one difficulty has only an easiest board."""

    level: int | None
    easiest: BoardExhibit
    hardest: BoardExhibit | None


class BoardSet(Struct, frozen=True, kw_only=True):
    boards: Sequence[BoardResult]
    logic: int
    failing: Sequence[CheckResult]
    failures: Mapping[FaultKind, Sequence[Failure]]
    levels: Sequence[LevelResult]
    reach: Mapping[str, Sequence[float | None]]
    """By player: the estimated chance of getting to each of `levels`."""
    techniques: Mapping[Technique, int]
    """How many numbers each had a part in."""
    still_fall: Mapping[str, int]
    needs_assumed: int
    failing_drawn: Mapping[str, BoardExhibit]
    """By anchor."""
    extremes: Sequence[Extremes]
    hardest: BoardExhibit | None
    ladder: Sequence[tuple[str, int, int]]
    gate: tatami.Gate


def board_set(
    setup: Setup,
    tracked_map: TrackedMap,
    boards: list[Graded],
    invalid: list[Record],
    player: str,
    whole_set: bool,
) -> BoardSet:
    config = setup.config
    tally, totals = LevelTally(setup, player, whole_set), CheckTotals()
    totals.add([board.ruling.check for board in boards])
    for board in boards:
        tally.add(board.record, board.ruling)
    for record in invalid:
        tally.add(record, None)
    by_fault, anchored = failures(boards)
    drawn = list(anchored.values())
    repairs = tracked_map("repairing", partial(_repair, setup), drawn)
    exhibits = map(partial(board_exhibit, setup), drawn, repairs)
    changes = {
        id(board): changes_of(board.record, repair)
        for board, repair in zip(drawn, repairs, strict=True)
        if repair
    }
    hardest = max((board for board in boards if board.checked.ok), key=_difficulty, default=None)
    levels = tally.results()
    logic = totals.verdicts[Verdict.LOGIC]
    return BoardSet(
        boards=tuple(_result(board, changes.get(id(board), UNSET)) for board in boards),
        logic=logic,
        failing=tuple(board.checked for board in boards if not board.checked.ok),
        failures=by_fault,
        levels=levels,
        reach={
            name: [level.reach_chance for level in levels]
            if name == player
            else _reach_chances(boards, levels, model)
            for name, model in config.time_models.items()
        },
        techniques=_technique_use([grade for board in boards if (grade := board.ruling.grade)]),
        still_fall={
            "as set": logic,
            **{f"without {technique}": logic - totals.needs[technique] for technique in ASSUMED},
            "with neither": logic - totals.needs_assumed,
        },
        needs_assumed=totals.needs_assumed,
        failing_drawn=dict(zip(anchored, exhibits, strict=True)),
        extremes=tuple(
            tracked_map("explaining", partial(_extremes, setup), list(_ends_of_levels(boards)))
        ),
        hardest=board_exhibit(setup, hardest) if hardest else None,
        ladder=tuple(totals.ladder()),
        gate=config.gate,
    )


def _result(board: Graded, repair: Changes | UnsetType) -> BoardResult:
    puzzle = board.record.board
    return BoardResult(
        board.checked,
        board.timed,
        puzzle.room.labels,
        tuple(puzzle.givens),
        repair,
    )


def _technique_use(grades: list[tatami.Grade]) -> dict[Technique, int]:
    by_technique = zip(*(grade.techniques.values() for grade in grades), strict=True)
    return dict(zip(TECHNIQUES, map(sum, by_technique), strict=False))


def _reach_chances(
    boards: list[Graded], levels: list[LevelResult], model: tatami.TimeModel
) -> list[float | None]:
    """Return the chance that a run gets to each level, for another player than the report's."""
    timed: dict[int, list[tuple[tatami.TimeEstimate, float]]]
    timed = {level.level: [] for level in levels if level.level and level.clock}
    for record, ruling, _, result in boards:
        if ruling.ok and ruling.grade and record.level and result.clock:
            timed[record.level].append((model.estimate(ruling.grade), result.clock))
    found = progress(timed, model)
    return [found[level.level].reach if level.level in found else None for level in levels]


def _repair(setup: Setup, board: Graded) -> Mended | None:
    if board.ruling.is_solved or board.record.board.blanks > SLOW_TO_REPAIR:
        return None
    return mended(setup, board.record, board.ruling)


def _difficulty(board: Graded) -> int:
    return board.timed.difficulty or 0


def _ends_of_levels(boards: list[Graded]) -> Iterator[tuple[Graded, Graded]]:
    by_level = defaultdict(list)
    for board in boards:
        if board.checked.ok:
            by_level[board.record.level].append(board)
    squares = 0
    for level in sorted(by_level, key=lambda level: (level is None, level)):
        ends = min(by_level[level], key=_difficulty), max(by_level[level], key=_difficulty)
        squares += sum(len(board.record.board.cells) for board in ends)
        if squares > SQUARES_OF_EXTREMES:
            return
        yield ends


def _extremes(setup: Setup, ends: tuple[Graded, Graded]) -> Extremes:
    easiest, hardest = ends
    other = None if hardest is easiest else board_exhibit(setup, hardest)
    return Extremes(easiest.record.level, board_exhibit(setup, easiest), other)
