"""Deals as a game's levels, played in order: what `pairs levels` and the report both show."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import mul
from statistics import fmean
from typing import Annotated, NamedTuple

from msgspec.structs import astuple, replace

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..calls.setup import Setup
from ..calls.workers import TrackedMap
from ..configuration.pairs_section import AUDIENCE
from ..reading.model import Record
from ..writing.keys import Inline, Result
from ..writing.results import AS_CHANCE, AS_MEAN, Repeat
from .players import PlayerResult, audience_result, player_result
from .scores import Scored
from .targets import TargetResult, target_result

_CERTAIN = Estimate(1.0, 1.0, 1.0)


class Arrival(Result, frozen=True):
    reach_chance: Annotated[Estimate | None, AS_CHANCE]
    """None past a level with no deal that passes."""
    hints_in_hand: Annotated[Estimate | None, AS_MEAN]


class StageResult(Result, frozen=True):
    arrival: Inline[Arrival]
    played: Inline[PlayerResult | None]
    tries: Annotated[Estimate | None, AS_MEAN] = None


class SeriesResult(Result, frozen=True, kw_only=True):
    """One level. Its figures are of the deals that pass, and None if none does."""

    level: int | None
    deals: int
    left_out: int
    faults: tuple[pairs.FaultKind, ...]
    """The kinds of fault of the deals that are left out."""
    difficulty: Annotated[Estimate | None, AS_MEAN]
    band: str | None
    arrival: Inline[Arrival]
    simulated: bool = True
    players: Mapping[str, StageResult]
    target: Inline[TargetResult]
    repeats: tuple[Repeat, ...] = ()

    @property
    def deals_text(self) -> str:
        return f"{self.deals:,}; {self.left_out:,} left out" if self.left_out else f"{self.deals:,}"


class Series(NamedTuple):
    levels: Sequence[SeriesResult]
    economies: Mapping[str, pairs.HintEconomy]
    """For each simulated player that is shown. Its indexes are among the `played` levels."""
    has_retries: bool
    predicted: str | None = None
    """The player that is a regression, and so isn't played."""

    @property
    def played(self) -> list[SeriesResult]:
        """The levels that have a deal that passes."""
        return [level for level in self.levels if level.left_out < level.deals]

    def average(self, player: str) -> PlayerResult | None:
        """Over the levels that it got to, each counting alike."""
        played = list(filter(None, (level.players[player].played for level in self.levels)))
        if len(played) < 2:
            return next(iter(played), None)
        by_figure = (
            list(filter(None, figures)) for figures in zip(*map(astuple, played), strict=True)
        )
        mean = _mean_of_predictions if player == self.predicted else Estimate.mean
        wins, ran_out, *others = (mean(parts).within(0.0) if parts else None for parts in by_figure)
        assert wins
        return PlayerResult(wins.as_chance(), ran_out and ran_out.as_chance(), *others)


def _mean_of_predictions(parts: Sequence[Estimate]) -> Estimate:
    """Their errors may all lean one way."""
    return Estimate._make(map(fmean, zip(*parts, strict=True)))


def by_level(
    records: Sequence[Record], warn: Callable[[str], None]
) -> dict[int | None, list[Record]]:
    """Return each level's deals, in order, and last those that have no level."""
    deals: dict[int | None, list[Record]] = {}
    for record in sorted(records, key=lambda record: (record.level is None, record.level or 0)):
        deals.setdefault(record.level, []).append(record)
    later = [record.position for level in list(deals)[1:] if level for record in deals[level]]
    if any(deal.hints_left != deal.rules.starting_hints for deal in later):
        warn("after the first level, hints are carried over, so a record's hints_left does nothing")
    return deals


