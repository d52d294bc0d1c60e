"""All that a report says of its Pairs deals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from msgspec import Struct, UnsetType

import pairs_logic as pairs
from pairs_logic import Estimate, Position
from pairs_logic.game.rules import STANDARD
from pairs_logic.players.player import DESCRIPTIONS, PLANNING, PLAYERS
from pairs_logic.players.scoring import ADD_COST, GRADER, LOSS_COST, MIN_PLAYS

from ..calls.setup import Setup
from ..calls.workers import TrackedMap
from ..pairs.agreement import agreement_text, disagreement_text
from ..pairs.comparisons import ComparisonResult, Experiment
from ..pairs.players import PlayerResult, player_names, player_result
from ..pairs.scores import ScoreResult, scored
from ..pairs.series import Series, played_series
from ..pairs.targets import coverage_warnings
from ..pairs.variants import Variant, tip_variants
from ..reading.model import Record
from ..writing.keys import Inline, Result
from ..writing.results import Mean, stated_columns
from .exhibits import DealExhibit, deal_exhibit

EXTREMES_SHOWN = 3
DEALS_COMPARED = 100
TIP_PLAYS = 20
"""Tips are compared over this many times the plays of one deal, shared among the deals."""
EARLY_ADD_PLAYS = 3
"""Likewise for early adds, which make long games with large effects."""
OPENING_ADDS = (0, 1, 2, 3)
FEWER_ADDS, MOST_SQUARES_FARMED = 2, 3000
TIP_NAMES = {
    "empty_rows": "aim to empty rows",
    "check_wrap": "check the wrap",
    "hold_adds": "hold adds back",
    "mind_fives": "mind the fives",
    PLANNING: "look one move ahead",
}


TIP_MEANINGS = {
    "empty_rows": "takes the pair that leaves a row emptiest",
    "check_wrap": "misses a pair on the wrap no more often than one across a gap",
    "hold_adds": "resists adding while it sees one or two pairs",
    "mind_fives": "favours pairs of fives, and pairs next to a five",
    PLANNING: "prefers the pair that leaves the most pairs",
}


class DealResult(Result, frozen=True):
    score: Inline[ScoreResult]
    rows: Sequence[str]
    adds_left: int | None
    columns: int | UnsetType
    misses: Sequence[str]
    """The sentence of each fault, other than having no clearing line."""


class PooledResult(Result, frozen=True):
    level: int | None
    deals: int
    difficulty: Mean
    players: Mapping[str, PlayerResult]


class TipWorth(Struct, frozen=True):
    """What a tip, or planning, adds."""

    name: str
    meaning: str
    wins: Estimate
    """In 100 games."""
    points: Estimate


class Farmed(Result, frozen=True):
    """The best score found with one rule changed, or with none."""

    rule: str | None
    best_score: int
    score_bound: int | None


class DealSet(Struct, frozen=True, kw_only=True):
    deals: Sequence[DealResult]
    series: Series
    gaps: Sequence[str]
    """Warnings of levels that have a target but no deal."""
    levels: Sequence[PooledResult]
    """Each played afresh, as `pairs score` plays them. Only results.json has these."""
    tips: Sequence[ComparisonResult]
    """The `regular` player with every tip, with each switched off, and with planning switched."""
    early_adds: Sequence[ComparisonResult]
    agreement: str | None
    disagreement: str | None
    farmed: object
    """The id of the deal that `farming` is about."""
    farming: Sequence[Farmed]
    stock_players: Sequence[str]
    hardest: Sequence[DealExhibit]
    easiest: Sequence[DealExhibit]

    @property
    def failing(self) -> list[ScoreResult]:
        return [deal.score for deal in self.deals if not deal.score.ok]

    @property
    def averages(self) -> dict[str, PlayerResult]:
        players = self.series.levels[0].players
        return {name: average for name in players if (average := self.series.average(name))}

    @property
    def loss_costs(self) -> dict[int, int]:
        """What a loss adds to difficulty, by a deal's adds, where that isn't the usual."""
        limits = {deal.adds_left for deal in self.deals if deal.adds_left is not None}
        short = sorted(limit for limit in limits if limit < STANDARD.adds)
        return {limit: LOSS_COST + ADD_COST * (STANDARD.adds - limit) for limit in short}

    @property
    def descriptions(self) -> dict[str, str]:
        """A player that the config adds or changes has none."""
        return {name: DESCRIPTIONS[name] for name in self.stock_players}

    @property
    def worth(self) -> list[TipWorth]:
        return list(map(_worth, self.tips[1:]))


def _worth(tip: ComparisonResult) -> TipWorth:
    name, wins, points = tip.setting, tip.win_rate_difference, tip.score_difference
    if tip.setting == "without_tip":
        name, wins, points = str(tip.value), wins.opposite(), points.opposite()
    return TipWorth(TIP_NAMES[name], TIP_MEANINGS[name], wins.times(100), points)


def _farming(setup: Setup, tracked_map: TrackedMap, deal: Position) -> list[Farmed]:
    """As set, and under each of three rules that might stop a player from farming points."""
    cap = 2 * len(deal.rows)
    changes = [
        (Variant("add_when", "no-pair"), deal.rules.add_when != "no-pair"),
        (Variant("adds", FEWER_ADDS), (deal.add_limit or 0) > FEWER_ADDS),
        (Variant("max_rows", cap), not 0 < deal.rules.max_rows <= cap),
    ]

    def farmed(variant: Variant) -> Farmed:
        best = variant.best_score(setup, deal)
        rule = f"{variant.setting} = {variant.value}" if variant.setting else None
        return Farmed(rule, best.score, best.bound)

    variants = [Variant("", None), *(variant for variant, is_new in changes if is_new)]
    return (
        tracked_map("farming", farmed, variants) if deal.most_squares <= MOST_SQUARES_FARMED else []
    )


def deal_set(setup: Setup, tracked_map: TrackedMap, records: list[Record]) -> DealSet:
    shown = player_names(setup)
    deals = tracked_map("playing deals", partial(scored, setup, len(records), shown), records)
    afresh = defaultdict(list)
    for deal in sorted(deals, key=lambda deal: (deal.record.level is None, deal.record.level)):
        if deal.check.ok:
            afresh[deal.record.level].append(deal.score)
    gaps = list(coverage_warnings(setup.config, {record.level for record in records}))
    for gap in gaps:
        setup.messages.warn(gap)
    clearable = [deal for deal in deals if deal.check.line.found]
    ranked = sorted(clearable, key=lambda deal: -deal.score.difficulty.value)
    hardest = ranked[: min(EXTREMES_SHOWN, (len(ranked) + 1) // 2)]
    most_adds = max(record.position.adds_left for record in records)
    fit = [deal for deal in deals if deal.check.ok] or deals
    chosen = [deal.record.position for deal in fit[:: ceil(len(fit) / DEALS_COMPARED)]]

    def what_if(variants: list[Variant], share: int) -> list[ComparisonResult]:
        different = len({position.cells for position in chosen})  # copies add no plays
        plays = min(max(share * setup.config.plays // different, MIN_PLAYS), setup.config.plays)
        experiment = Experiment(setup, GRADER, variants, plays)
        return list(experiment.results(tracked_map("comparing", experiment.trial, chosen)))

    farmed = (clearable or deals)[0].record
    openings = dict.fromkeys(min(adds, most_adds) for adds in OPENING_ADDS)
    return DealSet(
        deals=tuple(
            DealResult(
                deal.result,
                deal.record.position.rows,
                deal.record.position.add_limit,
                stated_columns(deal.record.position),
                deal.check.misses,
            )
            for deal in deals
        ),
        series=played_series(setup, tracked_map, shown, deals, setup.messages.note),
        gaps=gaps,
        levels=tuple(pooled_result(level, scores) for level, scores in afresh.items()),
        tips=tuple(what_if(tip_variants(setup.config.players[GRADER]), TIP_PLAYS)),
        early_adds=tuple(what_if([Variant("opening_adds", n) for n in openings], EARLY_ADD_PLAYS)),
        agreement=agreement_text([deal.score for deal in deals], setup.config.players),
        disagreement=disagreement_text([deal.score for deal in deals]),
        farmed=farmed.id,
        stock_players=[
            name for name, player in PLAYERS.items() if setup.config.players[name] == player
        ],
        farming=tuple(_farming(setup, tracked_map, farmed.position)),
        hardest=tuple(map(deal_exhibit, hardest)),
        easiest=tuple(map(deal_exhibit, ranked[len(hardest) :][::-1][:EXTREMES_SHOWN])),
    )


def pooled_result(level: int | None, scores: Sequence[pairs.Score]) -> PooledResult:
    score = pairs.pool(scores)
    return PooledResult(level, len(scores), score.difficulty, _players(score))


def _players(score: pairs.Score) -> dict[str, PlayerResult]:
    return {name: player_result(performance) for name, performance in score.players.items()}
