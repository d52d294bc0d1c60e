"""noguess tatami explain and verify."""

from dataclasses import replace
from typing import Annotated

from typer import Option

import tatami_logic as tatami

from ..errors import Exit
from ..job import Job, heading, invalid_row
from ..output import terminal
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.proofs import (
    NextResult,
    ProofResult,
    VerifyResult,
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
) -> None:
    """Walk through each board's proof. With --format jsonl, save it for verify."""
    job.only_id = id
    if next and all_steps:
        terminal.warn("--all-steps does nothing with --next")

    def work(record: Record) -> Row:
        return _next_row(job, record) if next else _proof_row(job, record, all_steps)

    job.write(Layout(csv_columns(NextResult if next else ProofResult)), job.each(work, 8))
    job.sum_up("board", *(("on course", "not") if next else ("proved", "not proved")))


def _proof_row(job: Job, record: Record, all_steps: bool) -> Row:
    board, without, budget = record.board, job.config.without, job.setup.tatami_budget
    proof = tatami.explain(board, without=without, all_steps=all_steps, budget=budget)

    def detail() -> str:
        check = tatami.check(board, without=without, budget=budget)
        title = f"{heading(record)}  {proof.verdict}" + (
            f"  tier {check.tier}" if check.tier else ""
        )
        # Steps in another order may meet another contradiction, so draw the one just told.
        last = proof if proof.verdict is tatami.Verdict.UNSOLVABLE else check
        end = tatami.draw(board, last.shown, last.marked)
        return "\n".join(filter(None, [title, str(board), str(proof), end]))

    return Row(proof_result(record, proof), Exit.of(proof.verdict is tatami.Verdict.LOGIC), detail)


def _next_row(job: Job, record: Record) -> Row:
    board, budget = record.board, job.setup.tatami_budget
    hint = tatami.hint(board, record.entries, without=job.config.without, budget=budget)

    def detail() -> str:
        marked = [*hint.wrong, *([hint.next] if hint.next else [])]
        shown = {mark[:2]: str(mark[2]) for mark in (*record.entries, *marked)}
        drawing = tatami.draw(board, shown, [mark[:2] for mark in marked])
        return f"{heading(record)}\n{drawing}\n{hint}"

    return Row(next_result(record, hint), Exit.of(bool(hint.next) or hint.finished), detail)


def verify(job: Job) -> None:
    """Replay saved proofs in plain Python, which shares no deduction code with the solver."""

    job.reading = replace(job.reading, proofs=True)

    def work(record: Record) -> Row:
        try:
            result = tatami.verify(record.proof or {}, without=job.config.without)
        except tatami.ProofError as error:
            return invalid_row(record, f"{record.place}: {error}")
        return Row(verify_result(record, result), Exit.of(result.ok))

    job.write(VERIFIED, job.each(work, 8))
    job.sum_up("proof", "accepted", "refused")
