"""Deals as a game's levels, played in order: what `pairs levels` and the report both show."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import mul
from statistics import fmean
from typing import Annotated, NamedTuple

from msgspec.structs import astuple

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..cli.batches import TrackedMap
from ..cli.job import Setup
from ..config import Config
from ..config.pairs_section import AUDIENCE
from ..output.keys import Inline, Result
from ..output.results import AS_MEAN, Chance, Mean
from ..reading.model import Record
from .players import PLAYED_FIRST, PLAYERS_FIRST, PlayerResult, audience_result, player_result
from .targets import TARGET_KEYS, TargetResult, target_result

_ARRIVAL_FIRST = "reach_chance|reach_chance_interval|hints_in_hand|hints_in_hand_interval"


class Arrival(Result, frozen=True):
    reach_chance: Chance
    hints_in_hand: Annotated[Estimate | None, AS_MEAN]


class StageResult(Result, frozen=True):
    arrival: Inline[Arrival]
    played: Inline[PlayerResult | None]
    tries: Annotated[Estimate | None, AS_MEAN] = None


class SeriesResult(Result, frozen=True, kw_only=True):
    CSV_FIRST = (
        f"level deals difficulty difficulty_interval band {_ARRIVAL_FIRST} simulated "
        f"{PLAYERS_FIRST}.{_ARRIVAL_FIRST}|{PLAYED_FIRST} id verdict reason"
    )
    KEYS_LAST = f"{TARGET_KEYS} tries tries_interval"

    level: int
    deals: int
    difficulty: Mean
    band: str
    arrival: Inline[Arrival]
    simulated: bool = True
    players: Mapping[str, StageResult]
    target: Inline[TargetResult]


class Series(NamedTuple):
    levels: Sequence[SeriesResult]
    economies: Mapping[str, pairs.HintEconomy]
    """For each simulated player that is shown."""
    has_retries: bool

    def average(self, player: str) -> PlayerResult | None:
        """Over the levels that it got to, each counting alike."""
        played = list(filter(None, (level.players[player].played for level in self.levels)))
        if len(played) < 2:
            return next(iter(played), None)
        by_figure = (
            list(filter(None, figures)) for figures in zip(*map(astuple, played), strict=True)
        )
        mean = _mean_of_predictions if player == AUDIENCE else Estimate.mean
        wins, ran_out, *others = (mean(parts).within(0.0) if parts else None for parts in by_figure)
        assert wins
        return PlayerResult(wins.as_chance(), ran_out and ran_out.as_chance(), *others)


def _mean_of_predictions(parts: Sequence[Estimate]) -> Estimate:
    """Their errors may all lean one way."""
    return Estimate._make(map(fmean, zip(*parts, strict=True)))


def by_level(records: Sequence[Record], warn: Callable[[str], None]) -> dict[int, list[Record]]:
    """A deal with no level is a level of its own, after the highest, in the order read."""
    deals: dict[int, list[Record]] = {}
    highest = max((record.level or 0 for record in records), default=0)
    unplaced = [record for record in records if record.level is None]
    for record in records:
        if record.level is not None:
            deals.setdefault(record.level, []).append(record)
    deals |= {highest + index: [record] for index, record in enumerate(unplaced, 1)}
    later = [record.position for level in sorted(deals)[1:] for record in deals[level]]
    if any(deal.hints_left != deal.rules.starting_hints for deal in later):
        warn("after the first level, hints are carried over, so a record's hints_left does nothing")
    if unplaced:
        warn(f"deals with no level are played in the order read, from level {highest + 1}")
    return dict(sorted(deals.items()))


def played_series(
    setup: Setup,
    tracked_map: TrackedMap,
    shown: Sequence[str],
    levels: Mapping[int, Sequence[Record]],
    scores: Mapping[int, Sequence[pairs.Score]],
) -> Series:
    """A level's difficulty, and its audience, come from its deals' `scores`."""
    config, deals = setup.config, [[deal.position for deal in level] for level in levels.values()]
    names = [name for name in config.players if name in (GRADER, *shown)]

    def play(name: str) -> list[pairs.Stage]:
        player = config.players[name]
        return list(pairs.play_series(deals, player, plays=config.plays, seed=setup.seed))

    stages = dict(zip(names, tracked_map("playing levels", play, names), strict=True))
    return Series(
        list(_results(config, shown, levels, scores, stages)),
        {name: pairs.hint_economy(stages[name]) for name in names if name in shown},
        config.rules.retry_lost_level,
    )


def _results(
    config: Config,
    shown: Sequence[str],
    levels: Mapping[int, Sequence[Record]],
    scores: Mapping[int, Sequence[pairs.Score]],
    stages: Mapping[str, Sequence[pairs.Stage]],
) -> Iterator[SeriesResult]:
    reach = Estimate(1.0, 1.0, 1.0)
    for index, (level, deals) in enumerate(levels.items()):
        players = {name: _stage(series[index]) for name, series in stages.items()}
        if config.audience and AUDIENCE in shown:
            predicted = audience_result(config, config.audience, scores[level])
            players[AUDIENCE] = StageResult(Arrival(reach, None), predicted)
            if not config.rules.retry_lost_level:
                reach = Estimate._make(map(mul, reach, predicted.win_rate))  # errors may all agree
        score = pairs.pool(scores[level])
        yield SeriesResult(
            level=level,
            deals=len(deals),
            difficulty=score.difficulty,
            band=score.band,
            arrival=players[GRADER].arrival,
            players={name: players[name] for name in shown},
            target=target_result(config.target_at(deals[0].level)),
        )


def _stage(stage: pairs.Stage) -> StageResult:
    played = player_result(stage.performance) if stage.performance else None
    return StageResult(Arrival(stage.reach, stage.hints_in_hand), played, stage.tries)
