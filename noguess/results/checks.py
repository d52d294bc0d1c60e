"""A board before the gate."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter

from msgspec.structs import asdict

from tatami_logic import Beyond, Check, Gate, Technique, Verdict, check_many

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


class BeyondResult(CheckResult, frozen=True, gc=False):
    beyond: Beyond | None


def checked(setup: Setup, records: list[Record], beyond: bool = False) -> list[Check]:
    boards, without = [record.board for record in records], setup.config.without
    return check_many(boards, without=without, budget=setup.tatami_budget, beyond=beyond)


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


def beyond_result(gate: Gate, record: Record, check: Check) -> BeyondResult:
    return BeyondResult(**asdict(check_result(gate, record, check)), beyond=check.beyond)


@dataclass
class CheckTotals:
    """Counts of boards."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    tiers: Counter[int | None] = field(default_factory=Counter)
    needs: Counter[Technique] = field(default_factory=Counter)
    needs_assumed: int = 0
    beyond: Counter[Beyond] = field(default_factory=Counter)

    def add(self, results: Collection[CheckResult]) -> None:
        kinds = Counter(map(attrgetter("verdict", "tier", "needs", "needs_assumed"), results))
        for (verdict, tier, needs, needs_assumed), count in kinds.items():
            self.verdicts[verdict] += count
            self.tiers[tier] += count
            self.needs.update(dict.fromkeys(needs, count))
            self.needs_assumed += count * needs_assumed
        if self.verdicts[Verdict.STUCK]:
            stuck = (each for each in results if isinstance(each, BeyondResult))
            self.beyond.update(each.beyond for each in stuck if each.beyond)

    def ladder(self) -> list[tuple[str, int, int]]:
        """Each thing that a game could teach, the boards that it adds, and the total by then."""
        rungs = {
            "the help page as written": self.verdicts[Verdict.LOGIC] - self.needs_assumed,
            "what it implies": self.needs_assumed,
            "line-fill": self.beyond[Beyond.LINE_FILL],
            "what-if": self.beyond[Beyond.WHAT_IF],
        }
        return list(zip(rungs, rungs.values(), accumulate(rungs.values()), strict=True))

    def lessons(self, allowed: Collection[str] = ()) -> list[str]:
        """What the stuck boards' needs mean for the help page."""
        line_fill, what_if, deeper, unknown = (self.beyond[each] for each in Beyond)
        both = "what-if too" if line_fill else "line-fill and what-if"
        first, second = (
            f"with {name} allowed," if name in allowed else f"teach {taught}, and"
            for name, taught in (("line-fill", "line-fill"), ("what-if", both))
        )
        lessons = (
            (line_fill, first + " {:,} more {} no guessing"),
            (what_if, second + " {:,} more {} no guessing"),
            (deeper, "{:,} {} more than line-fill and what-if (deeper)"),
            (unknown, "{:,} {} a larger --budget to tell (unknown)"),
        )
        return [
            lesson.format(count, "board needs" if count == 1 else "boards need")
            for count, lesson in lessons
            if count
        ]
