"""noguess pairs generate."""

from collections.abc import Iterator

import pairs_logic as pairs
from pairs_logic.scoring import BANDS, GRADER

from .. import ranges
from ..job import Job
from ..options import blaming
from ..output.rows import Layout
from .making import BandOption, CountOption, LevelsOption, write_fresh


def generate(
    job: Job, level: LevelsOption = None, count: CountOption = 1, difficulty: BandOption = None
) -> None:
    """Make deals that are proved clearable. Difficulty is that of a simulated player."""
    with blaming("--level"):
        levels: list[int | None] = [None] if level is None else [*ranges.level_numbers(level)]
    with blaming("--difficulty"):
        band = None if difficulty is None else ranges.band(difficulty, BANDS)
    with blaming("--columns"):
        pairs.deal(0, job.config.rules)
    seen: set[bytes] = set()
    layout = Layout(("id", "level", "rows", "adds_left", "hints_left"))
    write_fresh(
        job, layout, "p", levels, count, lambda number: deals_for(job, number, count, seen, band)
    )


def deals_for(
    job: Job,
    level: int | None,
    count: int,
    seen: set[bytes],
    band: tuple[float, float] | None = None,
) -> Iterator[pairs.Position]:
    config = job.config
    return pairs.generate(
        count,
        rules=config.rules,
        difficulty=band or config.bands.get(level or 0),
        player=config.players[GRADER],
        plays=config.plays,
        seed=job.seed,
        series=level,
        budget=job.pairs_budget,
        seen=seen,
        mapper=job.map,
    )
