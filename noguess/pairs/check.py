"""noguess pairs check."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate

from ..cli.command import command
from ..cli.job import Job, Setup, invalid_row
from ..errors import Exit
from ..output import terminal
from ..output.figures import chance_text, mean_text
from ..output.keys import Inline, csv_columns
from ..output.results import AS_CHANCE, AS_MEAN, RecordResult
from ..output.rows import Column, Layout, Row
from ..ranges import levels_text
from ..reading.model import Record
from .players import caveat
from .score import Scored, scored
from .targets import TargetResult, coverage_warnings, gate_at, target_result, warn_of_weak_fit
from .wording import least_adds_text


class CheckResult(RecordResult, frozen=True, kw_only=True):
    """A figure is None unless the deal's level has a target for it."""

    ok: bool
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


class Checked(NamedTuple):
    check: pairs.Check
    result: CheckResult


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
def check(job: Job) -> None:
    """The gate: fail a deal that has no clearing line, or clearly misses its level's targets."""

    def rows() -> Iterator[list[Row]]:
        for record, deal in checked_deals(job):
            yield [Row(deal.result, Exit.of(deal.result.ok)) if deal else invalid_row(record)]

    aims = [aim for aim in job.config.deal_targets.values() if aim.difficulty or aim.win_rate]
    note = caveat(job.config, [aim.player or "" for aim in aims]) if aims else ""
    columns = [column for column in COLUMNS if aims or column.title not in ("target", "simulated")]
    layout = Layout(csv_columns(CheckResult), columns, only_failures_if_long=True, footnote=note)
    job.write(layout, rows())
    job.sum_up("deal", "ok")
    job.say_caveat(note)


def checked_deals(job: Job) -> Iterator[tuple[Record, Checked | None]]:
    """They are all read first, since the gate allows for their number."""
    records, config = list(job.records()), job.config
    levels = {record.level for record in records if not record.problem}
    for warning in coverage_warnings(config, levels) if levels else ():
        terminal.warn(warning)
    free = sorted(level for level in levels if level and not config.target_at(level).asks_anything)
    if levels and not config.deal_targets:
        terminal.note("no config sets a target, so a deal needs only a clearing line")
    elif free:
        terminal.note(f"with no target at {levels_text(free)}, a deal needs only a clearing line")
    warn_of_weak_fit(config, {level: config.target_at(level) for level in levels})

    def work(record: Record) -> tuple[Record, Checked | None]:
        if record.problem:
            return record, None
        if record.moves and pairs.replay(record.position, record.moves)[0].cells:
            job.as_dealt(record)  # moves that clear it, as a pack's do, are no game in progress
        return record, checked(job.setup, len(records), record)

    with terminal.progress("deals", lambda: len(records)) as advance:
        for done in job.map(work, records):
            yield done
            advance(1)


def checked_and_scored(
    setup: Setup, deals: int, shown: Sequence[str], record: Record
) -> tuple[Checked, Scored]:
    gated = checked(setup, deals, record)
    return gated, scored(setup, shown, record, gated.check.line)


def checked(setup: Setup, deals: int, record: Record) -> Checked:
    """`deals` is how many are checked in all."""
    config, position = setup.config, record.position
    target = config.target_at(record.level)
    found = pairs.check(
        position,
        gate_at(config, record.level),
        deals=deals,
        plays=config.plays,
        seed=setup.seed,
        budget=setup.pairs_budget,
    )
    result = CheckResult(
        record.id,
        record.level,
        ok=found.ok,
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
    return Checked(found, result)
