"""noguess tatami repair."""

from msgspec import UNSET
from msgspec.structs import replace

import tatami_logic as tatami
from tatami_logic.model.terms import Mark, listing, square_name

from ..cli.command import command
from ..cli.job import Job, Setup
from ..errors import Exit
from ..output import terminal
from ..output.clean import CleanBoard, clean_board, drawn_record
from ..output.formats import Format
from ..output.keys import Inline, OwnKeys, Result, csv_columns
from ..output.rows import Layout, Row
from ..reading.model import Record

SLOW_TO_REPAIR = 18 * 18
"""Empty squares."""


class Changes(Result, frozen=True):
    was: tatami.Verdict
    added: tuple[Mark, ...]
    removed: tuple[Mark, ...]
    proven: bool
    reason: str | None


class RepairResult(Result, frozen=True):
    CSV_FIRST = "id level mats givens solution was added removed proven reason verdict"
    KEYS_LAST = "entries_in_order"

    board: Inline[CleanBoard]
    changes: Inline[Changes]
    own: OwnKeys


@command(format=Format.JSONL)
def repair(job: Job) -> None:
    """Make failing boards pass by changing the fewest givens. The others come out unchanged."""
    unproven, empty = [], []

    def work(record: Record) -> Row:
        if record.board.blanks > SLOW_TO_REPAIR:
            terminal.warn_once(
                "if a very large board fails, trying every two givens can take a minute"
            )
        found = repaired(job.setup, record)
        mended = mended_record(record, found)
        result = repair_result(record, mended, found)
        if mended.solution != record.solution:
            terminal.warn(
                f"{record.id}: the repair leads to another solution, which replaces the record's"
            )
        if not record.board.numbers:
            empty.append(record.id)
        if found.ok and (fault := _other_fault(job.setup, mended)):
            terminal.warn(f"{record.id}: check will still fail it: {fault}")
        if not found.proven:
            unproven.append(record.id)
        return Row(result, Exit.of(found.ok), lambda: drawn_record(mended, result.changes.reason))

    job.write(Layout(csv_columns(RepairResult), has_own_keys=True), job.rows_by_record(work, 4))
    job.sum_up("board", "now ok" if job.gate.allow else "now logic", "not repaired")
    if empty:
        terminal.note("an empty tiling is filled with plain stripes; see generate --mats-from")
    if unproven:
        terminal.say(
            f"the minimum isn't proven for {len(unproven):,}; a larger --budget may do better"
        )


def repaired(setup: Setup, record: Record) -> tatami.Repair:
    gate = setup.config.gate
    return tatami.repair(
        record.board,
        without=gate.without,
        budget=setup.tatami_budget,
        prefer=record.solution,
        max_tier=gate.max_tier,
        allow=gate.allow,
    )


def _other_fault(setup: Setup, mended: Record) -> str | None:
    """One that no change of givens mends, such as the wrong size for its level."""
    gate, budget = setup.config.gate, setup.tatami_budget
    check = tatami.check(mended.board, without=gate.without, budget=budget, beyond=bool(gate.allow))
    return gate.judge(check, mended.level, mended.solution).reason


def changes_of(repair: tatami.Repair) -> Changes:
    reason = ", then ".join(
        f"{verb} {listing(f'{mark[2]} in {square_name(mark)}' for mark in marks)}"
        for verb, marks in (("remove", repair.removed), ("add", repair.added))
        if marks
    )
    if not repair.ok:
        reason = "no solution to build on was found within the budget"
    elif not repair.proven:
        reason += "; the minimum isn't proven within the budget"
    return Changes(repair.was, repair.added, repair.removed, repair.proven, reason or None)


def mended_record(record: Record, repair: tatami.Repair) -> Record:
    if not (repair.added or repair.removed):
        return record
    solution = record.solution and tatami.check(repair.board).solution
    return replace(record, puzzle=repair.board, solution=solution, entries=(), solve=None)


def changes_told(record: Record, mended: Record, repair: tatami.Repair) -> Changes:
    changes = changes_of(repair)
    if mended.solution == record.solution:
        return changes
    return replace(
        changes, reason=f"{changes.reason}; its solution is now another than the one on record"
    )


def repair_result(record: Record, mended: Record, repair: tatami.Repair) -> RepairResult:
    changes = changes_told(record, mended, repair)
    return RepairResult(clean_board(replace(mended, own=None)), changes, record.own or UNSET)