def played_series(
    setup: Setup,
    tracked_map: TrackedMap,
    shown: Sequence[str],
    deals: Sequence[Scored],
    warn: Callable[[str], None],
) -> Series:
    """Have each player play the levels in order, on the deals that pass the gate.

    Deals with no level are in no series, so they are played afresh and have no reach.
    """
    by_record = {id(deal.record): deal for deal in deals}
    grouped = {
        number: [by_record[id(record)] for record in records]
        for number, records in by_level([deal.record for deal in deals], warn).items()
    }
    numbered = {number: level for number, level in grouped.items() if number is not None}
    series = _in_order(setup, tracked_map, shown, numbered)
    levels = list(series.levels)
    if None in grouped:
        setup.messages.note("deals with no level are in no series, so each is played afresh")
        levels += map(_unplaced, _in_order(setup, tracked_map, shown, {0: grouped[None]}).levels)
    repeats = _repeats([deal.record for level in grouped.values() for deal in level])
    return series._replace(
        levels=[replace(level, repeats=tuple(repeats[level.level])) for level in levels]
    )


def _unplaced(level: SeriesResult) -> SeriesResult:
    nowhere = Arrival(None, None)
    players = {name: replace(stage, arrival=nowhere) for name, stage in level.players.items()}
    return replace(level, level=None, arrival=nowhere, players=players)


def _repeats(records: Sequence[Record]) -> Mapping[int | None, list[Repeat]]:
    first, repeats = dict[object, Record](), defaultdict[int | None, list[Repeat]](list)
    for record in records:
        if (earlier := first.setdefault(pairs.fingerprint(record.position), record)) is not record:
            repeats[record.level].append(Repeat(record.id, earlier.id))
    return repeats


def _in_order(
    setup: Setup, tracked_map: TrackedMap, shown: Sequence[str], levels: Mapping[int, list[Scored]]
) -> Series:
    config = setup.config
    passing = [
        [deal.record.position for deal in level if deal.check.ok] for level in levels.values()
    ]
    to_play = [positions for positions in passing if positions]
    played = len(to_play)
    if to_play and not passing[-1]:
        to_play.append(to_play[-1])  # only to learn how many runs get past the last level played
    names = [name for name in config.players if name in (GRADER, *shown)]

    def play(name: str) -> list[pairs.Stage]:
        player = config.players[name]
        series = pairs.play_series(to_play, player, plays=config.plays, seed=setup.seed)
        return list(series) or [pairs.Stage(_CERTAIN)]

    stages = dict(zip(names, tracked_map("playing levels", play, names), strict=True))
    return Series(
        list(_results(setup, shown, levels, stages)),
        {name: pairs.hint_economy(stages[name][:played]) for name in names if name in shown},
        config.rules.retry_lost_level,
        AUDIENCE if config.audience else None,
    )


def _results(
    setup: Setup,
    shown: Sequence[str],
    levels: Mapping[int, Sequence[Scored]],
    stages: Mapping[str, Sequence[pairs.Stage]],
) -> Iterator[SeriesResult]:
    config = setup.config
    first, played, audience_reach = min(levels, default=0), 0, _CERTAIN
    for level, deals in levels.items():
        scores = [deal.score for deal in deals if deal.check.ok]
        players = {name: _stage(series[played]) for name, series in stages.items()}
        if config.audience and AUDIENCE in shown:
            predicted = audience_result(setup, scores) if scores else None
            players[AUDIENCE] = StageResult(Arrival(audience_reach, None), predicted)
            if predicted and not config.rules.retry_lost_level:
                # End by end, as the predictions' errors may all lean one way.
                audience_reach = Estimate._make(map(mul, audience_reach, predicted.win_rate))
        is_reach_known = played == level - first
        for name, stage in players.items():
            reach = stage.arrival.reach_chance if is_reach_known else None
            if scores:
                players[name] = replace(stage, arrival=replace(stage.arrival, reach_chance=reach))
            else:
                players[name] = StageResult(Arrival(reach, None), None)
        score = pairs.pool(scores) if scores else None
        yield SeriesResult(
            level=level,
            deals=len(deals),
            left_out=len(deals) - len(scores),
            faults=tuple(sorted({kind for deal in deals for kind in deal.check.kinds})),
            difficulty=score.difficulty if score else None,
            band=score.band if score else None,
            arrival=players[GRADER].arrival,
            players={name: players[name] for name in shown},
            target=target_result(config.target_at(deals[0].record.level)),
        )
        played += bool(scores)


def _stage(stage: pairs.Stage) -> StageResult:
    played = player_result(stage.performance) if stage.performance else None
    return StageResult(Arrival(stage.reach, stage.hints_in_hand), played, stage.tries)
