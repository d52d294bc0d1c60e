"""noguess tatami generate and repair."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from typer import Option

import tatami_logic as tatami
from tatami_logic.terms import Mark, listing, square_name

from .. import ranges
from ..config import tatami_band
from ..errors import Exit, UserError
from ..job import Job
from ..options import blaming
from ..output import terminal
from ..output.rows import Data, Layout, Row
from ..reading.model import Record
from .convert import record_row
from .making import BandOption, CountOption, LevelsOption, write_fresh

KEYS = ("id", "level", "mats", "givens")
DEFAULT_LEVEL = 5
SLOW_TO_REPAIR = 18 * 18
"""Empty squares."""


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
        Option("--unique-only", help="Dig until only uniqueness remains; some will need guessing."),
    ] = False,
) -> None:
    """Make fresh boards that need no guessing. With no level or size, they are for level 5."""
    targets = _targets(job, level, size, mat)
    with blaming("--difficulty"):
        band = None if difficulty is None else tatami_band(difficulty)
    if any(
        number and job.config.schedule[number].shape != own.shape for number, own in targets.items()
    ):
        terminal.warn("check will fail these boards, unless a config gives their levels this size")
    seen: set[bytes] = set()

    def make(number: int | None) -> Iterator[tatami.Board]:
        own = targets[number]
        return boards_for(
            job,
            number,
            replace(own, tier=tier or own.tier, difficulty=band or own.difficulty),
            count,
            seen,
            unique_only,
        )

    write_fresh(job, Layout(KEYS), "u" if unique_only else "t", list(targets), count, make)


def boards_for(
    job: Job,
    number: int | None,
    level: tatami.Level,
    count: int,
    seen: set[bytes],
    unique_only: bool = False,
) -> Iterator[tatami.Board]:
    return tatami.generate(
        level,
        count,
        seed=f"{job.seed}/{number}",
        without=job.config.without,
        unique_only=unique_only,
        budget=job.tatami_budget,
        seen=seen,
        mapper=job.map,
    )


def _targets(
    job: Job, levels: str | None, size: str | None, mat: int | None
) -> dict[int | None, tatami.Level]:
    schedule = job.config.schedule
    with blaming("--size"):
        sides = None if size is None else ranges.sides(size)
    if levels is None and (sides or mat is not None):
        if sides is None or mat is None:
            raise UserError("without --level, give both --size and --mat, such as --size 9 --mat 3")
        with blaming("--size and --mat"):
            return {None: tatami.Level(*sides, mat)}
    with blaming("--level"):
        numbers = (
            [min(DEFAULT_LEVEL, len(schedule))] if levels is None else ranges.level_numbers(levels)
        )
        if max(numbers) not in schedule:
            raise ValueError(f"the schedule runs from 1 to {len(schedule)}, not to {max(numbers)}")
    changes: Data = dict(zip(("height", "width"), sides or (), strict=False))
    changes |= {} if mat is None else {"mat_length": mat}
    with blaming("--size and --mat"):
        return {number: replace(schedule[number], **changes) for number in numbers}


def repair(job: Job) -> None:
    """Make failing boards logic by changing the fewest givens. Logic boards pass unchanged."""
    unproven = []

    def work(record: Record) -> Row:
        if record.board.blanks > SLOW_TO_REPAIR:
            job.reading.warn_once(
                "slow",
                f"{record.id}: if so large a board fails, trying every two givens can take a "
                "minute",
            )
        result = repair_record(job, record)
        data = repair_data(result)
        mended = Record(record.id, record.level, result.board, record.solution, record.entries)
        if result.added or result.removed:
            mended.entries = ()
            mended.solution = record.solution and tatami.check(result.board).solution
        if mended.solution != record.solution:
            data["reason"] += "; its solution is now another than the one on record"
            terminal.warn(
                f"{record.id}: the repair leads to another solution, which replaces the record's"
            )
        unproven.extend([] if result.proven else [record.id])
        row = record_row(mended, data)
        row.status = Exit.OK if result.ok else Exit.FAILED
        return row

    keys = (*KEYS, "solution", "was", "added", "removed", "proven", "reason")
    job.write(Layout(keys), job.each(work, 4))
    job.sum_up("board", "now logic", "not repaired")
    if unproven:
        terminal.say(
            f"the minimum isn't proven for {len(unproven):,}; a larger --budget may do better"
        )


def repair_record(job: Job, record: Record) -> tatami.Repair:
    return tatami.repair(
        record.board, without=job.config.without, budget=job.tatami_budget, prefer=record.solution
    )


def repair_data(result: tatami.Repair) -> Data:
    def marks(verb: str, some: tuple[Mark, ...]) -> list[str]:
        return (
            [f"{verb} {listing(f'{mark[2]} in {square_name(mark)}' for mark in some)}"]
            if some
            else []
        )

    changes = ", then ".join(marks("remove", result.removed) + marks("add", result.added))
    if not result.ok:
        changes = "no solution to build on was found within the budget"
    elif not result.proven:
        changes += "; the minimum isn't proven within the budget"
    data: Data = {"was": result.was, "added": result.added, "removed": result.removed}
    return data | {"proven": result.proven, "reason": changes or None}
