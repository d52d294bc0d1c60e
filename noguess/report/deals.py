"""The Pairs half of an analysis."""

from dataclasses import dataclass
from functools import partial

import pairs_logic as pairs
from pairs_logic.players import TIPS
from pairs_logic.scoring import GRADER

from ..commands.pairs_compare import Variant, comparison_data, trial_of
from ..commands.pairs_score import MEANS, RATES, estimate_data, score_row
from ..job import Job
from ..output import terminal
from ..output.rows import Data
from ..reading.model import Record

EXTREMES_SHOWN = 3
DEALS_COMPARED = 100
TIP_PLAYS = 20
"""Tips are compared over this many times the plays of one deal, shared among the deals."""
EARLY_ADD_PLAYS = 3
"""Likewise for early adds, which make long games with large effects."""
OPENING_ADDS = (0, 1, 2, 3)


@dataclass(frozen=True)
class Scored:
    record: Record
    data: Data


@dataclass(frozen=True)
class DealsAnalysis:
    deals: list[Scored]
    overall: Data
    levels: list[Data]
    tips: list[Data]
    """The `regular` player with every tip, then with each switched off."""
    early_adds: list[Data]
    hardest: list[Scored]
    easiest: list[Scored]

    @property
    def uncleared(self) -> list[Scored]:
        return [deal for deal in self.deals if deal.data["min_adds"] is None]


def analyse_deals(job: Job, records: list[Record]) -> DealsAnalysis:
    deals = []
    with terminal.progress("playing deals", lambda: len(records)) as advance:
        for record, row in zip(records, job.map(partial(score_row, job), records), strict=True):
            deals.append(Scored(record, row.data))
            advance(1)
    by_level: dict[int | None, list[Data]] = {}
    for deal in sorted(deals, key=lambda deal: (deal.record.level is None, deal.record.level)):
        by_level.setdefault(deal.record.level, []).append(deal.data)
    clearable = [deal for deal in deals if deal.data["min_adds"] is not None]
    ranked = sorted(clearable, key=lambda deal: -deal.data["difficulty"])
    hardest = ranked[: min(EXTREMES_SHOWN, (len(ranked) + 1) // 2)]
    most_adds = max(record.position.adds_left for record in records)
    openings = dict.fromkeys(min(adds, most_adds) for adds in OPENING_ADDS)
    return DealsAnalysis(
        deals,
        _pooled([deal.data for deal in deals]),
        [{"level": level} | _pooled(results) for level, results in by_level.items()],
        _what_if(job, records, [Variant("without_tip", tip) for tip in ("none", *TIPS)], TIP_PLAYS),
        _what_if(
            job, records, [Variant("opening_adds", adds) for adds in openings], EARLY_ADD_PLAYS
        ),
        hardest,
        ranked[len(hardest) :][::-1][:EXTREMES_SHOWN],
    )


def _pooled(results: list[Data]) -> Data:
    def mean(parts: list[Data], key: str) -> Data:
        pooled = pairs.Estimate.mean(
            [pairs.Estimate(part[key], *part[f"{key}_interval"]) for part in parts]
        )
        if key in RATES:
            pooled = pooled.as_chance()
        return estimate_data(key, pooled, key in RATES)

    players: dict[str, Data] = {name: {} for name in results[0]["players"]}
    for name, data in players.items():
        for key in (*RATES, *MEANS):
            data |= mean([result["players"][name] for result in results], key)
    return {"deals": len(results), **mean(results, "difficulty"), "players": players}


def _what_if(job: Job, records: list[Record], variants: list[Variant], share: int) -> list[Data]:
    chosen = records[:: -(-len(records) // DEALS_COMPARED)]
    plays = min(max(share * job.config.plays // len(chosen), 2), job.config.plays)
    trials = []
    with terminal.progress("comparing", lambda: len(chosen)) as advance:
        for trial in job.map(
            lambda record: trial_of(job, record.position, GRADER, variants, plays), chosen
        ):
            trials.append(trial)
            advance(1)
    return [data | {"plays": plays} for data in comparison_data(GRADER, variants, trials)]
