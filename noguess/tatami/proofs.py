"""A board's proof, or its next step."""

from collections.abc import Iterator, Sequence
from typing import Any

import tatami_logic as tatami
from tatami_logic.model.drawing import STAR_LEGEND
from tatami_logic.model.terms import TIERS, Mark, Square, square_name

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status, UserError
from ..reading.model import GameName, Record
from ..writing.account import Account, account_lines
from ..writing.keys import csv_columns
from ..writing.results import RecordResult, heading
from ..writing.rows import Layout, Row
from .accounts import board_account, repair_to_show
from .grades import Grader
from .judging import rulings
from .options import Skill


class ProofResult(RecordResult, frozen=True):
    """With the keys of `Proof.to_dict`, which sets the saved format."""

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
    openings: Sequence[Square]
    sentence: str | None
    why_wrong: Sequence[str]


@public_call(GameName.TATAMI, has_viewer=True)
def explain(
    call: Call,
    *,
    id: str | int | None = None,
    next: bool = False,
    all_steps: bool = False,
    beyond: bool = False,
) -> Results[ProofResult]:
    """Give each board's proof, step by step, in the form that `verify` takes.

    `id` picks one board. With `next`, the result is the easiest number to write after the record's
    entries. `all_steps` keeps every removal, and `beyond` goes on past a stall. If `out` ends in
    .html, it is a page on which to step through the proof, beside what each round costs.
    """
    call.input.only_id = id
    beyond = beyond or bool(call.gate.allow)

    if call.output.is_page and (next or all_steps):
        raise UserError(
            "a page shows the whole proof in short, so leave out --next and --all-steps"
        )

    def work(record: Record) -> Row:
        if next:
            return _next_row(call, record, all_steps, beyond)
        return _proof_row(call, record, all_steps, beyond)

    kind = NextResult if next else BeyondProofResult if beyond else ProofResult
    layout = Layout[ProofResult](csv_columns(kind), has_viewer=not next)
    results = call.output.collect(layout, call.rows_by_record(work, 8))
    not_proved = (
        "not proved by the documented techniques"
        if beyond and not call.gate.allow
        else "not proved"
    )
    results.sum_up(
        "board", *(("on course", "with no next number") if next else ("proved", not_proved))
    )
    return results


def _proof_row(call: Call, record: Record, all_steps: bool, beyond: bool) -> Row:
    board, without, budget = record.board, call.config.without, call.setup.tatami_budget
    proof = tatami.explain(
        board, without=without, all_steps=all_steps, budget=budget, beyond=beyond
    )

    def detail() -> str:
        check = tatami.check(board, without=without, budget=budget)
        needs = f"tier {check.tier}" if check.tier else proof.beyond and f"beyond: {proof.beyond}"
        title = "  ".join(filter(None, [heading(record), proof.verdict, needs]))
        # Steps in another order may meet another contradiction, so draw the one just told.
        last = proof if proof.beyond or proof.verdict is tatami.Verdict.UNSOLVABLE else check
        end = tatami.draw(board, last.shown, last.marked, stars=not check.tier)
        legend = None if check.tier else STAR_LEGEND
        if check.verdict in (tatami.Verdict.STUCK, tatami.Verdict.UNKNOWN) and last.marked:
            legend = f"{legend}, and [brackets] the candidates of a square that is left"
        told = account()
        repairs = [f"Repair: {view.frames[0].text}" for view in told.views if view.name == "Repair"]
        parts = [title, str(board), str(proof), end, legend, *account_lines(told), *repairs]
        return "\n".join(filter(None, parts))

    def account() -> Account:
        (ruling,) = rulings(call.setup, [record], beyond=True)
        graded = Grader(call.setup, Skill.REGULAR.value).result(record, ruling)
        repair = repair_to_show(call.setup, record, ruling)
        return board_account(call.setup, record, ruling, graded, repair)

    result = (beyond_proof_result if beyond else proof_result)(record, proof)
    (judged,) = rulings(call.setup, [record], graded=False)
    tally = "proved, but failing the gate" if judged.is_solved and not judged.ok else None
    return Row(result, Status.of(judged.ok), detail, tally, account=account)


def _next_row(call: Call, record: Record, all_steps: bool, beyond: bool) -> Row:
    board, gate = record.board, call.gate
    if any(entry.remove for entry in record.solve or ()):
        call.messages.note("entries that remove a candidate are ignored here; review judges them")
    hint = tatami.hint(
        board,
        record.entries,
        without=gate.without,
        budget=call.setup.tatami_budget,
        beyond=beyond,
        all_steps=all_steps,
    )
    openings = {square: tier for square, tier in hint.openings.items() if tier <= gate.max_tier}

    def detail() -> str:
        drawn = tatami.draw(board, hint.shown, hint.marked, stars=True)
        return "\n".join([heading(record), drawn, STAR_LEGEND, str(hint), *_open_now(openings)])

    trouble = _off_course(hint, gate)
    return Row(next_result(record, hint, list(openings)), Status.of(not trouble), detail, trouble)


def _open_now(openings: dict[Square, int]) -> Iterator[str]:
    for tier in sorted(set(openings.values())):
        names = [square_name(square) for square in openings if openings[square] == tier]
        yield f"Open to tier {tier}: {', '.join(names)}."


def _off_course(hint: tatami.Hint, gate: tatami.Gate) -> str | None:
    """As the closing line counts it."""
    if hint.wrong:
        return "with a wrong entry"
    if hint.proof.verdict is tatami.Verdict.UNSOLVABLE:
        return "with no solution"
    if not hint.next:
        return None if hint.finished else "with no next number"
    allowed = [*gate.allowed, *(name for name in tatami.Technique if name.tier <= gate.max_tier)]
    is_gated = gate.allow or gate.max_tier < max(TIERS)
    if is_gated and not all(step.technique in allowed for step in hint.proof.steps):
        return "needing more than the gate allows"
    return None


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


def next_result(record: Record, hint: tatami.Hint, openings: Sequence[Square]) -> NextResult:
    saved: dict[str, Any] = hint.proof.to_dict() | {"reason": hint.text}
    return NextResult(
        record.id,
        record.level,
        **saved,
        next=hint.next,
        wrong=hint.wrong,
        openings=openings,
        sentence=hint.sentence,
        why_wrong=hint.why_wrong,
    )
