"""noguess tatami generate and pairs generate."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any

from typer import Option

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.game.rules import MAX_SQUARES
from pairs_logic.players.scoring import GRADER

from .. import ranges
from ..config.bands import BoardDifficulty, Chances, Counts, DealDifficulty
from ..config.pairs_section import DealTarget
from ..errors import UserError
from ..job import Job, record_row
from ..options import band_option, chosen_players, errors_name
from ..output import terminal
from ..output.keys import csv_columns
from ..output.rows import Layout, Row
from ..reading.model import Record
from ..results.clean import CleanBoard, CleanDeal
from ..results.fresh import GAVE_UP, Maker

DEFAULT_LEVEL = 5
ROWS_PER_WRITE = 256

CountOption = Annotated[int, Option(help="How many for each level.", min=1)]
LevelsOption = Annotated[
    str | None, Option(help="Levels, such as 5, 1-40 or 1,3,5-8.", show_default=False)
]
BandOption = Annotated[
    str | None, Option(help="Aim at this range, or at a named band.", metavar="LOW-HIGH")
]


def boards(
    job: Job,
    level: LevelsOption = None,
    count: CountOption = 1,
    size: Annotated[
        str | None, Option(help="The room, such as 9 or 6x9, in place of the level's.")
    ] = None,
    mat: Annotated[int | None, Option(help="The mat length, in place of the level's.")] = None,
    tier: Annotated[
        int | None, Option(help="Aim at this tier, before extra givens.", min=1, max=3)
    ] = None,
    difficulty: BandOption = None,
    unique_only: Annotated[
        bool,
        Option("--unique-only", help="Dig until only uniqueness remains; many will be stuck."),
    ] = False,
) -> None:
    """Make fresh boards that need no guessing. With no level or size, they are for level 5."""
    targets, maker = _targets(job, level, size, mat), Maker(job.setup, job.map)
    band = band_option("--difficulty", BoardDifficulty, difficulty)
    if any(
        number and job.config.schedule[number].shape != own.shape for number, own in targets.items()
    ):
        terminal.warn("check will fail these boards, unless a config gives their levels this size")

    def make(number: int | None) -> Iterator[Record]:
        own = targets[number]
        aimed = replace(own, tier=tier or own.tier, difficulty=band or own.difficulty)
        made = maker.boards(number, aimed, count, unique_only)
        return _tier_watched(job, made, aimed) if aimed.tier and aimed.extra_givens else made

    _write(job, csv_columns(CleanBoard), list(targets), count, make)


def _tier_watched(job: Job, made: Iterator[Record], level: tatami.Level) -> Iterator[Record]:
    tiers = Counter[int | None]()
    for record in made:
        tiers[tatami.check(record.board, without=job.config.without, budget=0).tier] += 1
        yield record
    if tiers[level.tier] < tiers.total():
        terminal.warn(
            f"level {record.level}: tier {level.tier} holds before the extra givens; after them, "
            f"only for {tiers[level.tier]:,} of {terminal.counted(tiers.total(), 'board')}. "
            "extra_givens = 0 in the config keeps it"
        )


def _targets(
    job: Job, levels: str | None, size: str | None, mat: int | None
) -> dict[int | None, tatami.Level]:
    schedule = job.config.schedule
    with errors_name("--size"):
        sides = None if size is None else ranges.sides(size)
    if levels is None and (sides or mat is not None):
        if sides is None or mat is None:
            raise UserError("without --level, give both --size and --mat, such as --size 9 --mat 3")
        with errors_name("--size and --mat"):
            return {None: tatami.Level(*sides, mat)}
    with errors_name("--level"):
        numbers = (
            [min(DEFAULT_LEVEL, len(schedule))] if levels is None else ranges.level_numbers(levels)
        )
        if max(numbers) not in schedule:
            raise ValueError(f"the schedule runs from 1 to {len(schedule)}, not to {max(numbers)}")
    changes: dict[str, Any] = dict(zip(("height", "width"), sides or (), strict=False))
    changes |= {} if mat is None else {"mat_length": mat}
    with errors_name("--size and --mat"):
        return {number: replace(schedule[number], **changes) for number in numbers}


def deals(
    job: Job,
    level: LevelsOption = None,
    count: CountOption = 1,
    difficulty: BandOption = None,
    squares: Annotated[
        int | None, Option(help="How many; the last row may be short.", min=1, max=MAX_SQUARES)
    ] = None,
    opening_pairs: Annotated[
        str | None, Option(help="Aim at so many pairs in the deal.", metavar="LOW-HIGH")
    ] = None,
    win_rate: Annotated[
        str | None, Option(help="Aim at this share of wins, from 0 to 1.", metavar="LOW-HIGH")
    ] = None,
    player: Annotated[str, Option(help="Whose win rate.", metavar="NAME")] = GRADER,
) -> None:
    """Make deals that are proved clearable. Difficulty and win rate are a simulated player's."""
    with errors_name("--level"):
        levels = [None] if level is None else ranges.level_numbers(level)
    target = DealTarget(
        band_option("--difficulty", DealDifficulty, difficulty),
        squares,
        band_option("--opening-pairs", Counts, opening_pairs),
        band_option("--win-rate", Chances, win_rate),
    )
    config = job.config
    aims = [config.deal_targets.get(each or 0, DealTarget()).changed_by(target) for each in levels]
    for aim in set(aims):
        with errors_name("--squares" if aim.squares else "--columns"):
            pairs.deal(0, aim.rules(config.rules), aim.squares)
    if level is None and config.deal_targets:
        terminal.warn("the config's pairs.levels do nothing without --level")
    if config.rules.unlimited_adds and any(aim.adds is not None for aim in aims):
        terminal.warn("adds are unlimited, so a level's adds do nothing")
    if player not in chosen_players([player], config.players):
        raise UserError("--player: name one player")
    if player != GRADER and not any(aim.win_rate for aim in aims):
        terminal.warn("--player does nothing without a win rate; difficulty is always regular's")
    maker = Maker(job.setup, job.map)
    _write(
        job,
        csv_columns(CleanDeal),
        levels,
        count,
        lambda each: maker.deals(each, count, target, player),
    )


def _write(
    job: Job,
    columns: list[str],
    levels: Sequence[int | None],
    count: int,
    make: Callable[[int | None], Iterator[Record]],
) -> None:
    """A level whose target can't be reached gets a message, and the others still run."""

    def batches() -> Iterator[list[Row]]:
        rows: list[Row] = []
        with terminal.progress("making", lambda: len(levels) * count) as advance:
            for level in levels:
                try:
                    for record in make(level):
                        rows.append(record_row(record))
                        advance(1)
                        if len(rows) == ROWS_PER_WRITE:
                            yield rows
                            rows = []
                except GAVE_UP as error:
                    job.fail(f"gave up{'' if level is None else f' on level {level}'}: {error}")
                    job.fell_short = True
        yield rows

    job.write(Layout(columns), batches())
    terminal.say(f"made {job.statuses.total():,} of {len(levels) * count:,}")
