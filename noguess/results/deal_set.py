"""All that a report says of its Pairs deals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct, UnsetType

from pairs_logic import Estimate
from pairs_logic.players import TIPS
from pairs_logic.scoring import GRADER, MIN_PLAYS

from ..batches import Runner
from ..output.keys import Inline, Result
from ..reading.model import Record
from .base import Setup, stated_columns
from .comparisons import ComparisonResult, Experiment, Variant
from .exhibits import DealExhibit, deal_exhibit
from .scores import PooledResult, ScoreResult, pooled_result, scored

EXTREMES_SHOWN = 3
DEALS_COMPARED = 100
TIP_PLAYS = 20
"""Tips are compared over this many times the plays of one deal, shared among the deals."""
EARLY_ADD_PLAYS = 3
"""Likewise for early adds, which make long games with large effects."""
OPENING_ADDS = (0, 1, 2, 3)
TIP_NAMES = {
    "empty_rows": "aim to empty rows",
    "check_wrap": "check the wrap",
    "hold_adds": "hold adds back",
    "mind_fives": "mind the fives",
}


class DealResult(Result, frozen=True):
    score: Inline[ScoreResult]
    rows: Sequence[str]
    adds_left: int
    columns: int | UnsetType


class TipWorth(Struct, frozen=True):
    """What a tip adds: the opposite of what switching it off does."""

    name: str
    wins: Estimate
    """In 100 games."""
    points: Estimate


class DealSet(Struct, frozen=True, kw_only=True):
    deals: Sequence[DealResult]
    overall: PooledResult
    levels: Sequence[PooledResult]
    tips: Sequence[ComparisonResult]
    """The `regular` player with every tip, then with each switched off."""
    early_adds: Sequence[ComparisonResult]
    hardest: Sequence[DealExhibit]
    easiest: Sequence[DealExhibit]

    @property
    def worth(self) -> list[TipWorth]:
        return [
            TipWorth(
                TIP_NAMES[str(tip.value)],
                Estimate._make(100 * each for each in tip.win_rate_difference.opposite()),
                tip.score_difference.opposite(),
            )
            for tip in self.tips[1:]
        ]


def deal_set(setup: Setup, run: Runner, records: list[Record]) -> DealSet:
    deals = run("playing deals", partial(scored, setup), records)
    by_level = defaultdict(list)
    for deal in sorted(deals, key=lambda deal: (deal.record.level is None, deal.record.level)):
        by_level[deal.record.level].append(deal.score)
    clearable = [deal for deal in deals if deal.line.found]
    ranked = sorted(clearable, key=lambda deal: -deal.score.difficulty.value)
    hardest = ranked[: min(EXTREMES_SHOWN, (len(ranked) + 1) // 2)]
    most_adds = max(record.position.adds_left for record in records)
    chosen = [record.position for record in records[:: -(-len(records) // DEALS_COMPARED)]]

    def what_if(setting: str, values: Iterable[object], share: int) -> list[ComparisonResult]:
        different = len({position.cells for position in chosen})  # copies add no plays
        plays = min(max(share * setup.config.plays // different, MIN_PLAYS), setup.config.plays)
        experiment = Experiment(setup, GRADER, [Variant(setting, each) for each in values], plays)
        return list(experiment.results(run("comparing", experiment.trial, chosen)))

    openings = dict.fromkeys(min(adds, most_adds) for adds in OPENING_ADDS)
    return DealSet(
        deals=tuple(
            DealResult(
                each.result,
                each.record.position.rows,
                each.record.position.adds_left,
                stated_columns(each.record.position),
            )
            for each in deals
        ),
        overall=pooled_result(None, [deal.score for deal in deals]),
        levels=tuple(pooled_result(level, scores) for level, scores in by_level.items()),
        tips=tuple(what_if("without_tip", ("none", *TIPS), TIP_PLAYS)),
        early_adds=tuple(what_if("opening_adds", openings, EARLY_ADD_PLAYS)),
        hardest=tuple(map(deal_exhibit, hardest)),
        easiest=tuple(map(deal_exhibit, ranked[len(hardest) :][::-1][:EXTREMES_SHOWN])),
    )
