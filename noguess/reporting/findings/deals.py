"""Findings on Pairs deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from pairs_logic import FaultKind
from pairs_logic.players.scoring import GRADER

from ...pairs.conclusions import on_hints, on_left_out, on_progress
from ...ranges import levels_text
from ...text import counted, short
from ...writing.figures import mean_text
from ...writing.finding import NAMED, Advice, Finding, Kind, Weight
from ..commands import Commands
from ..deal_set import DealSet

_FARMED = 2
"""A best line that scores more than so many times careful play's mean is worth a warning."""
_OFF_TARGET = (
    FaultKind.OFF_ADDS,
    FaultKind.OFF_SQUARES,
    FaultKind.OFF_OPENING_PAIRS,
    FaultKind.OFF_DIFFICULTY,
    FaultKind.OFF_WIN_RATE,
    FaultKind.OFF_ADDS_USED,
)
_FAULTS: dict[tuple[FaultKind, ...], tuple[str, str]] = {
    (FaultKind.UNCLEARABLE,): ("{} deal can't be cleared", "{} deals can't be cleared"),
    (FaultKind.UNKNOWN,): (
        "The search ended before it found a way to clear {} deal",
        "The search ended before it found a way to clear {} deals",
    ),
    (FaultKind.NO_LEVEL,): (
        "{} deal has no level, though the config's levels have targets",
        "{} deals have no level, though the config's levels have targets",
    ),
    (FaultKind.TOO_MANY_ADDS,): (
        "{} deal has more adds than its level gives",
        "{} deals have more adds than their level gives",
    ),
    _OFF_TARGET: ("{} deal misses its level's target", "{} deals miss their level's target"),
}
"""The kinds that share a finding, with its words for one deal and for several."""
_IN_THE_RECORDS = {
    FaultKind.NO_LEVEL: "Give each record its level.",
    FaultKind.TOO_MANY_ADDS: "Take adds_left out of the records, or raise adds in the config.",
}


def on_deals(deals: DealSet, commands: Commands) -> Iterator[Finding]:
    yield from _on_failures(deals, commands)
    for gap in deals.gaps:
        yield Finding(Weight.WARNING, "proved", gap[0].upper() + gap[1:], "pairs-levels")
    played = [level.level for level in deals.series.played if level.level is not None]
    if played and (empty := sorted(set(range(played[0], played[-1])) - set(played))):
        lead = f"No deal passes at {short(levels_text(empty), 200)}"
        yield Finding(Weight.WARNING, "proved", lead, "pairs-levels")
    yield from _farming(deals, commands)
    if hints := " ".join(on_hints(deals.series)):
        yield Finding(Weight.NOTE, "simulated", hints.removesuffix("."), "pairs-hints")
    compared = deals.tips[0].deals
    which = "these deals" if compared == len(deals.deals) else f"{compared} of these deals"
    yield _best_tip(deals, which)
    if progress := " ".join(on_progress(deals.series)):
        yield Finding(Weight.DETAIL, "simulated", progress.removesuffix("."), "pairs-levels")
    for left_out in on_left_out(deals.series):
        is_simulated = any(kind.is_simulated for deal in deals.failing for kind in deal.faults)
        basis: Kind = "simulated" if is_simulated else "proved"
        yield Finding(Weight.DETAIL, basis, left_out.removesuffix("."), "pairs-failing")
    if deals.disagreement:
        advice = [
            Advice('To be fair to both, give a level\'s target player = ["regular", "scanner"].')
        ]
        yield Finding(
            Weight.NOTE, "simulated", deals.disagreement.rstrip("."), "pairs-players", advice
        )
    if repeats := [pair.id for level in deals.series.levels for pair in level.repeats]:
        count = counted(len(repeats), "deal repeats", "deals repeat")
        lead = f"{count} an earlier one, perhaps renamed"
        advice = [Advice("Replace them, so that a player meets no deal twice.")]
        anchors = [repeat.copy.address for repeat in deals.repeats[:NAMED]]
        yield Finding(Weight.WARNING, "proved", lead, "pairs-repeats", advice, repeats, anchors)
    if deals.agreement:
        yield Finding(Weight.DETAIL, "simulated", deals.agreement.rstrip("."), "pairs-players")
    if len(deals.early_adds) > 1:
        yield Finding(Weight.DETAIL, "simulated", _early_adds(deals, which), "pairs-early-adds")


