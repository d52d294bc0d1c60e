"""What deals cost simulated players: one deal, several pooled, or a level of a series."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

import pairs_logic as pairs
from pairs_logic import Estimate
from pairs_logic.scoring import GRADER

from ..output.keys import Inline, Result
from ..reading.model import Record
from .base import AS_MEAN, Chance, Mean, RecordResult, Setup

SIMULATED = (
    "Intervals are 95%, and about these very deals, not about deals like them.\n"
    "The players are simulated, with assumed habits; nothing here was measured on people."
)
_PLAYERS_FIRST = "players.random|novice|regular|expert"
_ARRIVAL_FIRST = "reach_chance|reach_chance_interval|hints_in_hand|hints_in_hand_interval"
_PLAYED_FIRST = (
    "win_rate|win_rate_interval|out_of_hints|out_of_hints_interval|adds_used|adds_used_interval|"
    "hints_used|hints_used_interval|score|score_interval"
)


class PlayerResult(Result, frozen=True):
    win_rate: Chance
    out_of_hints: Chance
    adds_used: Mean
    hints_used: Mean
    score: Mean


class ScoreResult(RecordResult, frozen=True, kw_only=True):
    CSV_FIRST = (
        "id level difficulty difficulty_interval band min_adds proven reason hardships plays "
        f"simulated {_PLAYERS_FIRST}.{_PLAYED_FIRST} verdict"
    )

    difficulty: Mean
    band: str
    min_adds: int | None
    proven: bool
    reason: str
    hardships: Sequence[str]
    plays: int
    simulated: bool = True
    players: Mapping[str, PlayerResult]


class PooledResult(Result, frozen=True):
    level: int | None
    deals: int
    difficulty: Mean
    players: Mapping[str, PlayerResult]


class Arrival(Result, frozen=True):
    reach_chance: Chance
    hints_in_hand: Annotated[Estimate | None, AS_MEAN]


class StageResult(Result, frozen=True):
    arrival: Inline[Arrival]
    played: Inline[PlayerResult | None]


class SeriesResult(Result, frozen=True, kw_only=True):
    CSV_FIRST = (
        f"level deals difficulty difficulty_interval band {_ARRIVAL_FIRST} simulated "
        f"{_PLAYERS_FIRST}.{_ARRIVAL_FIRST}|{_PLAYED_FIRST} id verdict reason"
    )

    level: int
    deals: int
    difficulty: Mean
    band: str
    arrival: Inline[Arrival]
    simulated: bool = True
    players: Mapping[str, StageResult]


class Scored(NamedTuple):
    record: Record
    line: pairs.Solution
    score: pairs.Score
    result: ScoreResult


def scored(setup: Setup, record: Record) -> Scored:
    position, config = record.position, setup.config
    line = pairs.solve(position, budget=setup.pairs_budget, seed=setup.seed)
    score = pairs.score(position, config.players, plays=config.plays, seed=setup.seed)
    result = ScoreResult(
        record.id,
        record.level,
        difficulty=score.difficulty,
        band=score.band,
        min_adds=line.min_adds,
        proven=line.proven,
        reason=line.reason,
        hardships=tuple(pairs.hardships(position)),
        plays=config.plays,
        players=_players(score),
    )
    return Scored(record, line, score, result)


def pooled_result(level: int | None, scores: Sequence[pairs.Score]) -> PooledResult:
    score = pairs.pool(scores)
    return PooledResult(level, len(scores), score.difficulty, _players(score))


def series_result(
    setup: Setup, level: int, deals: Sequence[pairs.Position], stages: Mapping[str, pairs.Stage]
) -> SeriesResult:
    """A level's difficulty is that of its deals as `score` plays them."""
    grader, plays = {GRADER: setup.config.players[GRADER]}, setup.config.plays
    score = pairs.pool(pairs.score(each, grader, plays=plays, seed=setup.seed) for each in deals)
    players = {
        name: StageResult(
            Arrival(stage.reach, stage.hints_in_hand),
            _player(stage.performance) if stage.performance else None,
        )
        for name, stage in stages.items()
    }
    return SeriesResult(
        level=level,
        deals=len(deals),
        difficulty=score.difficulty,
        band=score.band,
        arrival=players[GRADER].arrival,
        players=players,
    )


def _players(score: pairs.Score) -> dict[str, PlayerResult]:
    return {name: _player(each) for name, each in score.players.items()}


def _player(did: pairs.Performance) -> PlayerResult:
    return PlayerResult(did.win_rate, did.out_of_hints, did.adds_used, did.hints_used, did.score)
