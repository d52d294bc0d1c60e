"""noguess tatami verify."""

from dataclasses import replace

import tatami_logic as tatami

from ..cli.command import command
from ..cli.job import Job, invalid_row
from ..errors import Exit
from ..output.keys import csv_columns
from ..output.results import RecordResult
from ..output.rows import Column, Layout, Row
from ..reading.model import Record


class VerifyResult(RecordResult, frozen=True):
    ok: bool
    step: int | None
    reason: str | None


VERIFIED = Layout[VerifyResult](
    csv_columns(VerifyResult),
    (Column("id"), Column("ok"), Column("reason")),
    only_failures_if_long=True,
)


@command()
def verify(job: Job) -> None:
    """Replay saved proofs in plain Python, which shares no deduction code with the solver."""
    job.reading = replace(job.reading, proofs=True)
    gate, budget = job.gate, job.setup.tatami_budget

    def work(record: Record) -> Row:
        try:
            result = tatami.verify(
                record.proof or {},
                without=gate.without,
                allow=gate.allow,
                budget=budget,
                max_tier=gate.max_tier,
            )
        except tatami.ProofError as error:
            return invalid_row(record, f"{record.place}: {error}")
        return Row(verify_result(record, result), Exit.of(result.ok))

    job.write(VERIFIED, job.rows_by_record(work, 8))
    job.sum_up("proof", "accepted", "refused")


def verify_result(record: Record, found: tatami.Verification) -> VerifyResult:
    return VerifyResult(record.id, record.level, found.ok, found.step, found.reason)