def _on_failures(deals: DealSet, commands: Commands) -> Iterator[Finding]:
    failing, links = deals.failing, deals.failing_links
    to_replace = [deal.level for deal in failing if not _IN_THE_RECORDS.keys() >= set(deal.faults)]
    again = list(_deal_again(to_replace, commands))
    for kinds, (one, many) in _FAULTS.items():
        places = [n for n, deal in enumerate(failing) if not set(kinds).isdisjoint(deal.faults)]
        if not places:
            continue
        found = {kind for n in places for kind in failing[n].faults if kind in kinds}
        certainty: Kind = "simulated" if any(kind.is_simulated for kind in found) else "proved"
        advice = again
        if FaultKind.UNKNOWN in found:
            longer = commands.on_records("pairs check", *commands.more_pairs_budget)
            certainty, advice = "unknown", [Advice("To search for longer:", longer), *advice]
        elif in_the_records := _IN_THE_RECORDS.get(kinds[0]):
            advice = [Advice(in_the_records)]
        names = [links[n].name for n in places]
        anchors = [links[n].address for n in places[:NAMED]]
        lead = (one if len(places) == 1 else many).format(f"{len(places):,}")
        yield Finding(Weight.FAILURE, certainty, lead, "pairs-failing", advice, names, anchors)


def _deal_again(levels: Sequence[int | None], commands: Commands) -> Iterator[Advice]:
    counts = Counter(level or 0 for level in levels)
    unplaced = counts.pop(0, 0)
    if counts:
        command = commands.deal_again(sorted(counts), max(counts.values()))
        yield Advice("To make deals that pass, to put in their place:", command)
    if unplaced and not commands.setup.config.targeted_deal_levels:
        text = "To make deals that pass, in place of those with no level:"
        yield Advice(text, commands.deal_again((), unplaced, "dealt-no-level.jsonl"))


def _farming(deals: DealSet, commands: Commands) -> Iterator[Finding]:
    regular = deals.averages.get(GRADER)
    if not (regular and regular.score):
        return
    usual = regular.score.value
    if not deals.farming or deals.farming[0].best_score <= _FARMED * max(usual, 1):
        return
    as_set, *others = deals.farming
    lead = (
        f"A deal can be played for {as_set.best_score:,} points, "
        f"where the simulated {GRADER} player averages {usual:,.0f}"
    )
    first = Advice("If scores are ranked, mind that.")
    cure = min(others, key=lambda farmed: farmed.score_bound or inf, default=as_set)
    if cure.rule and cure.score_bound is not None and cure.score_bound < as_set.best_score:
        setting, value = cure.rule.split(" = ")
        now = getattr(commands.setup.config.rules, setting)
        first = Advice(
            f"If scores are ranked, change a rule: with {cure.rule}, no line on that deal beats "
            f"{cure.score_bound:,}. To see what that costs the players:",
            commands.on_records("pairs compare", "--vary", f"{setting}={now},{value}"),
        )
    advice = [first]
    lowest = min(others, key=lambda farmed: farmed.best_score, default=cure)
    if lowest.best_score < min(cure.best_score, as_set.best_score):
        found = f"With {lowest.rule}, the best line found scores {lowest.best_score:,}"
        advice.append(Advice(f"{found}, though a better one may exist."))
    yield Finding(Weight.WARNING, "proved", lead, "pairs-farming", advice)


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
    advice = [Advice("Consider it for the help page.")]
    return Finding(Weight.NOTE, "simulated", lead, "pairs-tips", advice)


def _early_adds(deals: DealSet, which: str) -> str:
    best = max(deals.early_adds[1:], key=lambda policy: policy.score_difference)
    if best.score_difference.low <= 0:
        return f"Early adds don't clearly outscore careful play on {which}"
    points, wins = best.score_difference, best.win_rate_difference.times(100)
    more = "more" if wins.value > 0 else "fewer"
    games = mean_text(wins if wins.value > 0 else wins.opposite(), ".1f")
    return (
        f"Early adds outscore careful play on {which}: opening with "
        f"{counted(int(str(best.value)), 'add')} gains {mean_text(points, ',.0f')} points a game, "
        f"and wins {games} {more} games in 100"
    )
