"""The release gate for boards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from operator import attrgetter
from threading import Lock
from typing import cast

import numpy as np
from msgspec import UNSET, Raw, UnsetType
from msgspec.json import encode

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

from ..calls.arguments import (
    Count,
)
from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status
from ..reading.model import GameName, Record
from ..text import short_id
from ..writing.formats import Format
from ..writing.keys import csv_columns
from ..writing.results import RecordResult, heading
from ..writing.rows import Column, Layout, Row
from .judging import rulings
from .pictures import picture_of, way_past_stall
from .totals import CheckTotals

CHUNK, BOARDS_UNDER_WAY = 2048, 16_384
FEWEST_FOR_A_BOUND = 30


class CheckResult(RecordResult, frozen=True, gc=False):
    ok: bool
    verdict: Verdict
    tier: int | None
    solution: Sequence[str] | None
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


@public_call(GameName.TATAMI)
def check(
    call: Call, *, expect_count: Count | None = None, beyond: bool = False
) -> Results[CheckResult]:
    """Prove that each board is solved by the techniques, with no guessing, and suits its level.

    With `expect_count`, there must be just that many records. With `beyond`, the result of a
    stuck board says what it needs. Returns a CheckResult for each board.
    """
    gate, totals, counting = call.gate, CheckTotals(), Lock()
    beyond = beyond or gate.allow is not None
    is_only_json = call.output.format is Format.JSONL and not call.output.keeps_results

    def work(records: list[Record]) -> list[Row]:
        judged = rulings(call.setup, records, graded=False, beyond=beyond)
        checks = [ruling.check for ruling in judged]
        solutions = _solutions_as_json(checks) if is_only_json else repeat(None)
        results = list(map(partial(check_result, beyond), records, judged, solutions))
        rows = list(map(Row, results))
        for index in (index for index, result in enumerate(results) if not result.ok):
            rows[index] = _failing_row(call, records[index], judged[index], results[index])
        with counting:
            totals.add(checks)
        return rows

    # Larger chunks hand Python's lock over less often, but share slow work out less evenly.
    size = CHUNK if beyond else max(BOARDS_UNDER_WAY // call.workers.jobs, CHUNK)
    results = call.output.collect(
        BEYOND_LAYOUT if beyond else LAYOUT, call.rows_by_chunk(work, size)
    )
    results.sum_up("board", "ok", "failed")
    _sum_up(call, totals, results.counts[Status.BAD_INPUT])
    if beyond:
        _sum_up_beyond(call, totals)
    if beyond and gate.max_tier < max(TIERS) and totals.verdicts[Verdict.STUCK]:
        call.messages.say(
            f"stuck boards fail all the same, unless --max-tier is raised to {max(TIERS)}"
        )
    if results.counts[Status.OK] == call.input.count >= FEWEST_FOR_A_BOUND:
        call.messages.say(
            f"none of {call.input.count:,} failed; if they are a random sample, "
            f"fewer than 1 in {rarer_than_one_in(call.input.count):,} do (95%)"
        )
    call.input.expect_count(expect_count)
    return results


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
        solution=cast("Sequence[str]", solution) or checked.solution,
        solutions=None if checked.tier else checked.solutions,
        candidates=checked.candidates,
        needs=checked.needs,
        needs_assumed=checked.needs_assumed,
        faults=() if ok else ruling.kinds,
        reason=None if ok else ruling.reason,
        beyond=checked.beyond if with_beyond else UNSET,
    )


def _solutions_as_json(checks: list[Check]) -> Iterable[Raw | None]:
    """Encode the solutions of boards of one shape at once, which saves a fifth of a large check."""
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


def _failing_row(call: Call, record: Record, ruling: Ruling, result: CheckResult) -> Row:
    """A wrong size alone has nothing to draw, and one slip in a config gives it to many boards."""
    if ruling.kinds == (FaultKind.WRONG_SIZE,):
        sizes = f"{ruling.faults[0].found} for {ruling.faults[0].wanted}"
        return Row(result, Status.FAILED, fault=(short_id(record.id), sizes))
    return Row(result, Status.FAILED, partial(_drawn_fault, call, record, ruling))


def _drawn_fault(call: Call, record: Record, ruling: Ruling) -> str:
    check, picture = ruling.check, picture_of(ruling)
    legend = _LEGENDS.get(Verdict.LOGIC if ruling.is_solved else check.verdict)
    if not ruling.is_solved and (way := way_past_stall(call.setup, check)):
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


def _sum_up(call: Call, totals: CheckTotals, invalid: int) -> None:
    verdicts, tiers, needs = totals.verdicts, totals.tiers, totals.needs_just
    verdicts[Verdict.INVALID] = invalid
    call.messages.say(
        "verdicts: "
        + ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    )
    if verdicts[Verdict.LOGIC]:
        call.messages.say(
            "tiers: " + ", ".join(f"{tiers[tier]:,} of tier {tier}" for tier in (1, 2, 3))
        )
        place, supply = Technique.MAT_PLACE, Technique.MAT_SUPPLY
        call.messages.say(
            f"solved only thanks to a technique that the game implies: {totals.needs_assumed:,} "
            f"({needs[place,]:,} need mat-place, {needs[supply,]:,} need mat-supply, "
            f"{needs[place, supply]:,} need both, {needs[()]:,} need either one)"
        )
    if call.gate.max_tier < max(TIERS):
        call.messages.say(f"highest tier allowed: {call.gate.max_tier}")
    if call.config.without:
        call.messages.say(f"switched off: {', '.join(call.config.without)}")


def _sum_up_beyond(call: Call, totals: CheckTotals) -> None:
    call.messages.say(f"{'solved with':24} {'boards':>9} {'in all':>9}")
    for rung, added, total in totals.ladder():
        call.messages.say(f"{rung:24} {added:9,} {total:9,}")
    for lesson in totals.lessons(allowed_by(call.gate.allow)):
        call.messages.say(lesson)
