"""A board before the gate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from tatami_logic import Check, Gate, Technique, Verdict, check_many

from ..reading.model import Record
from .base import RecordResult, Setup


class CheckResult(RecordResult, frozen=True, gc=False):
    CSV_FIRST = "id level ok verdict tier needs reason solution solutions candidates"

    ok: bool
    verdict: Verdict
    tier: int | None
    solution: Sequence[str] | None
    solutions: Sequence[Sequence[str]] | None
    candidates: Sequence[Sequence[str]] | None
    needs: tuple[Technique, ...]
    needs_assumed: bool
    reason: str | None


def checked(setup: Setup, records: list[Record]) -> list[Check]:
    boards = [record.board for record in records]
    return check_many(boards, without=setup.config.without, budget=setup.tatami_budget)


def check_result(gate: Gate, record: Record, check: Check) -> CheckResult:
    ruling = gate.judge(check, record.level, record.solution)
    return CheckResult(
        record.id,
        record.level,
        ruling.ok,
        check.verdict,
        check.tier,
        check.solution,
        None if check.tier else check.solutions,
        check.candidates,
        check.needs,
        check.needs_assumed,
        ruling.reason,
    )


@dataclass
class CheckTotals:
    """Counts of boards."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    tiers: Counter[int | None] = field(default_factory=Counter)
    needs: Counter[Technique] = field(default_factory=Counter)
    needs_assumed: int = 0

    def add(self, results: Iterable[CheckResult]) -> None:
        kinds = Counter(map(attrgetter("verdict", "tier", "needs", "needs_assumed"), results))
        for (verdict, tier, needs, needs_assumed), count in kinds.items():
            self.verdicts[verdict] += count
            self.tiers[tier] += count
            self.needs.update(dict.fromkeys(needs, count))
            self.needs_assumed += count * needs_assumed
