"""noguess pairs levels."""

from collections.abc import Iterator
from functools import partial

import pairs_logic as pairs
from pairs_logic.scoring import GRADER, band_of

from ..job import Job, invalid_row
from ..output import terminal
from ..output.rows import Column, Data, Layout, Row
from ..reading.model import Record
from .pairs_play import as_dealt
from .pairs_score import (
    PLAYER_KEYS,
    SIMULATED,
    chance_cell,
    estimate_data,
    mean_cell,
    performance_data,
    player_columns,
    say_simulated,
)

_RUN_KEYS = ("reach_chance", "reach_chance_interval", "hints_in_hand", "hints_in_hand_interval")
KEYS = (
    *("level", "deals", "difficulty", "difficulty_interval", "band", *_RUN_KEYS, "simulated"),
    *(f"players.{name}.{key}" for name in pairs.PLAYERS for key in (*_RUN_KEYS, *PLAYER_KEYS)),
)
COLUMNS = (
    Column("level", numeric=True),
    Column("deals", numeric=True),
    Column("difficulty", lambda data: [mean_cell(data, "difficulty", ".1f"), data["band"]]),
    *player_columns(
        Column("gets here", partial(chance_cell, key="reach_chance")),
        Column("hints in hand", partial(mean_cell, key="hints_in_hand")),
    ),
)

Deals = dict[int, list[pairs.Position]]


def levels(job: Job) -> None:
    """Play the deals as a series, as the game does, with hints carried over and earned."""

    def rows() -> Iterator[list[Row]]:
        records = list(job.records())
        yield [invalid_row(record) for record in records if record.problem]
        deals = by_level(job, [record for record in records if not record.problem])
        yield [Row(data) for data in series_data(job, deals)]

    note = f"A run ends at its first loss. Intervals are 95%. {SIMULATED}"
    job.write(Layout(KEYS, COLUMNS, footnote=note), rows())
    say_simulated(job)


def by_level(job: Job, records: list[Record]) -> Deals:
    """A deal with no level is a level of its own, after the highest, in the order read."""
    deals: Deals = {}
    highest = max((record.level or 0 for record in records), default=0)
    unplaced = [record for record in records if record.level is None]
    for record in records:
        if record.level is not None:
            deals.setdefault(record.level, []).append(as_dealt(job, record))
    deals |= {highest + at: [as_dealt(job, record)] for at, record in enumerate(unplaced, 1)}
    if unplaced:
        terminal.warn(f"deals with no level are played in the order read, from level {highest + 1}")
    return dict(sorted(deals.items()))


def series_data(job: Job, deals: Deals) -> list[Data]:
    """A result for each level. Its difficulty is the mean of what `score` gives its deals."""
    players, plays = job.config.players, job.config.plays
    with terminal.progress("playing levels", lambda: len(deals) * (len(players) + 1)) as advance:

        def run(player: pairs.Player) -> list[Data]:
            stages = []
            for stage in pairs.play_series(deals.values(), player, plays=plays, seed=job.seed):
                data = estimate_data("reach_chance", stage.reach, is_chance=True)
                data |= estimate_data("hints_in_hand", stage.hints_in_hand)
                stages.append(data | performance_data(stage.performance))
                advance(1)
            return stages

        def graded(positions: list[pairs.Position]) -> pairs.Estimate:
            grader = {GRADER: players[GRADER]}
            scores = [pairs.score(each, grader, plays=plays, seed=job.seed) for each in positions]
            advance(1)
            return pairs.Estimate.mean([each.difficulty for each in scores])

        runs = dict(zip(players, job.map(run, players.values()), strict=True))
        difficulties = list(job.map(graded, deals.values()))
    return [
        {"level": level, "deals": len(deals[level])}
        | estimate_data("difficulty", difficulty)
        | {"band": band_of(difficulty.value)}
        | {key: runs[GRADER][at][key] for key in _RUN_KEYS}
        | {"simulated": True, "players": {name: stages[at] for name, stages in runs.items()}}
        for at, (level, difficulty) in enumerate(zip(deals, difficulties, strict=True))
    ]
