"""Counts of checked boards, and what a game would have to teach for each."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter

from tatami_logic import Beyond, Check, Technique, Verdict


@dataclass
class CheckTotals:
    """Counts of boards."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    tiers: Counter[int | None] = field(default_factory=Counter)
    needs: Counter[Technique] = field(default_factory=Counter)
    needs_just: Counter[tuple[Technique, ...]] = field(default_factory=Counter)
    """Of the boards that need an assumed technique; () for those where either will do."""
    needs_assumed: int = 0
    beyond: Counter[Beyond | None] = field(default_factory=Counter)

    def add(self, checks: Collection[Check]) -> None:
        kinds = Counter(
            map(attrgetter("verdict", "tier", "needs", "needs_assumed", "beyond"), checks)
        )
        for (verdict, tier, needs, needs_assumed, beyond), count in kinds.items():
            self.verdicts[verdict] += count
            self.tiers[tier] += count
            self.needs.update(dict.fromkeys(needs, count))
            self.needs_just[needs] += count * needs_assumed
            self.needs_assumed += count * needs_assumed
            self.beyond[beyond] += count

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
        line_fill, what_if, deeper, unknown = (self.beyond[beyond] for beyond in Beyond)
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
