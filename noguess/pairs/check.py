"""noguess pairs check."""

from collections.abc import Iterator
from typing import Annotated

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate

from ..cli.command import command
from ..cli.job import Job, invalid_row
from ..cli.options import ExpectCountOption
from ..config import Config
from ..errors import Exit
from ..output import terminal
from ..output.figures import chance_text, mean_text
from ..output.keys import Inline, csv_columns
from ..output.results import AS_CHANCE, AS_MEAN, RecordResult
from ..output.rows import Column, Layout, Row
from ..ranges import levels_text
from ..reading.model import Record
from .judging import judged_records
from .players import caveat
from .targets import TargetResult, coverage_warnings, target_result
from .wording import least_adds_text


class CheckResult(RecordResult, frozen=True, kw_only=True):
    """A figure is None unless the deal's level has a target for it."""

    ok: bool
    faults: tuple[pairs.FaultKind, ...]
    reason: str | None
    min_adds: int | None
    proven: bool
    difficulty: Annotated[Estimate | None, AS_MEAN]
    win_rate: Annotated[Estimate | None, AS_CHANCE]
    squares: int | None
    opening_pairs: int | None
    adds: int | None
    target: Inline[TargetResult]
    plays: int
    simulated: bool


def _figures(result: CheckResult) -> list[str]:
    return list(filter(None, [chance_text(result.win_rate), mean_text(result.difficulty, ".1f")]))


COLUMNS: tuple[Column[CheckResult], ...] = (
    Column("id"),
    Column("level", numeric=True),
    Column("ok"),
    Column("least adds", lambda result: least_adds_text(result.min_adds, result.proven)),
    Column("target", lambda result: result.target.texts),
    Column("simulated", _figures, numeric=True),
    Column("reason"),
)


@command()
def check(job: Job, expect_count: ExpectCountOption = None) -> None:
    """The gate: fail a deal that has no clearing line, or clearly misses its level's targets."""
    levels = set[int | None]()

    def rows() -> Iterator[list[Row]]:
        for record, found in judged_records(job):
            if found is None:
                yield [invalid_row(record)]
                continue
            levels.add(record.level)
            yield [Row(check_result(job.config, record, found), Exit.of(found.ok))]

    aims = [aim for aim in job.config.deal_targets.values() if aim.difficulty or aim.win_rate]
    note = caveat(job.config, [aim.player or "" for aim in aims]) if aims else ""
    columns = [column for column in COLUMNS if aims or column.title not in ("target", "simulated")]
    layout = Layout(csv_columns(CheckResult), columns, only_failures_if_long=True, footnote=note)
    job.write(layout, rows())
    if levels:
        _tell_of_coverage(job.config, levels)
    job.sum_up("deal", "ok")
    job.expect_count(expect_count)
    job.say_caveat(note)


def _tell_of_coverage(config: Config, levels: set[int | None]) -> None:
    for warning in coverage_warnings(config, levels):
        terminal.warn(warning)
    free = sorted(level for level in levels if level and not config.target_at(level).asks_anything)
    if not config.targeted_deal_levels:
        terminal.note("no config sets a target, so a deal needs only a clearing line")
    elif free:
        terminal.note(f"with no target at {levels_text(free)}, a deal needs only a clearing line")


def check_result(config: Config, record: Record, found: pairs.Check) -> CheckResult:
    position, target = record.position, config.target_at(record.level)
    return CheckResult(
        record.id,
        record.level,
        ok=found.ok,
        faults=found.kinds,
        reason=found.reason,
        min_adds=found.line.min_adds,
        proven=found.line.proven,
        difficulty=found.figures.get("difficulty"),
        win_rate=found.figures.get("win_rate"),
        squares=position.live if target.squares else None,
        opening_pairs=len(pairs.Game(position).pairs()) if target.opening_pairs else None,
        adds=None if target.adds is None else position.add_limit,
        target=target_result(target),
        plays=found.plays,
        simulated=bool(found.figures),
    )
