"""noguess tatami check: the release gate."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from typer import Option

from tatami_logic import Check, Gate, Technique, Verdict, draw

from ..errors import Exit
from ..job import Job, heading
from ..output import terminal
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.checks import CheckResult, CheckTotals, check_result, checked
from ..results.exhibits import picture_of

CHUNK = 2048
LAYOUT = Layout[CheckResult](
    csv_columns(CheckResult),
    (
        Column("id"),
        Column("level", numeric=True),
        Column("ok"),
        Column("verdict"),
        Column("tier", numeric=True),
        Column("reason"),
    ),
    only_failures_if_long=True,
)
_LEGENDS = {
    Verdict.LOGIC: "[brackets] mark where the record's solution differs",
    Verdict.STUCK: "[brackets] hold the candidates at the stall",
    Verdict.UNKNOWN: "[brackets] hold the candidates at the stall",
    Verdict.AMBIGUOUS: "[a/b] is a square where the two solutions differ",
}


def check(
    job: Job,
    max_tier: Annotated[int, Option(help="Fail boards that need a higher tier.", min=1, max=3)] = 3,
    expect_count: Annotated[
        int | None, Option(help="Fail unless there are just this many records.", min=0)
    ] = None,
) -> None:
    """The release gate: prove that each board falls to the techniques, with no guessing."""
    gate, totals = Gate(job.config.schedule, max_tier), CheckTotals()

    def row(record: Record, check: Check) -> Row:
        result = check_result(gate, record, check)
        if result.ok:
            return Row(result)
        return Row(result, Exit.FAILED, partial(_drawn_fault, record, check, result))

    def work(records: list[Record]) -> list[Row]:
        return list(map(row, records, checked(job.setup, records)))

    def counted() -> Iterator[list[Row]]:
        for rows in job.results(work, CHUNK):
            totals.add([each.result for each in rows if type(each.result) is CheckResult])
            yield rows

    job.write(LAYOUT, counted())
    _sum_up(job, totals)
    if expect_count is not None and job.records_read != expect_count:
        job.fail(f"expected {expect_count:,} records, but read {job.records_read:,}")


def _drawn_fault(record: Record, check: Check, result: CheckResult) -> str:
    picture = picture_of(record, check)
    lines = [
        f"{heading(record)}  {result.verdict}  {result.reason}",
        draw(picture.board, picture.shown, picture.marked),
        _LEGENDS.get(result.verdict) if picture.marked else None,
    ]
    return "\n".join(filter(None, lines))


def _sum_up(job: Job, totals: CheckTotals) -> None:
    verdicts, tiers, needs = totals.verdicts, totals.tiers, totals.needs
    verdicts[Verdict.INVALID] = job.statuses[Exit.BAD_INPUT]
    job.sum_up("board", "ok", "failed")
    terminal.say(
        "verdicts: " + ", ".join(f"{verdicts[each]:,} {each}" for each in Verdict if verdicts[each])
    )
    if verdicts[Verdict.LOGIC]:
        terminal.say("tiers: " + ", ".join(f"{tiers[tier]:,} of tier {tier}" for tier in (1, 2, 3)))
        terminal.say(
            f"fall only thanks to an assumed technique: {totals.needs_assumed:,} "
            f"({needs[Technique.MAT_PLACE]:,} need mat-place, "
            f"{needs[Technique.MAT_SUPPLY]:,} need mat-supply)"
        )
    if job.config.without:
        terminal.say(f"switched off: {', '.join(job.config.without)}")
