"""What if: the same deals under another rule, or played another way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .estimates import Estimate
from .players import Player
from .position import Position
from .simulating import DEFAULT_PLAYS, simulate

MEASURES = {
    "win_rate": "won",
    "adds_used": "adds_used",
    "hints_used": "hints_used",
    "score": "score",
}

Trial = NDArray[np.float64]
"""One deal: [mean, its variance, mean difference, its variance] × variant × measure."""


@dataclass(frozen=True)
class Comparison:
    """One variant, by measure. Intervals cover the simulation's noise on these very deals."""

    means: dict[str, Estimate]
    differences: dict[str, Estimate]
    """This variant less the first, paired play by play."""


def trial(
    variants: Sequence[tuple[Position, Player]], *, plays: int = DEFAULT_PLAYS, seed: int = 0
) -> Trial:
    """Play the variants of one deal on the same random streams."""
    played = [simulate(position, player, plays, seed=seed) for position, player in variants]
    values = np.array([[each[field] for field in MEASURES.values()] for each in played], float)
    return np.array(
        [
            statistic
            for samples in (values, values - values[0])
            for statistic in (samples.mean(-1), samples.var(-1, ddof=1) / plays)
        ]
    )


def compare(trials: Iterable[Trial]) -> list[Comparison]:
    """Pool the trials of many deals into one comparison for each variant."""
    deals, total = 0, np.zeros(())
    for each in trials:
        deals, total = deals + 1, total + each
    if not deals:
        return []

    def pooled(sums: list[float], variances: list[float]) -> dict[str, Estimate]:
        return {
            name: Estimate.around(value / deals, variance / deals**2)
            for name, value, variance in zip(MEASURES, sums, variances, strict=True)
        }

    by_variant: Any = total.transpose(1, 0, 2).tolist()
    return [Comparison(pooled(*each[:2]), pooled(*each[2:])) for each in by_variant]
