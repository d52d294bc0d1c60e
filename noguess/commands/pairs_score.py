"""noguess pairs score and levels."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import pairs_logic as pairs
from pairs_logic.players.scoring import GRADER

from ..config.pairs_section import AUDIENCE
from ..job import LINE_WORDS, Job, invalid_row, line_row
from ..options import PlayersOption, chosen_players
from ..output import terminal
from ..output.figures import chance_text, difficulty_text, mean_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.scores import (
    PlayerResult,
    Scored,
    ScoreResult,
    SeriesResult,
    agreement_text,
    as_dealt_score,
    caveat,
    player_names,
    scored,
    series_results,
)
from ..results.series import by_level, conclusions

MOST_RANKED = 5000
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
    return [difficulty_text(result.difficulty), result.band]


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


def score(job: Job, player: PlayersOption = None) -> None:
    """Grade each deal by what it costs simulated players in adds, hints and losses."""
    shown, scores = chosen_players(player, player_names(job.config)), list[pairs.Score]()

    def rows() -> Iterator[list[Row]]:
        def work(records: list[Record]) -> list[Scored]:
            return [scored(job.setup, shown, job.as_dealt(each)) for each in records]

        for ((record, deal),) in job.in_chunks(work, 1):
            if deal and len(scores) < MOST_RANKED:
                scores.append(deal.score)
            yield [line_row(deal.result, deal.line) if deal else invalid_row(record)]

    note = f"{job.config.plays:,} plays each. {caveat(job.config, shown)}"
    job.write(Layout(csv_columns(ScoreResult, players=shown), SCORE_COLUMNS, footnote=note), rows())
    job.sum_up("deal", *LINE_WORDS)
    if agreement := agreement_text(scores, shown):
        terminal.say(agreement)
    job.say_caveat(caveat(job.config, shown))


def levels(job: Job, player: PlayersOption = None) -> None:
    """Play the deals as a series, as the game does, with hints carried over and earned."""
    shown = chosen_players(player, player_names(job.config))
    judged = next(name for name in (AUDIENCE, GRADER, *shown) if name in shown)
    notes: list[str] = []

    def rows() -> Iterator[list[Row]]:
        records = list(job.records())
        yield [invalid_row(record) for record in records if record.problem]
        deals = by_level(
            [job.as_dealt(each) for each in records if not each.problem], terminal.warn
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
    job.write(
        Layout(csv_columns(SeriesResult, players=shown), SERIES_COLUMNS, footnote=note), rows()
    )
    job.say_caveat("\n".join([*notes, caveat(job.config, shown)]))


def _played(job: Job, shown: list[str], levels: dict[int, list[Record]]) -> list[SeriesResult]:
    setup, deals = job.setup, [[each.position for each in own] for own in levels.values()]
    players = {name: own for name, own in job.config.players.items() if name in (GRADER, *shown)}
    with terminal.progress("playing levels", lambda: len(deals) * len(players)) as advance:

        def run(player: pairs.Player) -> list[pairs.Stage]:
            stages = []
            for stage in pairs.play_series(
                deals, player, plays=setup.config.plays, seed=setup.seed
            ):
                stages.append(stage)
                advance(1)
            return stages

        runs = dict(zip(players, job.map(run, players.values()), strict=True))

    def graded(own: list[pairs.Position]) -> list[pairs.Score]:
        return [
            as_dealt_score(setup, each, [AUDIENCE] if AUDIENCE in shown else []) for each in own
        ]

    scores = dict(zip(levels, job.run("grading levels", graded, deals), strict=True))
    return list(series_results(job.config, shown, scores, runs))
