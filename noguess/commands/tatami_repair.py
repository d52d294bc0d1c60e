"""noguess tatami repair."""

from ..errors import Exit
from ..job import Job
from ..output import terminal
from ..output.keys import csv_columns
from ..output.rows import Layout, Row
from ..reading.model import Record
from ..results.clean import drawn_record
from ..results.repairs import SLOW_TO_REPAIR, RepairResult, mended_record, repair_result, repaired


def repair(job: Job) -> None:
    """Make failing boards logic by changing the fewest givens. Logic boards pass unchanged."""
    unproven = []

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
        if not found.proven:
            unproven.append(record.id)
        return Row(result, Exit.of(found.ok), lambda: drawn_record(mended, result.changes.reason))

    job.write(Layout(csv_columns(RepairResult), has_own_keys=True), job.each(work, 4))
    job.sum_up("board", "now logic", "not repaired")
    if unproven:
        terminal.say(
            f"the minimum isn't proven for {len(unproven):,}; a larger --budget may do better"
        )
