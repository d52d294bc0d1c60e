"""noguess tatami generate."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from typer import Option

import tatami_logic as tatami
from noguess_core.arguments import Mapper

from .. import ranges
from ..cli.command import Paths, command
from ..cli.generating import BandOption, CountOption, LevelsOption, named_records, write_generated
from ..cli.job import Job, Setup
from ..cli.options import band_option, errors_name
from ..config.bands import BoardDifficulty
from ..errors import UserError
from ..output import terminal
from ..output.clean import CleanBoard
from ..output.formats import Format
from ..output.keys import csv_columns
from ..reading.model import Record

DEFAULT_LEVEL = 5
OPEN_ENDED = 10**8


@dataclass
class BoardMaker:
    """It never makes the same board twice."""

    setup: Setup
    mapper: Mapper
    _seen: set[bytes] = field(default_factory=set)

    def boards(
        self, number: int | None, level: tatami.Level, count: int, unique_only: bool = False
    ) -> Iterator[Record]:
        made = tatami.generate(
            level,
            count,
            seed=f"{self.setup.seed}/{number}",
            without=self.setup.config.without,
            unique_only=unique_only,
            budget=self.setup.tatami_budget,
            seen=self._seen,
            mapper=self.mapper,
        )
        aim = f"-tier{level.tier}" if level.tier else ""
        if level.difficulty:
            lowest, highest = level.difficulty
            aim += f"-d{lowest}{'up' if highest > OPEN_ENDED else f'to{highest}'}"
        return named_records(made, "u" if unique_only else "t", number, self.setup.seed, aim)


@command(Paths.NONE, Format.JSONL, lacks=["columns"])
def generate(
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
    targets, maker = _targets(job, level, size, mat), BoardMaker(job.setup, job.map)
    band = band_option("--difficulty", BoardDifficulty, difficulty)
    if any(
        number and job.config.schedule[number].shape != target.shape
        for number, target in targets.items()
    ):
        terminal.warn("check will fail these boards, unless a config gives their levels this size")

    def make(number: int | None) -> Iterator[Record]:
        target = targets[number]
        aimed = replace(target, tier=tier or target.tier, difficulty=band or target.difficulty)
        made = maker.boards(number, aimed, count, unique_only)
        return _tier_watched(job, made, aimed) if aimed.tier and aimed.extra_givens else made

    write_generated(job, csv_columns(CleanBoard), list(targets), count, make)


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
        shape = None if size is None else ranges.room_size(size)
    if levels is None and (shape or mat is not None):
        if shape is None or mat is None:
            raise UserError("without --level, give both --size and --mat, such as --size 9 --mat 3")
        with errors_name("--size and --mat"):
            return {None: tatami.Level(*shape, mat)}
    with errors_name("--level"):
        numbers = (
            [min(DEFAULT_LEVEL, len(schedule))] if levels is None else ranges.level_numbers(levels)
        )
        if max(numbers) not in schedule:
            raise ValueError(f"the schedule runs from 1 to {len(schedule)}, not to {max(numbers)}")
    changes: dict[str, Any] = dict(zip(("height", "width"), shape or (), strict=False))
    changes |= {} if mat is None else {"mat_length": mat}
    with errors_name("--size and --mat"):
        return {number: replace(schedule[number], **changes) for number in numbers}
