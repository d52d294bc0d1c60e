"""noguess tatami explain and verify."""

from dataclasses import replace
from typing import Annotated

from typer import Option

import tatami_logic as tatami

from ..errors import Exit
from ..job import Job, heading, invalid_row
from ..options import AllowOption
from ..output import terminal
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.proofs import (
    BeyondProofResult,
    NextResult,
    ProofResult,
    VerifyResult,
    beyond_proof_result,
    next_result,
    proof_result,
    verify_result,
)

VERIFIED = Layout[VerifyResult](
    csv_columns(VerifyResult),
    (Column("id"), Column("ok"), Column("reason")),
    only_failures_if_long=True,
)


def explain(
    job: Job,
    id: Annotated[
        str | None, Option("--id", metavar="ID", help="Explain only the board with this id.")
    ] = None,
    next: Annotated[
        bool, Option("--next", help="The easiest next number from the player's entries.")
    ] = False,
    all_steps: Annotated[
        bool, Option("--all-steps", help="Show the removals that nothing uses, too.")
    ] = False,
    beyond: Annotated[
        bool, Option("--beyond", help="Go on past a stall, by line-fill and what-if.")
    ] = False,
) -> None:
    """Walk through each board's proof. With --format jsonl, save it for verify."""
    job.only_id = id
    if next and all_steps:
        terminal.warn("--all-steps does nothing with --next")

    def work(record: Record) -> Row:
        if next:
            return _next_row(job, record, beyond)
        return _proof_row(job, record, all_steps, beyond)

    kind = NextResult if next else BeyondProofResult if beyond else ProofResult
    job.write(Layout(csv_columns(kind)), job.each(work, 8))
    not_proved = "not proved by the documented techniques" if beyond else "not proved"
    job.sum_up("board", *(("on course", "not") if next else ("proved", not_proved)))


def _proof_row(job: Job, record: Record, all_steps: bool, beyond: bool) -> Row:
    board, without, budget = record.board, job.config.without, job.setup.tatami_budget
    proof = tatami.explain(
        board, without=without, all_steps=all_steps, budget=budget, beyond=beyond
    )

    def detail() -> str:
        check = tatami.check(board, without=without, budget=budget)
        needs = f"tier {check.tier}" if check.tier else proof.beyond and f"beyond: {proof.beyond}"
        title = "  ".join(filter(None, [heading(record), proof.verdict, needs]))
        # Steps in another order may meet another contradiction, so draw the one just told.
        last = proof if proof.beyond or proof.verdict is tatami.Verdict.UNSOLVABLE else check
        end = tatami.draw(board, last.shown, last.marked)
        return "\n".join(filter(None, [title, str(board), str(proof), end]))

    result = (beyond_proof_result if beyond else proof_result)(record, proof)
    return Row(result, Exit.of(proof.verdict is tatami.Verdict.LOGIC), detail)


def _next_row(job: Job, record: Record, beyond: bool) -> Row:
    board, budget = record.board, job.setup.tatami_budget
    hint = tatami.hint(
        board, record.entries, without=job.config.without, budget=budget, beyond=beyond
    )

    def detail() -> str:
        return f"{heading(record)}\n{tatami.draw(board, hint.shown, hint.marked)}\n{hint}"

    return Row(next_result(record, hint), Exit.of(bool(hint.next) or hint.finished), detail)


def verify(job: Job, allow: AllowOption = None) -> None:
    """Replay saved proofs in plain Python, which shares no deduction code with the solver."""
    job.reading = replace(job.reading, proofs=True)
    without, budget = job.config.without, job.setup.tatami_budget

    def work(record: Record) -> Row:
        try:
            result = tatami.verify(record.proof or {}, without=without, allow=allow, budget=budget)
        except tatami.ProofError as error:
            return invalid_row(record, f"{record.place}: {error}")
        return Row(verify_result(record, result), Exit.of(result.ok))

    job.write(VERIFIED, job.each(work, 8))
    job.sum_up("proof", "accepted", "refused")
