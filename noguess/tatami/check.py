"""noguess tatami check: the release gate."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from operator import attrgetter
from threading import Lock
from typing import Annotated

import numpy as np
from msgspec import UNSET, Raw, UnsetType
from msgspec.json import encode
from typer import Option

from tatami_logic import (
    Beyond,
    BeyondTechnique,
    Check,
    FaultKind,
    Ruling,
    Technique,
    Verdict,
    draw,
)
from tatami_logic.beyond.terms import allowed_by
from tatami_logic.model.drawing import STAR_LEGEND
from tatami_logic.model.terms import TIERS
from tatami_logic.verdicts.gate import rarer_than_one_in

from ..cli.command import command
from ..cli.job import Job, heading
from ..cli.options import ExpectCountOption
from ..errors import Exit
from ..output import terminal
from ..output.formats import Format
from ..output.keys import csv_columns
from ..output.results import RecordResult
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from .judging import rulings
from .pictures import picture_of, way_past_stall
from .totals import CheckTotals

CHUNK, BOARDS_UNDER_WAY = 2048, 16_384
FEWEST_FOR_A_BOUND = 30


class CheckResult(RecordResult, frozen=True, gc=False):
    ok: bool
    verdict: Verdict
    tier: int | None
    solution: Sequence[str] | Raw | None
    solutions: Sequence[Sequence[str]] | None
    candidates: Sequence[Sequence[str]] | None
    needs: tuple[Technique, ...]
    needs_assumed: bool
    faults: tuple[FaultKind, ...]
    reason: str | None
    beyond: Beyond | UnsetType | None
    """A key only if it was asked for."""


LAYOUT = Layout[CheckResult](
    [key for key in csv_columns(CheckResult) if key != "beyond"],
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
BEYOND_LAYOUT = replace(
    LAYOUT,
    csv=csv_columns(CheckResult),
    columns=(*LAYOUT.columns[:-1], Column("beyond"), LAYOUT.columns[-1]),
)
_LEGENDS = {
    Verdict.LOGIC: "[brackets] mark where the record's solution differs",
    Verdict.STUCK: "[brackets] hold the candidates at the stall",
    Verdict.UNKNOWN: "[brackets] hold the candidates at the stall",
    Verdict.AMBIGUOUS: "[a/b] is a square where the two solutions differ",
}


@command()
def check(
    job: Job,
    expect_count: ExpectCountOption = None,
    beyond: Annotated[
        bool,
        Option("--beyond", help="Say what each stuck board needs: line-fill, what-if or more."),
    ] = False,
) -> None:
    """The release gate: prove that each board falls to the techniques, with no guessing."""
    gate, totals, counting = job.gate, CheckTotals(), Lock()
    beyond = beyond or gate.allow is not None

    def work(records: list[Record]) -> list[Row]:
        judged = rulings(job.setup, records, graded=False, beyond=beyond)
        checks = [ruling.check for ruling in judged]
        solutions = _solutions_as_json(checks) if job.format is Format.JSONL else repeat(None)
        results = list(map(partial(check_result, beyond), records, judged, solutions))
        rows = list(map(Row, results))
        for index in (index for index, result in enumerate(results) if not result.ok):
            fault = partial(_drawn_fault, job, records[index], judged[index])
            rows[index] = Row(results[index], Exit.FAILED, fault)
        with counting:
            totals.add(checks)
        return rows

    # Larger chunks hand Python's lock over less often, but share slow work out less evenly.
    size = CHUNK if beyond else max(BOARDS_UNDER_WAY // job.jobs, CHUNK)
    job.write(BEYOND_LAYOUT if beyond else LAYOUT, job.rows_by_chunk(work, size))
    _sum_up(job, totals)
    if beyond:
        _sum_up_beyond(totals, gate.allow)
    if beyond and gate.max_tier < max(TIERS) and totals.verdicts[Verdict.STUCK]:
        terminal.say(f"stuck boards fail all the same, unless --max-tier is raised to {max(TIERS)}")
    if job.statuses[Exit.OK] == job.records_read >= FEWEST_FOR_A_BOUND:
        terminal.say(
            f"none of {job.records_read:,} failed; if they are a random sample, "
            f"fewer than 1 in {rarer_than_one_in(job.records_read):,} do (95%)"
        )
    job.expect_count(expect_count)


def check_result(
    with_beyond: bool, record: Record, ruling: Ruling, solution: Raw | None = None
) -> CheckResult:
    checked, ok = ruling.check, not ruling.faults
    return CheckResult(
        id=record.id,
        level=record.level,
        ok=ok,
        verdict=checked.verdict,
        tier=checked.tier,
        solution=solution or checked.solution,
        solutions=None if checked.tier else checked.solutions,
        candidates=checked.candidates,
        needs=checked.needs,
        needs_assumed=checked.needs_assumed,
        faults=() if ok else ruling.kinds,
        reason=None if ok else ruling.reason,
        beyond=checked.beyond if with_beyond else UNSET,
    )


def _solutions_as_json(checks: list[Check]) -> Iterable[Raw | None]:
    """For `logic` boards of one shape, all at once, which saves a fifth of a large check."""
    logic = [checked for checked in checks if checked.tier]
    if len(shapes := set(map(attrgetter("board.room.shape"), logic))) != 1:
        return repeat(None)
    ((height, width, _),) = shapes
    cells = np.frombuffer(b"".join([checked.solved_cells[0] for checked in logic]), np.uint8)
    form = np.frombuffer(encode(["0" * width] * height), np.uint8)
    texts = np.tile(form, (len(logic), 1))
    texts[:, form == ord("0")] = cells.reshape(len(logic), -1) + ord("0")
    in_order = map(Raw, texts.view(f"S{len(form)}").ravel().tolist())
    if len(logic) == len(checks):
        return in_order
    return [next(in_order) if checked.tier else None for checked in checks]


def _drawn_fault(job: Job, record: Record, ruling: Ruling) -> str:
    check, picture = ruling.check, picture_of(ruling)
    legend = _LEGENDS.get(Verdict.LOGIC if ruling.is_solved else check.verdict)
    if not ruling.is_solved and (way := way_past_stall(job.setup, check)):
        picture, step = way
        where = "line" if step.technique is BeyondTechnique.LINE_FILL else "square"
        legend = f"candidates at the stall; [brackets] mark the {where} for {step.label}:"
        legend = "\n".join([legend, *step.lines()])
    legends = [STAR_LEGEND if picture.shown else None, legend if picture.marked else None]
    lines = [
        f"{heading(record)}  {check.verdict}  {ruling.reason}",
        draw(picture.board, picture.shown, picture.marked, stars=bool(picture.shown)),
        "; ".join(filter(None, legends)),
    ]
    return "\n".join(filter(None, lines))


def _sum_up(job: Job, totals: CheckTotals) -> None:
    verdicts, tiers, needs = totals.verdicts, totals.tiers, totals.needs_just
    verdicts[Verdict.INVALID] = job.statuses[Exit.BAD_INPUT]
    job.sum_up("board", "ok", "failed")
    terminal.say(
        "verdicts: "
        + ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    )
    if verdicts[Verdict.LOGIC]:
        terminal.say("tiers: " + ", ".join(f"{tiers[tier]:,} of tier {tier}" for tier in (1, 2, 3)))
        place, supply = Technique.MAT_PLACE, Technique.MAT_SUPPLY
        terminal.say(
            f"fall only thanks to an assumed technique: {totals.needs_assumed:,} "
            f"({needs[place,]:,} need mat-place, {needs[supply,]:,} need mat-supply, "
            f"{needs[place, supply]:,} need both, {needs[()]:,} need either one)"
        )
    if job.gate.max_tier < max(TIERS):
        terminal.say(f"highest tier allowed: {job.gate.max_tier}")
    if job.config.without:
        terminal.say(f"switched off: {', '.join(job.config.without)}")


def _sum_up_beyond(totals: CheckTotals, allow: str | None) -> None:
    terminal.say(f"{'falls to':24} {'boards':>9} {'in all':>9}")
    for rung, added, total in totals.ladder():
        terminal.say(f"{rung:24} {added:9,} {total:9,}")
    for lesson in totals.lessons(allowed_by(allow)):
        terminal.say(lesson)
