"""noguess tatami explain and verify."""

from typing import Annotated

from typer import Option

import tatami_logic as tatami

from ..errors import Exit
from ..job import Job, heading, identity, invalid_row
from ..output.rows import Column, Layout, Row
from ..reading.model import Record

PROOF_KEYS = (
    "id",
    "level",
    "format_version",
    "mats",
    "givens",
    "without",
    "verdict",
    "reason",
    "steps",
)
VERIFIED = Layout(
    ("id", "level", "ok", "step", "reason"),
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

    def work(record: Record) -> Row:
        return _next_row(job, record) if next else _proof_row(job, record, all_steps)

    job.write(Layout((*PROOF_KEYS, "next", "wrong") if next else PROOF_KEYS), job.each(work, 8))
    job.sum_up("board", *(("on course", "not") if next else ("proved", "not proved")))


def _proof_row(job: Job, record: Record, all_steps: bool) -> Row:
    board, without = record.board, job.config.without
    proof = tatami.explain(board, without=without, all_steps=all_steps, budget=job.tatami_budget)

    def detail() -> str:
        check = tatami.check(board, without=without, budget=job.tatami_budget)
        title = f"{heading(record)}  {proof.verdict}" + (
            f"  tier {check.tier}" if check.tier else ""
        )
        # Steps in another order may meet another contradiction, so draw the one just told.
        last = proof if proof.verdict is tatami.Verdict.UNSOLVABLE else check
        end = tatami.draw(board, last.shown, last.marked)
        return "\n".join(filter(None, [title, str(board), str(proof), end]))

    status = Exit.OK if proof.verdict is tatami.Verdict.LOGIC else Exit.FAILED
    return Row(identity(record) | proof.to_dict(), status, detail)


def _next_row(job: Job, record: Record) -> Row:
    board = record.board
    hint = tatami.hint(board, record.entries, without=job.config.without, budget=job.tatami_budget)
    data = identity(record) | hint.proof.to_dict()
    data |= {"next": hint.next, "wrong": hint.wrong, "reason": hint.text}

    def detail() -> str:
        marked = [*hint.wrong, *([hint.next] if hint.next else [])]
        shown = {mark[:2]: str(mark[2]) for mark in (*record.entries, *marked)}
        drawing = tatami.draw(board, shown, [mark[:2] for mark in marked])
        return f"{heading(record)}\n{drawing}\n{hint}"

    return Row(data, Exit.OK if hint.next or hint.finished else Exit.FAILED, detail)


def verify(job: Job) -> None:
    """Replay saved proofs in plain Python, which shares no deduction code with the solver."""

    def work(record: Record) -> Row:
        try:
            result = tatami.verify(record.proof or {}, without=job.config.without)
        except tatami.ProofError as error:
            return invalid_row(record, f"{record.place}: {error}")
        data = identity(record) | {"ok": result.ok, "step": result.step, "reason": result.reason}
        return Row(data, Exit.OK if result.ok else Exit.FAILED)

    job.write(VERIFIED, job.each(work, 8, proofs=True))
    job.sum_up("proof", "accepted", "refused")
