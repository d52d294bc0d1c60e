"""Each level's deals, as a player meets them in order."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..calls.arguments import (
    Names,
)
from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..configuration.pairs_section import AUDIENCE
from ..reading.model import GameName, Record
from ..writing.figures import chance_text, difficulty_text, mean_text
from ..writing.keys import csv_columns
from ..writing.rows import Column, Layout, Row, invalid_row
from .conclusions import on_hints, on_left_out, on_progress, on_repeats
from .options import chosen_players
from .players import (
    PlayerResult,
    caveat,
    player_columns,
    player_names,
)
from .scores import scored
from .series import Series, SeriesResult, played_series
from .targets import coverage_warnings
from .wording import series_rules_text


def _in_series(result: SeriesResult) -> Iterable[PlayerResult | None]:
    return [stage.played for stage in result.players.values()]


COLUMNS: tuple[Column[SeriesResult], ...] = (
    Column("level", lambda result: "none" if result.level is None else result.level, numeric=True),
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


@public_call(GameName.PAIRS)
def levels(call: Call, *, player: Names | None = None) -> Results[SeriesResult]:
    """Play the deals as a series of levels, with hints carried over and earned, as the game does.

    `player` names those to give figures for; by default, all. Returns a SeriesResult for each
    level. Failing deals are left out, and don't affect `ok`.
    """
    config, notes, on_runs = call.config, list[str](), list[str]()
    shown = chosen_players(player, player_names(call.setup))

    def rows() -> Iterator[list[Row]]:
        records = list(call.input.records())
        yield [invalid_row(record) for record in records if record.problem]
        if deals := [call.input.as_dealt(record) for record in records if not record.problem]:
            series = _played(call, shown, deals)
            notes.extend(
                [*on_left_out(series), *on_repeats(series), *on_progress(series), *on_hints(series)]
            )
            if any(result.level is not None for result in series.levels):
                on_runs.append(series_rules_text(config.rules))
            yield [Row(result) for result in series.levels]

    def footnote() -> str:
        method = "\n".join([*on_runs, caveat(config, shown)])
        return "\n\n".join(filter(None, ["\n".join(notes), method]))

    columns = list(COLUMNS)
    if config.rules.retry_lost_level:
        columns.append(_TRIES)
    if config.deal_targets:
        columns.append(_TARGET)
    results = call.output.collect(
        Layout(csv_columns(SeriesResult, players=shown), columns, footnote=footnote), rows()
    )
    call.output.say_footnote("\n".join([*notes, caveat(config, shown)]))
    return results


def _played(call: Call, shown: list[str], records: list[Record]) -> Series:
    for warning in coverage_warnings(call.config, {record.level for record in records}):
        call.messages.warn(warning)
    fitted = [name for name in shown if name == AUDIENCE and call.config.audience]
    deals = call.workers.tracked_map(
        "grading deals", partial(scored, call.setup, len(records), fitted), records
    )
    return played_series(call.setup, call.workers.tracked_map, shown, deals, call.messages.warn)
