"""noguess tatami explain."""

from collections.abc import Sequence
from typing import Annotated, Any

from typer import Option

import tatami_logic as tatami
from tatami_logic.model.terms import TIERS, Mark

from ..cli.command import command
from ..cli.job import Job, heading
from ..errors import Exit
from ..output import terminal
from ..output.keys import csv_columns
from ..output.results import RecordResult
from ..output.rows import Layout, Row
from ..reading.model import Record


class ProofResult(RecordResult, frozen=True):
    """With the keys of `Proof.to_dict`, which sets the saved format."""

    CSV_FIRST = "id level format_version mats givens without verdict reason steps"

    format_version: int
    mats: Sequence[str]
    givens: Sequence[str]
    without: Sequence[str]
    verdict: str
    steps: Sequence[dict[str, Any]]
    reason: str | None


class BeyondProofResult(ProofResult, frozen=True):
    beyond: tatami.Beyond | None
    beyond_steps: int
    longest_chain: int


class NextResult(ProofResult, frozen=True):
    next: Mark | None
    wrong: tuple[Mark, ...]


@command()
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
    job.only_id, beyond = id, beyond or bool(job.gate.allow)
    if next and all_steps:
        terminal.warn("--all-steps does nothing with --next")

    def work(record: Record) -> Row:
        if next:
            return _next_row(job, record, beyond)
        return _proof_row(job, record, all_steps, beyond)

    kind = NextResult if next else BeyondProofResult if beyond else ProofResult
    job.write(Layout(csv_columns(kind)), job.rows_by_record(work, 8))
    not_proved = (
        "not proved by the documented techniques" if beyond and not job.gate.allow else "not proved"
    )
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
    is_proved = proof.verdict is tatami.Verdict.LOGIC
    if job.gate.allow or job.gate.max_tier < max(TIERS):
        checked = tatami.check(board, without=without, budget=budget, beyond=beyond)
        is_proved = job.gate.judge(checked).ok
    return Row(result, Exit.of(is_proved), detail)


def _next_row(job: Job, record: Record, beyond: bool) -> Row:
    board, budget = record.board, job.setup.tatami_budget
    hint = tatami.hint(
        board, record.entries, without=job.config.without, budget=budget, beyond=beyond
    )

    def detail() -> str:
        return f"{heading(record)}\n{tatami.draw(board, hint.shown, hint.marked)}\n{hint}"

    on_course = bool(hint.next) or hint.finished
    if hint.next and (job.gate.allow or job.gate.max_tier < max(TIERS)):
        allowed_steps = [
            *job.gate.allowed,
            *(name for name in tatami.Technique if name.tier <= job.gate.max_tier),
        ]
        on_course = all(step.technique in allowed_steps for step in hint.proof.steps)
    return Row(next_result(record, hint), Exit.of(on_course), detail)


def proof_result(record: Record, proof: tatami.Proof) -> ProofResult:
    return ProofResult(record.id, record.level, **proof.to_dict())


def beyond_proof_result(record: Record, proof: tatami.Proof) -> BeyondProofResult:
    return BeyondProofResult(
        record.id,
        record.level,
        **proof.to_dict(),
        beyond=proof.beyond,
        beyond_steps=proof.beyond_steps,
        longest_chain=proof.longest_chain,
    )


def next_result(record: Record, hint: tatami.Hint) -> NextResult:
    saved: dict[str, Any] = hint.proof.to_dict() | {"reason": hint.text}
    return NextResult(record.id, record.level, **saved, next=hint.next, wrong=hint.wrong)
