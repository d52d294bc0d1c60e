"""A board before the gate."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, repeat
from typing import cast

import numpy as np
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import asdict

from tatami_logic import Beyond, Board, Check, Gate, Technique, Verdict
from tatami_logic.verdicts.checking import Checks

from ..reading.model import Record
from .base import RecordResult, Setup


class CheckResult(RecordResult, frozen=True, gc=False):
    CSV_FIRST = "id level ok verdict tier needs reason solution solutions candidates"

    ok: bool
    verdict: Verdict
    tier: int | None
    solution: Sequence[str] | Raw | None
    solutions: Sequence[Sequence[str]] | None
    candidates: Sequence[Sequence[str]] | None
    needs: tuple[Technique, ...]
    needs_assumed: bool
    reason: str | None


class BeyondResult(CheckResult, frozen=True, gc=False):
    beyond: Beyond | None


def checked(setup: Setup, records: list[Record], beyond: bool = False) -> Checks:
    boards = cast("list[Board]", [record.puzzle for record in records])
    return Checks(boards, setup.config.without, setup.tatami_budget, beyond)


def check_results(
    gate: Gate, records: Sequence[Record], checks: Checks, beyond: bool
) -> list[CheckResult]:
    """The boards that plainly pass are done together, a key at a time."""
    ids, levels = [record.id for record in records], [record.level for record in records]
    passes, none = gate.passes(checks, levels), repeat(None)
    keys = (
        *(ids, levels, passes, repeat(Verdict.LOGIC), checks.tiers, _solutions(checks)),
        *(none, none, checks.needs, checks.needs_assumed, none),
    )
    results = list(map(BeyondResult, *keys, none) if beyond else map(CheckResult, *keys))
    result_of = beyond_result if beyond else check_result
    for at, record in enumerate(records):
        if not passes[at] or record.solution is not None:
            results[at] = result_of(gate, record, checks[at])
    return results


def _solutions(checks: Checks) -> Iterable[Sequence[str] | Raw | None]:
    """Right for the `logic` boards. Those of one shape are written straight into one JSON form."""
    if len(checks.shapes) != 1:
        return (each.solution for each in checks)
    ((height, width, _),) = checks.shapes
    form = np.frombuffer(encode(["0" * width] * height), np.uint8)
    texts = np.tile(form, (len(checks.boards), 1))
    cells = np.frombuffer(checks.solved_cells, np.uint8).reshape(len(texts), -1)
    texts[:, form == ord("0")] = cells + ord("0")
    return map(Raw, texts.view(f"S{len(form)}").ravel().tolist())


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
        kinds = Counter(
            [(each.verdict, each.tier, each.needs, each.needs_assumed) for each in results]
        )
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
