"""noguess pairs levels."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..cli.command import command
from ..cli.job import Job, invalid_row
from ..config.pairs_section import AUDIENCE
from ..output import terminal
from ..output.figures import chance_text, difficulty_text, mean_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from .conclusions import on_hints, on_left_out, on_progress
from .options import PlayersOption, chosen_players
from .players import (
    PlayerResult,
    caveat,
    player_columns,
    player_names,
)
from .score import scored
from .series import Series, SeriesResult, played_series
from .targets import coverage_warnings
from .wording import series_rules_text


def _in_series(result: SeriesResult) -> Iterable[PlayerResult | None]:
    return [stage.played for stage in result.players.values()]


COLUMNS: tuple[Column[SeriesResult], ...] = (
    Column("level", numeric=True),
    Column("deals", lambda result: result.deals_text, numeric=True),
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


_TRIES: Column[SeriesResult] = Column(
    "tries", lambda result: [mean_text(player.tries) for player in result.players.values()], True
)
_TARGET: Column[SeriesResult] = Column("target", lambda result: result.target.texts)


@command()
def levels(job: Job, player: PlayersOption = None) -> None:
    """Play the deals as a series, as the game does, with hints carried over and earned."""
    config, notes = job.config, list[str]()
    shown = chosen_players(player, player_names(config))

    def rows() -> Iterator[list[Row]]:
        records = list(job.records())
        yield [invalid_row(record) for record in records if record.problem]
        if deals := [job.as_dealt(record) for record in records if not record.problem]:
            series = _played(job, shown, deals)
            notes.extend([*on_left_out(series), *on_progress(series), *on_hints(series)])
            yield [Row(result) for result in series.levels]

    def footnote() -> str:
        method = f"{series_rules_text(config.rules)}\n{caveat(config, shown)}"
        return "\n\n".join(filter(None, ["\n".join(notes), method]))

    columns = [
        *COLUMNS,
        *[_TRIES] * config.rules.retry_lost_level,
        *[_TARGET] * bool(config.deal_targets),
    ]
    job.write(Layout(csv_columns(SeriesResult, players=shown), columns, footnote=footnote), rows())
    job.say_caveat("\n".join([*notes, caveat(config, shown)]))


def _played(job: Job, shown: list[str], records: list[Record]) -> Series:
    for warning in coverage_warnings(job.config, {record.level for record in records}):
        terminal.warn(warning)
    fitted = [name for name in shown if name == AUDIENCE]
    deals = job.tracked_map(
        "grading deals", partial(scored, job.setup, len(records), fitted), records
    )
    return played_series(job.setup, job.tracked_map, shown, deals, terminal.warn)
