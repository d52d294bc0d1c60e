"""noguess tatami check: the release gate."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Annotated, Any

from typer import Option

from tatami_logic import Check, Level, Verdict, check_many, draw
from tatami_logic.room import shape_name
from tatami_logic.terms import Square, square_name

from ..errors import Exit
from ..job import Job, heading
from ..output import terminal
from ..output.rows import Column, Data, Layout, Row
from ..reading.model import Record

CHUNK = 2048
LAYOUT = Layout(
    (
        "id",
        "level",
        "ok",
        "verdict",
        "tier",
        "needs",
        "reason",
        "solution",
        "solutions",
        "candidates",
    ),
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
_TALLIED = ("verdict", "tier", "needs", "needs_assumed")
_tallied = itemgetter(*_TALLIED)
_LEGENDS = {
    Verdict.STUCK: "[brackets] hold the candidates at the stall",
    Verdict.UNKNOWN: "[brackets] hold the candidates at the stall",
    Verdict.AMBIGUOUS: "[a/b] is a square where the two solutions differ",
}


@dataclass(frozen=True)
class Gate:
    """What a board must meet to be `ok`."""

    schedule: Mapping[int, Level]
    max_tier: int = 3

    def fault(self, record: Record, check: Check) -> str | None:
        faults = []
        if check.tier is None:
            faults.append(check.reason or "")
        elif check.tier > self.max_tier:
            faults.append(f"it needs tier {check.tier}, above the highest allowed, {self.max_tier}")
        if record.level is not None:
            level, shape = self.schedule.get(record.level), check.board.room.shape
            if level is None:
                faults.append(
                    f"level {record.level} is not in the schedule, which runs from 1 to "
                    f"{len(self.schedule)}"
                )
            elif level.shape != shape:
                faults.append(
                    f"level {record.level} calls for {shape_name(*level.shape)}, not "
                    f"{shape_name(*shape)}"
                )
        if record.solution and (wrong := disagreements(record, check)):
            more = f" and {len(wrong) - 1} more" if len(wrong) > 1 else ""
            faults.append(
                f"the record's solution differs from the only one, at {square_name(wrong[0])}{more}"
            )
        return "; ".join(faults) if faults else None


def disagreements(record: Record, check: Check) -> list[Square]:
    if not record.solution or (proved := check.solution) in (None, record.solution):
        return []
    squares = zip(
        check.board.room.squares, "".join(proved or ()), "".join(record.solution), strict=True
    )
    return [square for square, right, stated in squares if right != stated]


def check(
    job: Job,
    max_tier: Annotated[int, Option(help="Fail boards that need a higher tier.", min=1, max=3)] = 3,
    expect_count: Annotated[
        int | None, Option(help="Fail unless there are just this many records.", min=0)
    ] = None,
) -> None:
    """The release gate: prove that each board falls to the techniques, with no guessing."""
    gate, tally = Gate(job.config.schedule, max_tier), Counter[tuple[Any, ...]]()

    def work(records: list[Record]) -> list[Row]:
        boards = [record.board for record in records]
        checks = check_many(boards, without=job.config.without, budget=job.tatami_budget)
        return list(map(partial(check_row, gate), records, checks))

    def tallied() -> Iterator[list[Row]]:
        for rows in job.results(work, CHUNK):
            tally.update([_tallied(row.data) for row in rows if "tier" in row.data])
            yield rows

    job.write(LAYOUT, tallied())
    _sum_up(job, tally)
    if expect_count is not None and job.records_read != expect_count:
        job.fail(f"expected {expect_count:,} records, but read {job.records_read:,}")


def check_row(gate: Gate, record: Record, check: Check) -> Row:
    fault = gate.fault(record, check)
    data: Data = {
        "id": record.id,
        "level": record.level,
        "ok": fault is None,
        "verdict": check.verdict,
        "tier": check.tier,
        "solution": check.solution,
        "solutions": None if check.tier else check.solutions,
        "candidates": check.candidates,
        "needs": check.needs,
        "needs_assumed": check.needs_assumed,
        "reason": fault,
    }
    return (
        Row(data)
        if fault is None
        else Row(data, Exit.FAILED, partial(drawn_fault, record, check, fault))
    )


def drawn_fault(record: Record, check: Check, fault: str) -> str:
    if check.tier:
        wrong = disagreements(record, check)
        drawing = draw(check.board, check.shown if wrong else None, wrong)
        legend = "[brackets] mark where the record's solution differs" if wrong else None
    else:
        drawing, legend = draw(check.board, check.shown, check.marked), _LEGENDS.get(check.verdict)
    return "\n".join(
        filter(None, [f"{heading(record)}  {check.verdict}  {fault}", drawing, legend])
    )


def _sum_up(job: Job, tally: Counter[tuple[Any, ...]]) -> None:
    verdicts, tiers, needs, assumed = totals = [Counter[Any]() for _ in _TALLIED]
    for values, count in tally.items():
        for total, value in zip(totals, values, strict=True):
            total.update(dict.fromkeys(value if total is needs else [value], count))
    verdicts[Verdict.INVALID] = job.statuses[Exit.BAD_INPUT]
    job.sum_up("board", "ok", "failed")
    terminal.say(
        "verdicts: " + ", ".join(f"{verdicts[each]:,} {each}" for each in Verdict if verdicts[each])
    )
    if verdicts[Verdict.LOGIC]:
        terminal.say("tiers: " + ", ".join(f"{tiers[tier]:,} of tier {tier}" for tier in (1, 2, 3)))
        terminal.say(
            f"fall only thanks to an assumed technique: {assumed[True]:,} "
            f"({needs['mat-place']:,} need mat-place, {needs['mat-supply']:,} need mat-supply)"
        )
    if job.config.without:
        terminal.say(f"switched off: {', '.join(job.config.without)}")
