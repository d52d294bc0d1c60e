"""noguess pairs score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..cli.command import command
from ..cli.job import Job, Setup, invalid_row
from ..config import Config
from ..config.pairs_section import AUDIENCE
from ..output import terminal
from ..output.figures import difficulty_text
from ..output.keys import csv_columns
from ..output.results import Mean, RecordResult
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from .options import PlayersOption, chosen_players
from .players import (
    PLAYED_FIRST,
    PLAYERS_FIRST,
    PlayerResult,
    as_dealt_score,
    audience_result,
    caveat,
    player_columns,
    player_names,
    player_result,
)
from .wording import LINE_WORDS, line_row

MOST_RANKED = 5000
FEWEST_RANKED = 10


class ScoreResult(RecordResult, frozen=True, kw_only=True):
    CSV_FIRST = (
        "id level difficulty difficulty_interval band min_adds proven reason hardships plays "
        f"simulated {PLAYERS_FIRST}.{PLAYED_FIRST} verdict"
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


class Scored(NamedTuple):
    record: Record
    line: pairs.Solution
    score: pairs.Score
    result: ScoreResult


def _adds_cell(result: ScoreResult) -> str:
    if result.min_adds is None:
        return "no line" if result.proven else "unknown"
    return f"{result.min_adds}{' proved' if result.proven else ' or fewer'}"


def _as_dealt(result: ScoreResult) -> Iterable[PlayerResult]:
    return result.players.values()


COLUMNS: tuple[Column[ScoreResult], ...] = (
    Column("id"),
    Column("level", numeric=True),
    Column("difficulty", lambda result: [difficulty_text(result.difficulty), result.band]),
    Column("least adds", _adds_cell),
    Column("player", lambda result: list(result.players)),
    *player_columns(_as_dealt),
    Column("what makes it hard", lambda result: list(result.hardships)),
)


@command()
def score(job: Job, player: PlayersOption = None) -> None:
    """Grade each deal by what it costs simulated players in adds, hints and losses."""
    shown, scores = chosen_players(player, player_names(job.config)), list[pairs.Score]()

    def rows() -> Iterator[list[Row]]:
        def work(records: list[Record]) -> list[Scored]:
            return [scored(job.setup, shown, job.as_dealt(record)) for record in records]

        for ((record, deal),) in job.in_chunks(work, 1):
            if deal and len(scores) < MOST_RANKED:
                scores.append(deal.score)
            yield [line_row(deal.result, deal.line) if deal else invalid_row(record)]

    note = f"{job.config.plays:,} plays each. {caveat(job.config, shown)}"
    job.write(Layout(csv_columns(ScoreResult, players=shown), COLUMNS, footnote=note), rows())
    job.sum_up("deal", *LINE_WORDS)
    if agreement := agreement_text(scores, shown):
        terminal.say(agreement)
    job.say_caveat(caveat(job.config, shown))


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


def _figures(config: Config, name: str, score: pairs.Score, line: pairs.Solution) -> PlayerResult:
    if not (config.audience and name == AUDIENCE):
        return player_result(score.players[name])
    if line.proven and not line.found:
        return PlayerResult(Estimate(0.0, 0.0, 0.0))
    return audience_result(config, config.audience, [score])


def agreement_text(scores: Sequence[pairs.Score], shown: Iterable[str]) -> str | None:
    """Copies of a deal count once."""
    distinct = list({score.tallies[GRADER][0].won.stream: score for score in scores}.values())
    found = pairs.agreement(distinct) if len(distinct) >= FEWEST_RANKED else {}
    told = [
        f"{name} {rate.value:.2f} ({rate.low:.2f} to {rate.high:.2f})"
        for name in shown
        if (rate := found.get(name))
    ]
    start = f"How far each player agrees with {GRADER} on which of {len(distinct):,} deals are hard"
    return f"{start} (rank correlation, for deals like these): {', '.join(told)}." if told else None
