"""A maker's own tilings, for the generator."""

from collections import defaultdict
from dataclasses import replace

from tatami_logic import Room
from tatami_logic.model.room import shape_name

from ..calls.call import Call
from ..calls.inputs import Input
from ..errors import UserError
from ..text import counted


def tilings(call: Call, path: str, levels: list[int | None]) -> dict[int | None, list[Room]]:
    """Return a file's tilings that are of each level's size, or else by each record's own level."""
    tiled = Input(replace(call.input.reading, needs_givens=False), call.messages)
    tiled.add([path])
    call.output.protect(tiled.sources)
    schedule, found = call.config.schedule, defaultdict[int | None, dict[Room, None]](dict)
    unused = 0
    for record in tiled.records():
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
        call.messages.warn(f"of no size that these levels call for: {counted(unused, 'tiling')}")
    return {level: list(found[level]) for level in levels or found}
