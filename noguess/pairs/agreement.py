"""Whether the simulated players find the same deals hard."""

from collections.abc import Iterable, Sequence

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..text import counted

SCANNER = "scanner"
FEWEST_RANKED = 10
_AGREEMENT, _WIDE_GAP = 0.8, 0.15
"""Two players agree if they rank deals at least so alike. Win rates so far apart matter."""


def _distinct(scores: Sequence[pairs.Score]) -> list[pairs.Score]:
    """Copies of a deal count once."""
    return list({score.tallies[GRADER][0].won.stream: score for score in scores}.values())


def agreement_text(scores: Sequence[pairs.Score], shown: Iterable[str]) -> str | None:
    """Say how far the players agree on which deals are hard."""
    distinct = _distinct(scores)
    found = pairs.agreement(distinct) if len(distinct) >= FEWEST_RANKED else {}
    told = [
        f"{name} {rate.value:.2f} ({rate.low:.2f} to {rate.high:.2f})"
        for name in shown
        if (rate := found.get(name))
    ]
    start = f"How far each player agrees with {GRADER} on which of {len(distinct):,} deals are hard"
    return f"{start} (rank correlation, for deals like these): {', '.join(told)}." if told else None


def disagreement_text(scores: Sequence[pairs.Score]) -> str | None:
    """Say so if `scanner` and `regular` find other deals hard, by more than chance accounts for."""
    distinct = [score for score in _distinct(scores) if SCANNER in score.players]
    gaps = [
        _gap(score.players[SCANNER].win_rate, score.players[GRADER].win_rate) for score in distinct
    ]
    harder, easier = sum(gap < -_WIDE_GAP for gap in gaps), sum(gap > _WIDE_GAP for gap in gaps)
    rank = pairs.agreement(distinct)[SCANNER] if len(distinct) >= FEWEST_RANKED else None
    if len(distinct) < 2 or not (harder or easier or (rank and rank.high < _AGREEMENT)):
        return None
    if rank and rank.value >= _AGREEMENT:
        return None
    evidence = [f"their rank correlation is only {rank.value:.2f}"] if rank else []
    evidence += (
        f"{SCANNER} clearly wins at least {100 * _WIDE_GAP:.0f} points {how} often on "
        f"{count:,} of {counted(len(distinct), 'deal')}"
        for count, how in ((harder, "less"), (easier, "more"))
        if count
    )
    return (
        f"The simulated {SCANNER} and {GRADER} players disagree on which deals are hard, so "
        f"difficulty depends on how a player looks: {', and '.join(evidence)}."
    )


def _gap(one: Estimate, other: Estimate) -> float:
    """Return how far one interval lies above the other, or below it; 0 if they overlap."""
    return max(one.low - other.high, 0) + min(one.high - other.low, 0)
