"""All that a report says of its Tatami boards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

import tatami_logic as tatami
from tatami_logic import Beyond, FaultKind, Technique, Verdict
from tatami_logic.difficulty.playthroughs import progress
from tatami_logic.model.terms import ASSUMED, TECHNIQUES

from ..calls.setup import Setup
from ..calls.workers import TrackedMap
from ..reading.model import Record
from ..tatami.accounts import board_account, board_summary, repair_to_show
from ..tatami.checks import CheckResult
from ..tatami.grades import GradeResult
from ..tatami.level_summaries import LevelResult, LevelTally
from ..tatami.repairs import Changes, Mended, changes_of
from ..tatami.totals import CheckTotals
from ..text import plain
from ..writing.account import Account
from ..writing.keys import Inline, Result
from .commands import Commands
from .failures import Failure, failures
from .graded import Graded
from .listing import MOST_LEVELS, Choice, Links, Listed, Ranked, Repeat

SQUARES_DRAWN = 80_000
"""Proofs of so many squares take several seconds, and fill about half the page."""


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
    still_solved: Mapping[str, int]
    needs_assumed: int
    extremes: Sequence[tuple[Ranked, Ranked]]
    """The easiest and the hardest of each level's boards that pass."""
    hardest: Ranked | None
    repeats: Sequence[Repeat]
    listed: Sequence[Listed]
    accounts: Sequence[Account]
    ladder: Sequence[tuple[str, int, int]]
    gate: tatami.Gate


def board_set(
    setup: Setup,
    tracked_map: TrackedMap,
    boards: list[Graded],
    invalid: list[Record],
    player: str,
    whole_set: bool,
    links: Links,
    commands: Commands,
) -> BoardSet:
    config = setup.config
    tally, totals = LevelTally(setup, player, whole_set), CheckTotals()
    totals.add([board.ruling.check for board in boards])
    for board in boards:
        tally.add(board.record, board.ruling)
    for record in invalid:
        tally.add(record, None)
    levels, by_fault = tally.results(), failures(boards, links)
    hardest = max((board for board in boards if board.checked.ok), key=_difficulty, default=None)
    ranked = partial(_ranked, links)
    linked_hardest = ranked(hardest) if hardest else None
    extremes = [(ranked(easy), ranked(hard)) for easy, hard in _ends_of_levels(boards)]
    repeated = [(level.level, pair.id, pair.of) for level in levels for pair in level.repeats]
    repeats = [links.to_repeat(tatami.Board, *repeat) for repeat in repeated[:MOST_LEVELS]]
    choice = Choice[Graded](links, lambda board: board.record, lambda board: board.checked.faults)
    listed = choice.listed(boards)
    drawn = choice.drawn(listed, SQUARES_DRAWN)
    unsolved = [board for board in drawn if not board.ruling.is_solved]
    found = tracked_map("repairing", partial(_repair, setup), unsolved)
    repairs = dict(zip(map(id, unsolved), found, strict=True))
    logic = totals.verdicts[Verdict.LOGIC]
    return BoardSet(
        boards=tuple(_result(board, repairs.get(id(board))) for board in boards),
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
        still_solved={
            "as set": logic,
            **{f"without {technique}": logic - totals.needs[technique] for technique in ASSUMED},
            "with neither": logic - totals.needs_assumed,
        },
        needs_assumed=totals.needs_assumed,
        extremes=extremes,
        hardest=linked_hardest,
        repeats=repeats,
        listed=[_listed(links, commands, board) for board in listed],
        # One after another, as proofs are worded in Python, which threads would only slow.
        accounts=[_account(setup, links, board, repairs.get(id(board))) for board in drawn],
        ladder=tuple(totals.ladder()),
        gate=config.gate,
    )


def _result(board: Graded, repair: Mended | None) -> BoardResult:
    puzzle = board.record.board
    return BoardResult(
        board.checked,
        board.timed,
        puzzle.room.labels,
        tuple(puzzle.givens),
        changes_of(board.record, repair) if repair else UNSET,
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
    return repair_to_show(setup, board.record, board.ruling)


def _account(setup: Setup, links: Links, board: Graded, repair: Mended | None) -> Account:
    account = board_account(setup, board.record, board.ruling, board.timed, repair)
    return replace(account, address=links.address(board.record))


def _listed(links: Links, commands: Commands, board: Graded) -> Listed:
    record, ruling, checked, timed = board
    summary = replace(
        board_summary(record, ruling, timed),
        address=links.address(record),
        command=plain(commands.explain("tatami", record.id)),
    )
    note = checked.reason or timed.band
    return Listed(summary, checked.verdict, checked.faults, note, timed.difficulty, checked.tier)


def _ranked(links: Links, board: Graded) -> Ranked:
    return Ranked(links.to(board.record), board.record.level, f"{_difficulty(board):,}")


def _difficulty(board: Graded) -> int:
    return board.timed.difficulty or 0


def _ends_of_levels(boards: list[Graded]) -> Iterator[tuple[Graded, Graded]]:
    by_level = defaultdict(list)
    for board in boards:
        if board.checked.ok:
            by_level[board.record.level].append(board)
    for level in sorted(by_level, key=lambda level: (level is None, level))[:MOST_LEVELS]:
        yield min(by_level[level], key=_difficulty), max(by_level[level], key=_difficulty)
