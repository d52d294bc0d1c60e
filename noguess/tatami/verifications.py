"""Saved proofs, checked again."""

from dataclasses import replace

import tatami_logic as tatami

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status
from ..reading.model import GameName, Record
from ..writing.keys import csv_columns
from ..writing.results import RecordResult
from ..writing.rows import Column, Layout, Row, invalid_row


class VerifyResult(RecordResult, frozen=True):
    ok: bool
    step: int | None
    reason: str | None


VERIFIED = Layout[VerifyResult](
    csv_columns(VerifyResult),
    (Column("id"), Column("ok"), Column("reason")),
    only_failures_if_long=True,
)


@public_call(GameName.TATAMI)
def verify(call: Call) -> Results[VerifyResult]:
    """Replay saved proofs in plain Python, which shares no deduction code with the solver.

    The proofs may be files or results of `explain`. Returns a VerifyResult for each.
    """
    call.input.reading = replace(call.input.reading, proofs=True)
    gate, budget = call.gate, call.setup.tatami_budget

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
        return Row(verify_result(record, result), Status.of(result.ok))

    results = call.output.collect(VERIFIED, call.rows_by_record(work, 8))
    results.sum_up("proof", "accepted", "refused")
    return results


def verify_result(record: Record, found: tatami.Verification) -> VerifyResult:
    return VerifyResult(record.id, record.level, found.ok, found.step, found.reason)
