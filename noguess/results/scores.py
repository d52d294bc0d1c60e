"""What deals cost simulated players: one deal, several pooled, or a level of a series."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import mul
from typing import Annotated, NamedTuple

import pairs_logic as pairs
from pairs_logic import Estimate
from pairs_logic.players.scoring import GRADER

from ..config import Config
from ..config.pairs_section import AUDIENCE
from ..output.keys import Inline, Result
from ..output.terminal import warn_once
from ..reading.model import Record
from .base import AS_CHANCE, AS_MEAN, Chance, Mean, RecordResult, Setup

FEWEST_RANKED = 10
_PLAYERS_FIRST = "players.random|novice|regular|expert"
_ARRIVAL_FIRST = "reach_chance|reach_chance_interval|hints_in_hand|hints_in_hand_interval"
_PLAYED_FIRST = (
    "win_rate|win_rate_interval|out_of_hints|out_of_hints_interval|adds_used|adds_used_interval|"
    "hints_used|hints_used_interval|score|score_interval"
)


class PlayerResult(Result, frozen=True):
    """The audience has only the figures that were fitted."""

    win_rate: Chance
    out_of_hints: Annotated[Estimate | None, AS_CHANCE] = None
    adds_used: Annotated[Estimate | None, AS_MEAN] = None
    hints_used: Annotated[Estimate | None, AS_MEAN] = None
    score: Annotated[Estimate | None, AS_MEAN] = None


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


def player_names(config: Config) -> list[str]:
    return [*config.players, *([AUDIENCE] if config.audience else [])]


def caveat(config: Config, shown: Sequence[str]) -> str:
    lines = ["Intervals are 95%, and about these very deals, not about deals like them."]
    simulated = "The players are simulated, with assumed habits"
    if config.audience and AUDIENCE in shown:
        plays = config.audience.fitted_to
        fitted = f"{AUDIENCE} is predicted from them, by a model fitted to {plays:,} plays"
        return "\n".join([*lines, f"{simulated}; {fitted}."])
    return "\n".join([*lines, f"{simulated}; nothing here was measured on people."])


def as_dealt_score(setup: Setup, position: pairs.Position, shown: Sequence[str]) -> pairs.Score:
    """By the players that are shown, and those that difficulty and the audience rest on."""
    config, needed = setup.config, {GRADER, *shown}
    needed.update(config.audience.players if config.audience and AUDIENCE in shown else ())
    players = {name: player for name, player in config.players.items() if name in needed}
    return pairs.score(position, players, plays=config.plays, seed=setup.seed)


def scored(setup: Setup, shown: Sequence[str], record: Record) -> Scored:
    position, config = record.position, setup.config
    line = pairs.solve(position, budget=setup.pairs_budget, seed=setup.seed)
    score = as_dealt_score(setup, position, shown)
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
        players={name: _figures(config, name, score, line) for name in shown},
    )
    return Scored(record, line, score, result)


def pooled_result(level: int | None, scores: Sequence[pairs.Score]) -> PooledResult:
    score = pairs.pool(scores)
    return PooledResult(level, len(scores), score.difficulty, _players(score))


def series_results(
    config: Config,
    shown: Sequence[str],
    scores: Mapping[int, Sequence[pairs.Score]],
    stages: Mapping[str, Sequence[pairs.Stage]],
) -> Iterator[SeriesResult]:
    """A level's difficulty, and its audience, come from its deals as `score` plays them."""
    reach = Estimate(1.0, 1.0, 1.0)
    for at, (level, own) in enumerate(scores.items()):
        players = {name: _stage(run[at]) for name, run in stages.items()}
        if config.audience and AUDIENCE in shown:
            predicted = _predicted(config, config.audience, own)
            players[AUDIENCE] = StageResult(Arrival(reach, None), predicted)
            reach = Estimate._make(map(mul, reach, predicted.win_rate))  # its errors may all agree
        score = pairs.pool(own)
        yield SeriesResult(
            level=level,
            deals=len(own),
            difficulty=score.difficulty,
            band=score.band,
            arrival=players[GRADER].arrival,
            players={name: players[name] for name in shown},
        )


def agreement_text(scores: Sequence[pairs.Score], shown: Iterable[str]) -> str | None:
    """Copies of a deal count once."""
    distinct = list({each.tallies[GRADER][0].won.stream: each for each in scores}.values())
    found = pairs.agreement(distinct) if len(distinct) >= FEWEST_RANKED else {}
    told = [
        f"{name} {own.value:.2f} ({own.low:.2f} to {own.high:.2f})"
        for name in shown
        if (own := found.get(name))
    ]
    start = f"How far each player agrees with {GRADER} on which of {len(distinct):,} deals are hard"
    return f"{start} (rank correlation, for deals like these): {', '.join(told)}." if told else None


def _stage(stage: pairs.Stage) -> StageResult:
    played = _player(stage.performance) if stage.performance else None
    return StageResult(Arrival(stage.reach, stage.hints_in_hand), played)


def _figures(config: Config, name: str, score: pairs.Score, line: pairs.Solution) -> PlayerResult:
    if not (config.audience and name == AUDIENCE):
        return _player(score.players[name])
    if line.proven and not line.found:
        return PlayerResult(Estimate(0.0, 0.0, 0.0))
    return _predicted(config, config.audience, [score])


def _predicted(
    config: Config, audience: pairs.Audience, scores: Sequence[pairs.Score]
) -> PlayerResult:
    if audience.made_with not in ("", config.checksum_for(audience)):
        warn_once(f"the rules or players differ from those that {AUDIENCE} was fitted with")
    if any(map(audience.is_extrapolated, scores)):
        warn_once(f"some deals are harder or easier than any that {AUDIENCE} was fitted to")
    return PlayerResult(**audience.predict(*scores))


def _players(score: pairs.Score) -> dict[str, PlayerResult]:
    return {name: _player(each) for name, each in score.players.items()}


def _player(did: pairs.Performance) -> PlayerResult:
    return PlayerResult(did.win_rate, did.out_of_hints, did.adds_used, did.hints_used, did.score)
