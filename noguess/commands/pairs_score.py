"""noguess pairs score and levels."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import pairs_logic as pairs

from ..errors import Exit
from ..job import Job, invalid_row
from ..output import terminal
from ..output.figures import chance_text, mean_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.scores import (
    SIMULATED,
    PlayerResult,
    ScoreResult,
    SeriesResult,
    scored,
    series_result,
)

Scores = TypeVar("Scores", ScoreResult, SeriesResult)

_PLAYER_CELLS: dict[str, Callable[[PlayerResult], object]] = {
    "wins": lambda player: chance_text(player.win_rate),
    "adds": lambda player: mean_text(player.adds_used),
    "hints": lambda player: mean_text(player.hints_used),
    "out of hints": lambda player: chance_text(player.out_of_hints),
    "score": lambda player: mean_text(player.score, ",.0f"),
}


def _player_columns(
    players: Callable[[Scores], Iterable[PlayerResult | None]],
) -> Iterator[Column[Scores]]:
    """A line for each player."""

    def column(title: str) -> Column[Scores]:
        cell = _PLAYER_CELLS[title]
        return Column(title, lambda result: [each and cell(each) for each in players(result)], True)

    return map(column, _PLAYER_CELLS)


def _difficulty_cell(result: ScoreResult | SeriesResult) -> list[str | None]:
    return [mean_text(result.difficulty, ".1f"), result.band]


def _adds_cell(result: ScoreResult) -> str:
    if result.min_adds is None:
        return "no line" if result.proven else "unknown"
    return f"{result.min_adds}{' proved' if result.proven else ' or fewer'}"


def _as_dealt(result: ScoreResult) -> Iterable[PlayerResult]:
    return result.players.values()


def _in_series(result: SeriesResult) -> Iterable[PlayerResult | None]:
    return [stage.played for stage in result.players.values()]


SCORE_COLUMNS: tuple[Column[ScoreResult], ...] = (
    Column("id"),
    Column("level", numeric=True),
    Column("difficulty", _difficulty_cell),
    Column("least adds", _adds_cell),
    Column("player", lambda result: list(result.players)),
    *_player_columns(_as_dealt),
    Column("what makes it hard", lambda result: list(result.hardships)),
)
SERIES_COLUMNS: tuple[Column[SeriesResult], ...] = (
    Column("level", numeric=True),
    Column("deals", numeric=True),
    Column("difficulty", _difficulty_cell),
    Column("player", lambda result: list(result.players)),
    Column(
        "gets here",
        lambda result: [chance_text(own.arrival.reach_chance) for own in result.players.values()],
        numeric=True,
    ),
    Column(
        "hints in hand",
        lambda result: [mean_text(own.arrival.hints_in_hand) for own in result.players.values()],
        numeric=True,
    ),
    *_player_columns(_in_series),
)


def score(job: Job) -> None:
    """Grade each deal by what it costs simulated players in adds, hints and losses."""

    def row(record: Record) -> Row:
        deal = scored(job.setup, job.as_dealt(record))
        return Row(deal.result, Exit.of(deal.line.found))

    columns = csv_columns(ScoreResult, players=job.config.players)
    note = f"{job.config.plays:,} plays each. {SIMULATED}"
    job.write(Layout(columns, SCORE_COLUMNS, footnote=note), job.each(row, 1))
    job.sum_up("deal", "with a clearing line", "without one found")
    job.say_caveat(SIMULATED)


def levels(job: Job) -> None:
    """Play the deals as a series, as the game does, with hints carried over and earned."""

    def rows() -> Iterator[list[Row]]:
        records = list(job.records())
        yield [invalid_row(record) for record in records if record.problem]
        deals = _by_level([job.as_dealt(record) for record in records if not record.problem])
        yield [Row(result) for result in _played(job, deals)]

    columns = csv_columns(SeriesResult, players=job.config.players)
    note = f"A run ends at its first loss, and carries its hints from level to level.\n{SIMULATED}"
    job.write(Layout(columns, SERIES_COLUMNS, footnote=note), rows())
    job.say_caveat(SIMULATED)


def _by_level(records: list[Record]) -> dict[int, list[pairs.Position]]:
    """A deal with no level is a level of its own, after the highest, in the order read."""
    deals: dict[int, list[pairs.Position]] = {}
    highest = max((record.level or 0 for record in records), default=0)
    unplaced = [record for record in records if record.level is None]
    for record in records:
        if record.level is not None:
            deals.setdefault(record.level, []).append(record.position)
    deals |= {highest + at: [record.position] for at, record in enumerate(unplaced, 1)}
    later = [deal for level in sorted(deals)[1:] for deal in deals[level]]
    if any(deal.hints_left != deal.rules.starting_hints for deal in later):
        terminal.warn(
            "after the first level, hints are carried over, so a record's hints_left does nothing"
        )
    if unplaced:
        terminal.warn(f"deals with no level are played in the order read, from level {highest + 1}")
    return dict(sorted(deals.items()))


def _played(job: Job, deals: dict[int, list[pairs.Position]]) -> list[SeriesResult]:
    setup, players = job.setup, job.config.players
    with terminal.progress("playing levels", lambda: len(deals) * len(players)) as advance:

        def run(player: pairs.Player) -> dict[int, pairs.Stage]:
            stages = {}
            series = pairs.play_series(
                deals.values(), player, plays=setup.config.plays, seed=setup.seed
            )
            for level, stage in zip(deals, series, strict=True):
                stages[level] = stage
                advance(1)
            return stages

        runs = dict(zip(players, job.map(run, players.values()), strict=True))

    def result(level: int) -> SeriesResult:
        stages = {name: run[level] for name, run in runs.items()}
        return series_result(setup, level, deals[level], stages)

    return job.run("grading levels", result, list(deals))
