"""All that a report says of its Pairs deals."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from msgspec import Struct, UnsetType
from msgspec.structs import replace

import pairs_logic as pairs
from pairs_logic import Estimate, Position
from pairs_logic.game.rules import STANDARD
from pairs_logic.players.player import DESCRIPTIONS, PLANNING, PLAYERS
from pairs_logic.players.scoring import ADD_COST, GRADER, LOSS_COST, MIN_PLAYS

from ..calls.setup import Setup
from ..calls.workers import TrackedMap
from ..pairs.accounts import deal_account, deal_summary, plays_of
from ..pairs.agreement import agreement_text, disagreement_text
from ..pairs.comparisons import ComparisonResult, Experiment
from ..pairs.players import PlayerResult, player_names, player_result
from ..pairs.scores import Scored, ScoreResult, scored
from ..pairs.series import Series, played_series
from ..pairs.targets import coverage_warnings
from ..pairs.variants import Variant, tip_variants
from ..reading.model import Record
from ..text import plain
from ..writing.account import Account
from ..writing.figures import difficulty_shown, difficulty_text
from ..writing.finding import NAMED
from ..writing.keys import Inline, Result
from ..writing.results import Mean, stated_columns
from .commands import Commands
from .listing import MOST_LEVELS, Choice, Link, Links, Listed, Ranked, Repeat

EXTREMES_SHOWN = 3
SQUARES_DRAWN = 9000
"""That is 200 standard deals."""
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
    farmed: Link
    """The deal that `farming` is about."""
    farming: Sequence[Farmed]
    stock_players: Sequence[str]
    hardest: Sequence[Ranked]
    easiest: Sequence[Ranked]
    """These two are of the deals that pass."""
    failing_links: Sequence[Link]
    """One for each of `failing`."""
    repeats: Sequence[Repeat]
    listed: Sequence[Listed]
    accounts: Sequence[Account]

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


def deal_set(
    setup: Setup, tracked_map: TrackedMap, records: list[Record], links: Links, commands: Commands
) -> DealSet:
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
    series = played_series(setup, tracked_map, shown, deals, setup.messages.note)
    repeated = [(one.level, pair.id, pair.of) for one in series.levels for pair in one.repeats]
    repeats = [links.to_repeat(Position, *repeat) for repeat in repeated[:MOST_LEVELS]]
    hardest, easiest = _extremes(links, deals)
    farmed_link, failing_links = links.to(farmed), _failing_links(links, deals)
    choice = Choice[Scored](links, lambda deal: deal.record, lambda deal: deal.result.faults)
    listed = choice.listed(deals)
    drawn = choice.drawn(listed, SQUARES_DRAWN)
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
        series=series,
        gaps=gaps,
        levels=tuple(pooled_result(level, scores) for level, scores in afresh.items()),
        tips=tuple(what_if(tip_variants(setup.config.players[GRADER]), TIP_PLAYS)),
        early_adds=tuple(what_if([Variant("opening_adds", n) for n in openings], EARLY_ADD_PLAYS)),
        agreement=agreement_text([deal.score for deal in deals], setup.config.players),
        disagreement=disagreement_text([deal.score for deal in deals]),
        farmed=farmed_link,
        stock_players=[
            name for name, player in PLAYERS.items() if setup.config.players[name] == player
        ],
        farming=tuple(_farming(setup, tracked_map, farmed.position)),
        hardest=hardest,
        easiest=easiest,
        failing_links=failing_links,
        repeats=repeats,
        listed=[_listed(links, commands, deal) for deal in listed],
        accounts=tracked_map("explaining deals", partial(_account, setup, links), drawn),
    )


def _extremes(links: Links, deals: Sequence[Scored]) -> tuple[list[Ranked], list[Ranked]]:
    """Return the hardest and the easiest of the deals that pass."""

    def linked(deal: Scored) -> Ranked:
        difficulty = difficulty_text(deal.score.difficulty) or ""
        return Ranked(links.to(deal.record), deal.record.level, difficulty)

    passing = (deal for deal in deals if deal.check.ok)
    ranked = sorted(passing, key=lambda deal: -deal.score.difficulty.value)
    hardest = ranked[: min(EXTREMES_SHOWN, (len(ranked) + 1) // 2)]
    easiest = ranked[len(hardest) :][::-1][:EXTREMES_SHOWN]
    return list(map(linked, hardest)), list(map(linked, easiest))


def _failing_links(links: Links, deals: Sequence[Scored]) -> list[Link]:
    """Only the first few with each fault are named by a finding, and so must be listed."""
    found, met = [], Counter[str]()
    for deal in (deal for deal in deals if not deal.check.ok):
        met.update(deal.result.faults)
        if any(met[fault] <= NAMED for fault in deal.result.faults):
            links.to(deal.record)
        found.append(Link(links.name(deal.record), links.address(deal.record)))
    return found


def _account(setup: Setup, links: Links, deal: Scored) -> Account:
    account = deal_account(setup, deal, plays_of(setup, deal))
    return replace(account, address=links.address(deal.record))


def _listed(links: Links, commands: Commands, deal: Scored) -> Listed:
    score = deal.result
    summary = replace(
        deal_summary(deal),
        address=links.address(deal.record),
        command=plain(commands.explain("pairs", score.id)),
    )
    result = "clearable" if deal.check.line.found else "no line" if score.proven else "unknown"
    note = score.band if score.ok else score.reason
    return Listed(summary, result, score.faults, note, difficulty_shown(score.difficulty.value))


def pooled_result(level: int | None, scores: Sequence[pairs.Score]) -> PooledResult:
    score = pairs.pool(scores)
    return PooledResult(level, len(scores), score.difficulty, _players(score))


def _players(score: pairs.Score) -> dict[str, PlayerResult]:
    return {name: player_result(performance) for name, performance in score.players.items()}
