"""noguess pairs levels: deals as a game's levels, and what a series of them comes to."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from operator import mul
from typing import Annotated

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..cli.command import command
from ..cli.job import Job, invalid_row
from ..config import Config
from ..config.pairs_section import AUDIENCE
from ..output import terminal
from ..output.figures import chance_text, difficulty_text, mean_text, percent
from ..output.keys import Inline, Result, csv_columns
from ..output.results import AS_MEAN, Chance, Mean
from ..output.rows import Column, Layout, Row
from ..ranges import levels_text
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

_ARRIVAL_FIRST = "reach_chance|reach_chance_interval|hints_in_hand|hints_in_hand_interval"


class Arrival(Result, frozen=True):
    reach_chance: Chance
    hints_in_hand: Annotated[Estimate | None, AS_MEAN]


class StageResult(Result, frozen=True):
    arrival: Inline[Arrival]
    played: Inline[PlayerResult | None]


class SeriesResult(Result, frozen=True, kw_only=True):
    CSV_FIRST = (
        f"level deals difficulty difficulty_interval band {_ARRIVAL_FIRST} simulated "
        f"{PLAYERS_FIRST}.{_ARRIVAL_FIRST}|{PLAYED_FIRST} id verdict reason"
    )

    level: int
    deals: int
    difficulty: Mean
    band: str
    arrival: Inline[Arrival]
    simulated: bool = True
    players: Mapping[str, StageResult]


def _in_series(result: SeriesResult) -> Iterable[PlayerResult | None]:
    return [stage.played for stage in result.players.values()]


COLUMNS: tuple[Column[SeriesResult], ...] = (
    Column("level", numeric=True),
    Column("deals", numeric=True),
    Column("difficulty", lambda result: [difficulty_text(result.difficulty), result.band]),
    Column("player", lambda result: list(result.players)),
    Column(
        "gets here",
        lambda result: [
            chance_text(player.arrival.reach_chance) for player in result.players.values()
        ],
        numeric=True,
    ),
    Column(
        "hints in hand",
        lambda result: [
            mean_text(player.arrival.hints_in_hand) for player in result.players.values()
        ],
        numeric=True,
    ),
    *player_columns(_in_series),
)


@command(lacks=["budget"])
def levels(job: Job, player: PlayersOption = None) -> None:
    """Play the deals as a series, as the game does, with hints carried over and earned."""
    shown = chosen_players(player, player_names(job.config))
    judged = next(name for name in (AUDIENCE, GRADER, *shown) if name in shown)
    notes: list[str] = []

    def rows() -> Iterator[list[Row]]:
        records = list(job.records())
        yield [invalid_row(record) for record in records if record.problem]
        deals = by_level(
            [job.as_dealt(record) for record in records if not record.problem], terminal.warn
        )
        results = _played(job, shown, deals)
        notes.extend(conclusions(results, judged))
        found = [Row(result) for result in results]
        if notes:
            found[0].detail = lambda: "\n".join(notes)
        yield found

    hints = (
        "carries its hints from level to level" if job.config.rules.hints_bank else "banks no hints"
    )
    note = f"A run ends at its first loss, and {hints}.\n{caveat(job.config, shown)}"
    job.write(Layout(csv_columns(SeriesResult, players=shown), COLUMNS, footnote=note), rows())
    job.say_caveat("\n".join([*notes, caveat(job.config, shown)]))


def _played(job: Job, shown: list[str], levels: dict[int, list[Record]]) -> list[SeriesResult]:
    setup, deals = job.setup, [[record.position for record in level] for level in levels.values()]
    players = {
        name: player for name, player in job.config.players.items() if name in (GRADER, *shown)
    }
    with terminal.progress("playing levels", lambda: len(deals) * len(players)) as advance:

        def series(player: pairs.Player) -> list[pairs.Stage]:
            stages = []
            for stage in pairs.play_series(
                deals, player, plays=setup.config.plays, seed=setup.seed
            ):
                stages.append(stage)
                advance(1)
            return stages

        by_player = dict(zip(players, job.map(series, players.values()), strict=True))

    def graded(positions: list[pairs.Position]) -> list[pairs.Score]:
        return [
            as_dealt_score(setup, position, [AUDIENCE] if AUDIENCE in shown else [])
            for position in positions
        ]

    scores = dict(zip(levels, job.tracked_map("grading levels", graded, deals), strict=True))
    return list(series_results(job.config, shown, scores, by_player))


def series_results(
    config: Config,
    shown: Sequence[str],
    scores: Mapping[int, Sequence[pairs.Score]],
    stages: Mapping[str, Sequence[pairs.Stage]],
) -> Iterator[SeriesResult]:
    """A level's difficulty, and its audience, come from its deals as `score` plays them."""
    reach = Estimate(1.0, 1.0, 1.0)
    for index, (level, level_scores) in enumerate(scores.items()):
        players = {name: _stage(series[index]) for name, series in stages.items()}
        if config.audience and AUDIENCE in shown:
            predicted = audience_result(config, config.audience, level_scores)
            players[AUDIENCE] = StageResult(Arrival(reach, None), predicted)
            reach = Estimate._make(map(mul, reach, predicted.win_rate))  # its errors may all agree
        score = pairs.pool(level_scores)
        yield SeriesResult(
            level=level,
            deals=len(level_scores),
            difficulty=score.difficulty,
            band=score.band,
            arrival=players[GRADER].arrival,
            players={name: players[name] for name in shown},
        )


def _stage(stage: pairs.Stage) -> StageResult:
    played = player_result(stage.performance) if stage.performance else None
    return StageResult(Arrival(stage.reach, stage.hints_in_hand), played)


def by_level(records: list[Record], warn: Callable[[str], None]) -> dict[int, list[Record]]:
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


def conclusions(levels: Sequence[SeriesResult], player: str) -> Iterator[str]:
    stages = {level.level: level.players[player] for level in levels}
    reach = {level: stage.arrival.reach_chance for level, stage in stages.items()}
    wins = {level: stage.played.win_rate for level, stage in stages.items() if stage.played}
    if len(wins) < 2:
        return
    first, last = min(wins), max(wins)
    ends = (f"{chance_text(wins[end])} at level {end}" for end in (first, last))
    yield f"The {player} player wins {' and '.join(ends)}."
    half = max(level for level, chance in reach.items() if chance.value >= 0.5)
    yield (
        f"The last level that half of its runs get to is {half}; "
        f"{chance_text(reach[max(reach)])} get to level {max(reach)}."
    )
    ending = {level: reach[level].value * (1 - wins[level].value) for level in wins}
    if ending[worst := max(ending, key=ending.__getitem__)]:
        share = percent(ending[worst])
        yield f"By these plays, its runs most often end at level {worst}: about {share}."
    if easier := [
        later for earlier, later in pairwise(wins) if _is_above(wins[later], wins[earlier])
    ]:
        where = levels_text(easier)
        yield f"On these deals, it wins clearly more often than a level earlier at {where}."


def _is_above(one: pairs.Estimate, other: pairs.Estimate) -> bool:
    return one.low > other.high
