"""A saved proof, a hint, and what the proof checker says."""

from collections.abc import Sequence
from typing import Any

import tatami_logic as tatami
from tatami_logic.model.terms import Mark

from ..reading.model import Record
from .base import RecordResult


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


class VerifyResult(RecordResult, frozen=True):
    CSV_FIRST = "id level ok step reason verdict"

    ok: bool
    step: int | None
    reason: str | None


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


def verify_result(record: Record, found: tatami.Verification) -> VerifyResult:
    return VerifyResult(record.id, record.level, found.ok, found.step, found.reason)
