"""Findings on Pairs deals."""

from collections.abc import Iterator

from ...output.figures import chance_text, mean_text
from ...output.finding import Finding, Kind, Weight
from ...output.terminal import counted
from ..deal_set import DealSet

_FARMED = 2
"""A best line that scores more than so many times careful play's mean is worth a warning."""


def on_deals(deals: DealSet) -> Iterator[Finding]:
    uncleared = [deal.score for deal in deals.deals if deal.score.min_adds is None]
    if ids := [deal.id for deal in uncleared if deal.proven]:
        lead, action = (
            f"No clearing line exists for {counted(len(ids), 'deal')}",
            "Deal again, or give more adds.",
        )
        yield Finding(Weight.FAILURE, "proved", lead, "pairs-failing", action, ids)
    if ids := [deal.id for deal in uncleared if not deal.proven]:
        lead = f"No clearing line was found within the budget for {counted(len(ids), 'deal')}"
        yield Finding(
            Weight.FAILURE,
            "unknown",
            lead,
            "pairs-failing",
            "Deal again, or raise --budget.",
            ids,
        )
    if off := [check for check, deal in zip(deals.checks, deals.deals, strict=True) if deal.misses]:
        lead = f"{counted(len(off), 'deal misses its', 'deals miss their')} level's target"
        kind: Kind = "simulated" if any(check.simulated for check in off) else "proved"
        ids = [check.id for check in off]
        yield Finding(Weight.FAILURE, kind, lead, "pairs-failing", "Deal again.", ids)
    compared = deals.tips[0].deals
    which = "these deals" if compared == len(deals.deals) else f"{compared} of these deals"
    yield from _farming(deals)
    yield _best_tip(deals, which)
    wins = (
        f"{name} {chance_text(player.win_rate)}" for name, player in deals.overall.players.items()
    )
    lead = f"On these deals, simulated players win: {', '.join(wins)}"
    yield Finding(Weight.DETAIL, "simulated", lead, "pairs-players")
    if deals.agreement:
        yield Finding(Weight.DETAIL, "simulated", deals.agreement.rstrip("."), "pairs-players")
    if len(deals.early_adds) > 1:
        yield Finding(Weight.DETAIL, "simulated", _early_adds(deals, which), "pairs-early-adds")


def _farming(deals: DealSet) -> Iterator[Finding]:
    careful = deals.early_adds[0].score.value
    if not deals.farming or deals.farming[0].best_score <= _FARMED * max(careful, 1):
        return
    as_set, *others = deals.farming
    cures = [
        f"with {assumption.rule}, the best line found scores {assumption.best_score:,}"
        for assumption in sorted(others, key=lambda assumption: assumption.best_score)
        if assumption.best_score < as_set.best_score
    ]
    usual = f"the regular player averages {careful:,.0f}"
    lead = f"A deal can be played for {as_set.best_score:,} points, where {usual}"
    action = (
        f"If scores are ranked, change a rule: {cures[0]}."
        if cures
        else "If scores are ranked, mind that."
    )
    yield Finding(Weight.WARNING, "simulated", lead, "pairs-farming", action)


def _best_tip(deals: DealSet, which: str) -> Finding:
    best, second, *_ = sorted(deals.worth, key=lambda value: value.wins, reverse=True)
    value, low, high = best.wins
    if low <= 0:
        lead = f"No tip clearly adds to the regular player's wins on {which}"
        return Finding(Weight.DETAIL, "simulated", lead, "pairs-tips")
    gain = f"{value:.1f} more wins in 100 games ({low:.1f}–{high:.1f})"
    lead = f'On {which}, the advice worth most to the regular player is "{best.name}": {gain}'
    if low <= second.wins.high:
        lead = (
            f'On {which}, "{best.name}" gives the regular player {gain}, which isn\'t clearly '
            f'more than "{second.name}" does'
        )
    return Finding(Weight.NOTE, "simulated", lead, "pairs-tips", "Consider it for the help page.")


def _early_adds(deals: DealSet, which: str) -> str:
    careful, best = deals.early_adds[0], max(deals.early_adds[1:], key=lambda policy: policy.score)
    if best.score_difference.low <= 0:
        return f"Early adds don't clearly outscore careful play on {which}"
    early, usual = (
        f"averages {mean_text(policy.score, ',.0f')} points and wins {chance_text(policy.win_rate)}"
        for policy in (best, careful)
    )
    opening = counted(int(str(best.value)), "add")
    figures = f"opening with {opening} {early}; careful play {usual}"
    return f"Early adds outscore careful play on {which}: {figures}"
