"""A maker's own tilings, for the generator."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from tatami_logic import Room
from tatami_logic.model.room import shape_name

from ..cli.job import Job
from ..errors import UserError
from ..output import terminal


def tilings(job: Job, path: str, levels: list[int | None]) -> dict[int | None, list[Room]]:
    """For each of `levels`, those of its size. With no levels, by each record's own."""
    reading = replace(job, paths=[path], reading=replace(job.reading, needs_givens=False))
    reading.find_sources()
    job.other_inputs += (Path(source.path) for source in reading.sources)
    schedule, found = job.config.schedule, defaultdict[int | None, dict[Room, None]](dict)
    unused = 0
    for record in reading.records():
        if record.problem:
            raise UserError(f"--mats-from: {record.problem}")
        room = record.board.room
        fitting = [
            level
            for level in levels or [record.level]
            if level is None or (level in schedule and schedule[level].shape == room.shape)
        ]
        if not (fitting or levels):
            raise UserError(
                f"--mats-from: {record.id} is {shape_name(*room.shape)}, which its level, "
                f"{record.level}, doesn't call for"
            )
        unused += not fitting
        for level in fitting:
            found[level][room] = None
    if lacking := [level for level in levels if level and level not in found]:
        wanted = shape_name(*schedule[lacking[0]].shape)
        raise UserError(f"--mats-from: level {lacking[0]} calls for {wanted}, and {path} has none")
    if unused:
        terminal.warn(
            f"of no size that these levels call for: {terminal.counted(unused, 'tiling')}"
        )
    return {level: list(found[level]) for level in levels or found}
